"""Declaring reserves in secret, within their limits."""

from collections.abc import Iterator
from typing import ClassVar, Final, NamedTuple

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Several, Text
from forlorn.rules.games.treachery.battle import size_of
from forlorn.rules.games.treachery.companion.secrets import keep, reveal
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion
from forlorn.rules.mechanics.words import count, listed

_HALVES: Final = (("1–3", "the first half deploys"), ("4–6", "the second half deploys"))
_MOST: Final = 9999


class Share(NamedTuple):
    """What is held back, and out of how much."""

    units: int
    of_units: int
    power: int
    of_power: int

    def fault(self) -> str:
        if self.power and not self.units:
            return "Say how many units that Power is."
        if 2 * self.units > self.of_units:
            return f"At most half your units may be held back: {self.of_units // 2}."
        if (self.units or self.power) and 2 * self.power >= self.of_power:
            return f"Reserves must be less than half your army's {self.of_power} Power."
        return ""


def call_reserves(play: TablePlaying) -> None:
    if play.mission.halves:
        for player in play.order:
            name = play.view.name(player)
            purpose = f"Which half of {name} deploys"
            [face] = play.throw("D6", purpose, player, _HALVES)
            text = f"for {name}, {_HALVES[face > 3][1]}, and the other is in reserve."
            play.log(text, player, roll="Reserves")
    play.ask(DeclareReserves)


class DeclareReserves(TableQuestion, frozen=True, tag="treachery.reserves"):
    private: ClassVar[bool] = True
    topic: ClassVar[str] = "Reserves"

    def prompt(self, play: TablePlay) -> Form:
        riders = Text(key="riders", label="Who rides in what, or starts elsewhere", longest=300)
        if play.mission.halves:
            text = "The dice have chosen the half that is in reserve, and no limit applies."
            return Form(title="your reserves", text=text, fields=[riders], confirm="Declare")

        def preview(answer: Answer) -> Iterator[Note]:
            share = self._share(play, answer)
            units = f"{share.units} of {share.of_units}"
            power = f"{share.power} of {share.of_power}"
            yield Note(f"{units} units, {power} Power", icon="timer-sand")

        return Form(
            title="your reserves",
            text=(
                "Hold back at most half your units, and less than half your Power. Count "
                "Strategic Reserves, Reinforcements and their passengers."
            ),
            fields=[*self._fields(play), riders],
            fault=lambda answer: self._share(play, answer).fault(),
            confirm="Declare",
            preview=preview,
        )

    def _fields(self, play: TablePlay) -> Iterator[Field]:
        if army := play.terms.armies.get(self.actor):
            units = [Choice(unit.id, unit.name, f"{unit.power} Power") for unit in army.units]
            yield Several(key="held", label="Held back", choices=units, default=[])
            return
        usual = size_of(play.view, play.battle).power
        yield Number(key="units", label="Units", group="Held back", high=_MOST)
        yield Number(key="power", label="Power", group="Held back", high=_MOST)
        yield Number(key="of_units", label="Units", group="Whole army", high=_MOST)
        yield Number(key="of_power", label="Power", group="Whole army", high=_MOST, default=usual)

    def _share(self, play: TablePlay, answer: Answer) -> Share:
        if army := play.terms.armies.get(self.actor):
            power = sum(unit.power for unit in army.units if unit.id in answer["held"])
            return Share(len(answer["held"]), len(army.units), power, army.power)
        return Share(*(answer[key] for key in Share._fields))

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        held = "half the army"
        if not play.mission.halves:
            share, army = self._share(play, answer), play.terms.armies.get(self.actor)
            names = [unit.name for unit in army.units if unit.id in answer["held"]] if army else []
            units = listed(names) or count(share.units, "unit")
            held = f"{units} ({share.power} Power)" if share.units else "nothing"
        keep(play, "reserves", self.actor, "; ".join(filter(None, (held, answer["riders"]))))


def reveal_reserves(play: TablePlaying) -> None:
    for player, secret in reveal(play, "reserves").items():
        play.log(f"{play.view.name(player)} holds back {secret.words}.", player)
