"""Counts that cannot be: both sides together claim more than there is on the table."""

from collections import Counter
from collections.abc import Iterator

from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import UNITS_LISTED
from forlorn.rules.mechanics.battles.script import MARKERS, Script
from forlorn.rules.mechanics.companion.scorecard import AT_THE_END, Box, Scorecard, boxes
from forlorn.rules.mechanics.companion.scores import leader
from forlorn.rules.mechanics.words import count


def _placed(script: Script, card: Scorecard) -> int | None:
    dice, _, plus = script.markers.partition("+")
    if dice.isdecimal():
        return int(dice)
    rolls = (each.faces for each in card.happenings if each.title == MARKERS)
    return next((sum(faces) + int(plus or 0) for faces in rolls), None)


def _pool(box: Box) -> tuple[str, str]:
    return box.line.pool, box.role if box.line.pool == "enemies" else ""


def _most_markers(script: Script, card: Scorecard, round: int) -> str:
    """The role that has them, or "draw"."""
    held = {"attacker": 0, "defender": 0}
    for box in boxes(script, card, round):
        held[box.role] += card.counts[round].get(box.key, 0) * (box.line.pool == "markers")
    return leader(held)


def unclaimed(script: Script, card: Scorecard, round: int) -> Iterator[Box]:
    """The box for most markers, if the side that has them has not ticked it."""
    for box in boxes(script, card, round):
        due = box.line.pool == "most" and box.role == _most_markers(script, card, round)
        if due and not card.counts[round].get(box.key):
            yield box


def overdrawn(view: View, battle: Battle, script: Script, card: Scorecard) -> Iterator[str]:
    """What is wrong, in any round that has been counted."""
    spent, placed = Counter[tuple[str, str]](), _placed(script, card)
    for round in sorted(card.counts, key=lambda round: (round == AT_THE_END, round)):
        when = "At the end" if round == AT_THE_END else f"In round {round}"
        claims = {
            box: n
            for box in boxes(script, card, round)
            if box.line.pool and (n := card.counts[round].get(box.key))
        }
        drawn = spent.copy()
        for box, n in claims.items():
            drawn[_pool(box)] += n
            spent[_pool(box)] += n * (box.line.spends or box.line.once)
        for box in claims:
            total, player = drawn[_pool(box)], battle.roles[box.role]
            if box.line.pool == "markers":
                if placed is not None and total > placed:
                    yield f"{when}, that makes {count(total, 'marker')}, and {placed} were placed."
            elif box.line.pool == "enemies":
                enemy = battle.opponent(player)
                for units in UNITS_LISTED(view, battle, enemy):
                    if total > units:
                        yield f"{when}, {view.name(enemy)} has only {count(units, 'unit')} to lose."
            elif box.line.pool == "most" and _most_markers(script, card, round) != box.role:
                yield f"{when}, {view.name(player)} does not have more markers than the enemy."
            elif total > 1:
                yield f"“{box.line.text}” cannot be, with what the other side has scored."
