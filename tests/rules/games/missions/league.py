"""A league to test on, with typed dice. Unless a test says otherwise, missions go in page order."""

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import ORGANISER, UMPIRE
from forlorn.map.model import NO_MAP
from forlorn.rules.games.missions.progression import army, as_honour, cost_of, trait_ids
from forlorn.rules.games.missions.rule_set import MISSIONS
from forlorn.rules.mechanics.battles.battle import battles
from forlorn.rules.mechanics.missions.assignment import mission_of
from forlorn.rules.mechanics.units.service import Service, put_service
from tests.rules.table import IDS, Table

NAMES = (*IDS, *(f"Player {number}" for number in range(len(IDS) + 1, 13)))
UNITS = [
    {"name": "Captain", "points": 100, "models": 1},
    {"name": "Rangers", "points": 150, "models": 5},
    {"name": "Militia", "points": 120, "models": 10},
]


def league(players=2, names=NAMES, **options):
    usual = {"dice": "typed", "missions": "order", "turns": 20, "progression": "off"}
    founding = Founding(
        name="Test",
        rules=MISSIONS,
        map=NO_MAP,
        entrants=[Entrant(name) for name in names[:players]],
        options=usual | options,
    )
    return League(Campaign.found(founding))


def with_armies(players=2, units=UNITS, **options):
    table = league(players, progression="on", **options)
    for player in table.umpire.players:
        table.answer("Your army list", player.name, {"roster": units})
    return table


class League(Table):
    def open_titles(self):
        return [asked.title for asked in self.campaign.prompts(UMPIRE) if not asked.optional]

    def games(self):
        self.reach("Close the Battles")
        return [tuple(map(self.umpire.name, battle.sides)) for battle in battles(self.umpire)]

    def mission(self, number=1):
        self.reach("Close the Battles")
        return int(mission_of(self.umpire, self.battle(number)).id)

    def play(self, winner="Ann", **showings):
        """Battle 1, with these as the showings of Ann's units. Then the phase closes."""
        self.result(1, winner, **({"attacker_units": showings} if showings else {}))
        self.close()

    def play_round(self, winner="draw"):
        for number, _ in enumerate(self.games(), 1):
            self.result(number, winner)
        self.close()

    def cvp(self, player):
        return self.umpire.total(IDS[player], "cvp")

    def unit(self, id, player="Ann"):
        return army(self.umpire, IDS[player])[id]

    def season(self, id, traits=(), **facts):
        """Give one of Ann's units a past."""
        service = Service(honours=tuple(as_honour(self.umpire, each) for each in traits), **facts)
        self.campaign.enter("stage", ORGANISER, lambda run: put_service(run.tx, "p1", id, service))

    def traits(self, id):
        return tuple(trait_ids(self.unit(id).service))

    def cost(self, id):
        return cost_of(self.umpire, self.unit(id))
