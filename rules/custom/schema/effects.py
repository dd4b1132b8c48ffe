"""What a sentence can do. A list happens in order, and a choice or a roll holds for the rest."""

from typing import Annotated, Literal

from msgspec import field

from forlorn.rules.custom.schema.conditions import Conditions
from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.custom.schema.fields import (
    Block,
    Called,
    Currency,
    Dice,
    FeatureId,
    Holder,
    ItemId,
    Kind,
    Part,
    Prose,
    StateId,
    TableId,
    Who,
    Whom,
    Within,
    Without,
    about,
)

HowMuch = Annotated[Amount, about("Amount", "A number, dice or a count.")]
Thing = Annotated[FeatureId, about("What", "A tile type or a building.")]
State = Annotated[StateId, about("State", "One of the campaign's states.")]
Item = Annotated[ItemId, about("Item", "Something from the shop.")]


class Effect(Part, frozen=True, kw_only=True, tag_field="do"):
    only_if: Conditions = field(default=(), name="if")


class Gain(Effect, frozen=True, kw_only=True, tag="gain"):
    """Adds to a currency."""

    says = "give {who} {amount} {currency}"
    amount: HowMuch = 1
    currency: Currency
    who: Whom = "you"


class Lose(Effect, frozen=True, kw_only=True, tag="lose"):
    """Takes from a currency, as far as there is any. It may go to another player."""

    says = "take {amount} {currency} from {who}[, and give it to {to}]"
    amount: HowMuch = 1
    currency: Currency
    who: Whom = "you"
    to: Annotated[Who, about("To", "Who gets what is lost.")] = "nobody"


class SetTo(Effect, frozen=True, kw_only=True, tag="set"):
    """Sets a currency to an amount."""

    says = "set the {currency} of {who} to {amount}"
    currency: Currency
    amount: HowMuch = 0
    who: Whom = "you"


class Take(Effect, frozen=True, kw_only=True, tag="take"):
    """The territory in question changes hands, unless a ban on capturing protects it."""

    says = "the <territory> goes to {who}"
    needs = ("here",)
    who: Whom = "you"


class Restake(Effect, frozen=True, kw_only=True, tag="stake"):
    """A challenge that has yet to be played is fought for the territory in question instead,
    unless another battle is being fought for that.
    """

    says = "the challenge is for that <territory> instead"
    needs = ("here", "battle")


class Build(Effect, frozen=True, kw_only=True, tag="place"):
    """Puts a tile type or a building on the territory in question, for nothing."""

    says = "place {what} there[ in place of {replacing}]"
    needs = ("here",)
    what: Thing
    replacing: Annotated[FeatureId, about("Replacing", "What it takes the place of.")] = ""


class Remove(Effect, frozen=True, kw_only=True, tag="remove"):
    """Takes a tile type, a building or a whole group off the territory in question."""

    says = "remove {what} from the <territory>"
    needs = ("here",)
    what: Kind


class SetState(Effect, frozen=True, kw_only=True, tag="set_state"):
    """Puts a player, or the territory or army in question, in a state."""

    says = "apply {state}[ to {who}]"
    state: State
    who: Whom = "you"


class EndState(Effect, frozen=True, kw_only=True, tag="end_state"):
    """Ends a state."""

    says = "end {state}[ for {who}]"
    state: State
    who: Whom = "you"


class Roll(Effect, frozen=True, kw_only=True, tag="roll"):
    """Rolls dice, for the effects after it to count or test."""

    says = "roll {dice}[ {times} times over]"
    gives = ("roll",)
    dice: Annotated[Dice, about("Dice", "Such as D6 or 2D6.")] = "D6"
    times: Annotated[Amount, about("Times", "How many such handfuls, thrown together.")] = 1


class RollOn(Effect, frozen=True, kw_only=True, tag="table"):
    """Rolls on one of the campaign's tables, or picks from it."""

    says = "use the table {table}[ for {who}]"
    table: Annotated[TableId, about("Table", "One of the tables of events.")]
    who: Whom = "you"


class ChoosePlayer(Effect, frozen=True, kw_only=True, tag="choose_player"):
    """The player picks somebody, who is “the chosen player” in the effects after it."""

    says = "choose one of {among}[, {how}]"
    gives = ("chosen",)
    among: Whom = "rivals"
    how: Annotated[Literal["by_choice", "at_random"], about("How", "Who decides.")] = "by_choice"


class ChooseTerritory(Effect, frozen=True, kw_only=True, tag="choose_territory"):
    """Picks the territory that the effects after it are about. With none to pick, they lapse."""

    says = (
        "choose a <territory>[ with {of}][ without {without}] held by {whose}"
        "[ within {within} of here][ where {where}][, {how}]"
    )
    gives = ("here",)
    of: Kind = ""
    without: Without = ""
    whose: Holder = "you"
    within: Within = None
    where: Conditions = ()
    how: Annotated[
        Literal["by_choice", "optionally", "at_random", "each_in_turn"],
        about("How", "Each in turn repeats the effects after it for every one."),
    ] = "by_choice"


