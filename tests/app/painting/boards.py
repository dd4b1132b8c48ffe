"""Made-up states of play."""

from forlorn.campaign.colours import COLOURS
from forlorn.campaign.crests import EMBLEMS
from forlorn.map.files import read_map
from forlorn.rules.mechanics.display.board import Banner, Board, Clash, Counter, Symbol

SYSTEM = read_map("forlorn")
AWKWARD_NAME = "T'au & <b>Sons</b>"
FORCES = (
    Symbol("Combat", "tank"),
    Symbol("Occupation", "home-variant"),
    Symbol("Recon", "binoculars"),
    Symbol("Landing craft", "airplane"),
)
PORT = Symbol("Spaceport", "rocket-launch")
HAZARD = Symbol("Hazard", "alert")


def banners(count):
    names = [AWKWARD_NAME, *(f"Player {seat}" for seat in range(2, count + 1))]
    return {
        f"p{seat + 1}": Banner(f"p{seat + 1}", name, COLOURS[seat], EMBLEMS[seat])
        for seat, name in enumerate(names)
    }


def forces(owner, *territories):
    return tuple(
        Counter(f"{owner}-{index}", owner, territory, FORCES[index % 4])
        for index, territory in enumerate(territories)
    )


BOARD = Board(
    banners=banners(3),
    owners={"F2": "p1", "F6": "p1", "F7": "p1", "F10": "p1", "F14": "p2", "C11": "p3"},
    features={"F7": (PORT,), "F26": (PORT,)},
    marks={"F5": (HAZARD,)},
    counters=forces("p1", "F2", "F7", "F7", "F7") + forces("p2", "F14"),
    clashes=(Clash(1, "F14", ("p1", "p2"), "F10"), Clash(2, "C11", ("p2", "p3"))),
    supply_lines=(("p1", ("F7", "F6", "F10")),),
    yields={"F2": 1, "F6": 3},
)
