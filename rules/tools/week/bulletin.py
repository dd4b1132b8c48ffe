"""What the club is told between two meetings: the last whole turn, and what comes next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.engine import Campaign
from forlorn.campaign.orders.records import open_sitting
from forlorn.campaign.records import Notice
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.engagements import Contest
from forlorn.rules.mechanics.battles.battle import battles_since
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.league.history import byes_of
from forlorn.rules.mechanics.league.limit import limit_in
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.turns.calendar import last_turn
from forlorn.rules.mechanics.words import listed
from forlorn.rules.reports.reveal import WeekInSum, week_in_sum
from forlorn.rules.reports.story.battles import fixtures
from forlorn.rules.reports.story.events import Event, Fixture, Story
from forlorn.rules.reports.story.turn import ends_of, story
from forlorn.rules.reports.story.wording import headline, paragraph
from forlorn.rules.tools.week.deadlines import day_name, due

_TRIVIAL: Final = 9  # an event of this weight, or less
_AT_MOST: Final = {"claimed": 2, "unit": 1, "news": 3}  # any more would make a list of it


class Bulletin(Struct, frozen=True, kw_only=True):
    campaign: str
    turn: str  # that it tells of: "Week 3 of 6"
    story: Story
    events: tuple[Event, ...]  # those worth telling, the weightiest first
    corrections: tuple[Event, ...] = ()
    reports: tuple[tuple[str, str], ...] = ()  # a battle's title, and its players' own words
    next_turn: str = ""
    fixtures: tuple[Fixture, ...] = ()
    no_games: str = ""  # said when there is no fixture
    notices: tuple[str, ...] = ()  # for the next turn
    deadline: str = ""


def bulletin(campaign: Campaign) -> Bulletin:
    view = campaign.view()
    told = story(campaign, last_whole_turn(view))
    over, day = view.clock.finished, due(view)
    return Bulletin(
        campaign=view.charter.name,
        turn=turn_title(view, told.turn),
        story=told,
        events=_worth_telling(told),
        corrections=tuple(_corrections(view, told)),
        reports=tuple(_reports(view, told.events, told.turn)),
        next_turn="" if over else turn_name(view.turn, view.rules.turn_word),
        fixtures=fixtures(view),
        no_games=_no_games(view),
        notices=() if over else tuple(_notices(view)),
        deadline=day_name(day) if day else "",
    )


def summed_up(campaign: Campaign, turn: int) -> WeekInSum:
    """For the window, as a turn ends: all its results, under the start of its bulletin."""
    view, ends = campaign.view(), ends_of(campaign, turn)
    told = story(campaign, turn, ends)
    opening = paragraph(view, _worth_telling(told)[:2])
    return replace(week_in_sum(*ends), headline=headline(view, told), opening=opening)


def last_whole_turn(view: View) -> int:
    """Or the set-up, until there is one."""
    return view.turn if view.clock.finished else max(view.turn - 1, 0)


def turn_title(view: View, turn: int) -> str:
    limit = last_turn(view)
    return turn_name(turn, view.rules.turn_word) + f" of {limit}" * bool(turn and limit)


def _worth_telling(told: Story) -> tuple[Event, ...]:
    seen, kept = Counter[str](), []
    for event in told.events:
        seen[event.kind] += 1
        is_spare = told.turn and seen[event.kind] > _AT_MOST.get(event.kind, len(told.events))
        if event.weight > _TRIVIAL and event.kind != "correction" and not is_spare:
            kept.append(event)
    return tuple(kept)


def _corrections(view: View, told: Story) -> Iterator[Event]:
    """And any amendment that moved a score, which an earlier bulletin may have told."""
    summed: dict[object, Event] = {}  # for each player and reason
    for event in told.events:
        if event.kind == "correction":
            earlier = summed.get(key := (event.players, event.text))
            summed[key] = replace(event, amount=event.amount + (earlier.amount if earlier else 0))
    yield from (event for event in summed.values() if event.amount)
    for notice in view.all(Notice):
        if notice.turn >= told.turn and notice.is_news:
            yield Event(kind="news", turn=notice.turn, weight=0, text=notice.text)


def _no_games(view: View) -> str:
    if open_sitting(view):
        return "Orders are open."
    return "Every result is in." if battles_since(view, view.turn) else "No game is arranged yet."


def _reports(view: View, events: Sequence[Event], turn: int) -> Iterator[tuple[str, str]]:
    fought = {battle.id: battle for battle in battles_since(view, turn) if battle.report}
    for event in events:
        if battle := fought.pop(event.battle, None):
            yield battle.title, battle.report


def _notices(view: View) -> Iterator[str]:
    for contest in view.all(Contest):
        for player in contest.waiting:
            place = view.map.called(contest.id)
            yield f"{view.name(player)} will fight whoever remains at {place}."
    if byes := [each.name for each in view.players if view.turn in byes_of(view, each.id)]:
        yield f"A bye for {listed(byes)}."
    if limit := limit_in(view, view.turn):
        yield worded(view, f"The limit is {limit:,} pts.")
