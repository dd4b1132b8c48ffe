"""The organiser changes the rules, from now on."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from random import Random

import msgspec

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.asking import line_of
from forlorn.campaign.errors import Refusal
from forlorn.campaign.modules import Module
from forlorn.campaign.orders.records import open_sitting
from forlorn.campaign.prompts import Answer, Prompt
from forlorn.campaign.records import EVERYONE, ORGANISER, RuleData
from forlorn.campaign.ruleset import Option
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.forces import Detachment
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.missions.changing import changes_in_words, why_not
from forlorn.rules.mechanics.missions.scenario import shelves
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from forlorn.rules.mechanics.turns.calendar import TURNS
from forlorn.rules.mechanics.turns.roll_call import CallAttendance
from forlorn.rules.tools.house_rules import own
from forlorn.rules.tools.house_rules.choices import HouseRules, in_force, own_copy
from forlorn.rules.tools.house_rules.settings import Setting, settings
from forlorn.rules.tools.house_rules.tables import spans

module = Module()


class NewRules(Prompt, frozen=True, kw_only=True):
    """Answered with an object of `options` and `house`. What is left out stays as it is."""

    kind = "rules"

    view: View

    def check(self, answer: Answer) -> Answer:
        view = self.view
        if not isinstance(answer, dict) or not set(answer) <= {"options", "house"}:
            raise Refusal("Answer with an object. Its keys: options, house.")
        try:
            wanted = msgspec.convert(answer, HouseRules).checked(view.rules)
        except msgspec.ValidationError as error:
            raise Refusal(f"Those are not rules: {error}.") from None
        for name, body in wanted.data(view.rules, partial(own_copy, view)).items():
            view.rules.data[name].check_on(view.map, body)
        old = in_force(view)
        changes = wanted.changes_from(old)
        for key, value in changes.house.items():
            setting = settings(view.rules)[key]
            if setting.bends and not _is_between_turns(view):
                raise Refusal(f"{setting.title}: this changes between turns, before attendance.")
            if "never_lowered" in setting.marks and view.all(Detachment) and value < old.house[key]:
                raise Refusal(f"{setting.title}: once they are deployed, this can only be raised.")
            if key == own.MISSIONS and (fault := why_not(view, value, shelves(view.rules))):
                raise Refusal(fault)
        for name in changes.options:
            if (option := view.rules.options[name]).set_up_only:
                raise Refusal(f"{option.label}: that was settled when the campaign began.")
        if 0 < int(wanted.options.get(TURNS.name, 0)) < view.turn:
            label = view.rules.options[TURNS.name].label
            raise Refusal(f"{label}: this is turn {view.turn} already, so give at least that.")
        return asdict(wanted)

    def example(self) -> Answer:
        return asdict(HouseRules(options=in_force(self.view).options))

    def random(self, generator: Random) -> Answer:
        options = [option for option in self.view.rules.options.values() if option.choices]
        option = generator.choice([each for each in options if not each.set_up_only])
        return asdict(HouseRules({option.name: generator.choice(list(option.choices))}))


def _is_between_turns(view: View) -> bool:
    """Or in the set-up. Either way, no order or sheet of the turn rests on the old rules."""
    if open_sitting(view):
        return False
    if CallAttendance() in view.rules.phases[0].steps:  # which a small club is not asked
        return all(battle.carried for battle in view.all(Battle))
    return not view.turn or any(isinstance(x, TakeAttendance) for x in line_of(view))


class ChangeRules(Act, frozen=True, tag="house.change"):
    def ask(self, view: View) -> NewRules:
        return NewRules(
            title="Change the options and house rules",
            text="A change holds from now on. Nothing that has been played is worked out again.",
            view=view,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        old = in_force(tx)
        changes = HouseRules(**answer).changes_from(old)
        tx.update(tx.charter, options=old.options | changes.options)
        for name, body in changes.data(tx.rules, partial(own_copy, tx)).items():
            tx.put(RuleData(id=name, audience=EVERYONE, body=body))
        everyone = tuple(player.id for player in tx.players)
        for line in describe(tx, changes, old):
            tx.log(EVERYONE, f"Rule change. {line}", news_for=everyone, headline=True)


CHANGE_RULES = ChangeRules(ORGANISER)


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if not view.clock.finished:
        yield CHANGE_RULES


def describe(view: View, changes: HouseRules, old: HouseRules) -> Iterator[str]:
    for name, value in changes.options.items():
        option = view.rules.options[name]
        yield _sentence(f"{option.label}: {option_words(option, value)}")
    for key, value in changes.house.items():
        setting = settings(view.rules)[key]
        if setting.kind != "own":
            yield _sentence(f"{setting.title}: {setting_words(setting, value)}")
            continue
        if key == own.MISSIONS:
            yield from changes_in_words(shelves(view.rules), old.house[key], value)
            continue
        was, now = (own.in_words(view.rules, x.house, key) for x in (old, old | changes))
        yield from (f"{name}: removed." for name in dict(was) if name not in dict(now))
        yield from (_sentence(": ".join(entry)) for entry in now if entry not in was)


def option_words(option: Option, value: int | str) -> str:
    return option.choices.get(str(value)) or f"{value:,}"


def setting_words(setting: Setting, value: Answer) -> str:
    if setting.kind == "number":
        return f"{value:,}"
    if setting.kind == "switch":
        return "yes" if value else "no"
    if setting.kind != "table":
        return " ".join(str(value).split()) or "nothing"
    rows = (f"{totals} {text.rstrip('.')}" for totals, text in spans(value))
    return f"on {value['dice']}, {'; '.join(rows)}"


def _sentence(words: str) -> str:
    return words if words[-1] in ".!?" else f"{words}."
