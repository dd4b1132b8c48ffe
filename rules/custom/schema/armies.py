"""The Armies block: tokens on the map, how they move, and what happens when they meet."""

from typing import Annotated, Literal

from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.custom.schema.fields import Block, Few, KindId, Pictured, TableId, Whole, about


class DiceBattle(Block, frozen=True, kw_only=True):
    """Your own way to settle a meeting of armies with D6s, in place of a game."""

    rolled_by: Annotated[
        Literal["defender", "each_army"],
        about("Rolled by", "The defender, to hold. Or each army, to hit, and most hits wins."),
    ] = "defender"
    needs: Annotated[
        Amount, about("Needs", "The lowest roll that holds, or that hits the army in question.")
    ] = 4
    damage: Annotated[Whole, about("Damage", "The points that each hit takes from an army.")] = 0


class ArmyRules(Block, frozen=True, kw_only=True):
    """Leave it out for a campaign with no tokens."""

    icon: Pictured = "flag"
    start: Annotated[Amount, about("At the start", "Each player's armies, at home.")] = 1
    limit: Annotated[Amount, about("Limit", "How many a player may have.")] = 1
    raised: Annotated[
        Literal["free", "bought"],
        about("New armies", "Free up to the limit as armies deploy, or from a shop or rule."),
    ] = "free"
    deploy_at: Annotated[
        tuple[KindId, ...], about("Deploy at", "Besides home, where armies arrive and return.")
    ] = ()
    deploy_limit: Annotated[
        Amount, about("Room to deploy", "How many may deploy in the territory here. 0 is any.")
    ] = 0
    timing: Annotated[
        Literal["one_at_a_time", "together"],
        about("Armies move", "Each as it is ordered, or all at once when every order is known."),
    ] = "one_at_a_time"
    speed: Annotated[Amount, about("Speed", "Steps in one move: a number, or dice each turn.")] = 1
    stack: Annotated[Few, about("Stacking", "A side's armies in one territory. 0 is any.")] = 0
    rival_ground: Annotated[
        Literal["ends_the_move", "open", "defended"],
        about("A rival's ground", "With no army on it. Defended, it also takes a battle to win."),
    ] = "ends_the_move"
    claims: Annotated[
        Literal["destination", "path", "nothing"],
        about("Claims", "What a move takes without a battle."),
    ] = "destination"
    crowds: Annotated[
        Literal["one_battle", "two_at_a_time"],
        about("Three or more sides", "All fight at once, or the rest wait for a later turn."),
    ] = "one_battle"
    support: Annotated[
        Literal["none", "adds_points", "outnumbers"],
        about("Support", "An army beside a battle adds points, or more armies win without a game."),
    ] = "none"
    support_points: Annotated[
        Amount, about("Points of support", "What each supporting army adds, if it adds points.")
    ] = 250
    dice_battle: Annotated[
        DiceBattle | None, about("Battles by dice", "Without it, each side rolls 2D6.")
    ] = None
    loser: Annotated[
        Literal["retreats", "goes_back", "leaves_the_map", "destroyed"],
        about("A beaten army", "One that cannot go back retreats, or else is destroyed."),
    ] = "retreats"
    retreat_to: Annotated[
        Literal["own_ground", "own_ground_if_possible"],
        about("Retreats go to", "A neighbour with no enemy, and never where the winner came from."),
    ] = "own_ground"
    draw: Annotated[
        Literal["attacker_goes_back", "only_holder_stays", "all_go_back", "all_stay"],
        about("After a draw", "Who moves. Where all go back, an army that had not moved stays."),
    ] = "attacker_goes_back"
    explore: Annotated[
        TableId, about("Exploration", "The table for unheld ground as it is first entered.")
    ] = ""
    explore_stops: Annotated[
        bool, about("Exploring ends a move", "Whether an army stops on the ground that it reveals.")
    ] = True
