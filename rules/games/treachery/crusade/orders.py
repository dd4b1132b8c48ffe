"""Updating an Order of Battle: its roster, its notes and its Requisitions."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select, Table, Text
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import tables, terms_of
from forlorn.rules.games.treachery.crusade.cards import (
    CARDS,
    KEYWORDS,
    Force,
    force_of,
    keyword_choices,
    names_of,
    unit_choices,
)
from forlorn.rules.games.treachery.crusade.crusade_rules import CRUSADE_RULES
from forlorn.rules.games.treachery.crusade.honours import give_experience, give_keyword
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.units.replacing import NewList
from forlorn.rules.mechanics.units.roster import Roster, Unit, units_of
from forlorn.rules.mechanics.units.roster_field import roster_field
from forlorn.rules.mechanics.units.service import (
    Service,
    put_service,
    retired_from,
    service_of,
    services_of,
)
from forlorn.rules.mechanics.words import count

_NONE: Final = "none"
_DRILL: Final = "drill"
_MADE_UP_POINTS: Final = 1300


class Requisition(NamedTuple):
    title: str
    cost: int
    text: str


def requisitions(view: View) -> dict[str, Requisition]:
    rules = CRUSADE_RULES(view).requisitions
    natures = {
        each: Requisition(f"{each} Nature", rules.keyword_cost, f"One unit becomes {each}")
        for each in KEYWORDS
    }
    drill = Requisition(
        "Hard Drill", rules.drill_cost, f"One unit gains {rules.drill_experience} XP"
    )
    return {**natures, _DRILL: drill}


def order_field(view: View, player: str) -> Table:
    return roster_field("roster", "Units", units_of(view, player), points=_MADE_UP_POINTS)


class NewOrder(NewList, frozen=True, tag="crusade.match_order"):
    def at_stake(self, view: View, unit: str, service: Service) -> str:
        words = f"{count(service.played, 'battle')}, {service.xp} XP"
        return words if unit in self._mustered(view) or service != Service() else ""

    def _mustered(self, view: View) -> set[str]:
        armies = (terms_of(view, table).armies.get(self.actor) for table in tables(view))
        return {unit.id for army in armies if army for unit in army.units}

    def fault(self, view: View) -> str:
        if self._mustered(view) & ({u.id for u in self.before} - {u.id for u in self.units}):
            return "A unit that is mustered can retire only once its battle is over."
        return ""

    def put(self, tx: Transaction, units: tuple[Unit, ...]) -> None:
        player = self.actor
        if units != self.before:
            tx.put(Roster(id=player, audience=EVERYONE, units=units))
            text = f"{tx.name(player)} has {count(len(units), 'unit')} on their Order of Battle."
            tx.log(EVERYONE, text, player=player)
            # A card outlives its unit, so that no newcomer is given its id.
            for unit in units:
                put_service(tx, player, unit.id, service_of(tx, player, unit.id))


def new_order(view: View, player: str, answer: Answer) -> NewOrder:
    former = {retirement.unit.id for retirement, _ in retired_from(view, player)}
    return NewOrder.of(view, player, answer["roster"], {*services_of(view, player), *former})


class CallOrders(Step, frozen=True, tag="crusade.call_orders"):
    def run(self, tx: Transaction) -> None:
        if CARDS(tx) == "on":
            tx.then(*(UpdateOrder(player) for player in present(tx)))


class UpdateOrder(Question, frozen=True, tag="crusade.order"):
    def in_line(self, view: View) -> Note:
        return Note("Order of Battle", icon="clipboard-list-outline")

    def ask(self, view: View) -> Form | None:
        if self.actor not in present(view):
            return None
        force = force_of(view, self.actor)
        tally = f"{count(force.battles, 'battle')}, {view.total(self.actor, 'rp')} RP"

        def fault(answer: Answer) -> str:
            if not (chosen := answer.get("unit") or answer.get("drilled")):
                return ""
            kept = [unit.id for unit in new_order(view, self.actor, answer).units]
            return "" if chosen in kept else "That unit has left the roster."

        return Form(
            title="Your Order of Battle",
            text="Each unit gets a Crusade card. Leave it empty to keep your cards on paper.",
            topic="Orders of Battle",
            about=[Note(tally, player=self.actor)] if force.battles else [],
            fields=[
                order_field(view, self.actor),
                *self._requisitions(view),
                Text(
                    key="notes",
                    label="Notes",
                    group="Notes",
                    folded=True,
                    longest=1000,
                    lines=3,
                    default=force.notes,
                ),
            ],
            fault=fault,
            preview=lambda answer: new_order(view, self.actor, answer).foresee(view),
        )

    def _requisitions(self, view: View) -> Iterator[Field]:
        if not (units := names_of(view, self.actor)):
            return
        held = view.total(self.actor, "rp")
        plain = keyword_choices(view, self.actor)
        all_sworn = "Every unit has a keyword." * all(choice.blocked for choice in plain)

        choices = [Choice(_NONE, "None")]
        for id, (title, cost, text) in requisitions(view).items():
            too_dear = f"It costs {cost} RP, and you have {held}." if cost > held else ""
            blocked = too_dear or all_sworn * (id in KEYWORDS)
            choices.append(Choice(id, f"{title}, {cost} RP", text, blocked))
        yield Select(key="buy", label="Requisition (house rules)", choices=choices, default=_NONE)
        if not all_sworn:
            yield Select(key="unit", label="For", choices=plain, when=("buy", KEYWORDS))
        anyone = unit_choices(view, self.actor, units)
        yield Select(key="drilled", label="For", choices=anyone, when=("buy", [_DRILL]))

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, rules = self.actor, CRUSADE_RULES(tx).requisitions
        if not tx.find(Force, player):
            tx.award(player, "rp", rules.starting_points, "crusade", "A new Crusade force")
        tx.update(force_of(tx, player), notes=answer["notes"])
        new_order(tx, player, answer).hand_in(tx)
        if (bought := answer.get("buy", _NONE)) == _NONE:
            return
        title, cost, _ = requisitions(tx)[bought]
        unit = answer["drilled" if bought == _DRILL else "unit"]
        tx.award(player, "rp", -cost, "requisition", f"{title}: {names_of(tx, player)[unit]}")
        if bought == _DRILL:
            give_experience(tx, player, unit, rules.drill_experience)
        else:
            give_keyword(tx, player, unit, bought)
        tx.then(self)
