"""The Supply phase: move the landing craft, reinforce, and buy back what was annihilated."""

from collections.abc import Container, Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Field, Form, Number, PickTerritory, Place, Toggle
from forlorn.campaign.records import EVERYONE, Fact, only
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.deployment import Deploy
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES
from forlorn.rules.mechanics.armies.engagements import is_locked
from forlorn.rules.mechanics.armies.forces import (
    DETACHMENTS,
    Command,
    Detachment,
    LandingCraft,
    Strength,
    detachments_of,
    enemies_in,
    field_key,
    force_word,
    in_play,
    put_in,
    whose,
)
from forlorn.rules.mechanics.economy.hooks import (
    PURCHASES,
    SUPPLIED,
    SUPPLY_FAULTS,
    SUPPLY_FIELDS,
    USUAL_ORDER,
)
from forlorn.rules.mechanics.economy.income import CollectIncome
from forlorn.rules.mechanics.territory.control import (
    empty_ground,
    explaining,
    flags_of,
    nearest,
    raise_flag,
    why_no_flag,
)

module = Module()


class Purchase(Fact, frozen=True, kw_only=True, tag="purchase"):
    """A line in a player's secret log book."""

    turn: int
    what: str
    rp: int


def supply_path(view: View, craft: str, detachment: Detachment) -> tuple[str, ...] | None:
    """From a landing craft in that territory to the detachment, over friendly ground only."""
    friendly = flags_of(view, detachment.owner)
    if craft not in friendly or detachment.territory not in friendly:
        return None
    return view.map.path(craft, detachment.territory, within=friendly)


def supplied_from(view: View, detachment: Detachment) -> Container[str]:
    """Each territory from which it has a `supply_path`, found in one search."""
    friendly, here = flags_of(view, detachment.owner), detachment.territory
    return view.map.steps(here, within=friendly) if here in friendly else ()


class CallSupply(Step, frozen=True, tag="detachments.supply"):
    def run(self, tx: Transaction) -> None:
        tx.then(CollectIncome())
        for player in in_play(tx):
            # One who joins late has yet to deploy.
            newcomer = [] if tx.find(Command, player) else [Deploy(player)]
            waiting = (Descend(each.id) for each in detachments_of(tx, player) if each.in_orbit)
            tx.then(MakeLandfall(player), *waiting, *newcomer, Resupply(player))


