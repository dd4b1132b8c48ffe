"""A one-off game is a campaign of one round, with nothing to set up and no file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.ruleset import DICE, RuleSet
from forlorn.campaign.view import View
from forlorn.map.model import NO_MAP
from forlorn.rules.games.missions.choice import CHOICE, FIRST_MISSION
from forlorn.rules.games.missions.progression import PROGRESSION
from forlorn.rules.games.missions.rule_set import MISSIONS
from forlorn.rules.games.treachery.crusade.cards import CARDS
from forlorn.rules.games.treachery.rule_set import TREACHERY
from forlorn.rules.mechanics.missions.pack import PACK
from forlorn.rules.mechanics.turns.calendar import TURNS, last_turn
from forlorn.rules.mechanics.words import listed

NAME: Final = "One-off game"


@dataclass(frozen=True)
class OneOff:
    title: str
    summary: str
    rules: RuleSet
    options: Mapping[str, int | str]
    players: tuple[int, ...] = (2,)  # how many it may have

    def found(self, names: Sequence[str], dice: str = "app") -> Campaign:
        if len(names) not in self.players:
            allowed = listed(map(str, self.players), "or")
            raise Refusal(f"This game takes {allowed} players, not {len(names)}.")
        founding = Founding(
            name=NAME,
            rules=self.rules,
            map=NO_MAP,
            entrants=[Entrant(name) for name in names],
            options={**self.options, TURNS.name: 1, DICE.name: dice},
        )
        return Campaign.found(founding)


def is_one_off(view: View) -> bool:
    return view.charter.name == NAME and last_turn(view) == 1


def one_offs() -> Iterator[OneOff]:
    plain = {PROGRESSION.name: "off"}
    summary = "The dice pick one of the pack's missions. Roll again if your armies do not suit it."
    yield OneOff("A random mission", summary, MISSIONS, {**plain, CHOICE.name: "random"})
    for mission in PACK.shipped().missions:
        options = {**plain, CHOICE.name: "order", FIRST_MISSION.name: str(mission.number)}
        yield OneOff(mission.title, f"{mission.summary} {mission.armies}.", MISSIONS, options)
    summary = (
        "Three or four players at one table, with alliances and secrets. Choose a mission next."
    )
    yield OneOff(TREACHERY.title, summary, TREACHERY, {CARDS.name: "off"}, players=(3, 4))
