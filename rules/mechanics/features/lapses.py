"""What a correction does to a waiting step that a feature gave."""

from collections.abc import Iterator, Sequence

from msgspec.structs import astuple

from forlorn.campaign.modules import Module
from forlorn.campaign.records import Record
from forlorn.campaign.steps import Step
from forlorn.campaign.view import View
from forlorn.rules.mechanics.corrections.hooks import LAPSES, Lapse
from forlorn.rules.mechanics.features.uses import ChooseUse, Collect
from forlorn.rules.mechanics.territory.control import Flag, features, owner
from forlorn.rules.mechanics.territory.features import FEATURE_RULES, working

module = Module()


@module.adds(LAPSES)
def _income(view: View, step: Step, changed: Sequence[Record]) -> Iterator[Lapse]:
    if isinstance(step, ChooseUse | Collect):
        player = step.actor if isinstance(step, ChooseUse) else step.player
        yield from lapses_at(view, changed, player, step.territory, step.feature, "income")


def lapses_at(
    view: View,
    changed: Sequence[Record],
    player: str,
    territory: str,
    feature: str,
    what: str,
    heritable: Step | None = None,
) -> Iterator[Lapse]:
    """A `heritable` step goes to the new owner, who takes the place of its first argument."""
    name, holder = FEATURE_RULES(view).features[feature].name.lower(), owner(view, territory)
    lost = f"{view.name(player)} loses the {what} of the {name} at {view.map.called(territory)}"
    new_flag = any(isinstance(each, Flag) and each.id == territory for each in changed)
    if feature not in features(view, territory):
        yield Lapse(player, f"{lost}: it is no longer there.")
    elif new_flag and holder and heritable:
        instead = type(heritable)(holder, *astuple(heritable)[1:])
        yield Lapse(player, f"{lost}: it goes to its new owner, {view.name(holder)}.", instead)
    elif new_flag:
        yield Lapse(player, f"{lost}: it is no longer theirs.")
    elif what == "income" and territory not in working(view, player).get(feature, ()):
        yield Lapse(player, f"{lost}: it no longer works.")
