"""The Economy and Events blocks, and a club's own actions."""

from typing import Annotated, Literal

from msgspec import field

from forlorn.rules.custom.schema.conditions import Conditions
from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.custom.schema.effects import Effects
from forlorn.rules.custom.schema.fields import (
    Block,
    BuildingId,
    Called,
    CurrencyId,
    Described,
    Dice,
    Few,
    Holder,
    Number,
    Pictured,
    Seasons,
    Whole,
    about,
)
from forlorn.rules.custom.schema.ground import AtTheTable, Groups, Income, Numbers, Reaches

Price = Annotated[dict[CurrencyId, Amount], about("Price", "What it costs, by currency.")]
ForSale = Annotated[
    dict[CurrencyId, Amount], about("Price", "By currency. With none, only rules can give it.")
]
OnTerritory = Annotated[bool, about("On a territory", "The player picks one, as here.")]
Limit = Annotated[Few, about("Limit", "The most that a player may have. 0 is no limit.")]


class Money(Block, frozen=True, kw_only=True):
    """A currency, or any other total that is kept for each player."""

    name: Called
    icon: Pictured = ""
    text: Described = ""
    start: Annotated[Number, about("At the start", "What each player begins with.")] = 0
    income: Annotated[Amount, about("Income", "Besides what tiles and buildings pay.")] = 0
    upkeep: Annotated[Amount, about("Upkeep", "Paid in the upkeep phase.")] = 0
    carry_over: Annotated[
        Whole | None, about("Carried over", "The most that is kept as a turn ends.")
    ] = None
    gift_limit: Annotated[
        Whole, about("Gifts", "The most that one player may give another in a gifts phase.")
    ] = 0
    reported: Annotated[
        Literal["never", "added_after_battle", "set_after_battle"],
        about("Reported", "For what only the table knows, such as kills or a rating."),
    ] = "never"


class Building(Block, frozen=True, kw_only=True):
    """Something that a player buys and puts on a territory."""

    name: Called
    icon: Pictured = "home"
    text: Described = ""
    price: ForSale = {}
    upgrades: Annotated[BuildingId, about("Upgrade of", "The building that it replaces.")] = ""
    only_if: Conditions = field(default=(), name="if")
    limit: Limit = 0
    groups: Groups = ()
    numbers: Numbers = {}
    income: Income = {}
    reminder: AtTheTable = ""
    reminder_for: Reaches = "holder"


class Ware(Block, frozen=True, kw_only=True):
    """Something in the shop."""

    name: Called
    icon: Pictured = ""
    text: Described = ""
    price: ForSale = {}
    on_territory: OnTerritory = False
    only_if: Conditions = field(default=(), name="if")
    limit: Limit = 0
    then: Effects = ()
    committed: Annotated[bool, about("Committed", "Owners choose which to bring to battle.")] = (
        False
    )
    after_battle: Annotated[
        Literal["kept", "may_be_lost", "used_up"],
        about("After a battle", "What becomes of those that were brought to it."),
    ] = "kept"
    reminder: AtTheTable = ""


class Economy(Block, frozen=True, kw_only=True):
    """How income and building work."""

    slots: Annotated[Few, about("Slots", "The buildings that one territory has room for.")] = 1
    purchases: Annotated[Few, about("Purchases", "By a player in one phase. 0 is no limit.")] = 0
    actions: Annotated[Amount, about("Actions", "How many a player may take in one phase.")] = 1
    collected: Annotated[
        Literal["in_its_phase", "after_each_battle"], about("Income comes", "When it is collected.")
    ] = "in_its_phase"


class Row(Block, frozen=True, kw_only=True):
    """One result of a table."""

    name: Called
    text: Described = ""
    rolls: Annotated[tuple[Number, ...], about("On", "One total, or the lowest and highest.")] = ()
    then: Effects = ()


class EventTable(Block, frozen=True, kw_only=True):
    """Results that are rolled for, or picked."""

    name: Called
    dice: Annotated[Dice | None, about("Dice", "Without any, the player picks a row.")] = None
    used: Annotated[
        Literal["by_each_player", "once_for_all", "by_rules"],
        about("Used", "In the events phase, or only when something calls on it."),
    ] = "by_each_player"
    exclusive: Annotated[bool, about("One each", "No two players pick the same in a turn.")] = False
    seasons: Seasons = ()
    rows: Annotated[tuple[Row, ...], about("Rows", "Every total needs one.")]


class Action(Block, frozen=True, kw_only=True):
    """An order of your own, such as fortify or raze."""

    name: Called
    icon: Pictured = ""
    text: Described = ""
    taken: Annotated[
        Literal["in_its_phase", "instead_of_challenge", "instead_of_move"],
        about("Taken", "In an actions phase, or in place of another order."),
    ] = "in_its_phase"
    on_territory: OnTerritory = True
    whose: Holder = "you"
    price: Price = {}
    only_if: Conditions = field(default=(), name="if")
    then: Effects = ()
