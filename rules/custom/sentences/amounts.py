"""Amounts, conditions, named figures and bans. Each part's own meaning is registered here."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from functools import cache
from typing import Any, Final, NamedTuple, TypeVar

from msgspec.structs import astuple

from forlorn.campaign.dice import MAX_DICE
from forlorn.campaign.records import EVERYONE, RuleData
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common_for
from forlorn.rules.custom.schema.conditions import Condition
from forlorn.rules.custom.schema.counts import Amount, Count, Sum
from forlorn.rules.custom.schema.fields import DICE_PATTERN, MAX_TOTAL, Part
from forlorn.rules.custom.schema.sentences import Ban, Modifier, Rule
from forlorn.rules.custom.sentences.hooks import BONUSES
from forlorn.rules.custom.sentences.scene import Scene, defined, in_season, territories
from forlorn.rules.mechanics.battles.battle import Bonus
from forlorn.rules.tools.lab.usage import note_use

F = TypeVar("F", bound=Callable[..., Any])

_COUNTS: Final[dict[object, Callable[[View, Any, Scene], int]]] = {}
_TESTS: Final[dict[object, Callable[[View, Any, Scene], bool]]] = {}
_BASES: Final[dict[object, Callable[[View, Scene], int]]] = {}
_READING: Final = ContextVar[frozenset[str]]("figures being read", default=frozenset())
# At a games table a D66 is two D6s, read as tens and units.
_D66: Final = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


def registering(table: dict[object, Any], key: object) -> Callable[[F], F]:
    def register(function: F) -> F:
        table[key] = function
        return function

    return register


def counts(kind: type[Count]) -> Callable[[F], F]:
    """For a function of a view, the count and a scene: the bare count."""
    return registering(_COUNTS, kind)


def tests(kind: type[Condition]) -> Callable[[F], F]:
    """For a function of a view, the condition and a scene: whether it holds, before any `not`."""
    return registering(_TESTS, kind)


def bases(figure: str) -> Callable[[F], F]:
    """For a function of a view and a scene: that figure before its modifiers."""
    return registering(_BASES, figure)


class Handful(NamedTuple):
    """2D6x10+5."""

    dice: int
    sides: int
    times: int
    plus: int

    @property
    def totals(self) -> list[int]:
        faces = _D66 if self.sides == 66 else range(1, self.sides + 1)
        sums = {0}
        for _ in range(self.dice):
            sums = {so_far + face for so_far in sums for face in faces}
        return [total * self.times + self.plus for total in sorted(sums)]

    @property
    def lowest_face(self) -> int:
        return 11 if self.sides == 66 else 1


@cache
def handful(notation: str) -> Handful:
    match = re.match(DICE_PATTERN, notation)
    assert match, "the schema has checked it"
    return Handful(int(match[1] or 1), int(match[2]), int(match[3] or 1), int(match[4] or 0))


def throw(
    tx: Transaction,
    notation: str,
    handfuls: int,
    scene: Scene,
    purpose: str,
    key: Sequence[tuple[str, str]] = (),
) -> tuple[int, tuple[int, ...]]:
    """The total and the faces of that many handfuls, or of as many as one throw can hold."""
    each = handful(notation)
    count, sides = (2 * each.dice, 6) if each.sides == 66 else (each.dice, each.sides)
    if (handfuls := min(handfuls, MAX_DICE // count)) < 1:
        return 0, ()
    dice = f"{count * handfuls}D{sides}"
    subject = f"{purpose}/{scene.here}"
    faces = tx.throw(EVERYONE, dice, purpose, by=scene.you, subject=subject, key=key)
    total = 10 * sum(faces[::2]) + sum(faces[1::2]) if each.sides == 66 else sum(faces)
    return total * each.times + each.plus * handfuls, faces


def _average(notation: str, handfuls: int) -> int:
    each = handful(notation)
    ends = each.lowest_face + each.sides
    return handfuls * (each.dice * ends * each.times + 2 * each.plus) // 2


def worth(
    view: View, amount: Amount, scene: Scene, dice: Callable[[str, int], int] = _average
) -> int:
    """Unless `dice` throws them, any dice count as their average, rounded down."""
    if isinstance(amount, int):
        return amount
    if not isinstance(amount, Count):
        if isinstance(amount, str):
            return dice(amount, 1)
        return sum([worth(view, term, scene, dice) for term in amount])
    if isinstance(amount, Sum):
        number = worth(view, amount.of, scene, dice)
    else:
        number = _COUNTS[type(amount)](view, amount, scene)
    return number if amount.is_bare and abs(number) < MAX_TOTAL else _adjusted(amount, number, dice)


def rolled(tx: Transaction, amount: Amount, scene: Scene, purpose: str) -> int:
    return worth(tx, amount, scene, lambda dice, times: throw(tx, dice, times, scene, purpose)[0])


def _adjusted(amount: Count, number: int, dice: Callable[[str, int], int]) -> int:
    number += amount.plus
    number = -(-number // amount.per) if amount.round == "up" else number // amount.per
    if amount.steps:
        reached = [band for band in amount.steps if band.at_least <= number]
        number = max(reached, key=lambda band: band.at_least).gives if reached else 0
    number = dice(amount.each, number) if isinstance(amount.each, str) else amount.each * number
    least = -MAX_TOTAL if amount.at_least is None else amount.at_least
    most = MAX_TOTAL if amount.at_most is None else amount.at_most
    return min(max(number, least), most)


def holds(view: View, conditions: Iterable[Condition], scene: Scene) -> bool:
    for each in conditions:  # noqa: SIM110 (a generator costs as much as most conditions do)
        if _TESTS[type(each)](view, each, scene) == each.negated:
            return False
    return True


def occasions(view: View, sentence: Rule | Modifier | Ban, scene: Scene, of: str) -> list[Scene]:
    """A scene for each time that the sentence applies."""
    if sentence.of not in ("", of) or (sentence.seasons and not in_season(view, sentence.seasons)):
        return []
    if not isinstance(sentence, Ban) and (kind := sentence.for_each):
        every = (scene.but(here=each) for each in territories(view, scene, of=kind))
        scenes = [each for each in every if holds(view, sentence.only_if, each)]
    else:
        scenes = [scene] if holds(view, sentence.only_if, scene) else []
    if scenes:
        note_use(sentence.name)
    return scenes


@common_for(RuleData)
def _modifiers_to(view: View, figure: str) -> Sequence[Modifier]:
    return [each for each in defined(view).modifiers if each.to == figure]


def is_modified(view: View, figure: str) -> bool:
    """By any of the club's sentences, anywhere."""
    return bool(_modifiers_to(view, figure))


