"""The test table, with rosters and with the Spire."""

from types import SimpleNamespace

from forlorn.campaign.records import only
from forlorn.rules import reports
from forlorn.rules.games.detachments.rule_set import DETACHMENTS
from forlorn.rules.games.detachments.spire.lairs import Artefact, place_lairs
from forlorn.rules.mechanics.armies.forces import Command, Detachment, Squad, Strength
from forlorn.rules.mechanics.armies.veterans import put_strength
from forlorn.rules.mechanics.units.roster import Roster, Unit
from forlorn.rules.mechanics.units.roster_field import rows_of
from forlorn.rules.mechanics.units.service import Honour, Service, put_service, service_of
from tests.rules import table
from tests.rules.table import IDS, Table, force

WING, ROSARIUS = "pravus_wing", "obsidian_rosarius"


def unit(name, role, points, models=1, save=4, armour=()):
    facts = {"points": points, "models": models, "armour": armour, "vehicle": bool(armour)}
    return Unit(id=name.lower(), name=name, role=role, save=0 if armour else save, **facts)


# 800, 600 and 700 points, like the points-only armies.
FORCES = {
    "combat": [
        unit("Captain", "HQ", 150, save=2),
        unit("Alpha", "Troops", 200, 10),
        unit("Beta", "Troops", 150, 10),
        unit("Guard", "Elites", 100, 3),
        unit("Tank", "Heavy Support", 200, armour=(12, 12, 10)),
    ],
    "recon": [
        unit("Seer", "HQ", 140),
        unit("Scouts", "Troops", 160, 8),
        unit("Bikes", "Fast Attack", 180, 6),
        unit("Skimmer", "Fast Attack", 120, armour=(11, 11, 11)),
    ],
    "occupation": [
        unit("Warden", "HQ", 150),
        unit("Gamma", "Troops", 200, 10),
        unit("Delta", "Troops", 200, 10),
        unit("Guns", "Heavy Support", 150, 3),
    ],
}
UNITS = [each for units in FORCES.values() for each in units]
SPLIT = {kind: [each.id for each in units] for kind, units in FORCES.items()}


def moved(split, **homes):
    """The split, with these units in other bins."""
    return {
        bin: [id for id in ids if id not in homes] + [id for id in homes if homes[id] == bin]
        for bin, ids in split.items()
    }


def veteran(view, strength, squad):
    """A squad with its service, to read both by."""
    service = service_of(view, strength.id, squad.unit.id)
    facts = {
        name: getattr(squad, name) for name in ("unit", "models", "points", "label", "missing")
    }
    return SimpleNamespace(**facts, service=service)


class Campaigners(Table):
    def arrange(self, work):
        self.campaign.enter("stage", "organiser", lambda runner: work(runner.tx))
        return self

    def with_roster(self, player, **states):
        """`alpha={"models": 4, "xp": 3}` gives that unit's state."""

        def work(tx):
            tx.put(Roster(id=IDS[player], audience=only(IDS[player]), units=tuple(UNITS)))
            tx.update(tx.get(Command, IDS[player]), by_unit=True)
            for kind, units in FORCES.items():
                if detachment := tx.find(Detachment, force(player, kind)):
                    squads = []
                    for each in units:
                        state = states.get(each.id, {})
                        squads.append(Squad(each, state.get("models", each.models)))
                        honours = tuple(map(Honour, state.get("honours", ())))
                        service = Service(xp=state.get("xp", 0), honours=honours)
                        put_service(tx, detachment.id, each.id, service)
                    strength = tx.get(Strength, detachment.id).of(squads)
                    put_strength(tx, strength if detachment.territory else strength.emptied())

        return self.arrange(work)

    def give(self, player, kind, *artefacts):
        bearer = force(player, kind)
        return self.arrange(
            lambda tx: [tx.update(tx.get(Artefact, id), bearer=bearer) for id in artefacts]
        )

    def enter_roster(self, player, units=UNITS):
        self.answer("Deploy", player, {"army": "roster", "roster": rows_of(units)})

    def build(self, player, split=SPLIT, **more):
        self.answer("Build your", player, {"detachments": split, **more})

    def casualties(self, number, player, reserves=None, **units):
        stacked = {"reserves": reserves} if reserves else {}
        self.answer(f"Casualties of battle {number}", player, {"units": units, **stacked})

    def squads(self, player, number):
        strength = self.umpire.get(Strength, f"{IDS[player]}/{number}")
        return {s.unit.id: veteran(self.umpire, strength, s) for s in strength.units}

    def squad(self, player, id):
        forces = (f for f in self.umpire.all(Strength) if f.id.startswith(f"{IDS[player]}/"))
        return next(veteran(self.umpire, f, s) for f in forces for s in f.units if s.unit.id == id)

    def bearer(self, artefact):
        """As ("Ann", "combat"), or None while its holder has it."""
        bearer = self.umpire.find(Detachment, self.umpire.get(Artefact, artefact).bearer)
        return bearer and (self.umpire.name(bearer.owner), bearer.kind)

    def winners(self):
        return [self.umpire.name(player) for player in self.umpire.clock.winners]

    def forces_on_sheet(self, number, player):
        return {note.title: note.text for note in self._army(number, player).sections[0].notes}

    def slip(self, player):
        return {
            section.title: section.notes for section in reports.slip(self.view(player)).sections
        }

    def keys(self, title, player):
        return [field.key for field in self.prompt(title, player).fields]


def stage(*armies, **options):
    """Turn 1 of the Forlorn campaign, on the small map."""
    return Campaigners(table.stage(*armies, **options).campaign)


def siege(*armies, **options):
    """Turn 1 of the detachment campaign. The Wing is at A4, the Rosarius at C4, the Spire at B5."""
    staged = stage(*armies, rules=DETACHMENTS, **options)
    return staged.arrange(lambda tx: place_lairs(tx, "B5", ["A4", "C4"]))


def landing(players=2, **options):
    """The detachment campaign, as its players are about to deploy."""
    return Campaigners(table.found(players, rules=DETACHMENTS, **options).campaign)
