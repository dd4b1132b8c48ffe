"""A table on its battle sheet, and on its players' briefings."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Grid, GridRow, Number
from forlorn.campaign.ruleset import Module, Query
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import (
    TableBattle,
    blessings,
    crusade_points,
    mission_of,
    size_of,
    tables,
)
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES
from forlorn.rules.games.treachery.entry import HIGHEST_SCORE, score_fields
from forlorn.rules.games.treachery.wording import (
    HOUSE,
    dice_tables,
    mission_rules,
    sequence,
    size_in_words,
)
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.naming import banners
from forlorn.rules.mechanics.display.sheets import (
    Army,
    BattleCard,
    BattleSheet,
    TableRoll,
    table_roll,
)
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.mechanics.words import count, listed
from forlorn.rules.reports.overview import board

# What a table's result will do, each with a label.
STAKES: Query[[TableBattle], Note] = Query()

_LOST = "The original map and scoring are lost. Agree on zones, markers and what scores."
_UNDERDOG_POINTS = (
    "As each Alliance step ends, gain 1 for going last, 1 for having the fewest VP or tying for "
    "it (from round 2), and 1 for having lost more Power than anyone else. Spend them in turn "
    "order, or keep them. Once someone takes a bonus, it is gone until the next Alliance step."
)

module = Module()


def to_play(view: View) -> list[TableBattle]:
    waiting = [] if view.clock.finished else tables(view)
    return [table for table in waiting if table.mission and not table.closed]


@module.adds(hooks.SHEETS)
def _sheets(umpire: View) -> Iterator[BattleSheet]:
    view = umpire.public()
    for table in to_play(view):
        mission = mission_of(view, table)
        steps = (
            TableRoll("", step.title, "", (("", step.text),)) for step in sequence(view, table)
        )
        yield BattleSheet(
            heading=heading(view),
            number=table.number,
            title=mission.title,
            where="",
            territory="",
            board=board(view),
            armies=tuple(_army(view, table, player) for player in table.players),
            ground=(
                Section("Mission", tuple(_mission(view, table))),
                Section("Playing with three or four", tuple(_play(view))),
                _bonuses(view),
            ),
            rolls=tuple(steps),
            stakes=Section("What the result does", tuple(STAKES(view, table))),
            result=[_round_record(view, table), *score_fields(view, table)],
        )


def _army(view: View, table: TableBattle, player: str) -> Army:
    sections = []
    if army := table.armies.get(player):
        extra = blessings(crusade_points(table))[player]
        points = count(army.crusade_points, "Crusade point")
        facts = f"{count(len(army.units), 'unit')}, {army.power} Power, {points}"
        blessing = f"Blessings +{extra} CP" if extra else ""
        sections.append(Section(facts, (Note(f"Warlord: {army.warlord}", aside=blessing),)))
    return Army(banners(view)[player], table.title, tuple(sections))


def _mission(view: View, table: TableBattle) -> Iterator[Note]:
    mission, size = mission_of(view, table), size_of(view, table)
    yield Note("Briefing", mission.briefing)
    yield Note(size.title, f"{size_in_words(view, size)}.", label=HOUSE)
    yield Note("Objectives", f"{_LOST} {mission.markers}".strip())
    yield from mission_rules(view, mission)
    for roll in map(table_roll, dice_tables(view, mission)):
        rows = " ".join(f"{span}: {text}" for span, text in roll.rows)
        yield Note(roll.title, f"{roll.when}, roll {roll.dice}. {rows}")
    if table.crusade:
        text = "Gain CP equal to half the gap to the highest Crusade points total, rounded up."
        yield Note("Crusade Blessings", text)


def _play(view: View) -> Iterator[Note]:
    yield from (Note(rule.title, rule.text) for rule in TREACHERY_RULES(view).play)
    yield Note("Underdog points", _UNDERDOG_POINTS)


def _bonuses(view: View) -> Section:
    book = TREACHERY_RULES(view).underdogs
    orders = Note(f"Orders from Above ({book.command_point_cost})", "+1 CP, as often as you pay.")
    notes = (Note(f"{each.title} ({each.cost})", each.text) for each in book.rows)
    return Section(f"{book.title} (house rule)", (orders, *notes))


def _round_record(view: View, table: TableBattle) -> Grid:
    """For keeping score on paper. Result entry asks only for the totals."""
    rounds = [f"VP round {number}" for number in range(1, TREACHERY_RULES(view).rounds + 1)]
    labels = ["Turn order", *rounds, "Power lost", "Underdog points"]
    cells = [Number(key=label, label=label, high=HIGHEST_SCORE) for label in labels]
    rows = [GridRow(id=player, label=view.name(player), cells=cells) for player in table.players]
    return Grid(key="rounds", label="As you play", rows=rows)


@module.adds(hooks.CARDS)
def _cards(view: View) -> Iterator[BattleCard]:
    for table in to_play(view):
        if view.seat in table.players:
            mission, size = mission_of(view, table), size_of(view, table)
            rivals = listed(view.name(player) for player in table.players if player != view.seat)
            rules = [note.title for note in mission_rules(view, mission)]
            notes = (
                Note(rivals, label="Against"),
                Note("; ".join(rules) or "No special rules", label="Rules"),
                *(Note(each.text or each.title, label=each.label) for each in STAKES(view, table)),
            )
            title = f"{table.title}: {mission.title}"
            yield BattleCard(table.number, title, None, f"{size.title}, {size.power} Power", notes)
