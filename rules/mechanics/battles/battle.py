"""A battle of two or more sides, and the terms that are fixed when it is arranged.

It is arranged, open while results may come and go, final, settled and at last filed. Whatever else
a rule needs to know of it is a record of that rule's own, under the battle's id.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.rules.mechanics.display.naming import banner_of
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.words import listed

CHALLENGE, FRIENDLY = "challenge", "friendly"
RIVAL_CLAIMS = "rival_claims"  # for unheld ground, so that nobody defends
_NUMBER, _PLACE = attrgetter("number"), attrgetter("place")

Stage = Literal["open", "carried", "final", "settled"]


class Bonus(Struct, frozen=True, gc=False):
    amount: int
    reason: str


class Stake(Struct, frozen=True):
    """Something that a result brings a player, in parts, so that it can be said to anyone."""

    player: str
    verb: str  # as after "you": "take", "may place"
    rest: str = ""

    def clause(self, *, named: bool) -> str:
        verb = f"{self.verb}s" if named and not self.verb.startswith("may ") else self.verb
        return f"{verb} {self.rest}".rstrip()


class Result(Struct, frozen=True, gc=False):
    winner: str  # "" for a draw
    how: Literal["played", "forfeit", "void", "dice"] = "played"
    report: str = ""  # in the players' own words
    scores: dict[str, int] = field(default_factory=dict)  # by side, if they were kept

    @classmethod
    def of(cls, scores: dict[str, int], report: str = "") -> "Result":
        """The highest score wins, and a tie for it is a draw."""
        drawn = cls("", report=report, scores=scores)
        return drawn if drawn.leaders[1:] else replace(drawn, winner=drawn.leaders[0])

    @property
    def leaders(self) -> list[str]:
        return [side for side, score in self.scores.items() if score == max(self.scores.values())]


class Battle(Record, frozen=True, kw_only=True, tag="battle"):
    turn: int
    number: int  # on this turn's sheets
    kind: str
    label: str  # its kind in words
    sides: tuple[str, ...]  # any attacker, then any defender
    # The game at the table, if it is not the campaign's usual one. Whoever names a way runs it.
    way: str = ""
    territory: str = ""  # "" for a game that is not on the map
    site: str = ""  # what that territory is called
    origin: str = ""  # the neighbour that the attacker marched from
    touching: tuple[str, ...] = ()  # the attacker's flags beside it, when it was arranged
    in_reach: bool = False  # whether the attacker counts as touching it
    seize: dict[str, tuple[Bonus, ...]] = field(default_factory=dict)
    edges: dict[str, tuple[Edge, ...]] = field(default_factory=dict)
    stage: Stage = "open"
    carried: bool = False  # from last turn
    result: Result | None = None
    order: int = 0  # its place, where an amendment has made that differ from its number

    @property
    def place(self) -> int:
        """In the order in which results apply."""
        return self.order or self.number

    @property
    def attacker(self) -> str:
        return self.sides[0]

    @property
    def defender(self) -> str:
        return self.sides[1]

    @property
    def roles(self) -> dict[str, str]:
        """Each side, under the word that an answer names it by."""
        roles = {"attacker": self.sides[0], "defender": self.sides[1]}
        if len(self.sides) > 2:
            roles |= {f"side_{n}": side for n, side in enumerate(self.sides[2:], 3)}
        return roles

    @property
    def title(self) -> str:
        return f"{self.label} at {self.site or self.territory}" if self.territory else self.label

    @property
    def carried_into(self) -> int:
        """The turn that it has been carried over to, or 0."""
        return self.turn + 1 if self.stage == "carried" else self.turn if self.carried else 0

    @property
    def winner(self) -> str:
        return self.result.winner if self.result else ""

    @property
    def scores(self) -> dict[str, int]:
        return self.result.scores if self.result else {}

    @property
    def report(self) -> str:
        return self.result.report if self.result else ""

    @property
    def loser(self) -> str:
        return self.opponent(self.winner) if self.winner else ""

    @property
    def played(self) -> bool:
        return self.result is not None and self.result.how == "played"

    @property
    def by_dice(self) -> bool:
        return self.result is not None and self.result.how == "dice"

    @property
    def fought(self) -> bool:
        """On the table or by dice, so that it costs something."""
        return self.played or self.by_dice

    def defends(self, player: str) -> bool:
        return player == self.defender and self.kind != RIVAL_CLAIMS

    def opponent(self, player: str) -> str:
        return self.rivals(player)[0]

    def rivals(self, player: str) -> list[str]:
        return [side for side in self.sides if side != player]


class SideRecord(Record, frozen=True, kw_only=True):
    """What one rule knows of a battle, under the battle's id. It is filed when the battle is."""


