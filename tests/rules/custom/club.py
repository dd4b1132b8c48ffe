"""A club's own campaign to test rules on, played as `tests/rules/table.py` plays the others."""

from pathlib import Path

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import EVERYONE
from forlorn.rules.custom.compiling import compile_definition
from forlorn.rules.custom.files import from_plain, parse_plain, read_definition
from forlorn.rules.custom.sentences.amounts import figure
from forlorn.rules.custom.sentences.scene import Scene
from forlorn.rules.mechanics.territory.control import Flag, set_features
from tests.rules.table import IDS, Table

# Ann begins at A1 and Bob at E1, in a line of five.
BARE = {
    "title": "Test",
    "most_players": 5,
    "map": {"rows": ["@...@"]},
    "calendar": {"phases": [{"does": "rules_only"}]},
}


def definition(text):
    """From TOML, with `BARE` for any block that it leaves out."""
    head = "" if "forlorn-campaign" in text else 'format = "forlorn-campaign"\n'
    return from_plain(BARE | parse_plain(head + text))


def club_rules(name):
    return read_definition(Path(__file__).parent / "clubs" / f"{name}.toml")


def start(rules, players=2, map=None, **options):
    """From a definition or its TOML, with typed dice and orders in turn."""
    rules = compile_definition(definition(rules) if isinstance(rules, str) else rules)
    founding = Founding(
        name="Test",
        rules=rules,
        map=map or rules.usual_map(players),
        entrants=[Entrant(name) for name in [*IDS, "Fay", "Gus", "Hal"][:players]],
        options={"dice": "typed", "orders": "in_turn", **options},
    )
    return Club(Campaign.found(founding))


class Club(Table):
    def stage(self, change):
        """Change the records by hand, given a transaction."""
        self.campaign.enter("stage", "organiser", lambda runner: change(runner.tx))

    def hold(self, player, territories, *tiles):
        """With those tile types or buildings on each."""

        def change(tx):
            for id in territories.split():
                tx.put(Flag(id=id, audience=EVERYONE, owner=IDS[player], since=0))
                if tiles:
                    set_features(tx, id, tiles)

        self.stage(change)

    def lay(self, territories, *tiles):
        """Those tile types or buildings on each, and no others."""
        self.stage(lambda tx: [set_features(tx, id, tiles) for id in territories.split()])

    def clear_the_map(self):
        self.lay(" ".join(self.umpire.map.territories))
        self.stage(lambda tx: tx.clear(Flag))

    def skip_to(self, turn):
        """With everyone passing until then."""
        while self.umpire.turn < turn:
            self.end_turn()

    def sizes(self, number):
        """What each side's sheet says that it fields."""
        armies = self.sheet(number).armies
        return {army.banner.name: army.sections[0].notes[0].aside for army in armies}

    def give(self, player, **amounts):
        self.stage(lambda tx: [tx.award(IDS[player], c, n, "", "") for c, n in amounts.items()])

    def total(self, player, currency):
        return self.umpire.total(IDS[player], currency)

    def figure(self, player, id, **scene):
        return figure(self.umpire, id, Scene(IDS[player], **scene))
