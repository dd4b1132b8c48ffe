"""An amount is a number, dice, a count, or a list of those to add up."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from forlorn.rules.custom.schema.fields import (
    MAX_NUMBER,
    Block,
    Currency,
    Dice,
    FigureId,
    GradeId,
    Holder,
    ItemId,
    Kind,
    Number,
    NumberId,
    Part,
    StateId,
    Who,
    Whom,
    Within,
    Without,
    about,
)


class Band(Block, frozen=True, kw_only=True):
    """One row of a step table."""

    at_least: Annotated[Number, about("From", "The row holds from this count up to the next.")]
    gives: Annotated[Number, about("Gives", "What the count then becomes.")]


class Count(Part, frozen=True, kw_only=True, tag_field="count", dict=True):
    """Its fields apply in this order."""

    plus: Annotated[Number, about("Plus", "Added to the count first. It may be negative.")] = 0
    per: Annotated[
        int, Meta(ge=1, le=MAX_NUMBER), about("For every", "The count is divided by this.")
    ] = 1
    round: Annotated[Literal["down", "up"], about("Rounding", "Of that division.")] = "down"
    steps: Annotated[
        tuple[Band, ...], about("Step table", "Looks the count up. Below the first row it is 0.")
    ] = ()
    each: Annotated[
        Number | Dice, about("Each is worth", "A number, or dice that are rolled for each one.")
    ] = 1
    at_least: Annotated[Number | None, about("At least", "A floor for the result.")] = None
    at_most: Annotated[Number | None, about("At most", "A cap on the result.")] = None

    @cached_property
    def is_bare(self) -> bool:
        """Whether none of those changes it."""
        sums = self.plus, self.per, self.steps, self.each, self.at_least, self.at_most
        return sums == (0, 1, (), 1, None, None)


class Territories(Count, frozen=True, kw_only=True, tag="territories"):
    """How many territories there are of some kind, or the total of a number that they carry."""

    says = (
        "[the {number} of ]<territories>[ with {of}][ without {without}] held by {whose}"
        "[ within {within} of here]"
    )
    of: Kind = ""
    without: Without = ""
    whose: Holder = "you"
    within: Within = None
    number: Annotated[NumberId, about("Number", "Total this number of their tile types.")] = ""


class Connected(Count, frozen=True, kw_only=True, tag="connected"):
    """How many of a player's territories are joined to their home through their own ground."""

    says = "<territories> that {whose} can reach from home"
    whose: Whom = "you"


class Distance(Count, frozen=True, kw_only=True, tag="distance"):
    """Steps from here to the nearest territory of some kind, or 99 if there is no way."""

    says = "steps to the nearest <territory>[ with {of}] held by {whose}"
    needs = ("here",)
    of: Kind = ""
    whose: Holder = "you"


class Regions(Count, frozen=True, kw_only=True, tag="regions"):
    """How many regions are held whole."""

    says = "whole regions held by {whose}"
    whose: Holder = "you"


class Armies(Count, frozen=True, kw_only=True, tag="armies"):
    """How many armies there are, on the map or waiting to deploy."""

    says = (
        "<armies>[ that are {state}] belonging to {whose}[ standing on {on}]"
        "[ within {within} of here][ and {role} the battle]"
    )
    whose: Whom = "you"
    state: Annotated[StateId, about("State", "Only armies in this state.")] = ""
    on: Kind = ""
    within: Within = None
    role: Annotated[
        Literal["any", "fighting", "supporting"],
        about("In the battle", "Only those that take that part in the battle in question."),
    ] = "any"


class ArmyNumber(Count, frozen=True, kw_only=True, tag="army_number"):
    """Which of its player's armies the one in question is. The first is 1."""

    says = "the number of the <army>"
    needs = ("army",)


class ArmyLosses(Count, frozen=True, kw_only=True, tag="army_losses"):
    """The points that the army in question is short of its full strength."""

    says = "the <points> that the <army> has lost"
    needs = ("army",)


class Turn(Count, frozen=True, kw_only=True, tag="turn"):
    """The number of the turn. The first is 1."""

    says = "the number of the <turn>"


class Players(Count, frozen=True, kw_only=True, tag="players"):
    """How many players are in the campaign."""

    says = "players[ among {whose}][ who are {state}]"
    whose: Whom = "everyone"
    state: Annotated[StateId, about("State", "Only players in this state.")] = ""


