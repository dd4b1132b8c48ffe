"""The victor bonuses that need a choice."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Choose, Form, Select, Several
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import TableTerms, mission_of
from forlorn.rules.games.treachery.battle_rules import VictorBonus
from forlorn.rules.games.treachery.crusade.cards import (
    KEYWORDS,
    has_room,
    keyword_choices,
    names_of,
    unit_choices,
)
from forlorn.rules.games.treachery.crusade.honours import (
    give_experience,
    give_honour,
    give_keyword,
    honour_fields,
    honour_from,
)
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.units.roster import HQ, units_of
from forlorn.rules.mechanics.units.service import service_of

_TITLE: Final = "Your victor bonus"
_TOPIC: Final = "Victor bonuses"


class Claim(Question, frozen=True):
    table: str

    @property
    def subject(self) -> str:
        return self.table

    def why_skipped(self, view: View) -> str:
        whose = view.name(self.actor)
        return f"No card of {whose} can take the victor bonus: {self.bonus(view).text}"

    def bonus(self, view: View) -> VictorBonus:
        bonus = mission_of(view, view.get(Battle, self.table)).bonus
        assert bonus
        return bonus


class RewardKiller(Claim, frozen=True, tag="crusade.reward_killer"):
    tied: tuple[str, ...]  # the units with most kills

    def ask(self, view: View) -> Choose | None:
        units = [unit for unit in names_of(view, self.actor) if unit in self.tied]
        if not (choices := unit_choices(view, self.actor, units)):
            return None
        return Choose(title=_TITLE, text=self.bonus(view).text, topic=_TOPIC, choices=choices)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        give_experience(tx, self.actor, answer, self.bonus(tx).amount)


class GrantHonour(Claim, frozen=True, tag="crusade.grant_honour"):
    def ask(self, view: View) -> Form | None:
        bonus, player = self.bonus(view), self.actor
        relic, army = bonus.effect == "relic", view.get(TableTerms, self.table).armies.get(player)
        fought = [unit.id for unit in army.units] if army else []
        units = [
            unit.id
            for unit in sorted(units_of(view, player), key=lambda unit: unit.role != HQ)
            if has_room(view, service_of(view, player, unit.id))
            and (unit.id in fought or not relic)
        ]
        if not units:
            return None
        # A roster does not say which units are CHARACTERs, and there may be none.
        choices = [*unit_choices(view, player, units), Choice("", "No unit")]

        def fault(answer: Answer) -> str:
            held = service_of(view, player, answer["unit"]).honours
            honour = honour_from(view, answer, relic)
            return f"It has {honour.title} already." if honour.text and honour in held else ""

        def preview(answer: Answer) -> Iterator[Note]:
            honour = honour_from(view, answer, relic)
            if answer["unit"]:
                yield Note(honour.title, honour.text, icon="medal")

        # The usual answer has to be legal, so it is the first that its unit does not have.
        held = service_of(view, player, units[0]).honours
        usual = next(honour_fields(view, relic, held)).example()
        label = "CHARACTER unit" if relic else "Unit"
        return Form(
            title=_TITLE,
            text=bonus.text,
            topic=_TOPIC,
            fields=[Select(key="unit", label=label, choices=choices), *honour_fields(view, relic)],
            fault=fault,
            preview=preview,
        ).filled_in({"honour": usual})

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer["unit"]:
            honour = honour_from(tx, answer, self.bonus(tx).effect == "relic")
            give_honour(tx, self.actor, answer["unit"], honour)


class GiveKeywords(Claim, frozen=True, tag="crusade.free_keywords"):
    def ask(self, view: View) -> Form | None:
        bonus = self.bonus(view)
        if not (units := [each for each in keyword_choices(view, self.actor) if not each.blocked]):
            return None

        def fault(answer: Answer) -> str:
            chosen = [unit for keyword in KEYWORDS for unit in answer[keyword]]
            if len(set(chosen)) < len(chosen):
                return "A unit is Treacherous or Honourable, never both."
            return f"Choose at most {bonus.amount} units." if len(chosen) > bonus.amount else ""

        fields = [Several(key=each, label=each, choices=units, default=[]) for each in KEYWORDS]
        # They are free, so the first few take one, and each keyword in turn.
        first = [each.id for each in units[: bonus.amount]]
        return Form(
            title=_TITLE,
            text=bonus.text,
            topic=_TOPIC,
            fields=fields,
            fault=fault,
            suggested={each: first[n :: len(KEYWORDS)] for n, each in enumerate(KEYWORDS)},
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        for keyword in KEYWORDS:
            for unit in answer[keyword]:
                give_keyword(tx, self.actor, unit, keyword)
