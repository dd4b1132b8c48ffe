"""The Calendar, Who acts, States, Teams and The end blocks."""

from typing import Annotated, Literal

from msgspec import Meta, field

from forlorn.rules.custom.schema.conditions import Conditions
from forlorn.rules.custom.schema.counts import Amount, Territories
from forlorn.rules.custom.schema.fields import (
    Block,
    Called,
    Described,
    Few,
    Id,
    Name,
    Pictured,
    Prose,
    Seasons,
    about,
)

PhaseKind = Literal[
    "events",
    "income",
    "upkeep",
    "gifts",
    "shopping",
    "diplomacy",
    "actions",
    "deployment",
    "movement",
    "challenges",
    "battles",
    "results",
    "expansion",
    "rules_only",
]


class Stage(Block, frozen=True, kw_only=True):
    """One phase of a turn."""

    does: Annotated[PhaseKind, about("What happens", "Rules only is for your own sentences.")]
    name: Called = ""
    id: Annotated[Id | None, about("Id", "Needed only where two phases do the same.")] = None
    seasons: Seasons = ()

    @property
    def key(self) -> str:
        return self.id or self.does

    @property
    def title(self) -> str:
        return self.name or self.key.replace("_", " ").capitalize()


class Season(Block, frozen=True, kw_only=True):
    """A run of turns. The seasons follow in order, and then begin again."""

    name: Called
    turns: Annotated[int, Meta(ge=1, le=200), about("Turns", "How long it lasts.")] = 1


class Calendar(Block, frozen=True, kw_only=True):
    """The phases of a turn, and the seasons."""

    phases: Annotated[
        tuple[Stage, ...], Meta(min_length=1), about("Phases", "In order, after attendance.")
    ]
    seasons: Annotated[dict[Id, Season], about("Seasons", "They switch things on and off.")] = {}


class Precedence(Block, frozen=True, kw_only=True):
    """One way of putting players in order."""

    by: Annotated[Amount, about("By", "Worked out for each player.")]
    first: Annotated[Literal["least", "most"], about("First", "Who goes first.")] = "least"


class WhoActs(Block, frozen=True, kw_only=True):
    """Whether players give their orders together, and in what order those are carried out."""

    orders: Annotated[
        Literal["in_turn", "sealed"], about("Orders", "Openly in turn, or all at once and sealed.")
    ] = "in_turn"
    order: Annotated[
        tuple[Precedence, ...], about("Order", "Each breaks the ties of the last, and then a die.")
    ] = ()
    first_turn: Annotated[
        Literal["as_usual", "at_random"], about("In the first turn", "How its order is found.")
    ] = "as_usual"
    lasts: Annotated[
        Literal["turn", "phase"], about("The order lasts", "When it is worked out again.")
    ] = "turn"


class State(Block, frozen=True, kw_only=True):
    """Something that is true for a time, such as fortified. Sentences set it and test for it."""

    name: Called
    on: Annotated[Literal["territory", "player", "army"], about("On", "What has it.")] = "territory"
    icon: Pictured = "flag-variant"
    text: Described = ""
    turns: Annotated[Few, about("Turns", "1 ends with this turn. 0 sets no limit.")] = 0
    ends: Annotated[
        tuple[Literal["after_battle", "when_captured", "with_season"], ...],
        about("Also ends", "What else ends it."),
    ] = ()
    reminder: Annotated[Prose, about("Reminder", "On battle sheets while it lasts.")] = ""
    choice: Annotated[
        Name, about("Picked as", "Such as House: each player begins with one state of that name.")
    ] = ""
    dealt: Annotated[bool, about("Dealt", "It is drawn by lot, and not picked.")] = False
    secret: Annotated[
        bool, about("Secret", "Only the player who has it knows, until the campaign ends.")
    ] = False


class Side(Block, frozen=True, kw_only=True):
    """One team."""

    name: Called
    colour: Annotated[
        str, Meta(pattern="^(#[0-9A-Fa-f]{6})?$"), about("Colour", "On the map, such as #EF5B6B.")
    ] = ""


class Teams(Block, frozen=True, kw_only=True):
    """Players who win together, or alliances that come and go."""

    kind: Annotated[
        Literal["none", "fixed", "declared"],
        about("Kind", "Fixed teams win together. Alliances are declared in a diplomacy phase."),
    ] = "none"
    sides: Annotated[dict[Id, Side], about("Teams", "The fixed teams.")] = {}
    passage: Annotated[bool, about("Passage", "Allies' ground counts as your own to cross.")] = True
    support: Annotated[bool, about("Support", "Allies may support each other's battles.")] = True
    gifts: Annotated[
        Literal["allies", "anyone"], about("Gifts", "Who may be given currency in a gifts phase.")
    ] = "anyone"


class Title(Block, frozen=True, kw_only=True):
    """An honour that is awarded at the end."""

    name: Called
    most: Annotated[Amount, about("For the most", "Worked out for each player.")]


class End(Block, frozen=True, kw_only=True):
    """When the campaign ends, and who wins. The organiser can always end it by hand."""

    turns: Annotated[Few, about("Turns", "The last turn, or 0 for no limit.")] = 6
    score: Annotated[Amount, about("Score", "The most wins. A team adds up its players'.")] = (
        Territories()
    )
    ties: Annotated[tuple[Amount, ...], about("Tie-breaks", "In order. The most wins.")] = ()
    target: Annotated[
        Amount | None, about("Winning score", "It ends with the turn in which this is reached.")
    ] = None
    sudden: Conditions = field(default=(), name="win_if")
    titles: Annotated[tuple[Title, ...], about("Titles", "Honours beside the victory.")] = ()
    open_ended: Annotated[bool, about("Open-ended", "It is meant to have no end.")] = False
