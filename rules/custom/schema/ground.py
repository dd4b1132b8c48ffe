"""The Map block: the ground, its tile types and edges, and where the players begin."""

from typing import Annotated, Literal

from msgspec import Meta

from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.custom.schema.fields import (
    MAX_BYTES,
    Block,
    Called,
    CurrencyId,
    Described,
    EdgeId,
    FeatureId,
    Few,
    Id,
    Name,
    Number,
    Pictured,
    Prose,
    TileId,
    about,
)

Theme = Literal["countryside", "desert", "ice", "jungle", "city", "wasteland", "space"]
Side = Annotated[int, Meta(ge=1, le=44)]
Income = Annotated[
    dict[CurrencyId, Amount], about("Income", "What each one pays its holder, by currency.")
]
Numbers = Annotated[
    dict[Id, Number], about("Numbers", "Your own, such as size = 2, for a count to total.")
]
Groups = Annotated[
    tuple[Id, ...], about("Groups", "Your own labels, such as rough, to name several at once.")
]
AtTheTable = Annotated[Prose, about("Reminder", "Printed on battle sheets, in your own words.")]
Reaches = Annotated[
    Literal["holder", "here"],
    about("Reminder is for", "Its holder in every battle, or the battles that are fought here."),
]


class Tile(Block, frozen=True, kw_only=True):
    """A type of territory."""

    name: Called
    icon: Pictured = ""
    text: Described = ""
    terrain: Annotated[Name, about("Terrain", "The ground that is drawn, such as forest.")] = ""
    letter: Annotated[
        str, Meta(max_length=1), about("Letter", "Stands for it in the rows of a hex map.")
    ] = ""
    scatter: Annotated[Few, about("How many", "Spread evenly over the map.")] = 0
    per_player: Annotated[Few, about("And for each player", "Spread likewise.")] = 0
    groups: Groups = ()
    numbers: Numbers = {}
    income: Income = {}
    reminder: AtTheTable = ""
    reminder_for: Reaches = "holder"
    move_cost: Annotated[Few, about("Cost to enter", "In steps. 0 cannot be entered.")] = 1
    test: Annotated[Few, about("Roll to enter", "The lowest D6 that gets in, or 0.")] = 0


class EdgeType(Block, frozen=True, kw_only=True):
    """Something that runs along or across a border, such as a river or a road."""

    name: Called
    text: Described = ""
    drawn_as: Annotated[
        Literal["ridge", "river", "road"],
        about("Drawn as", "A road joins two territories. The others run between them."),
    ] = "ridge"
    move_cost: Annotated[
        Few | None, about("Cost to cross", "In place of the territory's own. 0 bars the way.")
    ] = None
    test: Annotated[Few, about("Roll to cross", "The lowest D6 that gets over, or 0.")] = 0
    speed: Annotated[Few, about("Extra speed", "For a move that keeps to such edges.")] = 0


class Border(Block, frozen=True, kw_only=True):
    """Where an edge lies."""

    edge: Annotated[EdgeId, about("Edge", "One of the edge types.")]
    along: Annotated[
        tuple[Name, ...], about("Between", "Territories in a chain: it lies between each pair.")
    ]


class Site(Block, frozen=True, kw_only=True):
    """One named place."""

    name: Called
    tiles: Annotated[tuple[FeatureId, ...], about("Has", "Its tile types and buildings.")] = ()
    region: Annotated[Name, about("Region", "A larger area that it is part of.")] = ""
    links: Annotated[tuple[Name, ...], about("Linked to", "Other places, by name.")] = ()
    at: Annotated[
        tuple[Number, Number] | None, about("Position", "Across and down, or else it is laid out.")
    ] = None
    home: Annotated[bool, about("A home", "Whether a player may begin here.")] = False


class Size(Block, frozen=True, kw_only=True):
    """The size of a hex map for some number of players."""

    players: Annotated[Few, about("Players", "It is used from this many players up.")] = 2
    columns: Annotated[Side, about("Columns", "Hexes across.")]
    rows: Annotated[Side, about("Rows", "Hexes down.")]


class Ground(Block, frozen=True, kw_only=True):
    """The map. A campaign may also be started on any map file."""

    kind: Annotated[
        Literal["hexes", "regions", "places", "pool", "drawn"],
        about("Kind", "Places are joined by links. A pool has no geography."),
    ] = "hexes"
    name: Called = ""
    theme: Annotated[Theme, about("Theme", "How it is drawn.")] = "countryside"
    per_player: Annotated[
        Few, about("Territories for each player", "The size, unless something below gives it.")
    ] = 8
    sizes: Annotated[tuple[Size, ...], about("Sizes", "For a rectangle of hexes.")] = ()
    radius: Annotated[
        int, Meta(ge=0, le=25), about("Radius", "For a hexagon of hexes: rings round the centre.")
    ] = 0
    corner_homes: Annotated[
        bool,
        about(
            "Homes at its corners",
            "With a radius. It bends to have a corner each for five, seven or more players.",
        ),
    ] = False
    rows: Annotated[
        tuple[Annotated[str, Meta(max_length=120)], ...],
        about("Rows", "Hexes as letters: a tile's own, . for plain, @ for a home, - for none."),
    ] = ()
    places: Annotated[tuple[Site, ...], about("Places", "For regions, places or a pool.")] = ()
    drawn: Annotated[
        str, Meta(max_length=MAX_BYTES), about("Map file", "The whole text of a Forlorn map.")
    ] = ""
    plain: Annotated[TileId, about("Plain tile", "The type of a territory that has no other.")] = ""
    borders: Annotated[tuple[Border, ...], about("Edges", "Where roads and rivers lie.")] = ()


class Start(Block, frozen=True, kw_only=True):
    """What each player begins with."""

    homes: Annotated[
        Literal["spread", "picked", "none"],
        about("Homes", "Dealt far apart, picked in turn, or none at all."),
    ] = "spread"
    territories: Annotated[Few, about("Territories", "With the home. The rest lie near it.")] = 1
    tiles: Annotated[
        tuple[FeatureId, ...], about("With", "Put on those territories in order, the home first.")
    ] = ()
    shared: Annotated[bool, about("One home a team", "Whether teammates share a home.")] = False
