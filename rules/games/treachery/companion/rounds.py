"""A battle round on one screen: the Alliance step, the markers and deeds, and the losses."""

from collections.abc import Callable, Iterator
from typing import ClassVar, Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Select
from forlorn.rules.games.treachery.battle import is_crusade, size_of
from forlorn.rules.games.treachery.companion import (
    alliances,
    archeotech,
    device,
    hazards,
    roles,
    scoring,
)
from forlorn.rules.games.treachery.companion.secrets import kept
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion
from forlorn.rules.games.treachery.entry import HIGHEST_SCORE, standing
from forlorn.rules.mechanics.companion import counting

# Each is open to a player once in their turn, and so once a round.
_DEEDS: Final[dict[str, tuple[str, str, Callable[[TablePlaying, str], None]]]] = {
    "search": ("A search is completed", "Its player sees the hidden die", archeotech.search),
    "sniper_fire": ("Sniper Fire is used", "Pays 1 CP, and rolls for it", hazards.sniper_fire),
    "investigate": ("The device is investigated", "Its player writes a note", device.investigate),
    "activate": ("The device is activated", "Shows everyone’s latest note", device.activate),
    "repair": ("The device is repaired", "Its player reads the notes", device.repair),
}
_SWARM: Final = Choice("swarm", "A unit Advances or charges", "Rolls for it, and those within 1″")
_TIDE: Final = Choice("tide", "The tide rises", "Rolls for each unit at a crowded marker")
_STOP: Final = Choice("stop", "End the battle early", "Goes to the final score")


def scores_after_debris(play: TablePlay) -> bool:
    """Then the round takes a second screen, since the debris may clear a marker."""
    return play.mission.hazard == "debris"


def _is_scored(play: TablePlay) -> bool:
    return play.card.stage == "score" or not scores_after_debris(play)


def _is_fought(play: TablePlay) -> bool:
    return play.card.stage == "round" or not scores_after_debris(play)


def _is_last(play: TablePlay) -> bool:
    return play.card.round >= play.script.length.rounds


def _reminders(play: TablePlay) -> Iterator[Note]:
    if play.card.round == 1:
        held = (f"{play.view.name(s.player)}: {s.words}." for s in kept(play, "reserves"))
        text = f"In reserve, and none arrives this round. {' '.join(held)}"
        yield Note("Deploy in turn order, then play", text, icon="timer-sand")
    if play.card.round == play.rules.reserves_due:
        text = "Any that have not arrived as it ends are destroyed, with their passengers."
        yield Note("Last round for reserves", text, icon="timer-sand", tone="bad")
    if play.mission.hazard == "rising_tide":
        text = "Before you score, choose “The tide rises” if a marker is crowded."
        yield Note("Rising Tide", text, icon="bug", tone="bad")


def _losses(play: TablePlay) -> Iterator[Number]:
    state = play.state
    for player in play.players():
        # A mega battle's size is only the nearest.
        usual = size_of(play.view, play.battle).power if is_crusade(play.battle) else HIGHEST_SCORE
        fielded = army.power if (army := play.terms.armies.get(player.id)) else usual
        lost = state.lost.get(player.id, 0)
        yield Number(
            key=f"{player.id}_lost",
            label=player.label,
            group="Power lost this round: the heaviest losses earn an underdog point",
            high=max(0, fielded - state.losses[player.id]) + lost,
            default=lost,
        )


def _ways_on(play: TablePlay) -> Iterator[Choice]:
    round, mission = play.card.round, play.mission
    if not _is_scored(play):
        yield Choice("next", "End the round: debris falls")
    else:
        yield Choice("next", "End the battle" if _is_last(play) else f"Begin round {round + 1}")
    for deed in mission.deeds if _is_fought(play) else ():
        early = "Nobody may search in round 1." * (deed == "search" and round == 1)
        yield _SWARM if deed == _SWARM.id else Choice(deed, *_DEEDS[deed][:2], blocked=early)
    if mission.hazard == "rising_tide":
        yield _TIDE
    if not play.state.rewarded:
        yield alliances.ANOTHER_DEAL
    yield scoring.STAY
    if not _is_last(play):
        yield _STOP


def _then(play: TablePlay) -> Iterator[Field]:
    ways = list(_ways_on(play))
    yield Select(key="then", label="Then", choices=ways, default="next")
    if deeds := [way.id for way in ways if way.id in _DEEDS]:
        players = [Choice(each.id, each.label) for each in play.players()]
        yield Select(key="player", label="By whom?", choices=players, when=("then", deeds))
    if crowds := [way.id for way in ways if way in (_SWARM, _TIDE)]:
        high, when = hazards.MOST_UNITS, ("then", crowds)
        yield Number(key="units", label="How many units", low=1, high=high, default=1, when=when)


class PlayRound(TableQuestion, frozen=True, tag="treachery.score_round"):
    topic: ClassVar[str] = "One screen a round"

    def prompt(self, play: TablePlay) -> Form:
        def fault(answer: Answer) -> str:
            if (answer["then"], answer.get("player")) in play.state.done:
                return f"{play.view.name(answer['player'])} has done that in this round already."
            count = scoring.by_box(play, answer)
            return alliances.fault(play, answer) or counting.miscounted(play, count)

        def preview(answer: Answer) -> Iterator[Note]:
            if answer.get("deal") == "swap":
                yield from alliances.notes(play, answer)
            if _is_scored(play):
                yield from counting.workings(counting.counted(play, scoring.by_box(play, answer)))

        fought = _is_fought(play)
        text = "Bargain, take your turns, and fill this in as you go."
        return Form(
            title=f"round {self.round}" if fought else f"score round {self.round}",
            text=text if fought else "The debris has fallen.",
            about=[*_reminders(play), *alliances.notes(play, {})] if fought else [],
            fields=list(self._fields(play)),
            suggested=counting.as_last_held(play) if _is_scored(play) else {},
            fault=fault,
            preview=preview,
            confirm="Go on",
        )

    def _fields(self, play: TablePlay) -> Iterator[Field]:
        yield from roles.claim_fields(play)
        yield from alliances.command_fields(play)
        if _is_fought(play):
            yield from alliances.deal_fields(play)
            yield from alliances.bonus_fields(play)
        if _is_scored(play):
            yield from scoring.count_fields(play)
            yield from () if _is_last(play) else _losses(play)  # only an Alliance step asks
            yield from scoring.other_fields(play)
        yield from _then(play)

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        roles.hear_claims(play, answer)
        alliances.settle(play, answer)
        if _is_scored(play):
            play.view.put(counting.counted(play, scoring.by_box(play, answer)).card)
            before = play.state.lost
            lost = {player: answer.get(f"{player}_lost", 0) for player in play.order}
            play.add("losses", {p: power - before.get(p, 0) for p, power in lost.items()})
            play.change(lost=lost)
        if (then := answer["then"]) not in ("next", _STOP.id):
            play.update(again=True, stage="round" if _is_fought(play) else "score")
            self._interrupt(play, then, answer)
        elif _is_scored(play):
            play.log(f"after round {self.round}, {standing(play)}.")
        if then == _STOP.id:
            play.update(again=True, stage=play.script.course.after[0])

    def _interrupt(self, play: TablePlaying, deed: str, answer: Answer) -> None:
        if deed == _SWARM.id:
            hazards.stir_the_swarm(play, answer["units"])
        elif deed == _TIDE.id:
            hazards.raise_the_tide(play, answer["units"])
        elif deed in _DEEDS:
            play.change(done=(*play.state.done, (deed, answer["player"])))
            _DEEDS[deed][2](play, answer["player"])
