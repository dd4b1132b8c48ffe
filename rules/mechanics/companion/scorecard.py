"""How far a battle has got: its round, what has been counted and what has been rolled."""

from collections.abc import Iterator, Sequence
from typing import Final, Literal

from msgspec import Struct, field

from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.script import ScoringLine, Script

Stage = Literal["waiting", "playing", "counting", "over"]

AT_THE_END: Final = -1  # in place of a round, for what is counted once the last is over


class Happening(Struct, frozen=True):
    """What a roll brought about."""

    round: int
    title: str
    text: str
    faces: tuple[int, ...]


class Scorecard(Record, frozen=True, kw_only=True, tag="scorecard"):
    """Its id is the battle."""

    script: str  # by title
    stage: Stage = "waiting"
    round: int = 0  # 0 is deployment
    # The latest rounds whose opening and closing dice have fallen. Going back rolls nothing again.
    opened: int = 0
    closed: int = 0
    counts: dict[int, dict[str, int]] = field(default_factory=dict)  # by round, then by box
    happenings: tuple[Happening, ...] = ()
    spent: tuple[str, ...] = ()  # the titles of rolls that may not be called for again


class Box(Struct, frozen=True):
    """One side's count for one scoring line."""

    key: str
    role: str
    line: ScoringLine


def scorecard(view: View, battle: Battle, script: Script) -> Scorecard:
    """A blank one if the companion has not been started, or the mission has changed since."""
    card = view.find(Scorecard, battle.id)
    if card and card.script == script.title:
        return card
    return Scorecard(id=battle.id, audience=EVERYONE, script=script.title)


def boxes(script: Script, card: Scorecard, round: int) -> Iterator[Box]:
    """What is counted in a round, or `AT_THE_END`."""
    for role in ("attacker", "defender"):
        for number, line in enumerate(script.scoring, 1):
            key = f"{role}_{number}"
            due = round == AT_THE_END if line.when == "end" else round >= line.from_round
            earlier = any(card.counts.get(past, {}).get(key) for past in range(round))
            if due and line.who in ("both", role) and not (line.once and earlier):
                yield Box(key, role, line)


def tallies(card: Scorecard) -> list[int]:
    """The rounds that count so far, and then `AT_THE_END` if it has come."""
    ended = card.stage in ("counting", "over")
    return [*range(1, card.round + 1), *([AT_THE_END] if ended else [])]


def scored(script: Script, card: Scorecard, round: int, role: str) -> int:
    counts = card.counts.get(round, {})
    mine = (box for box in boxes(script, card, round) if box.role == role)
    return sum(box.line.points * counts.get(box.key, 0) for box in mine)


def totals(script: Script, card: Scorecard) -> dict[str, int]:
    return {
        role: sum(scored(script, card, round, role) for round in tallies(card))
        for role in ("attacker", "defender")
    }


def stage_name(card: Scorecard) -> str:
    playing = f"Round {card.round}" if card.round else "Deployment"
    names = {"waiting": "Not begun", "counting": "Final count", "over": "Game over"}
    return names.get(card.stage, playing)


def tell(
    tx: Transaction,
    battle: Battle,
    title: str,
    text: str,
    faces: Sequence[int],
    *,
    for_the_last_time: bool = False,
) -> None:
    """Put a roll's outcome on the scorecard and in the log."""
    card = tx.get(Scorecard, battle.id)
    happening = Happening(card.round, title, text, tuple(faces))
    spent = (*card.spent, title) if for_the_last_time else card.spent
    tx.update(card, happenings=(*card.happenings, happening), spent=spent)
    tx.log(EVERYONE, f"Battle {battle.number}, {title}: {text}", territory=battle.territory)
