"""A campaign at the five locations, with typed dice: Ann and Cat against Bob and Dan."""

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import UMPIRE
from forlorn.rules import reports
from forlorn.rules.catalogue import map_for
from forlorn.rules.games.locations.rule_set import LOCATIONS
from forlorn.rules.mechanics.battles.battle import battles

NAMES = ("Ann", "Bob", "Cat", "Dan")


class War:
    def __init__(self, rules=LOCATIONS, *, start=True, **options):
        founding = Founding(
            name="Test",
            rules=rules,
            map=map_for(rules),
            entrants=[Entrant(name) for name in NAMES],
            options={"dice": "typed", **options},
        )
        self.campaign = Campaign.found(founding)
        if start:
            self.answer("Choose sides")
            self.answer("Write Vosch", blast="Strength 7, AP 3.")
            self.to_battles()

    @property
    def view(self):
        return self.campaign.view(UMPIRE)

    def titles(self):
        return [asked.title for asked in self.campaign.prompts()]

    def asked(self, title):
        found = [asked for asked in self.campaign.prompts() if asked.title.startswith(title)]
        assert found, f"No “{title}” in {self.titles()}"
        return found[0]

    def answer(self, title, dice=(), **answer):
        self.campaign.answer(self.asked(title).id, answer, dice)

    def to_battles(self, dice=(), armorium="", **attendance):
        if self.view.charter.options["turns"] > 1:
            self.answer("Is anyone away?", dice, **attendance)
        if "Write the Armorium" in self.titles():
            self.answer("Write the Armorium", armorium=armorium)
        self.answer("Go on to the battles")

    def close(self, **outcomes):
        self.answer("Close the Battles", **outcomes)

    def next_turn(self, dice=(), armorium="", **outcomes):
        self.close(**outcomes)
        self.to_battles(dice, armorium)

    def arrange(self, where, dice=(), **terms):
        """Ann against Bob, unless the terms name others. Returns the battle's number."""
        fog = {} if dice else {"false_fire": "no"}
        usual = {"where": where, "first": "p1", "second": "p2", **fog}
        self.answer("Arrange a battle", dice, **usual | terms)
        return battles(self.view)[-1].number

    def battle(self, number):
        return next(battle for battle in battles(self.view) if battle.number == number)

    def result(self, number, winner, title="Battle", **boxes):
        roles = {self.view.name(p): role for role, p in self.battle(number).roles.items()}
        self.answer(f"{title} {number}:", winner=roles.get(winner, winner), **boxes)

    def fight(self, where, *winners):
        for winner in winners:
            self.result(self.arrange(where), winner)

    def points(self, where):
        return tuple(reports.board(self.view).points[where].values())

    def leader(self, where):
        board = reports.board(self.view)
        return board.banners[board.owners[where]].name if where in board.owners else None

    def sheet(self, number):
        return next(sheet for sheet in reports.battle_sheets(self.view) if sheet.number == number)

    def ground(self, number):
        return {note.title: note.text for note in self.sheet(number).ground[1].notes}

    def benefits(self, number):
        """Those on a sheet, by player."""
        armies = self.sheet(number).armies
        notes = {army.banner.name: [n.title for n in army.sections[1].notes] for army in armies}
        return {name: titles for name, titles in notes.items() if titles}