class ChooseNumber(Effect, frozen=True, kw_only=True, tag="choose_number"):
    """The player picks a number, such as how much to stake or how many dice to risk."""

    says = "choose a number from {at_least} to {at_most}"
    at_least: Annotated[Amount, about("At least", "The lowest that may be picked.")] = 0
    at_most: Annotated[Amount, about("At most", "The highest that may be picked.")] = 6


class Alternative(Block, frozen=True, kw_only=True):
    """One of the things that a player may choose between."""

    name: Called
    only_if: Conditions = field(default=(), name="if")
    then: Annotated[tuple["AnyEffect", ...], about("Then", "What it does.")] = ()


class ChooseOne(Effect, frozen=True, kw_only=True, tag="choose"):
    """The player picks one of several things to do."""

    says = "choose one: {between}"
    between: Annotated[tuple[Alternative, ...], about("Between", "What there is to pick.")]


class GainItem(Effect, frozen=True, kw_only=True, tag="gain_item"):
    """Gives something from the shop for nothing. A negative amount takes it away."""

    says = "give {who} {amount} {item}"
    item: Item
    amount: HowMuch = 1
    who: Whom = "you"


class RaiseArmy(Effect, frozen=True, kw_only=True, tag="raise_army"):
    """A new army appears: here, if the sentence is about a territory, or else at home."""

    says = "raise one <army> for {who}"
    who: Whom = "you"


class DestroyArmy(Effect, frozen=True, kw_only=True, tag="destroy_army"):
    """The army in question is destroyed."""

    says = "the <army> is destroyed"
    needs = ("army",)


class SendHome(Effect, frozen=True, kw_only=True, tag="recall_army"):
    """The army in question leaves the map, to return when armies next deploy."""

    says = "the <army> is recalled"
    needs = ("army",)


class ChooseArmy(Effect, frozen=True, kw_only=True, tag="choose_army"):
    """Picks the army that the effects after it are about, and here is where it stands."""

    says = (
        "choose one <army> belonging to {whose}[ within {within} of here][ where {where}][, {how}]"
        "[, {times} times over]"
    )
    gives = ("army", "here")
    whose: Whom = "you"
    within: Within = None
    where: Conditions = ()
    how: Annotated[
        Literal["by_choice", "each_in_turn"],
        about("How", "Each in turn repeats the effects after it for every one."),
    ] = "by_choice"
    times: Annotated[
        Amount, about("Times", "How often the player chooses, each with its effects.")
    ] = 1


class MoveArmy(Effect, frozen=True, kw_only=True, tag="move_army"):
    """The army in question goes straight to the territory in question, if it has room."""

    says = "the <army> moves to that <territory>"
    needs = ("army", "here")


class WeakenArmy(Effect, frozen=True, kw_only=True, tag="weaken_army"):
    """The army fields fewer points. A negative amount repairs it, up to its full size."""

    says = "the <army> loses {amount} <points>"
    needs = ("army",)
    amount: HowMuch = 100


class Remind(Effect, frozen=True, kw_only=True, tag="remind"):
    """Your own words, for whatever Forlorn cannot enforce."""

    says = "remind {to}: “{text}”[ with the number {amount}]"
    text: Annotated[Prose, about("Words", "What to do, as you would say it.")]
    to: Annotated[
        Literal["you", "opponent", "everyone", "organiser", "next_battle"],
        about("Shown to", "The organiser is asked to tick it off. Next battle is your sheet."),
    ] = "you"
    amount: Annotated[Amount | None, about("Number", "Worked out, and shown after the words.")] = (
        None
    )


class Eliminate(Effect, frozen=True, kw_only=True, tag="eliminate"):
    """A player is out of the campaign, and their territories fall empty."""

    says = "put {who} out of the campaign"
    who: Whom = "you"


class Win(Effect, frozen=True, kw_only=True, tag="win"):
    """The campaign ends with this phase, whatever the score."""

    says = "victory goes to {who}"
    who: Whom = "you"


AnyEffect = (
    Gain
    | Lose
    | SetTo
    | Take
    | Restake
    | Build
    | Remove
    | SetState
    | EndState
    | Roll
    | RollOn
    | ChoosePlayer
    | ChooseTerritory
    | ChooseNumber
    | ChooseOne
    | GainItem
    | RaiseArmy
    | DestroyArmy
    | SendHome
    | ChooseArmy
    | MoveArmy
    | WeakenArmy
    | Remind
    | Eliminate
    | Win
)
Effects = Annotated[tuple[AnyEffect, ...], about("Then", "What happens, in this order.")]
