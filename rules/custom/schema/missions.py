"""The Missions block."""

from typing import Annotated, Any, Final, Literal

from forlorn.rules.custom.schema.fields import Block, about
from forlorn.rules.mechanics.missions.pack import pack_shelf
from forlorn.rules.mechanics.missions.scenario import KEYS, Shelf

OWN: Final = Shelf("Our own", {}, KEYS, seats=tuple(range(2, 9)), may_run_out=True)


class Missions(Block, frozen=True, kw_only=True):
    """What is played on the table. A battle that has a mission has the companion too."""

    chosen: Annotated[
        Literal["rolled", "by_the_organiser"],
        about("Chosen", "For each battle. The organiser can change one that was rolled."),
    ] = "rolled"
    pack: Annotated[
        bool, about("Mission pack", "Also the 18 missions written for Grimdark Future.")
    ] = False
    written: Annotated[
        dict[str, dict[str, Any]],
        about("Missions", "Yours, and changes to the pack's."),
    ] = {}

    @property
    def shelves(self) -> list[Shelf]:
        return [OWN, *([pack_shelf()] if self.pack else [])]
