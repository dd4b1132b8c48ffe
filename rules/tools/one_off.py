"""A one-off game is a campaign of one round, with nothing to set up and no file."""

from collections.abc import Sequence
from typing import Final

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.ruleset import DICE, OneOff
from forlorn.campaign.view import View
from forlorn.map.model import NO_MAP
from forlorn.rules.mechanics.turns.calendar import TURNS, last_turn
from forlorn.rules.mechanics.words import listed

NAME: Final = "One-off game"


def found_one_off(game: OneOff, names: Sequence[str], dice: str = "app") -> Campaign:
    if len(names) not in game.players:
        allowed = listed(map(str, game.players), "or")
        raise Refusal(f"This game takes {allowed} players, not {len(names)}.")
    founding = Founding(
        name=NAME,
        rules=game.rules,
        map=NO_MAP,
        entrants=[Entrant(name) for name in names],
        options={**game.options, TURNS.name: 1, DICE.name: dice},
    )
    return Campaign.found(founding)


def is_one_off(view: View) -> bool:
    return view.charter.name == NAME and last_turn(view) == 1