def modifiers(view: View, figure: str, scene: Scene, of: str = "") -> list[Bonus]:
    bonuses = []
    for each in _modifiers_to(view, figure):
        scenes = occasions(view, each, scene, of)
        if scenes and (amount := sum(worth(view, each.add, there) for there in scenes)):
            bonuses.append(Bonus(amount, each.name))
    return bonuses + BONUSES(view, figure, scene.you, scene.battle) if scene.battle else bonuses


def figure(view: View, id: str, scene: Scene, base: int | None = None, of: str = "") -> int:
    """With its modifiers. Within its own working, a figure counts as 0."""
    if id in (reading := _READING.get()):
        return 0
    modified = scene.battle or _modifiers_to(view, id)
    if base is not None and not modified:
        return base
    token = _READING.set(reading | {id})
    try:
        if base is None and (own := defined(view).figures.get(id)):
            base = worth(view, own.amount, scene)
        elif base is None:
            base = _BASES[id](view, scene) if id in _BASES else 0
        for bonus in modifiers(view, id, scene, of) if modified else ():
            base += bonus.amount
        return base
    finally:
        _READING.reset(token)


def being_read() -> frozenset[str]:
    """The figures that count as 0 just now."""
    return _READING.get()


def _asks_of_here(view: View, value: object) -> bool:
    if isinstance(value, tuple):
        return any(_asks_of_here(view, each) for each in value)
    if not isinstance(value, Part):
        return False
    state = defined(view).states.get(getattr(value, "state", ""))
    on_ground = state is not None and state.on == "territory"
    near = getattr(value, "within", None) is not None
    return "here" in value.needs or on_ground or near or _asks_of_here(view, astuple(value))


@common_for(RuleData)
def _bans_on(view: View, deed: str) -> Sequence[tuple[Ban, bool]]:
    """Each, with whether it asks about the territory."""
    bans = (ban for ban in defined(view).bans if ban.cannot == deed)
    return [(ban, _asks_of_here(view, ban.only_if)) for ban in bans]


def has_bans(view: View, deed: str) -> bool:
    """Whether it is worth asking `banned` of each territory."""
    return bool(_bans_on(view, deed))


def banned(view: View, deed: str, scene: Scene, of: str = "") -> str:
    """The name of a ban that forbids it, or ""."""
    for ban, local in _bans_on(view, deed):
        # So that one on far-off mines, say, spares a player's other income.
        if (scene.here or not local) and occasions(view, ban, scene, of):
            return ban.name
    return ""
