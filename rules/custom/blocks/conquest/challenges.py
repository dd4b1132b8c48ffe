"""The challenges phase: each player goes for a territory or a rival, or acts instead."""

from collections.abc import Iterator
from functools import cached_property
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import (
    Answer,
    Choice,
    Choose,
    Field,
    Form,
    PickTerritory,
    Place,
    Prompt,
    Select,
)
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, for_now
from forlorn.rules.custom.blocks.conquest.attempts import open_ground, reach_of, taking
from forlorn.rules.custom.blocks.conquest.bids import (
    Bid,
    battle_for,
    bid_by,
    cannot_pay,
    claim_price,
    claim_roll,
    has_bid,
    pay_for,
    place,
)
from forlorn.rules.custom.blocks.goes import Go
from forlorn.rules.custom.blocks.muster import sizes_foreseen
from forlorn.rules.custom.blocks.spending.offers import (
    PASS,
    Offer,
    actions,
    offer_form,
    picked,
    price_notes,
)
from forlorn.rules.custom.sentences.amounts import banned, bases, figure, worth
from forlorn.rules.custom.sentences.effects import barred
from forlorn.rules.custom.sentences.scene import Scene, defined, said
from forlorn.rules.mechanics.battles.terms import foresee
from forlorn.rules.mechanics.display.hooks import PROSPECTS
from forlorn.rules.mechanics.territory.control import (
    explaining,
    features,
    flags_of,
    nearest,
    owner,
    place_name,
    touching,
)
from forlorn.rules.mechanics.turns.attendance import remaining

ATTACK: Final = "make-challenge"


@bases("challenges")
def _challenges(view: View, scene: Scene) -> int:
    return worth(view, defined(view).battles.challenges, scene)


class Targets:
    """Where, and whom, one player may challenge. It is one of the offers in their form."""

    id = ATTACK

    def __init__(self, view: View, player: str, *, ahead: bool = False) -> None:
        self.view, self.player, self.ahead = view, player, ahead
        definition = defined(view)
        self.rules = rules = definition.battles
        self.reach = reach_of(view, player, rules.reach)
        self.sited = rules.stake != "none"
        self.claims = rules.unheld == "claimed"
        self.names_rival = not self.sited or (rules.stake != "held" and not self.claims)
        self.names_origin = self.sited and definition.results.defender_wins == "takes_origin"
        self._others = [rival for rival in remaining(view) if rival != player]
        self._rival_faults: dict[tuple[str, str], str] = {}

    def rival_fault(self, rival: str, site: str) -> str:
        if (rival, site) not in self._rival_faults:
            self._rival_faults[rival, site] = self._rival_fault(rival, site)
        return self._rival_faults[rival, site]

    def _rival_fault(self, rival: str, site: str) -> str:
        view, player = self.view, self.player
        if rival == player:
            return "You cannot challenge yourself."
        if ban := banned(view, "challenge", Scene(player, site, rival)):
            return f"Not allowed: {ban}."
        return self.reach.excused.get(rival, "")

    def rivals(self, site: str) -> Iterator[str]:
        holder = self.reach.holders.get(site)
        for rival in [holder] if holder else self._others:
            if not self.rival_fault(rival, site):
                yield rival

    def origins(self, site: str) -> list[str]:
        own = flags_of(self.view, self.player)
        return list(touching(self.view, self.player, site)) or nearest(self.view, site, own)

    def shortfall(self, site: str) -> str:
        return cannot_pay(self.view, self.player, site) if self._is_claim(site) else ""

    def _is_claim(self, site: str) -> bool:
        return self.claims and bool(site) and not self.reach.holders.get(site)

    def fault(self, site: str) -> str:
        view, player, stake = self.view, self.player, self.rules.stake
        if not self.sited:
            return "" if any(self.rivals("")) else "There is nobody whom you may challenge."
        holder = self.reach.holders[site]
        if stake == "unheld" and holder not in ("", player):
            return "Only unheld ground is played for."
        if fault := self.reach.fault(site) if stake == "held" else self.reach.shut(site):
            return fault
        if has_bid(view, player, site):
            return "You have gone for it already."
        if not self._is_claim(site):
            if any(self.rivals(site)):
                return ""
            rival = holder or next(iter(self._others), "")
            return self.rival_fault(rival, site) if rival else "There is nobody to challenge."
        scene = taking(view, player, site)
        if ban := barred(view, player, site) or banned(view, "challenge", scene):
            return f"Not allowed: {ban}."
        return "" if self.ahead else self.shortfall(site)

    @cached_property
    def sites(self) -> list[str]:
        every = open_ground(self.reach) if self.sited else ("",)
        return [site for site in every if not self.fault(site)]

    @property
    def choice(self) -> Choice:
        blocked = "" if self.sites else "Nothing is open to a challenge from you."
        return Choice(ATTACK, "Make a challenge", blocked=blocked, icon="sword-cross")

    def merit(self, site: str) -> float:
        if not site:
            return 0
        return len(features(self.view, site)) + len(touching(self.view, self.player, site)) / 2

    def notes(self, site: str) -> Iterator[Note]:
        """The rest depend on the whole bid."""
        yield from PROSPECTS(self.view, site) if site else ()

    def bid(self, answer: Answer) -> Bid | None:
        """From an answer to any of the three prompts."""
        if not isinstance(answer, dict):
            what = PASS if answer in (None, PASS) else ATTACK
            answer = {"what": what, "where" if self.sited else "against": answer}
        if answer["what"] != ATTACK:
            return None
        site = answer.get("where", "")
        rival = owner(self.view, site) or answer.get("against", "")
        return bid_by(self.view, self.player, site, rival, answer.get("from", ""))

    def foreseen(self, answer: Answer) -> Iterator[Note]:
        view = self.view
        if not (bid := self.bid(answer)):
            return
        title = in_words(view, bid)
        yield Note(title, player=bid.rival, territory=bid.territory, tone="battle")
        if bid.rival:
            battle = battle_for(view, [bid])
            yield from sizes_foreseen(view, battle)
            yield from foresee(view, battle)
        else:
            yield from claim_roll(view, bid.player, bid.territory).notes()
            yield from price_notes(view, bid.player, claim_price(view, bid.player, bid.territory))
        if bid.territory and self.rules.rival_claims == "battle":
            yield Note("Anyone else who goes for it meets you in one battle", icon="account-group")
        yield from self.notes(bid.territory)


