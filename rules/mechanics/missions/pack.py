"""The missions, as the rule data writes them."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from msgspec import Struct

from forlorn.campaign.dice import parse_dice
from forlorn.campaign.modules import Data, Module
from forlorn.rules.mechanics.companion.script import Event, Length, Role, ScoringLine
from forlorn.rules.mechanics.dice_tables import Row, Table
from forlorn.rules.mechanics.display.diagram import DIAGRAMS, Diagrams
from forlorn.rules.mechanics.missions.scenario import KEYS, Equipment, Rule, Scenario, Shelf, shelve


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


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    stock: dict[str, Rule]  # passages that many missions share
    missions: tuple[Mission, ...]

    def scenario(self, mission: Mission, drawn: Diagrams) -> Scenario:
        def written_out(passages: Iterable[str | Rule]) -> tuple[Rule, ...]:
            rules = (self.stock[each] if isinstance(each, str) else each for each in passages)
            return tuple(Rule(x.name, x.text.replace("{markers}", mission.markers)) for x in rules)

        return Scenario(
            name=mission.name,
            summary=mission.summary,
            needs=mission.needs,
            terrain=mission.terrain,
            rounds=mission.length.rounds,
            goes_on=mission.length.goes_on,
            open_ended=mission.length.open_ended,
            markers=mission.markers,
            setup=written_out(mission.setup),
            objectives=written_out(mission.objectives),
            scoring=mission.scoring,
            rules=written_out(mission.rules),
            equipment=mission.equipment,
            events=mission.events,
            diagrams={2: drawn.named[drawn.pack[mission.number - 1]]},
        )


PACK = Data("missions", Pack)

module = Module()  # a rule set that has it offers the pack


@cache
def pack_shelf() -> Shelf:
    pack = PACK.shipped()
    missions = {str(x.number): pack.scenario(x, DIAGRAMS.shipped()) for x in pack.missions}
    return Shelf("The mission pack", missions, KEYS, seats=(2,))


shelve(module, pack_shelf)
