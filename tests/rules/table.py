"""A campaign to test rules on: stage a position, then play it through the engine.

Ann, Bob and Cat play on the map in `ground.py`, with typed dice. A verb such as `move` runs on to
its prompt, and fails if the turn ends first. Whatever comes before gets a neutral answer: players
hold and pass, a roll-off goes in seat order, a D6 shows 3 and a D3 shows 1.
"""

import re
from dataclasses import dataclass, field, replace

import pytest

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import EVERYONE, PUBLIC, UMPIRE, LogLine, only
from forlorn.rules import reports
from forlorn.rules.games.flags.agendas.warlords import Agenda, Warlord
from forlorn.rules.mechanics.armies.forces import Command, Detachment, LandingCraft, Strength
from forlorn.rules.mechanics.battles.battle import battles
from forlorn.rules.mechanics.scouting.exploration import Survey
from forlorn.rules.mechanics.territory.control import Disruption, Flag, flags_of, owner
from forlorn.rules.mechanics.turns.calendar import BeginTurn
from tests.rules.ground import small_map
from tests.rules.shipped import FORLORN

IDS = {"Ann": "p1", "Bob": "p2", "Cat": "p3", "Dan": "p4", "Eve": "p5"}
NUMBERS = {"combat": 1, "recon": 2, "occupation": 3}
POINTS = {"combat": 800, "recon": 600, "occupation": 700}
PHASES = [phase.id for phase in FORLORN.phases]


def refused(rule):
    return pytest.raises(Refusal, match=rule)


def force(player, kind):
    return f"{IDS[player]}/{NUMBERS[kind]}"


@dataclass
class Army:
    """A detachment that is left out does not exist, and one at "" is annihilated."""

    flags: str = ""
    combat: str | None = None
    recon: str | None = None
    occupation: str | None = None
    lost: dict[str, int] = field(default_factory=dict)  # points, by kind
    vp: int = 0
    rp: int = 0
    rating: int = 0
    personal: str = ""  # an agenda; without one, it is spent already
    campaign: str = ""

    def stage(self, tx, name):
        player, flags = IDS[name], self.flags.split()
        for flag in flags:
            tx.put(Flag(id=flag, audience=EVERYONE, owner=player, since=0))
        for kind, full in POINTS.items():
            if (at := getattr(self, kind)) is not None:
                id, points = force(name, kind), full - self.lost.get(kind, 0) if at else 0
                named = {"owner": player, "kind": kind, "name": kind.title()}
                tx.put(Detachment(id=id, audience=EVERYONE, territory=at, **named))
                tx.put(Strength(id=id, audience=only(player), points=points, full=full))
        tx.put(LandingCraft(id=player, audience=EVERYONE, territory=[*flags, "A1"][0]))
        tx.put(Command(id=player, audience=EVERYONE, strategy_rating=self.rating))
        tx.put(Warlord(id=player, audience=EVERYONE, name="", background="", chosen_in=0))
        for list, spent in (("personal", "feint"), ("campaign", "conquer")):
            aim, whose = getattr(self, list), {"id": f"{player}/{list}/0", "owner": player}
            if aim:
                tx.put(Agenda(audience=only(player), aim=aim, chosen_in=0, **whose))
            else:
                tx.put(Agenda(audience=EVERYONE, aim=spent, chosen_in=0, revealed_in=0, **whose))
        tx.award(player, "vp", self.vp, "staged", "Staged")
        tx.award(player, "rp", self.rp, "staged", "Staged")


def by_the_book(rules):
    """The options under which the rule texts' own examples hold."""
    books = {"games_each": "any", "mismatch": "as_is", "battle_missions": "agreed"}
    books["orders"] = "in_turn"
    if rules.id == "detachments":
        books["turns"] = 0
    return {name: value for name, value in books.items() if name in rules.options}


def found(players, map=None, rules=FORLORN, **options):
    """A campaign that is about to roll off for the draft."""
    founding = Founding(
        name="Test",
        rules=rules,
        map=map or small_map(),
        entrants=[Entrant(name) for name in list(IDS)[:players]],
        options={"dice": "typed", **by_the_book(rules), **options},
    )
    return Table(Campaign.found(founding))


def stage(
    *armies,
    rules=FORLORN,
    asteroids=False,
    features=None,
    resources=None,
    hazards=None,
    disrupted="",
    **options,
):
    """The start of turn 1, with an army each for Ann, Bob and perhaps Cat."""
    table = found(
        len(armies), small_map(asteroids, **features or {}), replace(rules, opening=()), **options
    )

    def set_out(runner):
        tx = runner.tx
        for name, army in zip(IDS, armies, strict=False):
            army.stage(tx, name)
        for territory, amount in (resources or {}).items():
            tx.put(Survey(id=territory, audience=EVERYONE, resource=amount))
        for territory, hazard in (hazards or {}).items():
            tx.put(Survey(id=territory, audience=EVERYONE, hazard=hazard))
        for territory in disrupted.split():
            tx.put(Disruption(id=territory, audience=EVERYONE, until=1))
        runner.line = [BeginTurn()]

    table.campaign.enter("stage", "organiser", set_out)
    return table