@for_now
def targets_of(view: View, player: str, *, ahead: bool) -> Targets:
    return Targets(view, player, ahead=ahead)


def in_words(view: View, bid: Bid) -> str:
    stake = place_name(view, bid.territory) if bid.territory else ""
    if not bid.rival:
        return f"Claim {stake}"
    origin = f", from {view.map.called(bid.origin)}" if bid.origin else ""
    return (
        f"Challenge {view.name(bid.rival)}{f' for {stake}' * bool(stake)}{view.map.called(origin)}"
    )


def _rule(view: View, targets: Targets) -> str:
    stake = {
        "held": "a rival's <territory>",
        "unheld": "an unheld <territory>",
        "either": "a <territory>",
        "none": "a rival to play",
    }[targets.rules.stake]
    near = targets.sited and targets.rules.reach == "adjacent" and defined(view).map.kind != "pool"
    return said(view, f"Pick {stake}{' that borders one of yours' * near}.")


def _with_details(view: View, form: Form, targets: Targets) -> Form:
    """Adds whom it is against and where it comes from, if the rules ask for those."""
    fields: list[Field] = [*form.fields]
    when, sites = ("what", (ATTACK,)), targets.sites
    if sites and targets.names_rival:
        usual = {site: next(targets.rivals(site)) for site in sites}
        others = [p for p in remaining(view) if p != targets.player]
        fields.append(
            Select(
                key="against",
                label="Against",
                choices=[Choice(p, view.name(p), player=p) for p in others],
                default=usual[sites[0]],
                when=when,
                follows=("where", usual) if targets.sited else None,
            )
        )
    if sites and targets.names_origin and (own := flags_of(view, targets.player)):
        usual = {site: min(targets.origins(site), key=targets.merit) for site in sites}
        fields.append(
            Place(
                key="from",
                label="From",
                help="A defender who wins takes it.",
                legal=own,
                why_not=explaining(view, lambda _: "It is not yours."),
                default=usual[sites[0]],
                when=when,
                follows=("where", usual),
            )
        )

    def fault(answer: Answer) -> str:
        site = answer.get("where", "")
        if (wrong := form.fault(answer)) or answer["what"] != ATTACK:
            return wrong
        if "from" in answer and answer["from"] not in targets.origins(site):
            return f"{view.map.called(answer['from'])} does not border {view.map.called(site)}."
        holder, rival = owner(view, site), answer.get("against")
        if rival and holder not in ("", rival):
            return (
                f"{view.name(holder)} holds {view.map.called(site)}, so the challenge is to them."
            )
        return targets.rival_fault(rival, site) if rival else ""

    return form.but(
        fields=fields,
        fault=fault,
        preview=lambda a: targets.foreseen(a) if a["what"] == ATTACK else form.preview(a),
    )


