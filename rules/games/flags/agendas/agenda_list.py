"""The agendas as data."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Final, Literal

from msgspec import Struct

from forlorn.campaign.modules import Data
from forlorn.campaign.prompts import Choice
from forlorn.rules.mechanics.editable import editable, must_agree

# Each player holds one agenda from each list.
PERSONAL: Final = "personal"
CAMPAIGN: Final = "campaign"
LISTS: Final = (PERSONAL, CAMPAIGN)
_TOPIC: Final = "Agendas"


class Aim(Struct, frozen=True, forbid_unknown_fields=True):
    """What an agenda says."""

    title: Annotated[str, editable(_TOPIC, "Name", longest=60)]
    icon: str
    moment: Literal["battle", "turn"]
    when: Annotated[str, editable(_TOPIC, "When to reveal it")]
    text: Annotated[str, editable(_TOPIC, "What it gives")]
    in_play: Annotated[bool, editable(_TOPIC, "In play")] = True
    vp: Annotated[int, editable(_TOPIC, "VP for each", 1, 100, if_it_has=True)] = 0
    counts: str = ""

    def __post_init__(self) -> None:
        must_agree(self.title, self.text, r"\b(\d+) VP", self.vp)

    @property
    def in_full(self) -> str:
        return f"{self.when}. {self.text}"

    @property
    def wrong_time(self) -> str:
        return f"{self.title} is revealed only {self.when[:1].lower()}{self.when[1:]}."

    def choice(self, id: str, blocked: str = "") -> Choice:
        return Choice(id, self.title, self.in_full, blocked, self.icon)


class Upgrade(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    text: Annotated[str, editable(_TOPIC, "Upgrade")]


class AgendaRules(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """Hashed by identity, so that it can be part of a cache's key."""

    personal: dict[str, Aim]
    campaign: dict[str, Aim]
    upgrades: tuple[Upgrade, ...]

    def __post_init__(self) -> None:
        if empty := [name for name in LISTS if not self.listed(name)]:
            raise ValueError(f"Agendas: keep at least one {empty[0]} agenda in play.")

    def listed(self, name: str, *, in_play: bool = True) -> Mapping[str, Aim]:
        return _listed(self, name, in_play)

    def aim(self, id: str) -> Aim:
        return self.personal.get(id) or self.campaign[id]


@lru_cache(maxsize=16)
def _listed(rules: AgendaRules, name: str, in_play: bool) -> Mapping[str, Aim]:
    aims = rules.personal if name == PERSONAL else rules.campaign
    return {id: aim for id, aim in aims.items() if aim.in_play == in_play}


AGENDA_RULES = Data("agendas", AgendaRules)
