"""The Armies block: tokens on the map, how they move, and what happens when they meet."""

from typing import Annotated, Literal

from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.custom.schema.fields import Block, Few, KindId, Pictured, TableId, about


class ArmyRules(Block, frozen=True, kw_only=True):
    """Leave it out for a campaign with no tokens."""

    icon: Pictured = "flag"
    start: Annotated[Few, about("At the start", "Each player's armies, at home.")] = 1
    limit: Annotated[Amount, about("Limit", "How many a player may have.")] = 1
    raised: Annotated[
        Literal["free", "bought"], about("New armies", "Free up to the limit, or from the shop.")
    ] = "free"
    deploy_at: Annotated[
        tuple[KindId, ...], about("Deploy at", "Besides home, where armies arrive and return.")
    ] = ()
    speed: Annotated[Amount, about("Speed", "Steps in one move: a number or dice.")] = 1
    stack: Annotated[Few, about("Stacking", "A side's armies in one territory. 0 is any.")] = 0
    claims: Annotated[
        Literal["destination", "path", "nothing"], about("Claims", "What a move takes.")
    ] = "destination"
    support: Annotated[
        Literal["none", "adds_points", "outnumbers"],
        about("Support", "What an army beside a battle does for it."),
    ] = "none"
    loser: Annotated[
        Literal["retreats", "goes_back", "leaves_the_map", "destroyed"],
        about("A beaten army", "One that has nowhere to go is destroyed."),
    ] = "retreats"
    draw: Annotated[
        Literal["attacker_goes_back", "all_go_back", "all_stay"],
        about("After a draw", "Who moves."),
    ] = "attacker_goes_back"
    explore: Annotated[
        TableId, about("Exploration", "The table for a territory that is first entered.")
    ] = ""
