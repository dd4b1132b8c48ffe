"""A whole definition."""

from functools import cached_property
from typing import Annotated, Any, Final, Literal

from msgspec import Meta

from forlorn.campaign.players import MAX_PLAYERS
from forlorn.rules.custom.schema.armies import ArmyRules
from forlorn.rules.custom.schema.battles import ArmySize, BattleRules, Expansion, Results
from forlorn.rules.custom.schema.calendar import Calendar, End, State, Teams, WhoActs
from forlorn.rules.custom.schema.economy import Action, Building, Economy, EventTable, Money, Ware
from forlorn.rules.custom.schema.fields import Block, Described, Id, Name, about
from forlorn.rules.custom.schema.ground import EdgeType, Ground, Start, Tile
from forlorn.rules.custom.schema.missions import Missions
from forlorn.rules.custom.schema.moments import DEEDS, FIGURES, MOMENTS
from forlorn.rules.custom.schema.sentences import Ban, Modifier, OwnFigure, Rule

FORMAT: Final = "forlorn-campaign"
VERSION: Final = 1

Word = Annotated[str, Meta(min_length=1, max_length=30)]
Seats = Annotated[int, Meta(ge=2, le=MAX_PLAYERS)]


class Words(Block, frozen=True, kw_only=True):
    """What the club calls things, in small letters."""

    army: Annotated[Word, about("An army", "Such as gang or fleet.")] = "army"
    armies: Annotated[Word, about("Armies", "More than one.")] = "armies"
    territory: Annotated[Word, about("A territory", "Such as hex or province.")] = "territory"
    territories: Annotated[Word, about("Territories", "More than one.")] = "territories"
    turn: Annotated[Word, about("A turn", "Such as month or cycle.")] = "turn"
    turns: Annotated[Word, about("Turns", "More than one.")] = "turns"
    score: Annotated[Word, about("The score", "Such as renown.")] = "score"
    points: Annotated[Word, about("Army points", "What an army's size is measured in.")] = "points"


class Definition(Block, frozen=True, kw_only=True, dict=True):
    """A club's campaign."""

    format: Annotated[Literal["forlorn-campaign"], about("Format", "Marks the file.")] = FORMAT
    version: Annotated[int, Meta(ge=1), about("Version", "Of the format.")] = VERSION
    title: Annotated[Name, Meta(min_length=1), about("Title", "The name of these rules.")]
    summary: Described = ""
    fewest_players: Annotated[Seats, about("Fewest players", "That it can be played with.")] = 2
    most_players: Annotated[Seats, about("Most players", "That it can be played with.")] = 8
    words: Annotated[Words, about("Words", "What you call things.")] = Words()
    map: Annotated[Ground, about("Map", "What is fought over.")] = Ground()
    tiles: Annotated[dict[Id, Tile], about("Tile types", "Kinds of territory.")] = {}
    edges: Annotated[dict[Id, EdgeType], about("Edge types", "Roads, rivers and such.")] = {}
    start: Annotated[Start, about("The start", "What each player begins with.")] = Start()
    calendar: Annotated[Calendar, about("Calendar", "Phases and seasons.")]
    who_acts: Annotated[WhoActs, about("Who acts", "Together, or in what order.")] = WhoActs()
    teams: Annotated[Teams, about("Teams", "Who is on whose side.")] = Teams()
    armies: Annotated[ArmyRules | None, about("Armies", "Tokens that move on the map.")] = None
    battles: Annotated[BattleRules, about("Battles", "Who fights whom.")] = BattleRules()
    missions: Annotated[Missions, about("Missions", "What is played on the table.")] = Missions()
    army_size: Annotated[ArmySize | None, about("Army size", "What each side fields.")] = None
    results: Annotated[Results, about("Results", "What a battle changes.")] = Results()
    expansion: Annotated[Expansion, about("Expansion", "Taking unheld ground.")] = Expansion()
    economy: Annotated[Economy, about("Economy", "How income and building work.")] = Economy()
    currencies: Annotated[dict[Id, Money], about("Currencies", "Gold, glory and such.")] = {}
    buildings: Annotated[dict[Id, Building], about("Buildings", "What can be built.")] = {}
    shop: Annotated[dict[Id, Ware], about("Shop", "What else can be bought.")] = {}
    actions: Annotated[dict[Id, Action], about("Actions", "Orders of your own.")] = {}
    states: Annotated[dict[Id, State], about("States", "What is true for a time.")] = {}
    tables: Annotated[dict[Id, EventTable], about("Events", "Tables to roll or pick on.")] = {}
    figures: Annotated[dict[Id, OwnFigure], about("Figures", "Amounts with names.")] = {}
    rules: Annotated[tuple[Rule, ...], about("Rules", "When this happens, do that.")] = ()
    modifiers: Annotated[tuple[Modifier, ...], about("Modifiers", "What adds to a figure.")] = ()
    bans: Annotated[tuple[Ban, ...], about("Bans", "What cannot be done, and when.")] = ()
    end: Annotated[End, about("The end", "When it ends, and who wins.")] = End()

    @cached_property
    def features(self) -> dict[str, Tile | Building]:
        """All that can stand on a territory."""
        return {**self.tiles, **self.buildings}

    def names(self, *kinds: str) -> dict[str, str]:
        """The ids that a field marked `naming(*kinds)` may hold, each with its name or wording."""
        features = self.features.values()
        named = {
            "action": self.actions,
            "building": self.buildings,
            "currency": self.currencies,
            "edge": self.edges,
            "grade": self.results.grades,
            "item": self.shop,
            "season": self.calendar.seasons,
            "state": self.states,
            "table": self.tables,
            "team": self.teams.sides,
            "tile": self.tiles,
        }
        others = {
            "deed": {id: entry.says for id, entry in DEEDS.items()},
            "figure": {id: entry.says for id, entry in FIGURES.items()} | _named(self.figures),
            "group": {id: id.replace("_", " ") for each in features for id in each.groups},
            "moment": {id: entry.says for id, entry in MOMENTS.items()},
            "number": {id: id.replace("_", " ") for each in features for id in each.numbers},
            "phase": {phase.key: phase.title for phase in self.calendar.phases},
            "region": {place.region: place.region for place in self.map.places if place.region},
        }
        tables = (others[kind] if kind in others else _named(named[kind]) for kind in kinds)
        return {id: name for table in tables for id, name in table.items()}


def _named(table: Any) -> dict[str, str]:
    return {id: each.name for id, each in table.items()}
