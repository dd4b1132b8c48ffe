"""The moments that set a rule off, the figures that a modifier adds to, and what a ban forbids."""

from typing import Final, NamedTuple

from forlorn.rules.custom.schema.fields import Known


class Entry(NamedTuple):
    says: str  # as a part's, with {of} for the sentence's `of`
    help: str
    knows: tuple[Known, ...] = ()
    of: tuple[str, ...] = ()  # the kinds of name that narrow it down


_PLACE: Final[tuple[Known, ...]] = ("here", "opponent")
_BATTLE: Final[tuple[Known, ...]] = ("battle", "opponent", "here", "army")
_ARMY: Final[tuple[Known, ...]] = ("army", "here")
_WARES: Final = ("building", "item")

MOMENTS: Final = {
    "campaign_begins": Entry("the campaign begins", "For each player, after the set-up."),
    "turn_begins": Entry("a <turn> begins", "For each player, before the first phase."),
    "season_begins": Entry("a season[ of {of}] begins", "For each player.", of=("season",)),
    "phase_begins": Entry("the[ {of}] phase begins", "For each player.", of=("phase",)),
    "phase_ends": Entry("the[ {of}] phase ends", "For each player.", of=("phase",)),
    "turn_ends": Entry("a <turn> ends", "For each player, after the last phase."),
    "campaign_ends": Entry("the campaign ends", "For each player, before winners are named."),
    "income": Entry("you collect income", "For each player who collects."),
    "territory_gained": Entry(
        "you gain a <territory>", "After the set-up. The opponent held it, if anyone did.", _PLACE
    ),
    "territory_claimed": Entry("you claim an unheld <territory>", "Nobody held it.", ("here",)),
    "territory_captured": Entry("you take a rival's <territory>", "The opponent held it.", _PLACE),
    "territory_lost": Entry("you lose a <territory>", "The opponent took it.", _PLACE),
    "claim_tried": Entry("you try for an unheld <territory>", "Win or lose.", ("here",)),
    "capture_tried": Entry("you roll to capture a <territory>", "After the roll.", _PLACE),
    "territory_explored": Entry("you explore a <territory>", "Once it is revealed.", _ARMY),
    "battle_arranged": Entry("your battle is arranged", "For each side.", _BATTLE),
    "battle_ends": Entry("your battle ends", "For each side, whatever the result.", _BATTLE),
    "battle_won": Entry("you win a battle[ as a {of}]", "For the winner.", _BATTLE, ("grade",)),
    "battle_lost": Entry("you lose a battle[ as a {of}]", "For each loser.", _BATTLE, ("grade",)),
    "battle_drawn": Entry("you draw a battle", "For each side.", _BATTLE),
    "army_raised": Entry("you raise one <army>", "As it reaches the map.", _ARMY),
    "army_enters": Entry("your <army> enters a <territory>", "At each step.", _ARMY),
    "army_crosses": Entry("your <army> crosses an edge[ of {of}]", "Each time.", _ARMY, ("edge",)),
    "army_holds": Entry("your <army> holds its ground", "As moves are made.", _ARMY),
    "army_rests": Entry("your <army> holds and is left in peace", "Once all have moved.", _ARMY),
    "army_retreats": Entry("your <army> retreats", "Here is where it ends up.", _BATTLE),
    "army_lost": Entry("your <army> is destroyed", "However that happens.", _PLACE),
    "army_destroyed": Entry("you destroy one enemy <army>", "The opponent owned it.", _PLACE),
    "bought": Entry("you buy something[: {of}]", "Here is a building's site.", ("here",), _WARES),
    "unpaid": Entry("you cannot pay upkeep[ in {of}]", "Once a turn.", of=("currency",)),
    "state_begins": Entry("a state[ of {of}] begins", "For whoever has it.", _ARMY, ("state",)),
    "state_ends": Entry("a state[ of {of}] ends", "For whoever had it.", _ARMY, ("state",)),
}

FIGURES: Final = {
    "score": Entry("your score", "What the standings are ranked by."),
    "income": Entry("your income[ of {of}]", "Each time it is collected.", of=("currency",)),
    "upkeep": Entry("your upkeep[ in {of}]", "Each time it is paid.", of=("currency",)),
    "price": Entry("the price[ of {of}]", "In each currency that it costs.", ("here",), _WARES),
    "army_size": Entry("the size of your <army>", "The points that you field.", _BATTLE),
    "army_limit": Entry("how many <armies> you may have", "On the map or off it."),
    "speed": Entry("the speed of your <army>", "Steps in one move.", _ARMY),
    "move_cost": Entry("the cost of entering a <territory>", "In steps.", _ARMY),
    "terrain_roll": Entry("your roll to enter a <territory>", "Where there is a test.", _ARMY),
    "challenges": Entry("how many challenges you may make", "In one phase."),
    "expansions": Entry("how many <territories> you may claim", "In one expansion phase."),
    "claim_price": Entry("the price of a <territory>", "Where it is bought.", _PLACE),
    "claim_roll": Entry("your roll to claim a <territory>", "One that is unheld.", ("here",)),
    "capture_roll": Entry("your roll to capture a <territory>", "After a win.", _PLACE),
    "battle_roll": Entry("your roll in a battle settled by dice", "In place of a game.", _BATTLE),
    "table_roll": Entry("your roll on a table[: {of}]", "Of events.", ("here",), ("table",)),
}

DEEDS: Final = {
    "challenge": Entry("challenge for a <territory>", "The opponent holds it.", _PLACE),
    "claim": Entry("claim an unheld <territory>", "By any means.", ("here",)),
    "capture": Entry("take a rival's <territory>", "By any means.", _PLACE),
    "move": Entry("move your <army>", "Here is where it stands.", _ARMY),
    "enter": Entry("enter a <territory>", "Here is where it would go.", _ARMY),
    "fight": Entry("fight with your <army>", "It gives way without a game.", _ARMY),
    "play": Entry("play a meeting of <armies> on the table", "Dice settle it.", _BATTLE),
    "support": Entry("give support", "Here is where the army stands.", _ARMY),
    "collect": Entry("collect income[ in {of}]", "Here is its source.", ("here",), ("currency",)),
    "gain": Entry("gain any currency[ of {of}]", "From any rule.", of=("currency",)),
    "buy": Entry("buy anything[: {of}]", "Here is a building's site.", ("here",), _WARES),
    "act": Entry("take an action[: {of}]", "One of your own.", _ARMY, ("action",)),
}
