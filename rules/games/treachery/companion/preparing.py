"""Before the first round: the checklist, Crusade Blessings and Agendas."""

from collections.abc import Iterator
from typing import ClassVar, Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Several
from forlorn.campaign.records import EVERYONE
from forlorn.rules.games.treachery.battle import blessings, crusade_points, is_crusade, size_of
from forlorn.rules.games.treachery.battle_rules import by_id
from forlorn.rules.games.treachery.companion.secrets import keep, reveal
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

_PAGES: Final = {
    "battlefield": "the battlefield",
    "zones": "zones and markers",
    "deployment": "deploy",
}


def _checklist(play: TablePlay, stage: str) -> Several:
    steps = enumerate(sequence(play.view, play.battle, stage), 1)
    choices = [Choice(str(number), step.title, step.text) for number, step in steps]
    return Several(key="done", label="Tick these off, if it helps", choices=choices, default=[])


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
                "It steps through the battle, keeps its secrets, rolls its tables and adds up the "
                "score. You can still type the result at any time."
            ),
            fields=[*self._totals(play), _checklist(play, "muster")],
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
        fields = [_checklist(play, self.stage)]
        return Form(title=_PAGES[self.stage], about=about, fields=fields, confirm="Done")


def tick_off(play: TablePlaying) -> None:
    play.ask(TickOff, stage=play.card.stage)


class SelectAgendas(TableQuestion, frozen=True, tag="treachery.agendas"):
    private: ClassVar[bool] = True
    topic: ClassVar[str] = "Battle Agendas"

    def prompt(self, play: TablePlay) -> Form:
        number = size_of(play.view, play.battle).agendas
        choices = [Choice(row.id, row.title, row.text) for row in play.rules.agendas.rows]
        field = Several(
            key="agendas", label=f"Choose {number}", choices=choices, fewest=number, most=number
        )
        return Form(
            title="your Agendas",
            text="They earn experience, and are revealed once all have chosen. House rules.",
            fields=[field],
            # The first few are those that any army can score.
            suggested={"agendas": [choice.id for choice in choices[:number]]},
        )

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        titles = (by_id(play.rules.agendas.rows, id).title for id in answer["agendas"])
        keep(play, "agendas", self.actor, listed(titles), 0, *answer["agendas"])


def reveal_agendas(play: TablePlaying) -> None:
    chosen = reveal(play, "agendas")
    for player, secret in chosen.items():
        play.log(f"{play.view.name(player)} chose {secret.words}.", player)
    play.view.update(play.terms, agendas={player: each.choices for player, each in chosen.items()})
