"""A battle in progress, as it is shown beside the table."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.hooks import SIDE_FACTS
from forlorn.rules.mechanics.companion.markers import named
from forlorn.rules.mechanics.companion.play import Play, script_of
from forlorn.rules.mechanics.companion.scorecard import AT_THE_END, Happening
from forlorn.rules.mechanics.companion.script import OTHER, ScoringLine
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.diagram import Diagram
from forlorn.rules.mechanics.display.naming import banners

_WHEN = {"round": "As each round ends", "deed": "At once", "end": "At the end"}


class Side(Struct, frozen=True):
    banner: Banner
    role: str  # "" off the map, where the mission says who attacks
    total: int


class Round(Struct, frozen=True):
    name: str  # "3", "6?" if it may not be played, or "End"
    points: tuple[int, ...]  # for each side; none until it has begun
    now: bool


class Scoreboard(Struct, frozen=True):
    title: str
    stage: str  # "Deployment", "Round 3"
    begun: bool
    length: str
    sides: tuple[Side, ...]  # in turn order
    standing: tuple[Note, ...]  # of the sides, where the rules keep more than their score
    rounds: tuple[Round, ...]
    rolled: tuple[Happening, ...]  # the latest first
    round: int
    deployment: tuple[Note, ...]  # until round 1 begins
    reminders: tuple[Note, ...]
    scoring: tuple[Note, ...]
    diagram: Diagram | None


def scoreboard(view: View, battle: Battle) -> Scoreboard | None:
    if not script_of(view, battle):
        return None
    play = Play(view, battle.id)
    script, card, length = play.script, play.card, play.script.length
    longest = max(length.rounds + len(length.goes_on), card.opened + length.open_ended)
    names = {
        round: str(round) if round <= max(length.rounds, card.opened) else f"{round}?"
        for round in range(1, longest + 1)
    }
    if script.has_final_count:
        names[AT_THE_END] = "End"
    totals = battle.scores or play.totals
    roles = {side: role.capitalize() for role, side in battle.roles.items() if battle.territory}
    return Scoreboard(
        title=script.heading or f"Battle {battle.number}: {script.title}",
        stage="Result" if battle.scores else play.stage_name,
        begun=play.begun,
        length=length.in_words,
        sides=tuple(Side(banners(view)[p], roles.get(p, ""), n) for p, n in totals.items()),
        standing=tuple(
            Note(view.name(player), ", ".join(facts), aside=f"{total} VP", player=player)
            for player, total in totals.items()
            if (facts := SIDE_FACTS(view, battle, player))
        ),
        rounds=tuple(
            Round(
                name,
                tuple(map(play.scored(round).__getitem__, totals)) if round in play.tallies else (),
                now=round == play.counting and card.stage != script.course.after[-1],
            )
            for round, name in names.items()
        ),
        rolled=card.happenings[::-1],
        round=card.round,
        deployment=() if card.round else script.deployment,
        reminders=script.reminders,
        scoring=tuple(_scoring(battle, script.scoring)),
        diagram=script.diagram and named(script.diagram),
    )


def _scoring(battle: Battle, lines: Sequence[ScoringLine]) -> Iterator[Note]:
    def heading(line: ScoringLine) -> tuple[str, str]:
        when = "Once" if line.once and line.when != "end" else _WHEN[line.when]
        return when, battle.roles.get(line.who, "")

    for (when, player), alike in groupby((x for x in lines if x.text != OTHER.text), heading):
        yield Note(when, " ".join(f"{line.in_words}." for line in alike), player=player)