class MakeChallenge(Go, frozen=True, tag="custom.challenge"):
    does, word, label, icon = "challenges", "challenge", "Challenge", "sword-cross"
    topic = "Challenges"

    def allowed(self, view: View) -> int:
        return figure(view, "challenges", self.scene)

    def instead(self, view: View, *, ahead: bool = False) -> list[Offer]:
        return actions(view, self.scene, "instead_of_challenge", ahead=ahead)

    def menu(self, view: View) -> list[str]:
        instead = [offer.on_a_menu for offer in self.instead(view, ahead=True)]
        return instead and [Targets(view, self.actor).choice.label, *instead]

    def prompt(self, view: View, *, ahead: bool) -> Prompt | None:
        targets = targets_of(view, self.actor, ahead=ahead)
        instead = self.instead(view, ahead=ahead)
        title = "Make a challenge" if self.number == 1 else "Make another challenge"
        text = _rule(view, targets)
        if instead or (targets.sited and (targets.names_rival or targets.names_origin)):
            form = offer_form(
                view, [targets, *instead], title=title, text=text, merit=targets.merit
            )
            return form and _with_details(view, form, targets)
        if not targets.sites:
            return None
        if targets.sited:
            return PickTerritory(
                title=title,
                text=text,
                legal=targets.sites,
                why_not=explaining(view, targets.fault),
                decline="Pass",
                merit=targets.merit,
                confirm="Challenge",
                preview=targets.foreseen,
            )
        choices = [
            Choice(rival, view.name(rival), blocked=targets.rival_fault(rival, ""), player=rival)
            for rival in remaining(view)
            if rival != self.actor
        ]
        return Choose(
            title=title,
            text=text,
            choices=[*choices, Choice(PASS, "Pass", icon="close")],
            decline=PASS,
            confirm="Challenge",
            preview=targets.foreseen,
        )

    def why_skipped(self, view: View) -> str:
        first = self.number == 1 and self.is_due(view)
        return f"Nothing was open to a challenge from {view.name(self.actor)}." * first

    def _action(self, view: View, answer: Answer) -> tuple[Offer | None, str]:
        return picked(self.instead(view), answer) if isinstance(answer, dict) else (None, "")

    def summary(self, view: View, answer: Answer) -> str:
        if bid := Targets(view, self.actor).bid(answer):
            return in_words(view, bid)
        action, site = self._action(view, answer)
        return action.in_words(site) if action else "Make no challenge"

    def carry_out(self, tx: Transaction, answer: Answer) -> bool:
        bid, (action, site) = (
            targets_of(tx, self.actor, ahead=False).bid(answer),
            self._action(tx, answer),
        )
        name = tx.name(self.actor)
        if bid:
            stake = tx.map.called(bid.territory) if bid.territory else ""
            aim = f"challenged {tx.name(bid.rival)}" if bid.rival else "went"
            text = f"{name} {aim}{f' for {stake}' * bool(stake)}."
            tx.log(EVERYONE, text, player=self.actor, territory=bid.territory)
            if not bid.rival:
                pay_for(tx, self.actor, bid.territory)
            place(tx, bid)
        elif action:
            action.take(tx, site)
        elif self.number == 1:
            tx.log(EVERYONE, f"{name} made no challenge.", player=self.actor)
        return bool(bid or action)

    def assume(self, tx: Transaction, answer: Answer) -> bool:
        bid, (action, site) = (
            targets_of(tx, self.actor, ahead=False).bid(answer),
            self._action(tx, answer),
        )
        if bid:
            tx.put(bid)
        elif action:
            action.assume(tx, site)
        return bool(bid or action)
