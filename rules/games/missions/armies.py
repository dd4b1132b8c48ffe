"""Handing in an army list, and changing it between games. Lists are open to everyone."""

from collections.abc import Iterator
from functools import partial

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Form
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.missions.casualties import in_waiting_results
from forlorn.rules.games.missions.progression import (
    PROGRESSION,
    PROGRESSION_RULES,
    army,
    is_tracked,
)
from forlorn.rules.mechanics.league.limit import limit_in, over_the_limit
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.units.hooks import LIST_KEEPERS
from forlorn.rules.mechanics.units.replacing import NewList
from forlorn.rules.mechanics.units.roster import Roster, Unit
from forlorn.rules.mechanics.units.roster_field import roster_field
from forlorn.rules.mechanics.units.service import Service
from forlorn.rules.mechanics.words import count

_USUAL_POINTS = 1500

module = Module(options=[PROGRESSION], data=[PROGRESSION_RULES])


def usual_points(view: View) -> int:
    """Of a made-up list."""
    return limit_in(view, view.turn) or _USUAL_POINTS


class CallArmies(Step, frozen=True, tag="missions.call_armies"):
    """At set-up, for anyone who has joined since, and whenever the points limit has grown."""

    def run(self, tx: Transaction) -> None:
        grown = limit_in(tx, tx.turn) > limit_in(tx, tx.turn - 1)
        due = (p for p in present(tx) if not tx.find(Roster, p) or (grown and army(tx, p)))
        tx.then(*map(EnterArmy, due))


class EnterArmy(Question, frozen=True, tag="missions.enter_army"):
    def ask(self, view: View) -> Form | None:
        return _form(view, self.actor, "Your army list") if is_tracked(view) else None

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        NewArmy.of(tx, self.actor, answer["roster"]).hand_in(tx)

    def in_line(self, view: View) -> Note | None:
        return Note("Army list") if is_tracked(view) else None


class ChangeArmy(Act, frozen=True, tag="missions.change_army"):
    player: str

    def listing(self, view: View) -> Note:
        return Note(view.name(self.player), label="Change an army list", player=self.player)

    def ask(self, view: View) -> Form:
        return _form(view, self.player, f"Army list of {view.name(self.player)}")

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        NewArmy.of(tx, self.player, answer["roster"]).hand_in(tx)


@module.adds(ACTS)
def _changes(view: View) -> Iterator[Act]:
    # Not while results apply, when a unit may be waiting for a roll or a trait.
    if is_tracked(view) and view.clock.phase != "results" and not view.clock.finished:
        yield from (ChangeArmy(ORGANISER, roster.id) for roster in view.all(Roster))


def _form(view: View, player: str, title: str) -> Form:
    def preview(answer: Answer) -> Iterator[Note]:
        yield from NewArmy.of(view, player, answer["roster"]).foresee(view)
        if not answer["roster"]:
            yield Note("With no list, casualties and XP are left to the printed army sheet")

    units = [veteran.unit for veteran in army(view, player).values()]
    limit = limit_in(view, view.turn)
    most = f" This turn’s limit is {limit:,} pts." if limit else ""
    faults = partial(over_the_limit, view, player)
    return Form(
        title=title,
        text=f"Its units earn XP and suffer injuries. Give their points without any levels.{most}",
        topic="Army lists",
        fields=[roster_field("roster", "Units", units, points=usual_points(view), faults=faults)],
        confirm="Keep this list",
        preview=preview,
    )


class NewArmy(NewList, frozen=True, tag="missions.match_army"):
    def at_stake(self, view: View, unit: str, service: Service) -> str:
        waiting = "a result still to apply" * (unit in in_waiting_results(view, self.actor))
        facts = super().at_stake(view, unit, service), *service.titles, waiting
        return ", ".join(filter(None, facts))

    def fault(self, view: View) -> str:
        leaving = {unit.id for unit in self.before} - {unit.id for unit in self.units}
        if leaving & in_waiting_results(view, self.actor):
            return "A unit with a result still to apply can retire only once it has."
        return next(over_the_limit(view, self.actor, self.units), "")

    def put(self, tx: Transaction, units: tuple[Unit, ...]) -> None:
        player = self.actor
        roster = Roster(id=player, audience=EVERYONE, units=units)
        tx.put(roster)
        size = f"{count(len(units), 'unit')}, {roster.points:,} points"
        did = f"handed in an army list: {size}" if units else "plays without an army list"
        tx.log(EVERYONE, f"{tx.name(player)} {did}.", player=player)


@module.adds(LIST_KEEPERS)
def _keeper(view: View, player: str) -> Iterator[type[NewList]]:
    if is_tracked(view):
        yield NewArmy
