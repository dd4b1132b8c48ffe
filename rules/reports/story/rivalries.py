"""The pairs who kept meeting, and how they fared against each other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final

from msgspec import Struct

from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.naming import banner_of, turn_name
from forlorn.rules.reports.story.wording import spelt

_MOST: Final = 4
_CROWD: Final = 4  # in a battle of more sides, no two of them have really met

_LEVEL: Final = (
    "They met {times}, and there was nothing between them.",
    "{Many} meetings could not part them.",
    "After {many} battles the account stood level.",
    "They fought {times}, and neither got the upper hand.",
)
_SWEPT: Final = (
    "They met {times}, and {who} had the better of it each time.",
    "In {many} meetings, {whom} never found an answer.",
    "{whom} faced {who} {times}, with nothing to show for it.",
    "They fought {times}, and it was one-way traffic.",
)
_AHEAD: Final = (
    "They met {times}, and {who} came out ahead.",
    "Over {many} battles, the edge went to {who}.",
    "{who} had the better of their {many} meetings.",
    "They fought {times}, and {whom} came off worse.",
)
_GROUND: Final = (
    "They came back to {place} {again}.",
    "{place} was fought over {again}.",
    "The quarrel kept returning to {place}.",
    "At the heart of it lay {place}.",
)
_REVENGE: Final = (
    "{first} struck first, in {then}, but {last} had the last word in {lately}.",
    "Beaten in {then}, {last} had an answer in {lately}.",
    "It began in {then} with a win for {first}; the latest, in {lately}, went to {last}.",
    "{last} paid back a defeat from {then} in {lately}.",
)


class Rivalry(Struct, frozen=True):
    sides: tuple[Banner, Banner]  # whoever is ahead comes first
    wins: tuple[int, int]
    text: str


def rivalries(view: View, battles: Sequence[Battle]) -> Iterator[Rivalry]:
    """Of those who met most often, the closest first."""
    met: dict[tuple[str, str], list[Battle]] = {}
    for battle in battles:
        if battle.fought and len(battle.sides) <= _CROWD:
            for pair in combinations(sorted(battle.sides), 2):
                met.setdefault(pair, []).append(battle)

    def heat(pair: tuple[str, str]) -> tuple[int, int]:
        wins = Counter(_better(battle, pair) for battle in met[pair])
        return -len(met[pair]), abs(wins[pair[0]] - wins[pair[1]])

    pairs = sorted((pair for pair in met if met[pair][1:]), key=heat)
    for variant, pair in enumerate(pairs[:_MOST]):
        yield _rivalry(view, pair, met[pair], variant)


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{spelt(number)} times")


def _better(battle: Battle, pair: tuple[str, str]) -> str:
    """Or "". Where a third side won, it is whoever scored more."""
    if battle.winner in pair:
        return battle.winner
    ours, theirs = (battle.scores.get(side, 0) for side in pair)
    return "" if ours == theirs or not battle.sides[2:] else pair[ours < theirs]


def _rivalry(view: View, pair: tuple[str, str], battles: list[Battle], variant: int) -> Rivalry:
    decided = [(winner, each.turn) for each in battles if (winner := _better(each, pair))]
    wins = Counter(winner for winner, _ in decided)
    who, whom = sorted(pair, key=lambda side: -wins[side])
    ways = _LEVEL if wins[who] == wins[whom] else _SWEPT if wins[who] == len(battles) else _AHEAD
    many = spelt(len(battles))
    facts = {"times": times(len(battles)), "many": many, "Many": many.capitalize()}
    said = [ways[variant].format(who=view.name(who), whom=view.name(whom), **facts)]
    for place, again in Counter(b.territory for b in battles if b.territory).most_common(1):
        if again > 1:
            said.append(_GROUND[variant].format(place=view.map.called(place), again=times(again)))
    if decided and all(a != b for a, b in zip(decided[0], decided[-1], strict=True)):
        (first, then), (last, lately) = (
            (view.name(side), turn_name(turn, view.rules.turn_word).lower())
            for side, turn in (decided[0], decided[-1])
        )
        said.append(_REVENGE[variant].format(first=first, then=then, last=last, lately=lately))
    sides = banner_of(view, who), banner_of(view, whom)
    return Rivalry(sides, (wins[who], wins[whom]), " ".join(said))