class Numbering(Record, frozen=True, kw_only=True, tag="numbering"):
    """The numbers on sheets printed before an amendment. Each goes to its battle, or to none."""

    since: int  # the turn in which the first of them was arranged
    numbers: dict[str, int]  # by battle


@common(Battle)
def _in_order(view: View) -> Sequence[Battle]:
    return sorted(view.all(Battle), key=_PLACE)


def battles(view: View, way: str = "") -> list[Battle]:
    """This turn's that are fought in that way, in order."""
    return [battle for battle in _in_order(view) if battle.way == way]


def battles_since(view: View, turn: int = 0) -> list[Battle]:
    """Of every way, filed or not. In each turn, the usual ones come first."""
    every = (*view.filed(Battle, since=turn), *_in_order(view))
    return sorted(every, key=lambda battle: (battle.turn, bool(battle.way)))


def unsettled(view: View) -> list[Battle]:
    return [battle for battle in battles(view) if battle.stage != "settled"]


def _printed(view: View) -> dict[str, int]:
    kept = view.find(Numbering, "")
    return kept.numbers if kept and kept.since <= view.turn else {}


def next_number(view: View) -> int:
    return 1 + max([0, *map(_NUMBER, view.all(Battle)), *_printed(view).values()])


def numbered(view: View, battle: Battle) -> Battle:
    """The last in order, under the number that is on its sheet if it has one."""
    number = _printed(view).get(battle.id, battle.number)
    if number in map(_NUMBER, view.all(Battle)):  # one that is now carried over
        number = battle.number
    place = 1 + max(map(_PLACE, view.all(Battle)), default=0)
    return replace(battle, number=number, order=0 if place == number else place)


def announce(tx: Transaction, battle: Battle, text: str | Callable[[], str]) -> None:
    """A headline of the log, and news for both sides' briefings."""
    place = battle.territory
    tx.log(
        EVERYONE, text, player=battle.winner, news_for=battle.sides, territory=place, headline=True
    )


def summary(view: View, battle: Battle, *, people: bool = False) -> str:
    """Who is fighting, or how it went. `people` names those who have yet to meet at a table."""
    result = battle.result
    how = f" by {result.how}" if result and result.how != "played" else ""
    if result and result.winner and result.how != "void" and len(result.scores) <= 2:
        return f"{view.name(result.winner)} beat {rivals_of(view, battle, result.winner)}{how}"
    names = [view.name(side) for side in battle.sides]
    if people and result is None:
        names = [banner_of(view, side).in_full for side in battle.sides]
    fixture = listed(names) if names[2:] else " against ".join(names)
    if result is None:
        return (
            f"{fixture}, carried over to next {view.rules.turn_word}"
            if battle.stage == "carried"
            else fixture
        )
    if result.how == "void":
        unplayed = "did not play" if names[2:] else "was not played, and counts as a draw"
        return f"{fixture} {unplayed}"
    if len(scores := result.scores) > 2:
        order = sorted(scores, key=scores.__getitem__, reverse=True)
        rest = listed(f"{view.name(side)} {scores[side]}" for side in order[len(result.leaders) :])
        verb = "won with" if result.winner else "drew on"
        best = f"{listed(map(view.name, result.leaders))} {verb} {scores[order[0]]} VP"
        return f"{best}, ahead of {rest}" if rest else best
    return f"{listed(names)} drew{how}"


def rivals_of(view: View, battle: Battle, player: str) -> str:
    return listed(map(view.name, battle.rivals(player)))
