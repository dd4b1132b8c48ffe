"""A battle in progress, as it is shown beside the table."""

from msgspec import Struct

from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.script import Length, ScoringLine
from forlorn.rules.mechanics.battles.terms import script_of
from forlorn.rules.mechanics.companion.scorecard import (
    AT_THE_END,
    Happening,
    Scorecard,
    scorecard,
    scored,
    stage_name,
    tallies,
    totals,
)
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.naming import banners
from forlorn.rules.mechanics.words import count, listed, signed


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
    sides: tuple[Side, ...]
    rounds: tuple[Round, ...]
    rolled: tuple[Happening, ...]  # the latest first
    round: int
    deployment: tuple[Note, ...]  # until round 1 begins
    reminders: tuple[Note, ...]
    scoring: tuple[Note, ...]


def scoreboard(view: View, battle: Battle) -> Scoreboard | None:
    script = script_of(view, battle)
    if script is None:
        return None
    card, length = scorecard(view, battle, script), script.length
    longest = max(length.rounds + len(length.goes_on), card.opened + length.open_ended)
    names = {
        round: str(round) if round <= max(length.rounds, card.opened) else f"{round}?"
        for round in range(1, longest + 1)
    }
    if any(line.when == "end" for line in script.scoring):
        names[AT_THE_END] = "End"
    counted, points = tallies(card), totals(script, card)
    return Scoreboard(
        title=f"Battle {battle.number}: {script.title}",
        stage=stage_name(card),
        begun=card.stage != "waiting",
        length=length_in_words(length),
        sides=tuple(
            Side(banners(view)[player], role.capitalize() if battle.territory else "", points[role])
            for role, player in battle.roles.items()
        ),
        rounds=tuple(
            Round(
                name,
                tuple(scored(script, card, round, r) for r in battle.roles if round in counted),
                now=card.stage != "over" and counted[-1:] == [round],
            )
            for round, name in names.items()
        ),
        rolled=card.happenings[::-1],
        round=card.round,
        deployment=() if card.round else script.deployment,
        reminders=script.reminders,
        scoring=tuple(_scoring_note(battle, line) for line in script.scoring),
    )


def _scoring_note(battle: Battle, line: ScoringLine) -> Note:
    when = "at the end" if line.when == "end" else "once" if line.once else ""
    aside = f"{signed(line.points)} {when}".strip()
    return Note(line.text, aside=aside, player=battle.roles.get(line.who, ""))


def length_in_words(length: Length) -> str:
    further = [f"round {length.rounds + n} on a {d6}+" for n, d6 in enumerate(length.goes_on, 1)]
    if length.open_ended:
        further[-1] = f"another for each {length.goes_on[-1]}+"
    return f"{count(length.rounds, 'round')}{', then ' if further else ''}{listed(further)}."


def scoreboard_notes(card: Scorecard) -> list[Note]:
    """The latest roll, for a prompt that is read with no scoreboard beside it."""
    latest = [each for each in card.happenings[-1:] if each.round == card.round]
    return [Note(each.title, each.text, icon="dice-multiple") for each in latest]
