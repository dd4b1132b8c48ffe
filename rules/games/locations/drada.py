"""Drada's second profile: in turn 2 its battles are fought underground."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.records import EVERYONE, ORGANISER, Record
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.locations.control import leader
from forlorn.rules.games.locations.places import (
    DRADA,
    LOCATION_RULES,
    UNDERGROUND_TURN,
    LocationRules,
)
from forlorn.rules.games.locations.terms import is_underground, terms_of
from forlorn.rules.mechanics.battles import hooks
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.hooks import SCRIPTS, SPECIAL_ROLL
from forlorn.rules.mechanics.companion.play import Playing
from forlorn.rules.mechanics.companion.script import Event, Role, ScoringLine, Script
from forlorn.rules.mechanics.display.diagram import DIAGRAMS, Diagrams
from forlorn.rules.mechanics.display.sheets import SEIZE_ORDER, TableRoll, table_roll
from forlorn.rules.mechanics.missions.scenario import Scenario, Shelf, as_played, shelve
from forlorn.rules.mechanics.teams.team import Team, teams
from forlorn.rules.mechanics.words import count

INFILTRATION = "infiltration"

_VAULTS = "vaults"

module = Module()


class Assault(Record, frozen=True, kw_only=True, tag="locations.assault"):
    """Which side holds the ways down into the vaults."""

    side: str


def attackers_underground(view: View) -> Team | None:
    """None in any turn in which Drada is fought over on the surface."""
    assault = view.find(Assault, "") if view.turn == UNDERGROUND_TURN else None
    return view.get(Team, assault.side) if assault else None


class OpenTheVaults(Step, frozen=True, tag="locations.open_vaults"):
    def run(self, tx: Transaction) -> None:
        if tx.turn != UNDERGROUND_TURN:
            return
        side = leader(tx, DRADA, lambda turn: turn < UNDERGROUND_TURN) or _roll_off(tx)
        tx.put(Assault(id="", audience=EVERYONE, side=side.id))
        text = f"The vaults of {DRADA} are open, and {side.name} will attack there this turn."
        everyone = tuple(player.id for player in tx.players)
        tx.log(EVERYONE, text, territory=DRADA, news_for=everyone, headline=True)


def _roll_off(tx: Transaction) -> Team:
    while True:
        faces = {
            side: tx.roll(
                EVERYONE, "D6", f"Roll-off at {DRADA}: {side.name}", by=ORGANISER, subject=side.id
            )
            for side in teams(tx)
        }
        if len(set(faces.values())) > 1:
            return max(faces, key=faces.__getitem__)


def _scoring(rules: LocationRules) -> tuple[ScoringLine, ...]:
    vaults, escapes = rules.underground, rules.escapes

    def feat(text: str, points: int, who: Role, pool: str = "warlord") -> ScoringLine:
        return ScoringLine(text, points, "round", who, most=1, once=True, pool=pool)

    return (
        ScoringLine("Units destroyed by shooting or assault", vaults.per_kill, "round", "attacker"),
        feat("Warlord slain", vaults.warlord_slain, "attacker"),
        feat("Warlord slain by an HQ in close combat", vaults.slain_by_hq, "attacker", ""),
        ScoringLine("HQ units escaped", escapes.hq, "round", "defender"),
        ScoringLine("Troops escaped", escapes.troops, "round", "defender"),
        ScoringLine("Other units escaped", escapes.other, "round", "defender"),
        feat("The warlord escaped", vaults.warlord_escapes, "defender"),
    )


def _drawn(book: Diagrams) -> Scenario:
    """Its words and its points are house rules of their own."""
    return Scenario(name="Drada, underground", diagrams={2: book.named[_VAULTS]})


shelve(module, lambda: Shelf("The locations", {_VAULTS: _drawn(DIAGRAMS.shipped())}, ("diagrams",)))


@module.adds(SCRIPTS)
def _script(view: View, battle: Battle) -> Iterator[Script]:
    if is_underground(view, battle):
        rules = LOCATION_RULES(view)
        yield Script(
            title=rules.underground.title,
            length=rules.length.length,
            diagram=as_played(view, _VAULTS, _drawn(DIAGRAMS(view))).diagram(2),
            deployment=rules.underground.deployment,
            reminders=rules.underground.rules,
            events=(Event(rules.tables[INFILTRATION], "deployment", special=INFILTRATION),),
            scoring=_scoring(rules),
        )


@module.on(SPECIAL_ROLL)
def _infiltrate(tx: Transaction, battle: Battle, event: Event) -> None:
    if event.special != INFILTRATION:
        return
    play, table, (attacker, defender) = Playing(tx, battle.id), event.table, battle.sides
    attempt = tx.roll(EVERYONE, table.dice, table.title, by=attacker, subject=battle.id)
    if not table.row(attempt).effect:
        play.tell(table.title, table.row(attempt).text)
        play.update(spent=(*play.card.spent, table.title))
        return
    key = [(f"{attempt}+", "move D3 units")]
    reply = tx.roll(EVERYONE, "D6", "The defender reacts", by=defender, subject=battle.id, key=key)
    reaction = "may move nothing"
    if reply >= attempt:
        units = tx.roll(EVERYONE, "D3", "Units that may move", by=defender, subject=battle.id)
        reaction = f"may move {count(units, 'unit')} 6″, even to within 12″ of the enemy"
    placing = "places it in zone A or B, 12″ or more from the enemy"
    play.tell(table.title, f"{tx.name(attacker)} {placing}. {tx.name(defender)} {reaction}.")


@module.adds(hooks.POINTS)
def _points(view: View, battle: Battle, player: str) -> Iterator[int]:
    if points := terms_of(view, battle).points:
        attacks = player == battle.attacker
        yield points if attacks else LOCATION_RULES(view).underground.defenders_points(points)


@module.adds(hooks.FIELDED)
def _fielded(view: View, battle: Battle, player: str) -> Iterator[Note]:
    for points in _points(view, battle, player):
        title = "In three groups" if player == battle.attacker else "Surrounded"
        yield Note(title, aside=f"{points:,} pts")


@module.adds(hooks.MISSION)
def _mission(view: View, battle: Battle) -> Iterator[Note]:
    if not is_underground(view, battle):
        return
    rules = LOCATION_RULES(view)
    vaults, escapes = rules.underground, rules.escapes
    yield Note(vaults.title, vaults.forces)
    yield Note(
        "The attacker scores",
        f"{vaults.per_kill} VP for each unit destroyed by shooting or assault, but none for "
        f"one that flees; {vaults.warlord_slain} more for slaying the warlord, and a further "
        f"{vaults.slain_by_hq} if an HQ does so in close combat.",
    )
    yield Note(
        "The defender scores",
        f"For each unit that escapes (house rule): {escapes.hq} VP for an HQ, {escapes.troops} for "
        f"Troops and {escapes.other} for any other. "
        f"The warlord is worth {vaults.warlord_escapes} more.",
    )
    yield Note("Length (house rule)", rules.length.length.in_words)


@module.adds(hooks.BATTLE_RULES)
def _rules(view: View, battle: Battle) -> Iterator[Note]:
    if is_underground(view, battle):
        yield from LOCATION_RULES(view).underground.rules
        yield Note("Caverns", LOCATION_RULES(view).underground.terrain, label="Terrain")


@module.adds(hooks.TABLE_ROLLS)
def _deployment(view: View, battle: Battle) -> Iterator[tuple[int, TableRoll]]:
    if is_underground(view, battle):
        *steps, _, first_turn = (
            TableRoll("", step.title, "", (("", step.text),))
            for step in LOCATION_RULES(view).underground.deployment
        )
        # The table says all that the third group's step does, and more.
        third_group = table_roll(LOCATION_RULES(view).tables[INFILTRATION])
        yield from ((SEIZE_ORDER - 1, roll) for roll in (*steps, third_group, first_turn))
