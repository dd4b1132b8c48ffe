"""Each location's traits and terrain, on its battle sheets and in the table companion."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.records import RuleData
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common, common_for
from forlorn.rules.games.locations.benefits import armorium_holder
from forlorn.rules.games.locations.places import DRADA, LOCATION_RULES, VOSCH
from forlorn.rules.games.locations.terms import Terms, is_underground, terms_of
from forlorn.rules.games.locations.wordings import ARMORIUM, BLAST, RUINED_CITY, TITLES, wording
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import BATTLE_RULES, HOUSE_MISSION, TABLE_ROLLS
from forlorn.rules.mechanics.companion.hooks import GROUND_SCRIPTS, SCRIPTS, SPECIAL_ROLL
from forlorn.rules.mechanics.companion.play import Playing
from forlorn.rules.mechanics.companion.script import OTHER, Event, Role, Script
from forlorn.rules.mechanics.display.sheets import SEIZE_ORDER, TableRoll, table_roll
from forlorn.rules.mechanics.missions.house import house_mission, house_notes, shelve_house

module = Module()


def traits(view: View, territory: str, terms: Terms) -> Iterator[Note]:
    """The rules of a battle on the surface."""
    rules = LOCATION_RULES(view)
    yield from (rules.traits[trait] for trait in rules.places[territory].traits)
    if terms.false_fire:
        yield rules.traits["false_fire"]
    if terms.ruined and wording(view, RUINED_CITY):
        yield _written(view, RUINED_CITY)
    if territory == VOSCH:
        yield _written(view, BLAST)
    if territory == DRADA and armorium_holder(view):
        yield _written(view, ARMORIUM)


def _written(view: View, rule: str) -> Note:
    text = wording(view, rule) or "The organiser has yet to write this. Ask before you play."
    return Note(TITLES[rule], text, icon="pencil")


@module.adds(BATTLE_RULES)
def _rules(view: View, battle: Battle) -> Iterator[Note]:
    if not is_underground(view, battle):
        yield from traits(view, battle.territory, terms_of(view, battle))
        place = LOCATION_RULES(view).places[battle.territory]
        yield Note(place.kind, place.terrain, label="Terrain")


shelve_house(module, "The locations", "Drakkas", "Palo", "Drada", "Vosch", "Cotann")


@module.adds(HOUSE_MISSION)
def _house_mission(view: View, battle: Battle) -> Iterator[tuple[str, tuple[Note, ...]]]:
    if not SCRIPTS(view, battle):
        yield battle.territory, (_length(view),)


@common(RuleData)
def _length(view: View) -> Note:
    return Note("Length", LOCATION_RULES(view).length.length.in_words)


@common_for(RuleData)
def _house_rules(view: View, territory: str) -> Sequence[Note]:
    notes = (*house_notes(view, territory), _length(view))
    return [replace(note, label="House rule") for note in notes]


@module.adds(TABLE_ROLLS)
def _rolls(view: View, battle: Battle) -> Iterator[tuple[int, TableRoll]]:
    if battle.territory == VOSCH:
        yield SEIZE_ORDER + 1, table_roll(LOCATION_RULES(view).tables[BLAST])


@module.adds(GROUND_SCRIPTS)
def _script(view: View, battle: Battle) -> Iterator[Script]:
    if is_underground(view, battle):
        return
    rules = LOCATION_RULES(view)
    reminders = list(traits(view, battle.territory, terms_of(view, battle)))
    events = [Event(rules.tables[BLAST], special=BLAST)] if battle.territory == VOSCH else []
    for player, edges in battle.edges.items():
        reminders += (replace(edge.note(), aside="", player=player) for edge in edges)
        who: Role = "attacker" if player == battle.attacker else "defender"
        events += (Event(edge.table, "any", who) for edge in edges if edge.table)
    mission = house_mission(view, battle.territory)
    house = () if SCRIPTS(view, battle) else _house_rules(view, battle.territory)
    yield Script(
        title=view.map.territories[battle.territory].name or battle.territory,
        length=rules.length.length,
        diagram=mission.diagram(2),
        reminders=(*reminders, *house),
        events=tuple(events),
        scoring=(OTHER, *mission.scoring),  # the first is the box that old answers fill
        markers=mission.markers,
    )


@module.on(SPECIAL_ROLL)
def _heat_blast(tx: Transaction, battle: Battle, event: Event) -> None:
    if event.special != BLAST:
        return
    faces = tx.roll_each(battle.sides, event.table.title)
    row = event.table.row(sum(faces.values()))
    if row.effect != BLAST:
        text = row.text
    elif len(set(faces.values())) == 1:
        text = "The dice are tied, so there is no blast."
    else:
        higher = tx.name(max(faces, key=faces.__getitem__))
        text = f"{higher} places a large blast anywhere, and scatters it the full distance."
    Playing(tx, battle.id).tell(event.table.title, text)
