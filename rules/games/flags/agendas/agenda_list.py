"""The agendas as data."""

from typing import Final, Literal

from msgspec import Struct

from forlorn.campaign.modules import Data
from forlorn.campaign.prompts import Choice

# Each player holds one agenda from each list.
PERSONAL: Final = "personal"
CAMPAIGN: Final = "campaign"
LISTS: Final = (PERSONAL, CAMPAIGN)


class Aim(Struct, frozen=True, forbid_unknown_fields=True):
    """What an agenda says."""

    title: str
    icon: str
    moment: Literal["battle", "turn"]
    when: str
    text: str
    vp: int = 0
    counts: str = ""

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
    text: str


class AgendaRules(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """Hashed by identity, so that it can be part of a cache's key."""

    personal: dict[str, Aim]
    campaign: dict[str, Aim]
    upgrades: tuple[Upgrade, ...]

    def listed(self, name: str) -> dict[str, Aim]:
        return self.personal if name == PERSONAL else self.campaign

    def aim(self, id: str) -> Aim:
        return self.personal.get(id) or self.campaign[id]


AGENDA_RULES = Data("agendas", AgendaRules)
