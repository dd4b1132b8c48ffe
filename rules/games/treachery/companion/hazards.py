"""Rolls that wound: snipers, the swarm and its rising tide, and orbital debris."""

from collections.abc import Sequence
from typing import ClassVar, Final

from forlorn.campaign.dice import parse_dice
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Form, Number
from forlorn.campaign.records import ORGANISER
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.words import count, listed, signed

MOST_UNITS: Final = 30
_DEBRIS: Final = "Orbital debris"
_RISING_TIDE: Final = "Rising Tide"
_UNIT_KINDS: Final = {
    "units": ("Ordinary units", 0),
    "characters": ("INFANTRY CHARACTER units", -1),
    "titans": ("TITANIC units", 2),
}


def roll_wounds(play: TablePlaying, table: Table, rolls: int, by: str, plus: int = 0) -> list[int]:
    """The mortal wounds from each of several rolls on a table."""
    dice, sides = parse_dice(table.dice)
    purpose = f"{table.title}, at {signed(plus)}" if plus else table.title
    faces = play.throw(f"{dice * rolls}D{sides}", purpose, by, table.spans())
    wounds: list[int] = []
    for start in range(0, len(faces), dice):
        row = table.row(sum(faces[start : start + dice]) + plus)
        if row.effect == "wound_die" and row.amount > 1:
            wounds += play.throw(f"D{min(row.amount, 100)}", "Mortal wounds", by)
        else:
            wounds.append(row.amount if row.effect else 0)
    return wounds


def in_words(wounds: Sequence[int]) -> str:
    if len(wounds) == 1:
        return count(wounds[0], "mortal wound") if wounds[0] else "no harm"
    hurt = [f"{n} to unit {place}" for place, n in enumerate(wounds, 1) if n]
    return f"mortal wounds, {listed(hurt)}" if hurt else "no harm"


def sniper_fire(play: TablePlaying, player: str) -> None:
    play.add("command", {player: -min(1, play.state.command[player])})
    wounds = roll_wounds(play, play.rules.sniper_fire, 1, player)
    text = f"{play.view.name(player)} used Sniper Fire, and dealt {in_words(wounds)}."
    play.log(text, player, roll="Sniper Fire")


def stir_the_swarm(play: TablePlaying, units: int) -> None:
    wounds = roll_wounds(play, play.rules.swarm, units, ORGANISER)
    play.log(f"the swarm dealt {in_words(wounds)}.", roll="The swarm")


def call_hazard(play: TablePlaying) -> None:
    if play.mission.hazard == "debris":
        markers = _struck(play)
        play.log(f"debris struck {_markers(markers)}.", roll=_DEBRIS)
        play.ask(UnderDebris, markers=markers)


def _struck(play: TablePlaying) -> tuple[int, ...]:
    table, last = play.rules.debris_fall, play.order[-1]
    [face] = play.throw(table.dice, table.title, last, table.spans())
    if (row := table.row(face)).effect != "wreckage":
        return (face,)
    markers: set[int] = set()
    while missing := row.amount - len(markers):
        markers |= set(play.throw(f"{missing}D6", "Wreckage falls", last)) - {6}
    return tuple(sorted(markers))


def _markers(numbers: Sequence[int]) -> str:
    return f"{'markers' if numbers[1:] else 'marker'} {listed(map(str, numbers))}"


class UnderDebris(TableQuestion, frozen=True, tag="treachery.debris"):
    topic: ClassVar[str] = "Hazards"

    markers: tuple[int, ...]

    @property
    def subject(self) -> str:
        return f"{self.battle}/{self.round}"

    def prompt(self, play: TablePlay) -> Form:
        return Form(
            title="orbital debris",
            text="Count the units in range of it. They are rolled for from left to right.",
            about=[Note(f"Debris strikes {_markers(self.markers)}", icon="meteor", tone="bad")],
            fields=[
                Number(key=f"{player.id}_{kind}", label=label, group=player.label, high=MOST_UNITS)
                for player in play.players()
                for kind, (label, _) in _UNIT_KINDS.items()
            ],
            confirm="Roll for them",
        )

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        for player in play.order:
            for kind, (label, plus) in _UNIT_KINDS.items():
                if units := answer[f"{player}_{kind}"]:
                    wounds = roll_wounds(play, play.rules.debris_harm, units, player, plus)
                    text = f"{label} of {play.view.name(player)}: {in_words(wounds)}."
                    play.log(text, player, roll=_DEBRIS)


def raise_the_tide(play: TablePlaying, units: int) -> None:
    wounds = play.throw(f"{units}D6", _RISING_TIDE, ORGANISER, stage="hazard")
    play.log(f"the rising tide dealt {in_words(wounds)}.", roll=_RISING_TIDE)
