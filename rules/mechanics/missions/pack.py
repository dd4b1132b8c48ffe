"""The missions, as the rule data writes them."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from forlorn.campaign.dice import parse_dice
from forlorn.campaign.modules import Data
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Choice
from forlorn.rules.mechanics.companion.script import Event, Length, Role, ScoringLine
from forlorn.rules.mechanics.dice_tables import Row, Table


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    text: str


class Equipment(Rule, frozen=True):
    units: str = ""  # how many of each army's may have it: "1", "D3+1"


class Count(Struct, frozen=True, forbid_unknown_fields=True):
    """A roll that only gives a number."""

    title: str
    dice: str  # "D3+2"
    text: str  # the number goes in place of {}
    when: Literal["before", "round"] = "round"
    who: Role | None = None
    from_round: int = 1

    def event(self) -> Event:
        dice, _, plus = self.dice.partition("+")
        count, sides = parse_dice(dice)
        rows = tuple(
            Row(total, self.text.replace("{}", str(total + int(plus or 0))))
            for total in range(count, count * sides + 1)
        )
        return Event(Table(self.title, dice, rows), self.when, self.who, self.from_round)


class Mission(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    number: int
    name: str
    summary: str
    terrain: str
    needs: str = ""
    markers: str = ""
    setup: tuple[str | Rule, ...]
    objectives: tuple[str | Rule, ...] = ()
    length: Length
    scoring: tuple[ScoringLine, ...]
    rules: tuple[Rule, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    counts: tuple[Count, ...] = ()
    events: tuple[Event, ...] = ()
    second_die: bool = False  # a player may earn another roll on its table

    @property
    def title(self) -> str:
        return f"Mission {self.number}: {self.name}"

    @property
    def armies(self) -> str:
        return f"Equal points, each with {self.needs}" if self.needs else "Equal points"


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    stock: dict[str, Rule]  # passages that many missions share
    missions: tuple[Mission, ...]

    def mission(self, number: int) -> Mission:
        return self.missions[number - 1]

    def notes(self, mission: Mission, passages: Iterable[str | Rule]) -> tuple[Note, ...]:
        rules = (self.stock[each] if isinstance(each, str) else each for each in passages)
        return tuple(Note(r.name, r.text.replace("{markers}", mission.markers)) for r in rules)

    def choices(self) -> list[Choice]:
        return [
            Choice(str(each.number), f"{each.number}. {each.name}", each.needs and each.armies)
            for each in self.missions
        ]


PACK = Data("missions", Pack)
