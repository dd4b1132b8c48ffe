"""Before the first round: the checklist, Crusade Blessings and zones."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select, Several
from forlorn.campaign.records import EVERYONE
from forlorn.rules.games.treachery.battle import blessings, crusade_points, is_crusade, size_of
from forlorn.rules.games.treachery.companion.table import (
    TablePlay,
    TablePlaying,
    TableQuestion,
    TableState,
)
from forlorn.rules.games.treachery.entry import numbers
from forlorn.rules.games.treachery.wording import sequence
from forlorn.rules.mechanics.words import listed

_MOST_AT_FIRST: Final = 99
_UNSAID: Final = Choice("unsaid", "Not said")

_PAGES: Final = {
    "battlefield": "the battlefield",
    "zones": "zones and markers",
    "deployment": "deploy",
}


def _checklist(play: TablePlay, *stages: str) -> Several:
    steps = enumerate(sequence(play.view, play.battle, *stages), 1)
    choices = [Choice(str(number), step.title, step.text) for number, step in steps]
    return Several(key="done", label="Tick these off, if it helps", choices=choices, default=[])


def _zone_fields(play: TablePlay) -> Iterator[Select]:
    """Only where a marker's worth depends on whose zone it is in."""
    if (diagram := play.script.diagram) and any(line.zone for line in play.script.scoring):
        zones = [*(Choice(zone.label, zone.label) for zone in diagram.zones), _UNSAID]
        group = "Who took which zone, so that home markers are scored for you"
        for each in play.players()[::-1]:
            key = f"{each.id}_zone"
            yield Select(key=key, label=each.label, group=group, choices=zones, default=_UNSAID.id)


def _zones(play: TablePlay, answer: Answer) -> dict[str, str]:
    said = {player: answer.get(f"{player}_zone", _UNSAID.id) for player in play.order}
    return {player: zone for player, zone in said.items() if zone != _UNSAID.id}


class StartCompanion(TableQuestion, frozen=True, tag="treachery.start"):
    def prompt(self, play: TablePlay) -> Form:
        def preview(answer: Answer) -> Iterator[Note]:
            for player, extra in self._blessings(play, answer).items():
                if extra:
                    name = play.view.name(player)
                    yield Note(name, "Crusade Blessings", aside=f"+{extra} CP", player=player)

        return Form(
            title="use the companion",
            text=(
                "Each player has one secret sitting, and each round is one screen. It rolls the "
                "tables and works out the score. You can still type the result at any time."
            ),
            fields=[*self._totals(play), _checklist(play, "muster", "battlefield")],
            confirm="Begin",
            preview=preview,
        )

    def _totals(self, play: TablePlay) -> Iterator[Field]:
        view, table = play.view, play.battle
        usual = dict.fromkeys(table.sides, size_of(view, table).command_points)
        yield from numbers(view, "cp", "CP after mustering", usual, _MOST_AT_FIRST)
        if is_crusade(table):
            yield from numbers(view, "crusade", "Crusade points", crusade_points(view, table))

    def _blessings(self, play: TablePlay, answer: Answer) -> dict[str, int]:
        return blessings({each: answer.get(f"{each}_crusade", 0) for each in play.battle.sides})

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        tx, players, extra = play.view, play.battle.sides, self._blessings(play, answer)
        none = dict.fromkeys(players, 0)
        cp = {player: answer[f"{player}_cp"] + extra[player] for player in players}
        tx.put(TableState(id=play.id, audience=EVERYONE, command=cp, losses=none, underdog=none))
        tx.put(play.card)
        tx.offer(self.result, optional=True)
        if blessed := [f"{tx.name(each)} +{extra[each]} CP" for each in players if extra[each]]:
            play.log(f"Crusade Blessings give {listed(blessed)}.")


class TickOff(TableQuestion, frozen=True, tag="treachery.checklist"):
    stage: str

    def prompt(self, play: TablePlay) -> Form:
        about = []
        if self.stage != "battlefield":
            backwards = self.stage == "zones"
            names = [choice.label for choice in play.players()][:: -1 if backwards else 1]
            title = "Reverse turn order" if backwards else "Turn order"
            about.append(Note(title, f"{', '.join(names)}.", icon="order-numeric-ascending"))

        def fault(answer: Answer) -> str:
            zones = list(_zones(play, answer).values())
            if len(set(zones)) < len(zones):
                return "Two players cannot take the same zone."
            return "Say everyone’s zone, or nobody’s." if 0 < len(zones) < len(play.order) else ""

        choosing = self.stage == "zones"
        return Form(
            title=_PAGES[self.stage],
            text="Reserves are revealed once this is done." if choosing else "",
            about=about,
            fields=[*(_zone_fields(play) if choosing else ()), _checklist(play, self.stage)],
            fault=fault,
            confirm="Done",
        )

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        if zones := _zones(play, answer):
            play.update(zones=zones)


def tick_off(play: TablePlaying) -> None:
    play.ask(TickOff, stage=play.card.stage)
