"""Gaining keywords, experience, ranks and Battle Honours."""

from collections.abc import Iterable, Iterator
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select, Text
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle_rules import Entry, by_id
from forlorn.rules.games.treachery.crusade.cards import has_room, names_of, rank_of
from forlorn.rules.games.treachery.crusade.crusade_rules import CRUSADE_RULES
from forlorn.rules.mechanics.units.service import Honour, put_service, service_of

_OWN: Final = "own"


def _announce(tx: Transaction, player: str, unit: str, news: str) -> None:
    text = f"{names_of(tx, player)[unit]} of {tx.name(player)} {news}."
    tx.log(EVERYONE, text, player=player, news_for=(player,))


def give_keyword(tx: Transaction, player: str, unit: str, keyword: str) -> None:
    put_service(tx, player, unit, replace(service_of(tx, player, unit), keyword=keyword))
    _announce(tx, player, unit, f"became {keyword}")


def give_experience(tx: Transaction, player: str, unit: str, amount: int) -> None:
    """Each rank gained brings a Battle Honour."""
    before, rules = service_of(tx, player, unit), CRUSADE_RULES(tx).experience
    after = before.earning(amount)
    put_service(tx, player, unit, after)
    if levels := range(rules.level(before.xp), rules.level(after.xp)):
        _announce(tx, player, unit, f"rose to {rank_of(tx, after)}")
        tx.then(*(ChooseHonour(player, unit, level + 1) for level in levels))


def _book(view: View, relic: bool) -> tuple[Entry, ...]:
    return CRUSADE_RULES(view).honours.relics if relic else CRUSADE_RULES(view).honours.traits


def honour_fields(view: View, relic: bool, held: Iterable[Honour] = ()) -> Iterator[Field]:
    titles = [honour.title for honour in held]
    choices = [
        Choice(each.id, each.title, each.text, "It has that already." * (each.title in titles))
        for each in _book(view, relic)
    ]
    label = "Crusade Relic" if relic else "Battle Trait"
    own = Choice(_OWN, "One from your own books")
    yield Select(key="honour", label=f"{label} (house list)", choices=[*choices, own])
    yield Text(key="title", label="Its name", default=label, when=("honour", [_OWN]))


def honour_from(view: View, answer: Answer, relic: bool) -> Honour:
    if answer["honour"] == _OWN:
        return Honour(answer["title"] or "Battle Honour", relic=relic)
    entry = by_id(_book(view, relic), answer["honour"])
    return Honour(entry.title, entry.text, relic)


def give_honour(tx: Transaction, player: str, unit: str, honour: Honour) -> None:
    put_service(tx, player, unit, service_of(tx, player, unit).gaining(honour))
    _announce(tx, player, unit, f"gained {honour.title}")


class ChooseHonour(Question, frozen=True, tag="crusade.honour"):
    unit: str
    level: int

    def why_skipped(self, view: View) -> str:
        name = names_of(view, self.actor).get(self.unit)
        text = f"{name} of {view.name(self.actor)} has no room for another Battle Honour."
        return text if name else ""

    def ask(self, view: View) -> Form | None:
        card = service_of(view, self.actor, self.unit)
        name = names_of(view, self.actor).get(self.unit)
        if not name or not has_room(view, card):
            return None

        def preview(answer: Answer) -> Iterator[Note]:
            honour = honour_from(view, answer, relic=False)
            yield Note(honour.title, f"{honour.text} +1 Crusade point.".strip(), icon="medal")

        return Form(
            title="Choose a Battle Honour",
            topic="Experience",
            about=[Note(name, f"{rank_of(view, card)}, {card.xp} XP", icon="chevron-double-up")],
            fields=list(honour_fields(view, relic=False, held=card.honours)),
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        give_honour(tx, self.actor, self.unit, honour_from(tx, answer, relic=False))
