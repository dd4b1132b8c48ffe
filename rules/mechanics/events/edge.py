"""A benefit or a penalty on the table."""

from msgspec import Struct

from forlorn.campaign.notes import Note, Tone
from forlorn.campaign.view import View
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.territory.control import body_of


class Edge(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One benefit or penalty."""

    key: str  # distinct among a player's edges
    title: str
    name: str = ""  # for a list, if the title is long
    text: str
    icon: str = ""
    tone: Tone = "good"
    expires: str = ""
    body: str = ""  # it holds only on this body
    territory: str = ""  # it holds only in this territory
    units: int = 0  # how many units its owner nominates for it
    uses: tuple[str, ...] = ()  # its owner picks one of these for each battle
    table: Table | None = None  # rolled when it is used

    def holds_in(self, view: View, territory: str) -> bool:
        if self.body and not (territory and self.body == body_of(view, territory)):
            return False
        return not self.territory or self.territory == territory

    def note(self) -> Note:
        return Note(self.title, self.text, aside=self.expires, icon=self.icon, tone=self.tone)
