"""What every block and sentence is made of, and the limits of a definition."""

from typing import Annotated, ClassVar, Final, Literal

from msgspec import Meta, Struct

MAX_BYTES: Final = 1_000_000
MAX_ITEMS: Final = 200  # in any one list or table
MAX_NUMBER: Final = 1_000_000
MAX_TOTAL: Final = 1_000_000_000  # that an amount or a currency can come to
MAX_NESTING: Final = 16  # of lists and tables
MAX_TERRITORIES: Final = 2_000
MAX_DEPTH: Final = 8  # of rules that set each other off
MAX_CHAIN: Final = 500  # rules set off by other rules, in one turn
MAX_WORK: Final = 5_000  # counts and conditions that one count may rest on
MAX_REPEATS: Final = 3  # of each_in_turn in one sentence

DICE_PATTERN: Final = (
    r"^([1-9]|1[0-9]|20)?[dD]([2-9]|[1-9][0-9]|100)(?:[x×]([1-9][0-9]{0,3}))?([+-][0-9]{1,4})?$"
)


def about(title: str, help: str) -> Meta:
    return Meta(title=title, description=help)


def naming(*kinds: str) -> Meta:
    """Marks text that is the id of something in the definition: see `Definition.names`."""
    return Meta(max_length=40, extra={"names": kinds})


class Block(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A misspelt key is an error, never silently ignored."""


# What a sentence can know, besides the player whom it is about.
Known = Literal["here", "opponent", "battle", "army", "roll", "chosen"]


class Part(Block, frozen=True, kw_only=True):
    """A count, a condition or an effect. Its docstring is its help."""

    # {field} is that field in words, <territory> is the club's own word, and anything in
    # [brackets] is left out while the fields in it have their defaults.
    says: ClassVar[str]
    needs: ClassVar[tuple[Known, ...]] = ()
    gives: ClassVar[tuple[Known, ...]] = ()  # to the effects that follow it


Id = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
Name = Annotated[str, Meta(max_length=80)]
Prose = Annotated[str, Meta(max_length=2_000, extra={"prose": True})]
Icon = Annotated[str, Meta(pattern=r"^[a-z0-9-]{0,60}$", extra={"icon": True})]
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Whole = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Few = Annotated[int, Meta(ge=0, le=MAX_ITEMS)]
Dice = Annotated[str, Meta(pattern=DICE_PATTERN, extra={"dice": True})]  # D6, 2D6x10, D3+1

ActionId = Annotated[str, naming("action")]
BuildingId = Annotated[str, naming("building")]
CurrencyId = Annotated[str, naming("currency")]
EdgeId = Annotated[str, naming("edge")]
FigureId = Annotated[str, naming("figure")]
GradeId = Annotated[str, naming("grade")]
ItemId = Annotated[str, naming("item")]
NumberId = Annotated[str, naming("number")]
PhaseId = Annotated[str, naming("phase")]
SeasonId = Annotated[str, naming("season")]
StateId = Annotated[str, naming("state")]
TableId = Annotated[str, naming("table")]
TeamId = Annotated[str, naming("team")]
TileId = Annotated[str, naming("tile")]
FeatureId = Annotated[str, naming("tile", "building")]
# Anything that a territory can be or have.
KindId = Annotated[str, naming("tile", "building", "group", "state", "region")]

Who = Literal[
    "you", "opponent", "holder", "chosen", "team", "allies", "rivals", "everyone", "nobody", "any"
]
# In words, and what each needs the sentence to know.
WHO: Final[dict[str, tuple[str, tuple[Known, ...]]]] = {
    "you": ("you", ()),
    "opponent": ("your opponent", ("opponent",)),
    "holder": ("its holder", ("here",)),
    "chosen": ("the chosen player", ("chosen",)),
    "team": ("your team", ()),
    "allies": ("your allies", ()),
    "rivals": ("your rivals", ()),
    "everyone": ("all the players", ()),
    "nobody": ("nobody", ()),
    "any": ("anybody or nobody", ()),
}

Whom = Annotated[Who, about("Who", "Which player or players this is about.")]
Holder = Annotated[Who, about("Held by", "Whose territories these are.")]
Kind = Annotated[KindId, about("Kind", "A tile type, building, group, state or region.")]
Without = Annotated[KindId, about("Except", "Leave out territories of this kind.")]
Within = Annotated[
    Few | None, about("Within", "Only this many steps from here: 0 is here, and 1 is beside it.")
]
Called = Annotated[Name, about("Name", "What the players call it.")]
Pictured = Annotated[Icon, about("Icon", "The name of a Material Design icon, such as castle.")]
Described = Annotated[Prose, about("About", "A line or two for the rule book, in your own words.")]
Currency = Annotated[CurrencyId, about("Currency", "One of the campaign's currencies.")]
Seasons = Annotated[tuple[SeasonId, ...], about("Seasons", "Only in these. With none, always.")]
