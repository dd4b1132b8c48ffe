"""The few moments on which a campaign turned, seen with hindsight."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.reports.reveal import Place
from forlorn.rules.reports.story.events import Event, Story
from forlorn.rules.reports.story.wording import sentence, spelt

_MOST: Final = 5


class _Moment(NamedTuple):
    weight: int
    turn: int
    player: str
    title: str
    text: str


def turning_points(view: View, stories: Sequence[Story]) -> Iterator[Note]:
    """In the order in which they came. `stories` has one for each turn, from the set-up."""
    if not stories[2:]:
        return  # with one turn, there is nothing to turn from
    leads = [*_leads(view, stories)]
    blows = (b for b in _blows(view, stories) if not any(b.text in lead.text for lead in leads))
    found = [*leads, *blows, *_climb(stories)]
    chosen = sorted(found, key=lambda each: -each.weight)[:_MOST]
    for each in sorted(chosen, key=lambda each: each.turn):
        when = turn_name(each.turn, view.rules.turn_word)
        yield Note(each.title, each.text, label=when, player=each.player)


def contenders(story: Story) -> list[Place]:
    """The table, without the players who are in it only as part of a team."""
    return [each for each in story.table if each.banner.id not in story.board.teams]


def _leads(view: View, stories: Sequence[Story]) -> Iterator[_Moment]:
    tops = [[each.banner for each in contenders(story) if each.rank == 1] for story in stories]
    changes = [e for story in stories for e in story.events if e.kind == "lead" and e.rivals]
    since = 0
    if len(tops[-1]) == 1:
        since = 1 + max(turn for turn, top in enumerate(tops) if not turn or top != tops[-1])
        won = [each.players for each in stories[-1].events if each.kind == "victory"]
        if won == [tuple(tops[-1])] or not view.clock.finished:
            yield _for_good(view, stories, tops[-1][0], since)
    earlier = [each for each in changes if each.turn != since]
    for event in sorted(earlier, key=lambda each: -each.weight)[:2]:
        title = "A long lead ends" if event.run > 2 else f"{event.players[0].name} on top"
        yield _retold(
            view, event, title, _blow(view, stories[event.turn], event.players[0], event.rivals)
        )


def _for_good(view: View, stories: Sequence[Story], leader: Banner, since: int) -> _Moment:
    over = view.clock.finished
    if over and since == stories[-1].turn:
        title, text = "Won at the last", "{who} came through to win in the very last turn."
    elif over and since == 1:
        title, text = "In front from the start", "{who} led after one turn, and never looked back."
    elif over:
        title, text = "The lead, for good", "{who} went top, and stayed there to the end."
    elif since == stories[-1].turn:
        title, text = "A new leader", "{who} went top."
    else:
        title, text = "The lead, so far", "{who} went top, and nobody has passed them since."
    said = [worded(view, text).format(who=leader.name)]
    gaps = [
        (story.table[0].score - each.score, story.turn)
        for story in stories[1:since]
        for each in story.table
        if each.banner.id == leader.id
    ]
    gap, turn = max(gaps, default=(0, 0))
    if gap > 0:
        when = turn_name(turn, view.rules.turn_word).lower()
        said.append(f"After {when}, they had been {gap:,} behind.")
    passed = [each.banner for each in contenders(stories[since - 1]) if each.rank == 1]
    said.append(_blow(view, stories[since], leader, passed))
    return _Moment(100, since, leader.id, title, " ".join(filter(None, said)))


def _blow(view: View, story: Story, leader: Banner, passed: Sequence[Banner]) -> str:
    """The new leader's best battle in that turn, above all one against the old leader."""
    wins = [e for e in story.events if e.kind in ("taken", "held", "won") and e.battle]
    own = [each for each in wins if each.players == (leader,)]
    best = next((each for each in own if {*each.rivals} & {*passed}), next(iter(own), None))
    return _again(view, best) if best else ""


def _blows(view: View, stories: Sequence[Story]) -> Iterator[_Moment]:
    events = sorted((e for story in stories for e in story.events), key=lambda e: -e.weight)
    kinds = {
        "Against the odds": [e for e in events if e.is_upset and e.how == "played"],
        "A prize changes hands": [
            e for e in events if e.kind == "taken" and e.prize and not e.is_upset
        ],
        "A winning run ends": [e for e in events if e.kind == "halted"],
        "The first to go": sorted((e for e in events if e.kind == "out"), key=lambda e: e.turn),
    }
    return (_retold(view, each[0], title) for title, each in kinds.items() if each)


def _climb(stories: Sequence[Story]) -> Iterator[_Moment]:
    """The longest in one turn, unless it ended at the top, which is told as the lead."""
    moves = [(each, s.turn) for s in stories[2:] for each in contenders(s) if each.rank > 1]
    if moves and (best := max(moves, key=lambda move: move[0].climbed))[0].climbed > 1:
        place, turn = best
        text = f"{place.banner.name} climbed {spelt(place.climbed)} places at a stroke."
        yield _Moment(30 + 5 * place.climbed, turn, place.banner.id, "A surge up the table", text)


def _retold(view: View, event: Event, title: str, more: str = "") -> _Moment:
    text = f"{_again(view, event)} {more}".strip()
    return _Moment(event.weight, event.turn, event.players[0].id, title, text)


def _again(view: View, event: Event) -> str:
    """In other words than its chapter's."""
    return sentence(view, replace(event, variant=event.variant + 1))
