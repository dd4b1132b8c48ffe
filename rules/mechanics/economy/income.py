"""RP from territories, their resources and features, and raids."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.forces import in_play
from forlorn.rules.mechanics.display.hooks import SCORES, STANDING_NOTES, TERRITORY_NOTES, YIELDS
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.economy.hooks import EXTRA_INCOME
from forlorn.rules.mechanics.scouting.exploration import resource_in
from forlorn.rules.mechanics.territory.control import flags_of, is_disrupted, owner
from forlorn.rules.mechanics.territory.features import feature_income
from forlorn.rules.mechanics.turns.attendance import has_left, is_absent
from forlorn.rules.mechanics.words import count, listed

module = Module()


class Plunder(Record, frozen=True, kw_only=True, tag="plunder"):
    """In the next Supply, this territory pays the raider."""

    raider: str


def yield_of(view: View, territory: str) -> int:
    if is_disrupted(view, territory):
        return 0
    extra = resource_in(view, territory) + feature_income(view, territory)
    return view.map.territories[territory].yields + extra


def income(view: View, player: str) -> list[tuple[int, str, str]]:
    """Each amount with its source and reason. A club's penalty takes it no lower than 0."""
    lines = list(_from_the_ground(view, player))
    for bonus in sorted(EXTRA_INCOME(view, player), key=lambda bonus: -bonus.amount):
        lines.append((max(bonus.amount, -sum(line[0] for line in lines)), "rule", bonus.reason))
    return lines


def _from_the_ground(view: View, player: str) -> Iterator[tuple[int, str, str]]:
    paying = [flag for flag in flags_of(view, player) if not is_disrupted(view, flag)]
    base = sum(view.map.territories[flag].yields for flag in paying)
    idle = len(flags_of(view, player)) - len(paying)
    reason = count(len(paying), "territory", "territories")
    if idle:
        reason += f" (and {idle} disrupted)"
    yield base, "territories", reason
    for source, amount_at in (("resources", resource_in), ("features", feature_income)):
        if rich := {flag: amount for flag in paying if (amount := amount_at(view, flag))}:
            places = listed(map(view.map.called, rich))
            yield sum(rich.values()), source, f"{source.capitalize()} at {places}"
    for plunder in view.all(Plunder):
        if plunder.raider == player:
            yield yield_of(view, plunder.id), "raid", f"Raid on {view.map.called(plunder.id)}"
        if owner(view, plunder.id) == player:
            yield -yield_of(view, plunder.id), "raid", f"Raided at {view.map.called(plunder.id)}"


class CollectIncome(Step, frozen=True, tag="detachments.income"):
    def run(self, tx: Transaction) -> None:
        for player in in_play(tx):
            lines = income(tx, player)
            for amount, source, reason in lines:
                tx.award(player, "rp", amount, source, reason)
            total = sum(amount for amount, _, _ in lines)
            tx.log(EVERYONE, f"{tx.name(player)} collected {total} RP.", player=player)
        for plunder in tx.all(Plunder):
            raider, here, amount = plunder.raider, plunder.id, yield_of(tx, plunder.id)
            if not amount:
                where = tx.map.called(here)
                text = f"The raid on {where} paid {tx.name(raider)} nothing: it yields no RP."
                tx.log(EVERYONE, text, player=raider, news_for=(raider,), territory=here)
            elif is_absent(tx, raider) and not has_left(tx, raider):
                tx.award(raider, "rp", amount, "raid", f"Raid on {tx.map.called(here)}")
                place = tx.map.called(here)
                text = f"{tx.name(raider)} is away, but has {amount} RP from the raid on {place}."
                tx.log(EVERYONE, text, player=raider, news_for=(raider,), territory=here)
            tx.delete(plunder)


@module.adds(SCORES)
def _scores(view: View, player: str) -> Iterator[tuple[Column, int]]:
    yield Column("RP", "rp"), view.total(player, "rp")


@module.adds(YIELDS)
def _yields(view: View) -> Iterator[tuple[str, int]]:
    return ((territory, yield_of(view, territory)) for territory in view.map.territories)


@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    plunder = view.find(Plunder, territory)
    text = f"Raided: it goes to {view.name(plunder.raider)} next Supply." if plunder else ""
    yield Note(f"{yield_of(view, territory)} RP a turn", text, label="Yield", icon="barrel")


@module.adds(STANDING_NOTES)
def _raids(view: View) -> Iterator[Note]:
    for plunder in view.all(Plunder):
        if view.seat in (plunder.raider, owner(view, plunder.id)):
            yield Note(
                f"Raid on {view.map.called(plunder.id)}",
                f"Its {yield_of(view, plunder.id)} RP go to {view.name(plunder.raider)}.",
                aside="After the next Supply",
                icon="sack",
                tone="good" if plunder.raider == view.seat else "bad",
            )
