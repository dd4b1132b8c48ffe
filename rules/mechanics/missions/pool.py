"""The missions that a campaign's usual battles can be given: the pack's, and the club's own."""

from msgspec import Struct

from forlorn.campaign.records import RuleData
from forlorn.campaign.view import View, common
from forlorn.rules.mechanics.display.diagram import DIAGRAMS
from forlorn.rules.mechanics.missions import pack
from forlorn.rules.mechanics.missions.pack import PACK, Mission
from forlorn.rules.mechanics.missions.scenario import Scenario, as_played, own_missions


class Offered(Struct, frozen=True):
    id: str  # for one of the pack's, its number
    rules: Scenario
    source: Mission | None = None  # in the pack

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def listing(self) -> str:
        return f"{self.id}. {self.name}" if self.source else self.name

    @property
    def title(self) -> str:
        return f"Mission {self.id}: {self.name}" if self.source else self.name

    @property
    def armies(self) -> str:
        """Only the pack asks for equal points."""
        if not self.source:
            return self.rules.needs and f"Each with {self.rules.needs}"
        return f"Equal points, each with {self.rules.needs}" if self.rules.needs else "Equal points"


@common(RuleData)
def offered(view: View) -> dict[str, Offered]:
    """In the pool or not."""
    book, found = PACK(view), {}
    for each in book.missions if pack.module in view.rules.modules else ():
        id = str(each.number)
        found[id] = Offered(id, as_played(view, id, book.scenario(each, DIAGRAMS(view))), each)
    return found | {id: Offered(id, rules) for id, rules in own_missions(view).items()}


@common(RuleData)
def any_offered(view: View) -> bool:
    return bool((pack.module in view.rules.modules and PACK(view).missions) or own_missions(view))


def pool(view: View, sides: int = 2) -> list[Offered]:
    return [x for x in offered(view).values() if x.rules.in_pool and sides in x.rules.sides]


def is_the_pack(view: View, missions: list[Offered]) -> bool:
    return [each.source for each in missions] == list(PACK(view).missions)
