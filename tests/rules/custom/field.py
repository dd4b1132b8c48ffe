"""A club's campaign with armies, to stage them and give them orders."""

from forlorn.rules.custom.blocks.armies.army import Army
from forlorn.rules.custom.blocks.armies.mustering import enlist
from forlorn.rules.custom.sentences.scene import has_state
from forlorn.rules.custom.sentences.states import set_state
from forlorn.rules.mechanics.battles.battle import battles_since
from forlorn.rules.mechanics.battles.hooks import POINTS
from tests.rules.custom.club import Club, start
from tests.rules.table import IDS


def take_the_field(rules, players=2, **options):
    """At the start of turn 1."""
    field = Field(start(rules, players, **options).campaign)
    field.skip_to(1)
    return field


class Field(Club):
    def station(self, player, territories):
        """Their armies in order, with more if need be."""

        def change(tx):
            for number, territory in enumerate(territories.split(), 1):
                army = tx.find(Army, f"{IDS[player]}/{number}") or enlist(tx, IDS[player])
                tx.update(army, territory=territory, new=False)

        self.stage(change)

    def put_in_state(self, player, state, number=1):
        self.stage(lambda tx: set_state(tx, state, f"{IDS[player]}/{number}", IDS[player]))

    def order(self, player, path, number=1):
        """Territories, or an order in place of a move."""
        self.answer(self._title(number), player, path if path.islower() else path.split())

    def routes(self, player, number=1):
        return self.prompt(self._title(number), player)

    def army(self, player, number=1):
        return self.umpire.find(Army, f"{IDS[player]}/{number}")

    def armies(self, player):
        """Where each stands, with - for one that waits to deploy."""
        own = (army for army in self.umpire.all(Army) if army.owner == IDS[player])
        return " ".join(army.territory or "-" for army in own)

    def is_in(self, player, state, number=1):
        return has_state(self.umpire, state, f"{IDS[player]}/{number}")

    def points_of(self, number=1):
        self.reach("Close the Battles")
        battle = self.battle(number)
        return {self.umpire.name(s): sum(POINTS(self.umpire, battle, s)) for s in battle.sides}

    def results(self):
        """Of every battle so far: where, who won and how."""
        name = self.umpire.name
        every = (battle for battle in battles_since(self.umpire) if battle.result)
        return [(b.territory, b.winner and name(b.winner), b.result.how) for b in every]

    def _title(self, number):
        return f"Move {self.campaign.rules.definition.words.army.capitalize()} {number}"
