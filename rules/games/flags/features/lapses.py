"""What a correction does to a waiting step that a feature gave."""

from collections.abc import Iterator, Sequence

from msgspec.structs import astuple

from forlorn.campaign.modules import Module
from forlorn.campaign.records import Record
from forlorn.campaign.steps import Step
from forlorn.campaign.view import View
from forlorn.rules.games.flags.features.income import Tithe
from forlorn.rules.games.flags.features.outlaws import STATION, JudgeOutlaws
from forlorn.rules.games.flags.features.ruins import FitOutBase, SearchRuins, Transport
from forlorn.rules.mechanics.corrections.hooks import LAPSES, Lapse
from forlorn.rules.mechanics.features.uses import ChooseUse, Collect
from forlorn.rules.mechanics.territory.control import Flag, features, owner
from forlorn.rules.mechanics.territory.features import FEATURE_RULES, working

module = Module()


@module.adds(LAPSES)
def _at_a_feature(view: View, step: Step, changed: Sequence[Record]) -> Iterator[Lapse]:
    match step:
        case ChooseUse(actor=player, feature=feature) | Collect(player=player, feature=feature):
            what = "income"
        case Tithe(actor=player):
            feature, what = "hive_city", "income"
        case JudgeOutlaws(actor=player):
            feature, what = STATION, "choice"
        case FitOutBase(actor=player):
            feature, what = "ruins", "alien base"
        case Transport(actor=player):
            feature, what = "ruins", "transporter"
        case SearchRuins(roller=player):
            feature, what = "ruins", "search"
        case _:
            return
    territory, name = step.territory, FEATURE_RULES(view).features[feature].name.lower()
    holder = owner(view, territory)
    lost = f"{view.name(player)} loses the {what} of the {name} at {territory}"
    new_flag = any(isinstance(each, Flag) and each.id == territory for each in changed)
    if feature not in features(view, territory):
        yield Lapse(player, f"{lost}: it is no longer there.")
    elif new_flag and holder and isinstance(step, JudgeOutlaws | FitOutBase | SearchRuins):
        instead = type(step)(holder, *astuple(step)[1:])
        yield Lapse(player, f"{lost}: it goes to its new owner, {view.name(holder)}.", instead)
    elif new_flag:
        yield Lapse(player, f"{lost}: it is no longer theirs.")
    elif what == "income" and territory not in working(view, player).get(feature, ()):
        yield Lapse(player, f"{lost}: it no longer works.")
