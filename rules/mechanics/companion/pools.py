"""Counts that cannot be: the sides together claim more than there is on the table."""

from collections import Counter
from collections.abc import Iterator

from forlorn.rules.mechanics.companion.hooks import UNITS_LISTED
from forlorn.rules.mechanics.companion.play import Box, Play
from forlorn.rules.mechanics.companion.scorecard import AT_THE_END
from forlorn.rules.mechanics.companion.scores import leader
from forlorn.rules.mechanics.companion.script import MARKERS
from forlorn.rules.mechanics.words import count


def _placed(play: Play) -> int | None:
    dice, _, plus = play.script.markers.partition("+")
    if dice.isdecimal():
        return int(dice)
    rolls = (each.faces for each in play.card.happenings if each.title == MARKERS)
    return next((sum(faces) + int(plus or 0) for faces in rolls), None)


def _pool(box: Box) -> tuple[str, str]:
    return box.line.pool, box.player if box.line.pool == "enemies" else ""


def _most_markers(play: Play, round: int) -> str:
    """The player who has them, or "draw"."""
    held = dict.fromkeys(play.order, 0)
    for box in play.boxes(round):
        held[box.player] += play.card.counts[round].get(box.key, 0) * (box.line.pool == "markers")
    return leader(held)


def unclaimed(play: Play) -> Iterator[Box]:
    """The box for most markers, if the side that has them has not ticked it."""
    for box in play.boxes(play.counting):
        due = box.line.pool == "most" and box.player == _most_markers(play, play.counting)
        if due and not play.card.counts[play.counting].get(box.key):
            yield box


def overdrawn(play: Play) -> Iterator[str]:
    """What is wrong, in any round that has been counted."""
    view, battle, counts = play.view, play.battle, play.card.counts
    spent, placed = Counter[tuple[str, str]](), _placed(play)
    for round in sorted(counts, key=lambda round: (round == AT_THE_END, round)):
        when = "At the end" if round == AT_THE_END else f"In round {round}"
        pooled = (box for box in play.boxes(round) if box.line.pool)
        claims = {box: n for box in pooled if (n := counts[round].get(box.key))}
        drawn = spent.copy()
        for box, n in claims.items():
            drawn[_pool(box)] += n
            spent[_pool(box)] += n * (box.line.spends or box.line.once)
        for box in claims:
            total, player = drawn[_pool(box)], box.player
            if box.line.pool == "markers":
                if placed is not None and total > placed:
                    yield f"{when}, that makes {count(total, 'marker')}, and {placed} were placed."
            elif box.line.pool == "enemies":
                enemy = battle.opponent(player)
                for units in UNITS_LISTED(view, battle, enemy):
                    if total > units:
                        yield f"{when}, {view.name(enemy)} has only {count(units, 'unit')} to lose."
            elif box.line.pool == "most" and _most_markers(play, round) != box.player:
                yield f"{when}, {view.name(player)} does not have more markers than the enemy."
            elif total > 1:
                yield f"“{box.line.text}” cannot be, with what the other side has scored."
