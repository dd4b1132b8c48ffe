"""The Battles, Army size and Results blocks, and taking ground without a battle."""

from typing import Annotated, Literal

from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.custom.schema.effects import Effects
from forlorn.rules.custom.schema.fields import (
    Block,
    Called,
    CurrencyId,
    Dice,
    Few,
    Id,
    Whole,
    about,
)

Reach = Annotated[
    Literal["adjacent", "anywhere"], about("Reach", "Whether it must border your own ground.")
]


class Attempt(Block, frozen=True, kw_only=True):
    """A roll that must succeed."""

    dice: Annotated[Dice, about("Dice", "Such as 2D6.")] = "D6"
    needs: Annotated[Amount, about("Needs", "The lowest total that succeeds.")] = 4


class BattleRules(Block, frozen=True, kw_only=True):
    """Who fights whom. Armies that meet fight too."""

    challenges: Annotated[Amount, about("Challenges", "How many a player may make.")] = 1
    reach: Reach = "adjacent"
    stake: Annotated[
        Literal["held", "unheld", "either", "none"],
        about("Played for", "A rival's territory, an unheld one, either, or no ground at all."),
    ] = "held"
    unheld: Annotated[
        Literal["against_a_rival", "claimed"],
        about("An unheld one is", "Played for with any rival, or claimed as in Expansion."),
    ] = "against_a_rival"
    rival_claims: Annotated[
        Literal["first_come", "battle"],
        about("Rival claims", "When several want one territory, they may all meet in one battle."),
    ] = "first_come"
    decline: Annotated[bool, about("May be declined", "Declining gives up the stake.")] = False
    games_each: Annotated[Few, about("Games each", "Dice settle any more. 0 is no limit.")] = 0


class ArmySize(Block, frozen=True, kw_only=True):
    """The points that each side fields. Leave it out if the campaign does not set them."""

    base: Annotated[Amount, about("Points", "Before any modifier.")] = 1000
    agreed: Annotated[bool, about("Agreed", "The players may settle on another base.")] = False
    at_least: Annotated[Whole, about("At least", "A floor, after the modifiers.")] = 0
    at_most: Annotated[Whole | None, about("At most", "A cap, after the modifiers.")] = None


class Grade(Block, frozen=True, kw_only=True):
    """A degree of victory, such as a massacre."""

    name: Called
    winner: Effects = ()
    loser: Effects = ()


class Results(Block, frozen=True, kw_only=True):
    """What a battle changes. Sentences add the rest."""

    attacker_wins: Annotated[
        Literal["takes_stake", "picks_territory", "nothing"],
        about("If the attacker wins", "What they take."),
    ] = "takes_stake"
    defender_wins: Annotated[
        Literal["nothing", "takes_origin", "picks_territory"],
        about("If the defender wins", "What they take."),
    ] = "nothing"
    reach: Annotated[
        Literal["adjacent", "anywhere"],
        about("A winner picks", "Whether the loser's territory must border the winner's ground."),
    ] = "adjacent"
    capture: Annotated[Attempt | None, about("Roll to capture", "Without it, a win takes.")] = None
    grades: Annotated[
        dict[Id, Grade], about("Grades", "Asked for with each win. An unplayed one has the first.")
    ] = {}


class Expansion(Block, frozen=True, kw_only=True):
    """Taking ground without a battle."""

    claims: Annotated[Amount, about("Claims", "How many a player may make in the phase.")] = 1
    reach: Reach = "adjacent"
    roll: Annotated[Attempt | None, about("Roll to claim", "Without it, a claim succeeds.")] = None
    price: Annotated[Amount, about("Price", "Of each territory.")] = 0
    currency: Annotated[CurrencyId, about("Paid in", "The currency of that price.")] = ""
    from_beaten: Annotated[
        bool, about("From beaten rivals", "Also the ground of anyone you beat this turn.")
    ] = False
