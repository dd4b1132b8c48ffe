"""The few moments on which a campaign turned, seen with hindsight."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.own_words import worded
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
    found = [*_leads(view, stories), *_blows(view, stories), *_climb(stories)]
    chosen = sorted(found, key=lambda each: -each.weight)[:_MOST]
    for each in sorted(chosen, key=lambda each: each.turn):
        when = turn_name(each.turn, view.rules.turn_word)
        yield Note(each.title, each.text, label=when, player=each.player)


def _leads(view: View, stories: Sequence[Story]) -> Iterator[_Moment]:
    tops = [[each.banner for each in story.table if each.rank == 1][:1] for story in stories]
    changes = [e for story in stories for e in story.events if e.kind == "lead" and e.rivals]
    race = [e for story in stories for e in story.events if e.kind in ("lead", "level", "ahead")]
    ending = [e for e in stories[-1].events if e.kind == "victory" and not e.players[1:]]
    since = 0
    if last := next(iter(ending or race[-1:]), None):
        leader = last.players[0]
        unled = [e.turn for e in race if e.players != (leader,)]
        since = max([0, *unled]) + 1
        if last.kind != "level" and since <= last.turn and tops[since] == [leader]:
            yield _for_good(view, stories, last, since)
    earlier = [each for each in changes if each.turn != since]
    for event in sorted(earlier, key=lambda each: -each.weight)[:2]:
        title = "A long lead ends" if event.run > 2 else f"{event.players[0].name} on top"
        yield _retold(view, event, title, _blow(view, stories[event.turn], event))


def _for_good(view: View, stories: Sequence[Story], last: Event, since: int) -> _Moment:
    leader, over = last.players[0], last.kind == "victory"
    if over and since == last.turn:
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
    lead = next((e for e in stories[since].events if e.kind == "lead"), last)
    said.append(_blow(view, stories[since], lead))
    return _Moment(100, since, leader.id, title, " ".join(filter(None, said)))


def _blow(view: View, story: Story, lead: Event) -> str:
    """The new leader's best battle in that turn, above all one against the old leader."""
    wins = [e for e in story.events if e.kind in ("taken", "held", "won") and e.battle]
    own = [each for each in wins if each.players == lead.players]
    best = next((each for each in own if each.rivals == lead.rivals), next(iter(own), None))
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
    moves = [(each, s.turn) for s in stories[2:] for each in s.table if each.rank > 1]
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
