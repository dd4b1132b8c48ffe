"""What each value of a block's setting means, for the rule book and the reference alike."""

from typing import Any, Final

from forlorn.rules.custom.schema.armies import ArmyRules, DiceBattle
from forlorn.rules.custom.schema.battles import ArmySize, BattleRules, Expansion, Results
from forlorn.rules.custom.schema.calendar import Stage, State, Teams, WhoActs
from forlorn.rules.custom.schema.economy import Action, Economy, EventTable, Money, Ware
from forlorn.rules.custom.schema.ground import Ground, Start

MEANINGS: Final[dict[tuple[type, str], dict[Any, str]]] = {
    (Ground, "kind"): {
        "hexes": "The map is made of hexes.",
        "regions": "The map is a land of <territories>, which border those that they touch.",
        "places": "The map is a set of places. Those that are linked count as neighbours.",
        "pool": "There is no geography: the <territories> are a pool, and all are within reach.",
        "drawn": "The campaign has a map of its own.",
    },
    (Start, "homes"): {
        "spread": "Each player is dealt a home, far from the others.",
        "picked": "Players roll off, and pick their homes in turn. No two may be neighbours.",
        "none": "Nobody has a home.",
    },
    (Start, "shared"): {True: "Teammates share one home."},
    (Stage, "does"): {
        "events": "Roll or pick on the tables of events.",
        "income": "Collect what you earn.",
        "upkeep": "Pay what you owe.",
        "gifts": "Give to other players.",
        "shopping": "Spend what you have.",
        "diplomacy": "Make and break alliances.",
        "actions": "Take actions.",
        "deployment": "New and returning <armies> come onto the map.",
        "movement": "Move your <armies>.",
        "challenges": "Choose whom to fight.",
        "battles": "Play the games, and report how they went.",
        "results": "The results take effect.",
        "expansion": "Take ground without a battle.",
        "rules_only": "Only the special rules for this phase apply.",
    },
    (WhoActs, "orders"): {
        "in_turn": "Players act openly, one at a time.",
        "sealed": "Everyone plans the <turn> in secret, and seals their orders. "
        "They are carried out once all have.",
    },
    (WhoActs, "first_turn"): {
        "as_usual": "",
        "at_random": "In the first <turn>, the order is rolled for.",
    },
    (WhoActs, "lasts"): {
        "turn": "That order holds for the whole <turn>.",
        "phase": "The order is worked out afresh for each phase.",
    },
    (Teams, "kind"): {
        "none": "Everyone plays for themselves.",
        "fixed": "The players of a side win or lose together, and never fight each other.",
        "declared": "Two players are allies for as long as each names the other. "
        "Allies do not fight each other, but each wins or loses alone.",
    },
    (Teams, "passage"): {
        True: "Allies’ ground counts as your own for crossing and for reach.",
        False: "Allies’ ground gives you no passage or reach.",
    },
    (Teams, "support"): {True: "Allies may support each other.", False: "Allies give no support."},
    (Teams, "gifts"): {
        "allies": "Gifts may go only to allies.",
        "anyone": "Gifts may go to anyone.",
    },
    (State, "ends"): {
        "after_battle": "after its next battle",
        "when_captured": "when the <territory> changes hands",
        "with_season": "with the season",
    },
    (ArmyRules, "raised"): {
        "free": "As <armies> deploy, you get new ones up to that limit for nothing, "
        "and any beyond it stand down.",
        "bought": "New ones come only when they are bought, or when a rule gives them.",
    },
    (ArmyRules, "timing"): {
        "one_at_a_time": "<Armies> move one at a time, in the order of play.",
        "together": "All <armies> move at once, when every order is known.",
    },
    (ArmyRules, "rival_ground"): {
        "ends_the_move": "Entering a rival’s <territory> ends the move.",
        "open": "<Armies> pass freely over a rival’s ground where no enemy stands.",
        "defended": "Entering a rival’s <territory> ends the move and brings a battle, "
        "even if no <army> is there.",
    },
    (ArmyRules, "claims"): {
        "destination": "A <army> takes the <territory> where it stops, if nobody fights for it.",
        "path": "A <army> takes every <territory> that it enters, if nobody fights for it.",
        "nothing": "Moving takes no ground.",
    },
    (ArmyRules, "crowds"): {
        "one_battle": "Where three or more sides meet, all fight in one battle.",
        "two_at_a_time": "Where three or more sides meet, two fight and the rest wait their turn.",
    },
    (ArmyRules, "support"): {
        "none": "",
        "adds_points": "A <army> beside a battle may support it, which adds to that side’s size.",
        "outnumbers": "A <army> beside a battle may support it. "
        "The side with more <armies> then wins without a game.",
    },
    (DiceBattle, "rolled_by"): {
        "defender": "The defender rolls a D6, and wins if it is high enough.",
        "each_army": "Each <army> rolls a D6 to hit, and the side with most hits wins.",
    },
    (ArmyRules, "loser"): {
        "retreats": "A beaten <army> retreats, and is destroyed if it cannot.",
        "goes_back": "A beaten <army> goes back where it came from. "
        "If it cannot, it retreats, or else is destroyed.",
        "leaves_the_map": "A beaten <army> leaves the map, and returns when <armies> next deploy.",
        "destroyed": "A beaten <army> is destroyed.",
    },
    (ArmyRules, "retreat_to"): {
        "own_ground": "A retreat is to a neighbouring <territory> of your own with no enemy in it, "
        "and never where the winner came from.",
        "own_ground_if_possible": "A retreat is to a neighbouring <territory> with no enemy in it, "
        "your own if there is one, and never where the winner came from.",
    },
    (ArmyRules, "draw"): {
        "attacker_goes_back": "After a draw, the attacker goes back.",
        "only_holder_stays": "After a draw, only the holder of the <territory> stays.",
        "all_go_back": "After a draw, every <army> that moved goes back.",
        "all_stay": "After a draw, all <armies> stay where they are.",
    },
    (ArmyRules, "explore_stops"): {True: "Exploring ends the move.", False: "It may then move on."},
    (BattleRules, "stake"): {
        "held": "A challenge is for a <territory> that a rival holds.",
        "unheld": "A challenge is for a <territory> that nobody holds.",
        "either": "A challenge is for any <territory> but your own side’s.",
        "none": "A challenge names an opponent, and no ground is staked.",
    },
    (BattleRules, "reach"): {
        "adjacent": "It must border one of yours, unless you hold none.",
        "anywhere": "It may be anywhere on the map.",
    },
    (BattleRules, "unheld"): {
        "against_a_rival": "For an unheld one, name any rival to play. The winner takes it.",
        "claimed": "An unheld one is claimed without a battle.",
    },
    (BattleRules, "rival_claims"): {
        "first_come": "If several players go for one <territory>, the first in order has it.",
        "battle": "If several players go for one <territory>, they all meet in one battle.",
    },
    (BattleRules, "decline"): {True: "A challenge may be declined, which gives up any stake."},
    (ArmySize, "agreed"): {True: "The players may agree on another base size."},
    (Results, "attacker_wins"): {
        "takes_stake": "A challenger who wins takes the <territory> that was at stake.",
        "picks_territory": "A challenger who wins picks a <territory> of the loser’s to take.",
        "nothing": "A challenger who wins takes no ground.",
    },
    (Results, "defender_wins"): {
        "nothing": "A defender who wins takes no ground.",
        "takes_origin": "A defender who wins takes the <territory> that the attack came from.",
        "picks_territory": "A defender who wins picks a <territory> of the loser’s to take.",
    },
    (Results, "reach"): {
        "adjacent": "It must border the winner’s ground.",
        "anywhere": "It may be anywhere on the map.",
    },
    (Expansion, "reach"): {
        "adjacent": "A claim must border your own ground, unless you hold none.",
        "anywhere": "A claim may be anywhere on the map.",
    },
    (Expansion, "from_beaten"): {
        True: "You may also take the <territories> of anyone whom you beat this <turn>."
    },
    (Economy, "collected"): {
        "in_its_phase": "Income is collected in the income phase.",
        "after_each_battle": "You collect your income after each battle that you fight.",
    },
    (Money, "reported"): {
        "never": "",
        "added_after_battle": "After each game, report how much you earned in it.",
        "set_after_battle": "After each game, report what it stands at.",
    },
    (Ware, "committed"): {True: "Before each battle, choose how many to bring."},
    (Ware, "after_battle"): {
        "kept": "",
        "may_be_lost": "Any that are lost in a game are reported with its result.",
        "used_up": "Those in a battle are used up.",
    },
    (EventTable, "used"): {
        "by_each_player": "Each player uses this table when events come.",
        "once_for_all": "The organiser uses this table when events come, once for everyone.",
        "by_rules": "This table is used only when a rule calls for it.",
    },
    (EventTable, "exclusive"): {True: "No two players may pick the same in one <turn>."},
    (Action, "taken"): {
        "in_its_phase": "",
        "instead_of_challenge": "It takes the place of a challenge.",
        "instead_of_move": "A <army> does it where it stands, in place of moving.",
    },
}