class Battles(Count, frozen=True, kw_only=True, tag="battles"):
    """How many battles a player has fought, won, lost or drawn."""

    says = (
        "battles {outcome} by {whose}[ as a {grade}][ against {against}][ {how}][ {during}]"
        "[, counting each opponent once{different}]"
    )
    outcome: Annotated[
        Literal["fought", "won", "lost", "drawn"], about("Outcome", "Which battles count.")
    ] = "fought"
    whose: Whom = "you"
    against: Whom = "any"
    grade: Annotated[GradeId, about("Grade", "Only results of this grade.")] = ""
    during: Annotated[
        Literal["ever", "this_turn", "last_turn", "in_a_row"],
        about("When", "In a row counts back from the latest battle until one does not match."),
    ] = "ever"
    how: Annotated[
        Literal["anyhow", "on_the_table"], about("How", "Whether dice and forfeits count too.")
    ] = "anyhow"
    different: Annotated[bool, about("Different opponents", "Count opponents, not games.")] = False


class Balance(Count, frozen=True, kw_only=True, tag="currency"):
    """How much of a currency a player has."""

    says = "{currency} held by {whose}"
    currency: Currency
    whose: Whom = "you"


class Items(Count, frozen=True, kw_only=True, tag="items"):
    """How many of something from the shop a player has."""

    says = "{item} owned by {whose}[ and committed to the battle{committed}]"
    item: Annotated[ItemId, about("Item", "Something from the shop.")]
    whose: Whom = "you"
    committed: Annotated[bool, about("Committed", "Only those brought to this battle.")] = False


class Figure(Count, frozen=True, kw_only=True, tag="figure"):
    """A named figure, with all its modifiers."""

    says = "{figure}[ of {whose}]"
    figure: Annotated[FigureId, about("Figure", "One of Forlorn's, or one of your own.")]
    whose: Whom = "you"


class Times(Count, frozen=True, kw_only=True, tag="times"):
    """How often something has already happened to a player."""

    says = "the times that {whose} had this happen {during}: {moment}"
    moment: Annotated[
        str, Meta(extra={"names": ("moment",)}), about("Moment", "What has happened.")
    ]
    whose: Whom = "you"
    during: Annotated[Literal["this_turn", "ever"], about("When", "How far back.")] = "this_turn"


class Rolled(Count, frozen=True, kw_only=True, tag="roll"):
    """The total of the dice that this rule last rolled, or how many of them show a face."""

    says = "the roll[, counting dice that show {showing}]"
    needs = ("roll",)
    showing: Annotated[Number | None, about("Showing", "Count the dice with this face.")] = None


class Picked(Count, frozen=True, kw_only=True, tag="chosen_number"):
    """The number that this rule last had the player choose."""

    says = "the chosen number"


class Sum(Count, frozen=True, kw_only=True, tag="sum"):
    """Several amounts added up, so that one cap, division or step table covers them all."""

    says = "{of}"
    of: Annotated["Amount", about("Amounts", "What to add up.")]


class Gap(Count, frozen=True, kw_only=True, tag="behind"):
    """How far a player trails another in some amount, or 0 if they do not. For catch-up rules."""

    says = "how far you trail {whom} in {of}"
    of: Annotated["Amount", about("Amount", "Worked out for each player in turn.")]
    whom: Annotated[
        Literal["opponent", "leader"], about("Behind", "Your opponent, or whoever has most.")
    ] = "leader"


class Place(Count, frozen=True, kw_only=True, tag="place"):
    """A player's place by some amount. The first is 1, and players who tie share a place."""

    says = "the place by {of}[ of {whose}], with the {first} first"
    of: Annotated["Amount", about("Amount", "Worked out for each player in turn.")]
    first: Annotated[Literal["most", "least"], about("First", "Who is in first place.")] = "most"
    whose: Annotated[Who, about("Whose", "Of several players, the best placed.")] = "you"


AnyCount = (
    Territories
    | Connected
    | Distance
    | Regions
    | Armies
    | ArmyNumber
    | ArmyLosses
    | Turn
    | Players
    | Battles
    | Balance
    | Items
    | Figure
    | Times
    | Rolled
    | Picked
    | Sum
    | Gap
    | Place
)
Term = Number | Dice | AnyCount
Amount = Term | tuple[Term, ...]
