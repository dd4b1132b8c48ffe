"""A battle in progress, for two or more sides: its script and its scorecard, read together."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.hooks import GROUND_SCRIPTS, SCRIPTS
from forlorn.rules.mechanics.companion.markers import Site, sites, times_met
from forlorn.rules.mechanics.companion.scorecard import AT_THE_END, WAITING, Happening, Scorecard
from forlorn.rules.mechanics.companion.script import ScoringLine, Script


def script_of(view: View, battle: Battle) -> Script | None:
    """The companion is there for any battle that has one."""
    parts = [*SCRIPTS(view, battle)[:1], *GROUND_SCRIPTS(view, battle)]
    if not parts[1:]:
        return parts[0] if parts else None
    return replace(
        parts[0],
        reminders=tuple(note for part in parts for note in part.reminders),
        events=tuple(event for part in parts for event in part.events),
    )


def has_script(view: View, battle: Battle) -> bool:
    return bool(SCRIPTS(view, battle) or GROUND_SCRIPTS(view, battle))


class Box(Struct, frozen=True):
    """One side's count for one scoring line."""

    key: str
    player: str
    line: ScoringLine


@dataclass(frozen=True)
class Play:
    """A battle that has a script, always as it stands now."""

    view: View
    id: str
    supposed: Scorecard | None = None  # in place of its own, to try out an answer

    @property
    def battle(self) -> Battle:
        return self.view.get(Battle, self.id)

    @cached_property
    def script(self) -> Script:
        script = script_of(self.view, self.battle)
        assert script
        return script

    @property
    def card(self) -> Scorecard:
        """A blank one if the companion has not been started, or the mission has changed since."""
        card, title = self.supposed or self.view.find(Scorecard, self.id), self.script.title
        if card and card.script == title:
            return card
        return Scorecard(id=self.id, audience=EVERYONE, script=title)

    @property
    def order(self) -> tuple[str, ...]:
        return self.card.order or self.battle.sides

    @property
    def begun(self) -> bool:
        return self.card.stage != WAITING

    @property
    def stage_name(self) -> str:
        card, course = self.card, self.script.course
        if card.stage in course.after:
            return "Game over" if card.stage == course.after[-1] else "Final count"
        return f"Round {card.round}" if card.round else course.title if self.begun else "Not begun"

    @property
    def counting(self) -> int:
        """The round whose score is being counted, or `AT_THE_END`."""
        return AT_THE_END if self.card.stage in self.script.course.after else self.card.round

    @property
    def tallies(self) -> list[int]:
        """The rounds that count so far, and then `AT_THE_END` if it has come."""
        return [*range(1, self.card.round + 1), *[AT_THE_END] * (self.counting == AT_THE_END)]

    @property
    def totals(self) -> dict[str, int]:
        """By player, in turn order."""
        rounds = [self.scored(round) for round in self.tallies]
        return {player: sum(each[player] for each in rounds) for player in self.order}

    def boxes(self, round: int) -> Iterator[Box]:
        """What is counted in a round, or `AT_THE_END`."""
        card = self.card
        for role, player in self.battle.roles.items():
            for number, line in enumerate(self.script.scoring, 1):
                key = f"{role}_{number}"
                due = round == AT_THE_END if line.when == "end" else round >= line.from_round
                earlier = any(card.counts.get(past, {}).get(key) for past in range(round))
                cast_for = not line.role or line.role == self.script.roles.get(player)
                if due and line.who in ("both", role) and cast_for and not (line.once and earlier):
                    yield Box(key, player, line)

    @cached_property
    def sites(self) -> list[Site]:
        return sites(self.script, self.card)

    def is_worked_out(self, line: ScoringLine) -> bool:
        """Whether it follows from who holds each marker. It cannot where markers are used up."""
        if line.pool not in ("markers", "most") or not self.sites:
            return False
        lines = (each for each in self.script.scoring if each.pool in ("markers", line.pool))
        spent = any(each.spends or each.once for each in lines)
        return not spent and bool(self.card.zones or not line.zone)

    def holding(self, player: str, round: int) -> list[Site]:
        held = self.card.held.get(round, {})
        return [site for site in self.sites if held.get(site.name) == player] if held else []

    def markers_of(self, round: int) -> dict[str, int]:
        """How many each side has: those that are named, and any that are only counted."""
        markers = {player: len(self.holding(player, round)) for player in self.order}
        for box in self.boxes(round):
            if box.line.pool == "markers":
                markers[box.player] += self.card.counts.get(round, {}).get(box.key, 0)
        return markers

    def count(self, box: Box, round: int) -> int:
        card, line = self.card, box.line
        times = card.counts.get(round, {}).get(box.key, 0)
        if card.held.get(round) and self.is_worked_out(line):
            if line.pool == "most":
                markers = self.markers_of(round)
                times += markers.pop(box.player) > max(markers.values())
            else:
                held = self.holding(box.player, round)
                times += times_met(line, held, card.zones.get(box.player, ""))
            return min(times, line.most)
        return times

    def scored(self, round: int) -> dict[str, int]:
        points = dict.fromkeys(self.order, 0)
        for box in self.boxes(round):
            points[box.player] += box.line.points * self.count(box, round)
        return points


@dataclass(frozen=True)
class Playing(Play):
    """The same, for a step that changes it."""

    view: Transaction

    def update(self, **fields: Any) -> None:
        self.view.update(self.card, **fields)

    def log(self, text: str, player: str = "", *, roll: str = "") -> None:
        """If it is the outcome of a roll, give the roll's title, and the scoreboard shows it."""
        faces = self.view.log(EVERYONE, f"{self.battle.title}: {text}", player=player)
        if roll:
            self._remember(roll, text[0].upper() + text[1:], faces)

    def tell(self, roll: str, text: str) -> None:
        """The same, for an outcome that makes no sense without its roll's title."""
        number, territory = self.battle.number, self.battle.territory
        faces = self.view.log(EVERYONE, f"Battle {number}, {roll}: {text}", territory=territory)
        self._remember(roll, text, faces)

    def _remember(self, roll: str, text: str, faces: tuple[int, ...]) -> None:
        happening = Happening(self.card.round, roll, text, faces)
        self.update(happenings=(*self.card.happenings, happening))
