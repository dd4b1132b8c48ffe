"""What it takes to start a campaign."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, field

from forlorn.campaign.errors import Refusal
from forlorn.campaign.players import Entrant, Player, clean_name, new_pin, new_player
from forlorn.campaign.records import EVERYONE, Charter, Clock, Record, RuleData
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.model import Map

SET_UP = "setup"


class Founding(Struct, frozen=True, kw_only=True):
    name: str
    rules: RuleSet
    map: Map
    entrants: Sequence[Entrant]
    options: Mapping[str, int | str] = field(default_factory=dict)
    data: Mapping[str, dict[str, Any]] = field(default_factory=dict)  # in place of shipped files

    def records(self) -> list[Record]:
        """The campaign's first records, or a `Refusal` that says what is wrong."""
        rules, count = self.rules, len(self.entrants)
        if not rules.fewest_players <= count <= rules.most_players:
            raise Refusal(
                f"{rules.title} takes {rules.fewest_players} to {rules.most_players} players, "
                f"not {count}."
            )
        checks = rules.map_needs.checks
        if faults := [fault for check in checks for fault in check(self.map, count)]:
            more = [f"And {len(faults) - 5:,} more."] if len(faults) > 5 else []
            raise Refusal(" ".join([*faults[:5], *more]))
        for id, body in self.data.items():
            rules.data[id].check_on(self.map, body)
        players: list[Player] = []
        for entrant in self.entrants:
            players.append(new_player(entrant, players))
        name = clean_name(self.name, "The campaign")
        return [
            Clock(id="", audience=EVERYONE, turn=0, phase=SET_UP),
            Charter(
                id="", audience=EVERYONE, name=name, options=rules.choose_options(self.options)
            ),
            *(
                RuleData(id=id, audience=EVERYONE, body=self.data.get(id) or body)
                for id, body in rules.kept.items()
            ),
            *players,
            *(new_pin(p.id, e.pin) for p, e in zip(players, self.entrants, strict=True) if e.pin),
        ]
