"""The four campaign lengths. Each ends the campaign by making some turn its last."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.asking import awaited
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer, Form, Number
from forlorn.campaign.records import EVERYONE, ORGANISER, Record
from forlorn.campaign.ruleset import Option
from forlorn.campaign.runner import seat_for
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.missions.scoring import CVP
from forlorn.rules.mechanics.battles.battle import Result, announce, battles
from forlorn.rules.mechanics.battles.results import ApplyResults
from forlorn.rules.mechanics.display.hooks import BRIEFING_SECTIONS, FIXTURES
from forlorn.rules.mechanics.turns import calendar
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.turns.hooks import DECIDED, LAST_TURN
from forlorn.rules.mechanics.words import count

GAMES, POINTS, WEEKS, ENDLESS = "games", "points", "weeks", "endless"
_ADDED: Final = 4  # to the D6
_GOALS: Final = {
    GAMES: "The campaign lasts {} turns",
    POINTS: "The first to {} CVP wins",
    WEEKS: "The campaign lasts {} weeks",
}

LENGTH = Option(
    "length",
    "Campaign length",
    GAMES,
    {
        GAMES: "Game-limited: D6+4 games each",
        POINTS: "Point-limited: first to D6+4 CVP",
        WEEKS: "Time-limited: D6+4 weeks",
        ENDLESS: "Endless: a leaderboard",
    },
)
TURNS = Option(
    calendar.TURNS.name, "End after turn (0 leaves it to the length)", 0, high=calendar.TURNS.high
)

module = Module(options=[LENGTH, TURNS])


class Goal(Record, frozen=True, kw_only=True, tag="league_goal"):
    """What was rolled for a length, which is its id. The options stay as the club set them."""

    amount: int
    weeks_gone: int = 0


class Finale(Record, frozen=True, kw_only=True, tag="league_finale"):
    """The turn in play is the last."""

    unplayed: bool = False  # it had no games yet, and will have none


def _goal(view: View) -> Goal | None:
    return view.find(Goal, str(LENGTH(view)))


@module.adds(LAST_TURN)
def _last_turn(view: View) -> Iterator[int]:
    if view.all(Finale):
        yield view.turn
    elif (goal := _goal(view)) and goal.id == GAMES and not TURNS(view):
        yield max(goal.amount, view.turn)


@module.adds(DECIDED)
def _called_off(view: View) -> Iterator[bool]:
    return (finale.unplayed for finale in view.all(Finale))


class RollLength(Step, frozen=True, tag="missions.roll_length"):
    """At set-up, and again if the organiser has since changed the options."""

    def run(self, tx: Transaction) -> None:
        length = str(LENGTH(tx))
        if length == ENDLESS or _goal(tx) or (length == GAMES and TURNS(tx)):
            return
        amount = _ADDED + tx.roll(EVERYONE, "D6", "Campaign length", by=ORGANISER, subject=length)
        tx.log(EVERYONE, f"{_GOALS[length].format(amount)}.", headline=True)
        tx.put(Goal(id=length, audience=EVERYONE, amount=amount))


class CheckGoal(Step, frozen=True, tag="missions.check_goal"):
    def run(self, tx: Transaction) -> None:
        goal = _goal(tx)
        if goal is None or tx.turn == calendar.last_turn(tx):
            return
        if goal.id == WEEKS:
            tx.then(CountWeeks(ORGANISER))
        elif goal.id == POINTS and max(tx.total(p, CVP) for p in remaining(tx)) >= goal.amount:
            _end_now(tx)


class CountWeeks(Question, frozen=True, tag="missions.count_weeks"):
    """The organiser keeps the calendar, so that no rule depends on when it is run."""

    def ask(self, view: View) -> Form | None:
        goal = _goal(view)
        if goal is None or goal.id != WEEKS:
            return None

        def preview(answer: Answer) -> Iterator[Note]:
            if (left := goal.amount - goal.weeks_gone - answer["weeks"]) > 0:
                yield Note(f"{count(left, 'week')} to go", icon="calendar")
            else:
                yield Note("Time is up, and the campaign ends", icon="flag-checkered")

        return Form(
            title="How long did this turn take?",
            text=f"Before it, {goal.weeks_gone} of the campaign’s {goal.amount} weeks had gone.",
            topic="Campaign length",
            fields=[Number(key="weeks", label="Weeks", high=52, default=1)],
            confirm="End the turn",
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        goal = tx.get(Goal, WEEKS)
        goal = tx.update(goal, weeks_gone=min(goal.weeks_gone + answer["weeks"], goal.amount))
        tx.log(EVERYONE, f"Weeks gone: {goal.weeks_gone} of {goal.amount}.")
        if goal.weeks_gone == goal.amount:
            _end_now(tx)


def _end_now(tx: Transaction) -> None:
    """A battle that was carried over has no next turn after all."""
    tx.put(Finale(id="", audience=EVERYONE))
    for battle in battles(tx):
        if battle.stage == "carried":
            tx.update(battle, stage="final", result=Result("", "void"))
            text = f"Battle {battle.number} is void: the campaign ends before it can be played."
            announce(tx, battle, text)
    tx.then(ApplyResults())


class EndTheLeague(Act, frozen=True, tag="missions.end_league"):
    def listing(self, view: View) -> Note:
        return Note("End the campaign")

    def ask(self, view: View) -> Form:
        when = (
            "This turn has no games yet, so it ends now"
            if _is_unplayed(view)
            else "It ends with this turn, once the Battles phase is closed"
        )
        return Form(
            title="End the campaign",
            text=f"{when}. Most CVP wins.",
            topic="Campaign length",
            confirm="End it",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        finale = Finale(id="", audience=EVERYONE, unplayed=_is_unplayed(tx))
        tx.put(finale)
        tx.log(EVERYONE, "The organiser called an end to the campaign.", headline=True)
        if finale.unplayed:
            for step in awaited(tx):
                if prompt := step.ask(tx.as_seat(seat_for(step))):
                    tx.skipped[step] = prompt.blind_example()


def _is_unplayed(view: View) -> bool:
    return view.clock.phase == "attendance" and not battles(view)


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    # While results apply, a battle may already have been carried over to the next turn.
    if view.turn and view.clock.phase != "results" and not calendar.last_turn(view):
        yield EndTheLeague(ORGANISER)


@module.adds(FIXTURES)
@module.adds(BRIEFING_SECTIONS)
def _finishing_line(view: View) -> Iterator[Section]:
    if (goal := _goal(view)) and goal.id != GAMES and view.turn != calendar.last_turn(view):
        gone = f"{goal.weeks_gone} gone so far." if goal.id == WEEKS else ""
        note = Note(_GOALS[goal.id].format(goal.amount), gone, icon="flag-checkered")
        yield Section("Campaign length", (note,))
