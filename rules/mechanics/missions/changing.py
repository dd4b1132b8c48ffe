"""A change to the missions of a campaign in play: whether it can be made, and what it is."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.keeping import in_progress
from forlorn.rules.mechanics.missions.hooks import MISSIONS_IN_USE
from forlorn.rules.mechanics.missions.scenario import (
    OUR_MISSIONS,
    Plain,
    Shelf,
    Written,
    every_mission,
    shelves,
)
from forlorn.rules.mechanics.words import listed


def why_not(view: View, written: Written, shelved: Sequence[Shelf]) -> str:
    ours = OUR_MISSIONS(view)
    old, new = every_mission(shelves(view.rules), ours), every_mission(shelved, written)
    for battle_id, id in MISSIONS_IN_USE(view):
        if id not in new:
            return (
                f"“{old[id].name}” has been given to a battle, and the record needs it. "
                "Take it out of the pool instead."
            )
        battle = view.find(Battle, battle_id)
        if battle and _rules(ours, id) != _rules(written, id) and in_progress(view, battle):
            return f"“{old[id].name}” cannot change until battle {battle.number} is over."
    return ""


def _rules(written: Written, id: str) -> Plain:
    return {key: value for key, value in written.get(id, {}).items() if key != "in_pool"}


def changes_in_words(shelved: Sequence[Shelf], before: Written, after: Written) -> Iterator[str]:
    """In brief, since a battle's sheet has its mission in full."""
    old, new = every_mission(shelved, before), every_mission(shelved, after)
    both = [id for id in new if id in old]
    for what, names in {
        "New missions": [new[id].name for id in new if id not in old],
        "Missions changed": [
            new[id].name for id in both if _rules(before, id) != _rules(after, id)
        ],
        "Missions removed": [old[id].name for id in old if id not in new],
        "Into the pool": [new[id].name for id in both if new[id].in_pool > old[id].in_pool],
        "Out of the pool": [new[id].name for id in both if new[id].in_pool < old[id].in_pool],
    }.items():
        if names:
            yield f"{what}: {listed(names)}."
