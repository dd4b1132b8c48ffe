"""A table on its battle sheet, and on its players' briefings."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Grid, GridRow, Number
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import (
    WAY,
    blessings,
    crusade_points,
    is_crusade,
    is_in_play,
    mission_of,
    rounds_of,
    size_of,
    terms_of,
)
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES
from forlorn.rules.games.treachery.battlefield import scoring
from forlorn.rules.games.treachery.entry import HIGHEST_SCORE, score_fields
from forlorn.rules.games.treachery.mega import prize
from forlorn.rules.games.treachery.wording import (
    HOUSE,
    dice_tables,
    mission_rules,
    sequence,
    size_in_words,
)
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import OWN_RULES
from forlorn.rules.mechanics.display.naming import banners
from forlorn.rules.mechanics.display.sheets import Army, OwnRules, TableRoll, table_roll
from forlorn.rules.mechanics.league.limit import limit_in
from forlorn.rules.mechanics.league.standings import scoring_in_words
from forlorn.rules.mechanics.turns.calendar import last_turn
from forlorn.rules.mechanics.words import count

_UNDERDOG_POINTS = (
    "As each Alliance step ends, gain 1 for going last, 1 for having the fewest VP or tying for "
    "it (from round 2), and 1 for having lost more Power than anyone else. Spend them in turn "
    "order, or keep them. Once someone takes a bonus, it is gone until the next Alliance step."
)

module = Module()


@module.adds(OWN_RULES)
def _rules(view: View, table: Battle) -> Iterator[OwnRules]:
    if table.way != WAY or not is_in_play(view, table):
        return
    mission, size = mission_of(view, table), size_of(view, table)
    stakes = tuple(_stakes(view, table) if is_crusade(table) else prize(view, table))
    rules = "; ".join(note.title for note in mission_rules(view, mission)) or "No special rules"
    yield OwnRules(
        title=mission.title,
        armies=tuple(_army(view, table, player) for player in table.sides),
        ground=(
            Section("Mission", tuple(_briefing(view, table))),
            Section("Scoring (house rule)", tuple(scoring(view, table))),
            Section("Special rules", tuple(_special_rules(view, table))),
            Section("Playing with three or four", tuple(_play(view))),
            _bonuses(view),
        ),
        rolls=tuple(TableRoll("", s.title, "", (("", s.text),)) for s in sequence(view, table)),
        stakes=stakes,
        result=[_round_record(view, table), *score_fields(view, table)],
        card_title=f"{table.title}: {mission.title}",
        size=f"{size.title}, {size.power} Power",
        card_notes=(
            Note(rules, label="Rules"),
            *(Note(each.text or each.title, label=each.label) for each in stakes),
        ),
    )


def _stakes(view: View, table: Battle) -> Iterator[Note]:
    if last_turn(view) != 1:
        yield Note(f"Most VP wins. {scoring_in_words(view)}", label="League")
    if bonus := mission_of(view, table).bonus:
        yield Note(bonus.text, label="Victor")


def _army(view: View, table: Battle, player: str) -> Army:
    sections = []
    if army := terms_of(view, table).armies.get(player):
        extra = blessings(crusade_points(view, table))[player]
        points = count(army.crusade_points, "Crusade point")
        facts = f"{count(len(army.units), 'unit')}, {army.power} Power, {points}"
        blessing = f"Blessings +{extra} CP" if extra else ""
        sections.append(Section(facts, (Note(f"Warlord: {army.warlord}", aside=blessing),)))
    return Army(banners(view)[player], table.title, tuple(sections))


def _briefing(view: View, table: Battle) -> Iterator[Note]:
    mission, size = mission_of(view, table), size_of(view, table)
    if mission.briefing:
        yield Note("Briefing", mission.briefing)
    if (rounds := rounds_of(view, table)) != TREACHERY_RULES(view).rounds:
        yield Note("Length", f"{count(rounds, 'round')}.")
    yield Note(size.title, f"{size_in_words(view, size)}.", label=HOUSE)
    if is_crusade(table) and (limit := limit_in(view, table.turn)):
        yield Note("Points limit", f"Each army has at most {limit:,} pts.")


def _special_rules(view: View, table: Battle) -> Iterator[Note]:
    mission = mission_of(view, table)
    yield from mission_rules(view, mission)
    for roll in map(table_roll, dice_tables(view, mission)):
        rows = " ".join(f"{span}: {text}" for span, text in roll.rows)
        yield Note(roll.title, f"{roll.when}, roll {roll.dice}. {rows}")
    if is_crusade(table):
        text = "Gain CP equal to half the gap to the highest Crusade points total, rounded up."
        yield Note("Crusade Blessings", text)


def _play(view: View) -> Iterator[Note]:
    yield from (Note(rule.title, rule.text) for rule in TREACHERY_RULES(view).play)
    yield Note("Underdog points", _UNDERDOG_POINTS)


def _bonuses(view: View) -> Section:
    rules = TREACHERY_RULES(view).underdogs
    orders = Note(f"Orders from Above ({rules.command_point_cost})", "+1 CP, as often as you pay.")
    notes = (Note(f"{each.title} ({each.cost})", each.text) for each in rules.rows)
    return Section(f"{rules.title} (house rule)", (orders, *notes))


def _round_record(view: View, table: Battle) -> Grid:
    """For keeping score on paper. Result entry asks only for the totals."""
    rounds = [f"VP round {number}" for number in range(1, rounds_of(view, table) + 1)]
    labels = ["Turn order", *rounds, "VP at end", "Power lost", "Underdog points"]
    cells = [Number(key=label, label=label, high=HIGHEST_SCORE) for label in labels]
    rows = [GridRow(id=player, label=view.name(player), cells=cells) for player in table.sides]
    return Grid(key="rounds", label="As you play", rows=rows)
