"""What the lab is asked to try."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.ruleset import DICE, RuleSet
from forlorn.map.model import Map

USUAL_PLAYERS: Final = 5
USUAL_GAMES: Final = 400  # enough to be found fair with any number of players
MOST_GAMES: Final = 100_000
TURN_CAP: Final = 20  # for a campaign that has no last turn of its own


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


@dataclass(frozen=True, kw_only=True)
class Experiment:
    rules: RuleSet
    map: Map
    players: int = USUAL_PLAYERS
    games: int = USUAL_GAMES
    seed: int = field(default_factory=fresh_seed)
    options: Mapping[str, int | str] = field(default_factory=dict)
    data: Mapping[str, dict[str, Any]] = field(default_factory=dict)  # a club's house rules

    def check(self) -> None:
        """Refuse now what every game would."""
        rules = self.rules
        if not 1 <= self.games <= MOST_GAMES:
            raise Refusal(f"The lab plays 1 to {MOST_GAMES:,} games, not {self.games:,}.")
        if not rules.fewest_players <= self.players <= rules.most_players:
            span = f"{rules.fewest_players} to {rules.most_players}"
            raise Refusal(f"{rules.title} takes {span} players, not {self.players:,}.")
        rules.choose_options(self.options)
        self.founding().records()

    def founding(self, name: str = "The balance lab") -> Founding:
        return Founding(
            name=name,
            rules=self.rules,
            map=self.map,
            entrants=[Entrant(f"Bot {seat + 1}") for seat in range(self.players)],
            options={**self.options, DICE.name: DICE.default},  # bots have no dice to type in
            data=self.data,
        )
