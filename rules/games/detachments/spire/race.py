"""What draws a bot's detachments towards the artefacts and the Spire."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Final

from forlorn.campaign.prompts import Answer, Form, Select
from forlorn.campaign.prompts.base import open_choices
from forlorn.campaign.view import View
from forlorn.map.model import Map
from forlorn.rules.games.detachments.spire.artefacts import borne_by, hand_over_key, whereabouts
from forlorn.rules.games.detachments.spire.lairs import Artefact, Lair
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT, RECON
from forlorn.rules.mechanics.armies.forces import Detachment, Strength, detachments_of

_PER_STEP: Final = 3.0  # more than any hex on the way is worth
_FIT: Final = 0.9  # the share of its points with which a detachment dares an assault


@lru_cache(maxsize=256)
def _steps_to(map: Map, goal: str, lairs: tuple[str, ...]) -> Mapping[str, int]:
    return map.steps(goal, within=set(map.territories) - set(lairs))


def champion(view: View, player: str) -> Detachment | None:
    """The Combat Force that gathers the artefacts."""
    forces = (d for d in detachments_of(view, player) if d.kind == COMBAT and d.territory)
    return max(forces, key=lambda each: len(borne_by(view, each)), default=None)


def _goals(view: View, leader: Detachment) -> list[str]:
    wanted = [each for each in view.all(Artefact) if each.bearer != leader.id]
    spire = [lair.id for lair in view.all(Lair) if not lair.artefact]
    return [here for artefact in wanted if (here := whereabouts(view, artefact))] or spire


def pull(view: View, detachment: Detachment) -> Callable[[str], float]:
    """What ending its move in a territory is worth to the race. Nothing, if there is no race."""
    lairs = tuple(lair.id for lair in view.all(Lair))
    if not lairs or not (leader := champion(view, detachment.owner)):
        return lambda _: 0
    far = len(view.map.territories)
    ways = [_steps_to(view.map, goal, lairs) for goal in _goals(view, leader)]
    nearest = min(way.get(leader.territory, far) for way in ways)
    strength = view.get(Strength, detachment.id)

    def steps_left(end: str) -> int:
        """Goals that are equally near count alike, so that no side of the map is favoured."""
        return min(way.get(end, far) for way in ways if way.get(leader.territory, far) == nearest)

    def for_the_leader(end: str) -> float:
        unready = end in lairs and strength.points < _FIT * strength.full
        return -_PER_STEP * (steps_left(end) + 3 * unready)

    def for_an_escort(end: str) -> float:
        """It keeps just behind the leader's goal, where it can stack, or brings it an artefact."""
        if end in lairs:
            return -far
        if borne_by(view, detachment):
            return -_PER_STEP * _steps_to(view.map, leader.territory, lairs).get(end, far)
        weight = 1.5 if detachment.kind == RECON else 0.7 if steps_left(end) else 0
        return -weight * abs(steps_left(end) - 1)

    return for_the_leader if detachment == leader else for_an_escort


def hand_overs(view: View, player: str, prompt: Form) -> dict[str, Answer]:
    """Every artefact goes to the champion, if it is near enough."""
    keys, leader = [*map(hand_over_key, view.all(Artefact))], champion(view, player)
    return {
        field.key: leader.id
        for field in prompt.fields
        if leader and field.key in keys and isinstance(field, Select)
        if leader.id in open_choices(field.choices)
    }
