"""What the turn is waiting for and from whom, and whether its games are fairly shared."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from msgspec import Struct

from forlorn.campaign.engine import Campaign
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import battles_since
from forlorn.rules.mechanics.display.hooks import FIXTURES
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.mechanics.words import listed
from forlorn.rules.tools.week.deadlines import day_name, due, time_left

module = Module()


class Game(Struct, frozen=True):
    title: str
    players: tuple[str, ...]
    to_play: bool


class Week(Struct, frozen=True):
    """Public, so that it can be pasted into the club's chat."""

    title: str
    deadline: str
    warning: Note | None
    tasks: dict[str, list[str]]  # by actor, for those who have any
    names: dict[str, str]

    def lines(self) -> list[str]:
        warning = [f"{self.warning.title}. {self.warning.text}"] if self.warning else []
        lines = [self.title, *filter(None, [self.deadline]), *warning, ""]
        for actor, tasks in self.tasks.items():
            lines += [self.names[actor], *(f"- {task}" for task in tasks)]
        return lines if self.tasks else [*lines, "Nothing is outstanding."]


def week(campaign: Campaign, today: date) -> Week:
    view = campaign.view()
    top, day = heading(view), due(view)
    tasks: dict[str, list[str]] = {each: [] for each in (*(p.id for p in view.players), ORGANISER)}
    for actor, task in _tasks(campaign):
        # The organiser plays any side that is no player’s.
        tasks.get(actor, tasks[ORGANISER]).append(task)
    return Week(
        title=" · ".join(dict.fromkeys((top.campaign, top.turn, top.phase))),
        deadline=f"{day_name(day)}: {time_left(day, today)}" if day else "",
        warning=uneven(view),
        tasks={actor: own for actor, own in tasks.items() if own},
        names={actor: view.name(actor) for actor in tasks},
    )


def games(view: View) -> Iterator[Game]:
    """This turn's, whatever their number of players."""
    for battle in battles_since(view, view.turn):
        title = battle.title if battle.way else f"battle {battle.number}, {battle.title},"
        if not battle.by_dice:
            yield Game(title, battle.sides, battle.stage == "open" and not battle.result)


def uneven(view: View) -> Note | None:
    """A warning, while there are games to play, if someone has several and someone else none."""
    arranged, players = list(games(view)), present(view)
    counts = Counter(player for game in arranged for player in game.players)
    busy = [f"{view.name(each)} has {counts[each]} battles" for each in players if counts[each] > 1]
    idle = [view.name(each) for each in players if not counts[each]]
    if not (busy and idle and any(game.to_play for game in arranged)):
        return None
    text = f"{listed(busy)}, but {listed(idle)} {'has' if len(idle) == 1 else 'have'} none."
    return Note("The games are uneven", text, icon="scale-unbalanced", tone="bad")


@module.adds(FIXTURES)
def _warning(view: View) -> Iterator[Section]:
    if note := uneven(view):
        yield Section("The week", (note,))


def _tasks(campaign: Campaign) -> Iterator[tuple[str, str]]:
    view = campaign.view()
    if view.clock.finished:
        return
    waiting = [game for game in games(view) if game.to_play]
    in_line = campaign.still_to_act()
    for asked in campaign.prompts():
        # A game is wanted from its players, although it is the organiser who enters the result.
        is_a_result = waiting and asked.actor == ORGANISER and asked.prompt and asked.prompt.players
        announced = not asked.aside and in_line and in_line[0].player == asked.actor
        if not (asked.optional or is_a_result or announced):
            yield asked.actor, asked.title
    for note in in_line:
        where = note.aside or view.map.called(note.territory)
        yield note.player, " · ".join(filter(None, (note.title, where)))
    for game in waiting:
        for player in game.players:
            rivals = listed(view.name(each) for each in game.players if each != player)
            how = "against" if len(game.players) == 2 else "with"
            yield player, f"Play {game.title} {how} {rivals}"
