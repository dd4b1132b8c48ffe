"""Counts that cannot be: the sides together claim more than there is on the table."""

from collections import Counter
from collections.abc import Iterator

from forlorn.rules.mechanics.companion.hooks import UNITS_LISTED
from forlorn.rules.mechanics.companion.markers import placed
from forlorn.rules.mechanics.companion.play import Box, Play
from forlorn.rules.mechanics.companion.scorecard import AT_THE_END
from forlorn.rules.mechanics.words import count


def _pool(box: Box) -> tuple[str, str]:
    return box.line.pool, box.player if box.line.pool == "enemies" else ""


def _most_markers(play: Play, round: int) -> str:
    """The player who has them, or "draw"."""
    markers = play.markers_of(round)
    first, second, *_ = sorted(markers, key=markers.__getitem__, reverse=True)
    return first if markers[first] > markers[second] else "draw"


def unclaimed(play: Play) -> Iterator[Box]:
    """The box for most markers, if the side that has them has not ticked it."""
    for box in play.boxes(play.counting):
        due = box.line.pool == "most" and box.player == _most_markers(play, play.counting)
        if due and not play.count(box, play.counting):
            yield box


def overdrawn(play: Play) -> Iterator[str]:
    """What is wrong, in any round that has been counted."""
    view, battle, counts = play.view, play.battle, play.card.counts
    spent, markers = Counter[tuple[str, str]](), placed(play.script, play.card)
    for round in sorted(counts, key=lambda round: (round == AT_THE_END, round)):
        when = "At the end" if round == AT_THE_END else f"In round {round}"
        pooled = (box for box in play.boxes(round) if box.line.pool)
        claims = {box: n for box in pooled if (n := counts[round].get(box.key))}
        drawn = spent + Counter({("markers", ""): len(play.card.held.get(round, ()))})
        for box, n in claims.items():
            drawn[_pool(box)] += n
            spent[_pool(box)] += n * (box.line.spends or box.line.once)
        for box in claims:
            total, player = drawn[_pool(box)], box.player
            if box.line.pool == "markers":
                if markers is not None and total > markers:
                    made = count(total, "marker")
                    yield f"{when}, that makes {made}, and {markers} were placed."
            elif box.line.pool == "enemies":
                enemy = battle.opponent(player)
                for units in () if battle.sides[2:] else UNITS_LISTED(view, battle, enemy):
                    if total > units:
                        yield f"{when}, {view.name(enemy)} has only {count(units, 'unit')} to lose."
            elif box.line.pool == "most" and _most_markers(play, round) != box.player:
                yield f"{when}, {view.name(player)} does not have more markers than the enemy."
            elif total > 1:
                yield f"“{box.line.text}” cannot be, with what the other side has scored."