class Table:
    def __init__(self, campaign):
        self.campaign = campaign
        self.umpire = campaign.view(UMPIRE)
        self.history = []  # who has answered which title

    # Playing

    def reach(self, title, player=None):
        """Run on to the prompt whose title starts so."""
        turn = self.umpire.turn
        while self.umpire.turn == turn and not self.umpire.clock.finished:
            for asked in self.campaign.prompts(UMPIRE):
                if asked.title.startswith(title) and player in (None, self._actor(asked)):
                    return asked
            self._pass()
        pytest.fail(f"{player or 'Nobody'} never reached “{title}” in {self.history}")

    def prompt(self, title, player=None):
        return self.reach(title, player).prompt

    def answer(self, title, player, answer):
        self._send(self.reach(title, player), answer)

    def roll(self, purpose, *faces):
        self.answer(purpose, None, list(faces))

    def run_to(self, phase):
        """Run on until this phase of the present turn has begun."""
        phases = [each.id for each in self.campaign.rules.phases]
        turn, earlier = self.umpire.turn, phases[: phases.index(phase)]
        while self.umpire.turn == turn and self.umpire.clock.phase in earlier:
            self._pass()

    def end_turn(self):
        turn = self.umpire.turn
        while self.umpire.turn == turn and not self.umpire.clock.finished:
            self._pass()

    def away(self, *players):
        self.answer("Is anyone away?", None, {"absent": [IDS[player] for player in players]})

    def supply(self, player, **orders):
        self.answer("Supply", player, orders)

    def move(self, player, kind, path):
        self.answer(f"Move your {kind.title()}", player, path.split())

    def challenge(self, player, territory):
        self.answer("Make a challenge", player, territory)

    def name_fighter(self, player, kind):
        self.answer("Who fights", player, force(player, kind))

    def stack(self, player, kind):
        self.answer("Stack for", player, force(player, kind))

    def result(self, number, winner, **losses):
        """The winner is a player, or "draw"."""
        asked = self.reach(f"Battle {number}:")
        roles = dict(zip(self.battle(number).sides, ("attacker", "defender"), strict=True))
        self._send(asked, {"winner": roles.get(IDS.get(winner), winner), **losses})

    def friendly(self, winner, loser, outcome="first"):
        game = {"first": IDS[winner], "second": IDS[loser], "winner": outcome}
        self.answer("Add a friendly", None, game)

    def close(self, **outcomes):
        self.answer("Close the Battles", None, outcomes)

    def expand(self, player, territory):
        self.answer("Expand", player, territory)

    # Looking

    def view(self, player=None):
        return self.campaign.view(IDS.get(player, PUBLIC))

    def named(self, text):
        """With each <A1> as that territory's name, and each [A1] as its name and id."""
        text = re.sub(r"<(\w+)>", lambda id: self.umpire.map.called(id[1]), text)
        return re.sub(r"\[(\w+)\]", lambda id: self.umpire.map.labelled(id[1]), text)

    def asked(self, title):
        """Who has answered such a prompt so far, in order."""
        return [player for player, asked in self.history if asked.startswith(title)]

    def owner(self, territory):
        player = owner(self.umpire, territory)
        return self.umpire.name(player) if player else None

    def flags(self, player):
        return " ".join(flags_of(self.umpire, IDS[player]))

    def where(self, player, kind):
        """None once it is annihilated."""
        return self.umpire.get(Detachment, force(player, kind)).territory or None

    def points(self, player, kind):
        return self.umpire.get(Strength, force(player, kind)).points

    def vp(self, player):
        return self.umpire.total(IDS[player], "vp")

    def rp(self, player):
        return self.umpire.total(IDS[player], "rp")

    def battle(self, number):
        return next(battle for battle in battles(self.umpire) if battle.number == number)

    def fixtures(self):
        """This turn's battles, as "Invasion at A2: Ann v Bob"."""
        self.reach("Close the Battles")
        name = self.umpire.name
        return [f"{b.title}: {name(b.attacker)} v {name(b.defender)}" for b in battles(self.umpire)]

    def sheet(self, number):
        self.reach("Close the Battles")
        return next(s for s in reports.battle_sheets(self.umpire) if s.number == number)

    def fielded(self, number, player):
        return [(note.title, note.aside) for note in self._army(number, player).sections[0].notes]

    def edges(self, number, player):
        """The titles of a player's bonuses and penalties on a battle's sheet."""
        return [note.title for note in self._army(number, player).sections[1].notes]

    def briefing(self, player):
        return reports.briefing(self.view(player))

    def reminders(self, player):
        """The benefits and penalties on a player's briefing, each with its expiry."""
        return {note.title: note.aside for note in self.briefing(player).effects.notes}

    def card(self, territory, player=None):
        return [note.title for note in reports.territory_card(self.view(player), territory).notes]

    def known_points(self, owner, kind, to=None):
        """What the status command tells that seat."""
        detachments = reports.status(self.view(to))["detachments"]
        return next(each["points"] for each in detachments if each["id"] == force(owner, kind))

    def log(self, player=None):
        return "\n".join(line.text for line in self.view(player).filed(LogLine))

    def _army(self, number, player):
        return next(army for army in self.sheet(number).armies if army.banner.name == player)

    def _actor(self, asked):
        return self.umpire.name(asked.actor)

    def _send(self, asked, answer):
        self.campaign.answer(asked.id, answer)
        self.history.append((self._actor(asked), asked.title))

    def _pass(self):
        asked = next(asked for asked in self.campaign.prompts(UMPIRE) if not asked.aside)
        self._send(asked, _neutral(asked.prompt))


def _neutral(prompt):
    if prompt.kind == "roll" and len(prompt.labels) > 1:
        return [6, 5, 4, 3, 2][: len(prompt.labels)]
    if prompt.kind == "roll":
        return [3 if prompt.sides == 6 else 1]
    if prompt.title.startswith("Close the Battles"):
        return {field.key: "void" for field in prompt.fields}
    if prompt.title.startswith("Tax the hive"):
        return "decline"
    return prompt.blind_example()
