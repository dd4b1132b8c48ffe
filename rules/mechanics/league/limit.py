"""The most points that an army may have, which can grow from turn to turn."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.ruleset import Option
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import FIELDED, POINTS
from forlorn.rules.mechanics.display.hooks import BRIEFING_SECTIONS, FIXTURES, STATUS
from forlorn.rules.mechanics.turns.calendar import last_turn
from forlorn.rules.mechanics.units.roster import Unit, units_of

POINTS_LIMIT = Option("points_limit", "Army points limit (0 for none)", 0, high=20_000)
POINTS_GROWTH = Option("points_growth", "The limit grows each turn by", 0, high=5_000)

module = Module(options=[POINTS_LIMIT, POINTS_GROWTH])


def limit_in(view: View, turn: int) -> int:
    """0 if there is none. The set-up has that of turn 1."""
    first = int(POINTS_LIMIT(view))
    return first and first + int(POINTS_GROWTH(view)) * max(turn - 1, 0)


def excess(view: View, points: int, turn: int) -> int:
    limit = limit_in(view, turn)
    return max(points - limit, 0) if limit else 0


def over_the_limit(view: View, player: str, units: Sequence[Unit]) -> Iterator[str]:
    """A list that comes in while this turn's games are on may be meant for the next turn's.

    One that a lowered limit has left over it can still be edited, so long as it does not grow.
    """
    turn = view.turn + (view.clock.phase == "battles" and view.turn != last_turn(view))
    points, before = (sum(unit.points for unit in each) for each in (units, units_of(view, player)))
    if points > before and (over := excess(view, points, turn)):
        whose = f"{view.rules.turn_word} {max(turn, 1)}’s"
        yield f"It is {over:,} pts over {whose} limit of {limit_in(view, turn):,}."


@module.adds(FIELDED)
def _on_the_sheet(view: View, battle: Battle, player: str) -> Iterator[Note]:
    turn = battle.turn - battle.carried  # it keeps its sheet
    if limit := limit_in(view, turn):
        over = excess(view, sum(POINTS(view, battle, player)), turn)
        text = f"This list is over it: leave at least {over:,} pts at home." if over else ""
        yield Note("Points limit", text, aside=f"{limit:,} pts", tone="bad" if over else "plain")


@module.adds(FIXTURES)
@module.adds(BRIEFING_SECTIONS)
def _announced(view: View) -> Iterator[Section]:
    if (limit := limit_in(view, view.turn)) and not view.clock.finished:
        then = limit_in(view, max(view.turn, 1) + 1)
        grows = then > limit and view.turn != last_turn(view)
        text = f"It will be {then:,} next {view.rules.turn_word}." if grows else ""
        yield Section("Points limit", (Note(f"{limit:,} pts", text, icon="scale-balance"),))


@module.adds(STATUS)
def _status(view: View) -> Iterator[tuple[str, int | None]]:
    yield "points_limit", limit_in(view, view.turn) or None
