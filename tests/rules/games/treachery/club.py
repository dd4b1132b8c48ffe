"""A Treachery and Honour campaign to test rules on, played through the engine.

Ann, Bob, Cat and Dee are p1 to p4, and dice are typed. `reach` gives whatever comes first a neutral
answer: nobody bids or deals, turn order is seat order, and any other die shows 3.
"""

from random import Random

import pytest

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import PUBLIC, UMPIRE, LogLine
from forlorn.map.model import NO_MAP
from forlorn.rules.games.treachery.battle import tables
from forlorn.rules.games.treachery.battle_rules import MISSIONS
from forlorn.rules.games.treachery.companion.table import TablePlay
from forlorn.rules.games.treachery.rule_set import TREACHERY
from forlorn.rules.mechanics.units.service import service_of

NAMES = ("Ann", "Bob", "Cat", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kit", "Lou")
ANN, BOB, CAT, DEE = FOUR = ("p1", "p2", "p3", "p4")
EVERY_MISSION = [mission.id for mission in MISSIONS.shipped().missions]

# 5, 10, 10 and 20 Power.
ROSTER = [
    {"name": "Captain", "role": "HQ", "points": 100},
    {"name": "Guard", "role": "Troops", "points": 200},
    {"name": "Scouts", "role": "Troops", "points": 200},
    {"name": "Tank", "role": "Heavy Support", "points": 400},
]


def club(players=4, names=NAMES, **options):
    founding = Founding(
        name="Test",
        rules=TREACHERY,
        map=NO_MAP,
        entrants=[Entrant(name) for name in names[:players]],
        options={"dice": "typed", "cards": "off", **options},
    )
    return Club(Campaign.found(founding, generator=Random(1)))


def crusaders(**options):
    """Four players, each with the roster above."""
    game = club(cards="on", **options)
    for player in FOUR:
        game.answer("Your Order of Battle", {"roster": ROSTER}, player)
    return game


def begun(mission="probe", start=None, **options):
    """One table, with its companion started."""
    game = club(**options)
    game.choose(mission)
    game.answer("use the companion", start or {})
    return game


class Club:
    def __init__(self, campaign):
        self.campaign = campaign
        self.umpire = campaign.view(UMPIRE)

    def reach(self, title, player=None):
        """Run on to the prompt with these words in its title."""
        for _ in range(400):
            prompts = self.campaign.prompts(UMPIRE)
            for asked in prompts:
                if title in asked.title and player in (None, asked.actor):
                    return asked
            if not prompts:
                break
            self.campaign.answer(prompts[0].id, self._neutral(prompts[0]))
        pytest.fail(f"Nobody reached “{title}”:\n{self.log()}")

    def answer(self, title, answer, player=None):
        self.campaign.answer(self.reach(title, player).id, answer)

    def roll(self, *throws):
        """Each is the faces for the next roll that is asked."""
        for faces in throws:
            [asked] = self.campaign.prompts(UMPIRE)
            self.campaign.answer(asked.id, faces)

    def choose(self, mission):
        self.answer("Determine the mission", {"table_1": mission})

    def result(self, *points, painted=(), table=1):
        asked = self.reach(f"Table {table}: result")
        scores = {f"{p}_points": n for p, n in zip(asked.prompt.players, points, strict=False)}
        self.campaign.answer(asked.id, scores | {f"{player}_painted": True for player in painted})

    def fight(self, mission, *points, painted=()):
        self.choose(mission)
        self.result(*points, painted=painted)
        self.answer("Close the Battles", {})

    def deed(self, round, deed, player):
        self.answer(f": round {round}", {"then": deed, "player": player})

    def sit(self, player, **choices):
        """Their one sitting, with these in place of the example's."""
        asked = self.reach("your secret choices", player)
        self.campaign.answer(asked.id, asked.example() | choices)

    @property
    def tables(self):
        return tables(self.umpire)

    @property
    def play(self):
        return TablePlay(self.umpire, self.tables[0].id)

    def titles(self):
        return [asked.title for asked in self.campaign.prompts()]

    def totals(self, currency):
        return [self.umpire.total(player.id, currency) for player in self.umpire.players]

    def card(self, unit, player=ANN):
        return service_of(self.umpire, player, unit)

    def log(self, seat=PUBLIC):
        return "\n".join(line.text for line in self.campaign.view(seat).filed(LogLine))

    def _neutral(self, asked):
        if asked.kind != "roll":
            return asked.prompt.example()
        face = 6 - FOUR.index(asked.actor) if "rolls for turn order" in asked.title else 3
        return [face] * len(asked.prompt.labels)
