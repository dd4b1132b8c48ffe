"""A battle round: what the mission lets players do in it, and the score as it ends."""

from collections.abc import Callable, Iterator
from typing import ClassVar, Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Prompt, Select
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import is_crusade, size_of
from forlorn.rules.games.treachery.companion import archeotech, device, hazards
from forlorn.rules.games.treachery.companion.secrets import kept
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion
from forlorn.rules.games.treachery.entry import HIGHEST_SCORE, cap_in_words, numbers, standing
from forlorn.rules.mechanics.companion.counting import counted
from forlorn.rules.mechanics.companion.play import Play

# Each is open to a player once in their turn, and so once a round.
_DEEDS: Final[dict[str, tuple[str, Callable[[TablePlaying, str], None]]]] = {
    "search": ("A search is completed", archeotech.search),
    "sniper_fire": ("Sniper Fire is used", hazards.sniper_fire),
    "investigate": ("The device is investigated", device.investigate),
    "activate": ("The device is activated", device.activate),
    "repair": ("The device is repaired", device.repair),
}
_OVER: Final = "over"
_SWARM: Final = "swarm"


def is_eventful(play: TablePlay) -> bool:
    """If not, a round is only its score."""
    return bool(play.mission.deeds or play.mission.hazard)


def _turns(play: TablePlay) -> str:
    return f"Take turns: {', '.join(each.label for each in play.players())}."


def _reminders(play: TablePlay) -> Iterator[Note]:
    if play.card.round == 1:
        yield Note("No Reinforcements arrive this round", icon="timer-sand")
    if play.card.round == play.rules.reserves_due:
        text = "Any that have not arrived as it ends are destroyed, with their passengers."
        yield Note("Last round for reserves", text, icon="timer-sand", tone="bad")


class PlayRound(TableQuestion, frozen=True, tag="treachery.round"):
    def prompt(self, play: TablePlay) -> Form:
        def fault(answer: Answer) -> str:
            if (answer.get("deed"), answer.get("player")) in play.state.done:
                return f"{play.view.name(answer['player'])} has done that in this round already."
            return ""

        return Form(
            title=f"round {self.round}",
            text=_turns(play),
            about=list(_reminders(play)),
            fields=list(self._fields(play)),
            fault=fault,
            confirm="Go on" if play.mission.deeds else "End the round",
        )

    def _fields(self, play: TablePlay) -> Iterator[Field]:
        deeds = play.mission.deeds
        choices = [Choice(_OVER, "The round ends")]
        for deed in deeds:
            early = deed == "search" and self.round == 1
            label = "A unit Advances or charges" if deed == _SWARM else _DEEDS[deed][0]
            choices.append(Choice(deed, label, blocked="Nobody may search in round 1." * early))
        if deeds:
            yield Select(key="deed", label="What happens?", choices=choices, default=_OVER)
        if _SWARM in deeds:
            label, high = 'Units, with those within 1"', hazards.MOST_UNITS
            when = ("deed", [_SWARM])
            yield Number(key="units", label=label, low=1, high=high, default=1, when=when)
        elif deeds:
            yield Select(
                key="player", label="By whom?", choices=play.players(), when=("deed", deeds)
            )

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        if (deed := answer.get("deed", _OVER)) == _OVER:
            return
        play.update(again=True)
        if deed == _SWARM:
            hazards.stir_the_swarm(play, answer["units"])
        else:
            play.change(done=(*play.state.done, (deed, answer["player"])))
            _DEEDS[deed][1](play, answer["player"])


def _fielded(play: TablePlay, player: str) -> int:
    """The most Power that a player can have. A mega battle's size is only the nearest."""
    if army := play.terms.armies.get(player):
        return army.power
    return HIGHEST_SCORE if not is_crusade(play.battle) else size_of(play.view, play.battle).power


def _counted(play: TablePlay, answer: Answer) -> Play:
    boxes = play.boxes(play.counting)
    return counted(play, {box.key: answer[f"{box.player}_points"] for box in boxes})


class ScoreRound(TableQuestion, frozen=True, tag="treachery.score_round"):
    def prompt(self, play: TablePlay) -> Form:
        def preview(answer: Answer) -> Iterator[Note]:
            yield Note(standing(_counted(play, answer)), icon="scoreboard-outline")

        return Form(
            title=f"score round {self.round}",
            text="" if is_eventful(play) else f"{_turns(play)} Then enter the score.",
            about=[] if is_eventful(play) else list(_reminders(play)),
            fields=list(self._fields(play)),
            confirm="Go on",
            preview=preview,
        )

    def _fields(self, play: TablePlay) -> Iterator[Field]:
        view, state = play.view, play.state
        none = dict.fromkeys(play.order, 0)
        yield from numbers(view, "points", "VP this round", none)
        # These two matter only to the next Alliance step.
        if self.round < play.rules.rounds:
            for player in none:
                left = max(0, _fielded(play, player) - state.losses[player])
                yield from numbers(view, "lost", "Power lost this round", {player: 0}, left)
            yield from numbers(view, "cp", "CP left", {p: state.command[p] for p in none})

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        order, held = play.order, play.state.command
        play.view.put(_counted(play, answer).card)
        play.add("losses", {player: answer.get(f"{player}_lost", 0) for player in order})
        play.change(command={each: answer.get(f"{each}_cp", held[each]) for each in order})
        play.log(f"after round {self.round}, {standing(play)}.")


class HandIn(TableQuestion, frozen=True, tag="treachery.hand_in"):
    topic: ClassVar[str] = "Scoring a table"

    def prompt(self, play: TablePlay) -> Form:
        form = self.result.ask(play.view)
        form = form.filled_in(form.suggested)
        truths = [
            Note(play.view.name(each.player), each.title, player=each.player)
            if each.player
            else Note(each.title, icon="treasure-chest")
            for each in (*kept(play, "role"), *kept(play, "die"))
        ]
        text = f"Add whatever scores at the end of the battle. {cap_in_words(play.view)}"
        return form.but(title="final score", text=text, about=truths, confirm="Hand it in")

    def delegated(self, view: View, prompt: Prompt) -> None:
        """A result is never one side's to hand in. They report it."""

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        self.result.resolve(play.view, answer)
