"""How the schema's blocks are laid out. Whatever is not named here is shown all the same."""

from typing import Final, NamedTuple

from forlorn.rules.custom.checks.problem import Path
from forlorn.rules.custom.drafting.spots import Spot
from forlorn.rules.custom.schema.ground import Ground


class Page(NamedTuple):
    title: str
    icon: str
    keys: tuple[str, ...]  # of the definition
    topic: str | None  # in the rule book

    def has(self, spot: Spot) -> bool:
        return spot.key in self.keys or page_of(spot.path) is self


BASICS: Final = Page("Basics", "feather", (), "")  # has the keys that no other does
PAGES: Final = (
    BASICS,
    Page("Map", "map-outline", ("map",), "The map"),
    Page("Tile types", "hexagon-multiple-outline", ("tiles", "edges"), "The map"),
    Page("The start", "flag-variant-outline", ("start",), "Setting up"),
    Page("Calendar", "calendar-blank-outline", ("calendar",), "Setting up"),
    Page("Who acts", "sort-numeric-ascending", ("who_acts",), "Setting up"),
    Page("Teams", "account-group-outline", ("teams",), "Alliances"),
    Page("Armies", "chess-knight", ("armies",), "Movement"),
    Page("Battles", "sword-cross", ("battles", "army_size"), "Challenges"),
    Page("Missions", "target", ("missions",), "Choosing a mission"),
    Page("Results", "medal-outline", ("results",), "Results"),
    Page("Expansion", "arrow-expand-all", ("expansion",), "Expansion"),
    Page("Currencies", "circle-multiple-outline", ("currencies", "economy"), "Income"),
    Page("Buildings", "castle", ("buildings",), "Buying"),
    Page("Shop", "store-outline", ("shop",), "Buying"),
    Page("Actions", "gesture-tap", ("actions",), "Actions"),
    Page("States", "shield-half-full", ("states",), "States"),
    Page("Events", "dice-multiple-outline", ("tables",), "Events"),
    Page("Special rules", "script-text-outline", ("rules", "modifiers", "bans", "figures"), None),
    Page("The end", "trophy-outline", ("end",), "Winning"),
)
MAP_KEYS: Final = ("map", "tiles", "edges", "start")  # their pages show the map

_HIDDEN: Final = {"Definition": "format version", "Stage": "id"}
# Folded away, until they are set.
_RARE: Final = {
    "Action": "whose",
    "ArmyRules": "deploy_at deploy_limit stack crowds support_points dice_battle retreat_to draw "
    "explore explore_stops",
    "ArmySize": "agreed at_least",
    "Ban": "seasons",
    "BattleRules": "unheld rival_claims decline games_each",
    "Building": "upgrades limit groups numbers reminder reminder_for",
    "End": "win_if titles open_ended",
    "EventTable": "exclusive seasons",
    "Expansion": "from_beaten",
    "Ground": "name sizes radius corner_homes rows plain borders",
    "Modifier": "for_each seasons",
    "Money": "upkeep carry_over gift_limit reported",
    "Rule": "for_each seasons limit",
    "Site": "region at",
    "Stage": "seasons",
    "Start": "shared",
    "State": "ends choice dealt secret",
    "Tile": "letter groups numbers reminder reminder_for move_cost test",
    "Ware": "on_territory if limit committed after_battle reminder",
    "WhoActs": "first_turn lasts",
}
_FOR_MAPS: Final = {
    "sizes": ("hexes",),
    "radius": ("hexes",),
    "corner_homes": ("hexes",),
    "rows": ("hexes",),
    "per_player": ("hexes", "regions", "places", "pool"),
}
# One of a list, where that is not its class's name.
_NOUNS: Final = {
    "Alternative": "option",
    "Band": "row",
    "Border": "edge",
    "EdgeType": "edge type",
    "EventTable": "table",
    "Money": "currency",
    "OwnFigure": "figure",
    "Precedence": "way to order players",
    "Side": "team",
    "Site": "place",
    "Stage": "phase",
    "Tile": "tile type",
    "Ware": "item",
}


def page_of(path: Path) -> Page:
    return next((page for page in PAGES if path and path[0] in page.keys), BASICS)


def applies(field: Spot) -> bool:
    if _listed(_HIDDEN, field):
        return False
    kinds = _FOR_MAPS.get(str(field.key)) if isinstance(field.owner, Ground) else None
    return not kinds or field.owner.kind in kinds or field.is_set


def is_rare(field: Spot) -> bool:
    if field.path == ("map", "places"):
        return field.owner.kind in ("hexes", "drawn")
    return _listed(_RARE, field)


def noun_of(item: Spot) -> str:
    name: str = item.blocks()[0].__name__
    return _NOUNS.get(name, name.lower())


def _listed(table: dict[str, str], field: Spot) -> bool:
    return field.key in table.get(type(field.owner).__name__, "").split()
