"""Declaring reserves in secret, within their limits."""

from collections.abc import Iterator
from typing import ClassVar, Final, NamedTuple

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Several, Text
from forlorn.rules.games.treachery.battle import size_of
from forlorn.rules.games.treachery.companion.secrets import keep, owing, reveal
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion
from forlorn.rules.mechanics.words import count, listed

_HALVES: Final = (("1–3", "the first half deploys"), ("4–6", "the second half deploys"))
_MOST: Final = 9999
_LIMITS: Final = (
    "Hold back at most half your units, and less than half your Power. Count Strategic Reserves, "
    "Reinforcements and their passengers."
)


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
    for player in owing(play, "reserves"):
        play.ask(DeclareReserves, player)


def fields(play: TablePlay, player: str) -> Iterator[Field]:
    if play.mission.halves:
        pass  # the dice choose, and no limit applies
    elif army := play.terms.armies.get(player):
        units = [Choice(unit.id, unit.name, f"{unit.power} Power") for unit in army.units]
        yield Several(key="held", label="Held back", choices=units, default=[], help=_LIMITS)
    else:
        usual = size_of(play.view, play.battle).power
        yield Number(key="units", label="Units held back", high=_MOST, help=_LIMITS)
        yield Number(key="power", label="Power held back", high=_MOST)
        yield Number(key="of_units", label="Units in your army", high=_MOST)
        yield Number(key="of_power", label="Power of your army", high=_MOST, default=usual)
    about = "A die picks the half of your army that is in reserve." * play.mission.halves
    yield Text(
        key="riders", label="Who rides in what, or starts elsewhere", longest=300, help=about
    )


def _share(play: TablePlay, player: str, answer: Answer) -> Share:
    if army := play.terms.armies.get(player):
        power = sum(unit.power for unit in army.units if unit.id in answer["held"])
        return Share(len(answer["held"]), len(army.units), power, army.power)
    return Share(*(answer[key] for key in Share._fields))


def fault(play: TablePlay, player: str, answer: Answer) -> str:
    return "" if play.mission.halves else _share(play, player, answer).fault()


def notes(play: TablePlay, player: str, answer: Answer) -> Iterator[Note]:
    if not play.mission.halves and (share := _share(play, player, answer)).units:
        text = f"{share.units} of {share.of_units} units, {share.power} of {share.of_power} Power."
        yield Note("In reserve", text, icon="timer-sand")


def declare(play: TablePlaying, player: str, answer: Answer) -> None:
    held = "half the army"
    if not play.mission.halves:
        share, army = _share(play, player, answer), play.terms.armies.get(player)
        names = [unit.name for unit in army.units if unit.id in answer["held"]] if army else []
        units = listed(names) or count(share.units, "unit")
        held = f"{units} ({share.power} Power)" if share.units else "nothing"
    keep(play, "reserves", player, "; ".join(filter(None, (held, answer["riders"]))))


class DeclareReserves(TableQuestion, frozen=True, tag="treachery.reserves"):
    private: ClassVar[bool] = True
    topic: ClassVar[str] = "Reserves"

    def prompt(self, play: TablePlay) -> Form:
        return Form(
            title="your reserves",
            text="They are revealed once all are in.",
            fields=list(fields(play, self.actor)),
            fault=lambda answer: fault(play, self.actor, answer),
            confirm="Declare",
            preview=lambda answer: notes(play, self.actor, answer),
        )

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        play.change(unhurried=True)
        declare(play, self.actor, answer)


def reveal_reserves(play: TablePlaying) -> None:
    for player, secret in reveal(play, "reserves").items():
        play.log(f"{play.view.name(player)} holds back {secret.words}.", player)
