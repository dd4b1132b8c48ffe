"""A turn's events as a chapter's paragraphs, in words that the book has used least."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.words import listed
from forlorn.rules.reports.story.events import Event, Kind, Story
from forlorn.rules.reports.story.rivalries import times
from forlorn.rules.reports.story.turning_points import contenders
from forlorn.rules.reports.story.wording import headline, sentence, spelt

# A paragraph keeps to one of these.
_TOPICS: Final[tuple[tuple[Kind, ...], ...]] = (
    ("taken", "held", "won", "drawn", "streak", "halted", "unit"),
    ("claimed", "lost"),
    ("victory", "lead", "ahead", "level", "out", "correction"),
)
_SENTENCES: Final = 4  # the most in a paragraph
_UNITS = _CLAIMS = 2  # the most that a chapter tells one by one
_WAYS: Final = 8  # of saying one thing, at most

_FIRST_WIN: Final = (
    "It was a first win for {who}, after {many} battles without one.",
    "After {many} battles, {who} finally had something to celebrate.",
    "{who} had waited {many} battles for a victory.",
)
_FALLS_AGAIN: Final = (
    "The place had now fallen in battle {times}.",
    "That ground had been stormed {times} since the campaign began.",
    "Nobody could keep it: it had been taken {times}.",
)
_REVENGE: Final = (
    "It was revenge for {then}.",
    "That settled a score from {then}.",
    "Their last meeting, in {then}, had gone the other way.",
    "{who} had not forgotten {then}.",
    "So the defeat of {then} was paid back.",
)
_ELSEWHERE: Final = (
    "Elsewhere, {who} added {many} territories between them.",
    "Another {many} territories went to {who}.",
    "There were {many} more territories for {who} to share.",
    "The borders of {who} crept forward too, by {many} territories in all.",
    "Meanwhile {who} helped themselves to {many} more.",
    "New flags went up for {who} as well, over {many} territories.",
)
_CLIMB: Final = (
    "Further down, {who} climbed {many} places.",
    "The big mover was {who}, up {many} places.",
    "In the chase, {who} made up {many} places.",
    "{who} rose {many} places in the table.",
)


class Narrator:
    """One for each book: it remembers what it has told, and how."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._used = Counter[str]()
        self._fought: list[Event] = []  # in earlier chapters

    def headline(self, story: Story) -> str:
        """If the weightiest event would repeat an earlier headline, the next has its turn."""
        ways = [
            [replace(e, variant=e.variant + n) for e in story.events[skipped:]]
            for skipped in range(min(3, len(story.events)) or 1)
            for n in range(3)
        ]
        shapes = [headline(self._view, replace(story, events=_blank(each))) for each in ways]
        chosen = ways[self._freshest(shapes)]
        return headline(self._view, replace(story, events=tuple(chosen)))

    def paragraphs(self, story: Story) -> Iterator[str]:
        """The topic of the weightiest event comes first, but the end of the campaign comes last."""
        battles, ground, race = ([e for e in story.events if e.kind in each] for each in _TOPICS)
        topics = [
            (battles, [*self._battles(battles)]),
            (ground, [*self._ground(story, ground)]),
            (race, [*map(self._sentence, race), *self._climb(story)]),
        ]
        weights = [0 if e[:1] and e[0].kind == "victory" else _weight(e) for e, _ in topics]
        for n in sorted(range(len(topics)), key=lambda n: -weights[n]):
            if said := topics[n][1]:
                each = ceil(len(said) / ceil(len(said) / _SENTENCES))
                yield from (" ".join(said[at : at + each]) for at in range(0, len(said), each))
        self._fought += [each for each in battles if each.battle and each.kind != "unit"]

    def _battles(self, events: Sequence[Event]) -> Iterator[str]:
        """Each with whatever follows from it: a run of wins made or broken, or an echo."""
        runs = [each for each in events if each.kind in ("streak", "halted")]
        units = [each for each in events if each.kind == "unit"]
        told = [each for each in events if each not in runs and each not in units]
        echoes: list[tuple[str, ...]] = []
        for n, event in enumerate(told):
            said = [self._sentence(event)]
            for run in [*runs]:
                if _is_part(event, run) and not any(_is_part(e, run) for e in told[n + 1 :]):
                    runs.remove(run)
                    said.append(self._sentence(run))
            if not said[1:] and (echo := self._echo(event, told)) and echo[0] not in echoes:
                echoes.append(echo[0])
                said.append(self._say(*echo))
            yield " ".join(said)
        yield from map(self._sentence, (*runs, *units[:_UNITS]))

    def _echo(
        self, event: Event, told: Sequence[Event]
    ) -> tuple[tuple[str, ...], dict[str, str]] | None:
        """What an earlier chapter adds to this battle."""
        if event.how != "played" or event.kind == "drawn":
            return None
        # The order of one turn's battles is not known here, so each echo needs to stand alone.
        beside = [each for each in told if each.battle and each is not event]
        winner, facts = event.players[0], {"who": event.players[0].name}
        theirs = [e for e in self._fought if winner in _sides(e)]
        met = [e for e in theirs if _sides(e) == _sides(event)]
        falls = [e for e in self._fought if e.kind == "taken" and e.places == event.places]
        winless = all(e.kind == "drawn" or winner in e.rivals for e in theirs)
        if theirs[1:] and winless and not any(winner in _sides(e) for e in beside):
            return _FIRST_WIN, facts | {"many": spelt(len(theirs))}
        if event.kind == "taken" and falls[1:] and all(e.places != event.places for e in beside):
            return _FALLS_AGAIN, {"times": times(len(falls) + 1)}
        twice = any(_sides(e) == _sides(event) for e in beside)
        lost = met and all(winner in e.rivals for e in met if e.turn == met[-1].turn)
        if lost and not (twice or event.rivals[1:]):
            return _REVENGE, facts | {"then": self._when(met[-1].turn)}
        return None

    def _ground(self, story: Story, events: Sequence[Event]) -> Iterator[str]:
        """The smaller claims are summed up, since the map shows them."""
        rest = [each for each in events if each.kind == "claimed"][_CLAIMS:]
        rest = rest if story.turn and rest[1:] else []
        yield from (self._sentence(each) for each in events if each not in rest)
        if rest:
            names = [each.players[0].name for each in rest]
            who = listed(names) if len(names) <= 4 else f"{spelt(len(names))} others"
            many = spelt(sum(len(each.places) for each in rest))
            yield self._say(_ELSEWHERE, {"who": who, "many": many})

    def _climb(self, story: Story) -> Iterator[str]:
        moves = [each for each in contenders(story) if each.rank > 1]
        best = max(moves, key=lambda each: each.climbed, default=None)
        if story.turn > 1 and best and best.climbed > 1:
            yield self._say(_CLIMB, {"who": best.banner.name, "many": spelt(best.climbed)})

    def _when(self, turn: int) -> str:
        return turn_name(turn, self._view.rules.turn_word).lower()

    def _say(self, ways: Sequence[str], facts: Mapping[str, str]) -> str:
        return worded(self._view, ways[self._freshest(ways)]).format_map(facts)

    def _sentence(self, event: Event) -> str:
        ways = [replace(event, variant=event.variant + n) for n in range(_WAYS)]
        shapes = [sentence(self._view, each) for each in _blank(ways)]
        return sentence(self._view, ways[self._freshest(shapes)])

    def _freshest(self, shapes: Sequence[str]) -> int:
        shapes = ["".join(c for c in shape if not c.isdigit()) for shape in shapes]
        least = min(shapes, key=self._used.__getitem__)
        self._used[least] += 1
        return shapes.index(least)


def _sides(battle: Event) -> set[Banner]:
    return {*battle.players, *battle.rivals}


def _weight(events: Sequence[Event]) -> int:
    return max((each.weight for each in events), default=1)


def _is_part(battle: Event, run: Event) -> bool:
    fought = battle.how == "played" and battle.kind != "drawn"
    return fought and battle.players == run.players and set(run.rivals) <= set(battle.rivals)


def _blank(events: Sequence[Event]) -> tuple[Event, ...]:
    """Without their names and places, so that only the turn of phrase is left."""

    def nameless(event: Event) -> Event:
        sides = event.players, event.rivals
        players, rivals = (tuple(replace(each, name="…") for each in side) for side in sides)
        return replace(event, players=players, rivals=rivals, places=(), prize="", name="")

    return tuple(map(nameless, events))
