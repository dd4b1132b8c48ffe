"""A bot's rough idea of what some effects would do for it."""

from collections.abc import Iterable

from forlorn.campaign.view import View
from forlorn.rules.custom.schema import effects as do
from forlorn.rules.custom.sentences.amounts import worth
from forlorn.rules.custom.sentences.scene import Scene


def appeal(view: View, effects: Iterable[do.AnyEffect], scene: Scene) -> float:
    """Above 0 for what is worth having. Whatever it cannot weigh is taken to be meant to help."""
    return sum(_of(view, effect, scene) for effect in effects)


def _of(view: View, effect: do.AnyEffect, scene: Scene) -> float:
    own = 1 if getattr(effect, "who", "you") in ("you", "team", "allies") else -1
    match effect:
        case do.Gain() | do.GainItem():
            return own * (-1 if worth(view, effect.amount, scene) < 0 else 1)
        case do.Lose() | do.Eliminate():
            return -own
        case do.Take() | do.Win():
            return 3 * own
        case do.DestroyArmy() | do.Remove():
            return -0.5
        case do.ChooseOne():
            return max((appeal(view, each.then, scene) for each in effect.between), default=0)
    return 0.5
