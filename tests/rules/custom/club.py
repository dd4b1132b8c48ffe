"""A club's own campaign to test rules on, played as `tests/rules/table.py` plays the others."""

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import EVERYONE
from forlorn.rules.custom.compiling import compile_definition
from forlorn.rules.custom.files import from_plain, parse_plain
from forlorn.rules.custom.sentences.amounts import figure
from forlorn.rules.custom.sentences.scene import Scene
from forlorn.rules.mechanics.territory.control import Flag, set_features
from tests.rules.table import IDS, Table

# Ann begins at A1 and Bob at E1, in a line of five.
BARE = {
    "title": "Test",
    "map": {"rows": ["@...@"]},
    "calendar": {"phases": [{"does": "rules_only"}]},
}


def definition(text):
    """From TOML, with `BARE` for any block that it leaves out."""
    head = "" if "forlorn-campaign" in text else 'format = "forlorn-campaign"\n'
    return from_plain(BARE | parse_plain(head + text))


def start(rules, players=2, map=None, **options):
    """From a definition or its TOML, with typed dice and orders in turn."""
    rules = compile_definition(definition(rules) if isinstance(rules, str) else rules)
    founding = Founding(
        name="Test",
        rules=rules,
        map=map or rules.usual_map(players),
        entrants=[Entrant(name) for name in list(IDS)[:players]],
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

    def give(self, player, **amounts):
        self.stage(lambda tx: [tx.award(IDS[player], c, n, "", "") for c, n in amounts.items()])

    def total(self, player, currency):
        return self.umpire.total(IDS[player], currency)

    def figure(self, player, id, **scene):
        return figure(self.umpire, id, Scene(IDS[player], **scene))