class MakeLandfall(Question, frozen=True, tag="detachments.landfall"):
    """With no friendly territory, the landing craft claims an empty one on the rim."""

    def ask(self, view: View) -> PickTerritory | None:
        if flags_of(view, self.actor) or not (legal := empty_rim(view, self.actor)):
            return None
        return PickTerritory(
            title="Make a new landfall",
            text="You hold no territory, so your landing craft claims an empty one on the rim.",
            topic="Supply",
            legal=legal,
            merit=DETACHMENTS.safety(view, self.actor),
            why_not=why_no_flag(view, self.actor, "Inland: the landing craft claims a rim hex."),
            confirm="Land here",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        tx.put(LandingCraft(id=self.actor, audience=EVERYONE, territory=answer))
        raise_flag(tx, self.actor, answer, "made a new landfall at")


def empty_rim(view: View, player: str) -> list[str]:
    return [territory for territory in empty_ground(view, player) if territory in view.map.rim]


class Descend(Step, frozen=True, tag="detachments.descend"):
    """One that waited off the map comes down by the landing craft, clear of enemies if it can."""

    detachment: str

    def run(self, tx: Transaction) -> None:
        detachment = tx.get(Detachment, self.detachment)
        player = detachment.owner
        if not (detachment.in_orbit and (flags := flags_of(tx, player))):
            return
        clear = [flag for flag in flags if not enemies_in(tx, player, flag)]
        here = nearest(tx, tx.get(LandingCraft, player).territory, clear or flags)[0]
        _set_down(
            tx, detachment, here, f"The {whose(tx, detachment)} came back at {tx.map.called(here)}."
        )


class Resupply(Question, frozen=True, tag="detachments.resupply"):
    private = True

    def ask(self, view: View) -> Form | None:
        player, purse = self.actor, view.total(self.actor, "rp")
        if not (flags := flags_of(view, player)):
            return None
        here = landed.territory if (landed := view.find(LandingCraft, player)) else flags[0]
        craft = Place(
            key="craft",
            label="Landing craft",
            help="Reinforcements need a path of your territory from it.",
            legal=flags,
            why_not=explaining(view, lambda _: "Not yours: the craft lands on friendly ground."),
            default=here if here in flags else min(flags, key=lambda f: view.map.distance(here, f)),
        )

        def cost(answer: Answer) -> int:
            return sum(rp for rp, _ in PURCHASES(view, player, answer))

        def fault(answer: Answer) -> str:
            if faults := SUPPLY_FAULTS(view, player, answer):
                return faults[0]
            if cost(answer) > purse:
                return f"That costs {cost(answer)} RP, and you have {purse}."
            return ""

        def preview(answer: Answer) -> Iterator[Note]:
            for rp, what in PURCHASES(view, player, answer):
                yield Note(what, aside=f"{rp} RP", icon="cart")
            left = f"You keep {purse - cost(answer)} RP. Rivals learn the total, and what lands."
            yield Note(f"You spend {cost(answer)} of {purse} RP", left, icon="barrel")
            yield from _left_short(view, player, answer["craft"], bought=cost(answer) > 0)

        on_sale = SUPPLY_FIELDS(view, player)
        # Later, whether there is anything to buy depends on secret losses, so all are asked.
        if view.turn == 1 and landed and flags == [here] and not on_sale:
            return None
        price = f"Each buys {DETACHMENT_RULES(view).points_per_rp} points of reinforcements."
        return Form(
            title="Supply your forces",
            text=f"You have {purse} RP. {price if on_sale else 'There is nothing to buy.'}",
            topic="Supply",
            fields=[craft, *on_sale],
            fault=fault,
            suggested=dict(USUAL_ORDER(view, player, craft.default)),
            blind={"craft": craft.default},  # losses are secret, and unspent RP keep
            confirm="End Supply",
            preview=preview,
        )

    def why_skipped(self, view: View) -> str:
        reason = "they hold no territory, and no hex of the rim is empty to land on"
        if flags_of(view, self.actor):
            reason = "they can buy nothing yet, and the landing craft has nowhere else to go"
        return f"No Supply for {view.name(self.actor)}: {reason}."

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, name = self.actor, tx.name(self.actor)
        purchases = PURCHASES(tx.as_seat(player), player, answer)
        craft = LandingCraft(id=player, audience=EVERYONE, territory=answer["craft"])
        if craft != tx.find(LandingCraft, player):
            tx.put(craft)
            text = f"{name} moved their landing craft to {tx.map.called(craft.territory)}."
            tx.log(EVERYONE, text, player=player, territory=answer["craft"])
        for rp, what in purchases:
            tx.file(Purchase(audience=only(player), turn=tx.turn, what=what, rp=rp))
            text = f"{name} wrote in their log book: {what}, {rp} RP."
            # A private line with a place stays off the briefing. The slip has the log book.
            tx.log(only(player), text, player=player, territory=craft.territory)
        spent = sum(rp for rp, _ in purchases)
        tx.award(player, "rp", -spent, "supply", "Spent in Supply")
        tx.log(EVERYONE, f"{name} spent {spent} RP in Supply.", player=player)
        SUPPLIED(tx, player, answer)

    def in_line(self, view: View) -> Note:
        return Note("Supply", icon="airplane")


def _left_short(view: View, player: str, craft: str, *, bought: bool) -> Iterator[Note]:
    for each in detachments_of(view, player):
        if not each.territory or not (missing := view.get(Strength, each.id).missing):
            continue
        why = out_of_supply(view, craft, each)
        if is_locked(view, each):
            why = "It is locked in a carried-over battle."
        if why or not bought:
            yield Note(f"{each.name} stays {missing:,} pts short", why, icon="alert", tone="bad")


def _ordered(view: View, player: str, answer: Answer, verb: str) -> list[tuple[Detachment, int]]:
    army = detachments_of(view, player)
    return [(each, amount) for each in army if (amount := answer.get(field_key(verb, each)))]


def rebuy_cost(view: View, detachment: Detachment) -> int:
    rules = DETACHMENT_RULES(view)
    return rules.rebuy_factor * rules.cost(view.get(Strength, detachment.id).full)


@module.adds(SUPPLY_FIELDS)
def _fields(view: View, player: str) -> Iterator[Field]:
    unlocked = [each for each in detachments_of(view, player) if not is_locked(view, each)]
    for detachment in unlocked:
        strength = view.get(Strength, detachment.id)
        if detachment.annihilated:
            yield Toggle(
                key=field_key("rebuy", detachment),
                word=f"rebuy {force_word(view, detachment)}",
                other_word=f"rebuy {detachment.name}",
                label=f"Buy back {detachment.name}",
                help=f"{strength.full:,} pts for {rebuy_cost(view, detachment)} RP, at the craft.",
                group="Annihilated",
            )
    for detachment in unlocked:
        strength = view.get(Strength, detachment.id)
        if detachment.territory and strength.missing and not strength.units:
            yield Number(
                key=field_key("reinforce", detachment),
                word=f"reinforce {force_word(view, detachment)}",
                other_word=f"reinforce {detachment.name}",
                label=f"{detachment.name} at {view.map.labelled(detachment.territory)}",
                help=f"It has {strength.points:,} of its {strength.full:,} pts.",
                group="Reinforcements",
                high=strength.missing,
                step=50,
                unit="pts",
            )


def out_of_supply(view: View, craft: str, detachment: Detachment) -> str:
    """Why reinforcements cannot reach it from a landing craft there, or ""."""
    if supply_path(view, craft, detachment):
        return ""
    return (
        f"Out of supply: no path of your territory leads from the landing craft at "
        f"{view.map.called(craft)} to {detachment.name} at {view.map.called(detachment.territory)}."
    )


@module.adds(SUPPLY_FAULTS)
def _faults(view: View, player: str, answer: Answer) -> Iterator[str]:
    for detachment, _ in _ordered(view, player, answer, "reinforce"):
        if fault := out_of_supply(view, answer["craft"], detachment):
            yield fault


@module.adds(PURCHASES)
def _purchases(view: View, player: str, answer: Answer) -> Iterator[tuple[int, str]]:
    if ordered := _ordered(view, player, answer, "reinforce"):
        # The turn's reinforcements are added up before they are rounded.
        items = ", ".join(f"{points:,} pts for {each.name}" for each, points in ordered)
        yield DETACHMENT_RULES(view).cost(sum(points for _, points in ordered)), items
    for detachment, _ in _ordered(view, player, answer, "rebuy"):
        yield rebuy_cost(view, detachment), f"{detachment.name} bought back"


@module.on(SUPPLIED)
def _deliver(tx: Transaction, player: str, answer: Answer) -> None:
    for detachment, points in _ordered(tx, player, answer, "reinforce"):
        strength = tx.get(Strength, detachment.id)
        tx.update(strength, points=strength.points + points)
    for detachment, _ in _ordered(tx, player, answer, "rebuy"):
        tx.put(tx.get(Strength, detachment.id).renewed())
        # Not yet: until every purchase is delivered, the army must look as it did on the form.
        tx.then(Land(detachment.id, answer["craft"]))


class Land(Step, frozen=True, tag="detachments.land"):
    detachment: str
    territory: str

    def run(self, tx: Transaction) -> None:
        detachment, here = tx.get(Detachment, self.detachment), self.territory
        place = tx.map.called(here)
        text = f"{tx.name(detachment.owner)} landed a fresh {detachment.name} at {place}."
        _set_down(tx, detachment, here, text)


def _set_down(tx: Transaction, detachment: Detachment, here: str, text: str) -> None:
    # It has not marched in, so it pins nobody.
    tx.update(put_in(tx, detachment, here), arrival=(tx.turn, 0))
    tx.log(EVERYONE, text, player=detachment.owner, territory=here, headline=True)
