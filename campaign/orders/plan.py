"""A player's plan for the turn as plain data, for a window, a phone and a text alike."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import Struct

from forlorn.campaign.modules import Query
from forlorn.campaign.notes import Note
from forlorn.campaign.orders.carrying import unordered
from forlorn.campaign.orders.kinds import STANDING_ORDERS
from forlorn.campaign.orders.planning import Slot
from forlorn.campaign.orders.records import open_sitting
from forlorn.campaign.orders.sitting import is_bound, yet_to_seal
from forlorn.campaign.prompts import Answer, Choice, Field, Form, PickPath, PickTerritory, Prompt
from forlorn.campaign.records import tag_of
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View

# As a plan is drawn up, with the earlier orders assumed: what must happen for this one to count.
PROVISOS: Final[Query[[Question], str]] = Query()


class PlannedOrder(Struct, frozen=True, kw_only=True):
    word: str  # "combat", "challenge"
    step: str
    subject: str
    icon: str
    prompt: Prompt  # it assumes the earlier orders; a form starts from what `summary` says
    blank: Prompt  # the same, as it would be with no answer so far
    conditions: Sequence[Field]  # what `condition` may hold; any key may be left out
    takes_fallbacks: bool
    personal: bool  # nobody could choose it for them
    proviso: str  # "Only if …", where an earlier order will probably take its place
    given: bool
    answer: Answer
    fallbacks: tuple[Answer, ...]
    condition: dict[str, Answer]
    summary: str  # of the answer or, with none, of what will happen
    fallback_summaries: tuple[str, ...]
    preview: tuple[Note, ...]
    arrow: tuple[str, ...]  # a move's origin and each territory that it enters, or empty
    territory: str  # where it ends or happens, or ""
    fault: str  # why it no longer fits, or ""


class Standing(Struct, frozen=True):
    word: str
    title: str
    choices: Sequence[Choice]  # the usual one first, and "Ask me" last
    value: str

    @property
    def label(self) -> str:
        return next(choice.label for choice in self.choices if choice.id == self.value)


class Plan(Struct, frozen=True, kw_only=True):
    player: str
    turn: int
    orders: tuple[PlannedOrder, ...]  # those still to be carried out, in the order of the turn
    standing: tuple[Standing, ...]
    can_change: bool
    can_seal: bool
    can_unseal: bool
    sealed: tuple[str, ...]  # the players who have, while orders are being given
    waiting: tuple[str, ...]  # and those who have yet to

    def order(self, word: str) -> PlannedOrder | None:
        return next((each for each in self.orders if each.word == word), None)


def plan_of(view: View, slots: Iterable[Slot]) -> Plan:
    player, sitting, waiting = view.seat, open_sitting(view), yet_to_seal(view)
    sealed = sitting.sealed if sitting else ()
    orders = tuple(_planned(view, slot) for slot in slots)
    return Plan(
        player=player,
        turn=view.turn,
        orders=orders,
        standing=tuple(
            Standing(each.word, each.title, each.choices, each.value(view, player))
            for each in STANDING_ORDERS(view)
        ),
        can_change=bool(orders) and not is_bound(view, player),
        can_seal=player in waiting,
        can_unseal=player in sealed,
        sealed=sealed,
        waiting=tuple(waiting),
    )


def _planned(view: View, slot: Slot) -> PlannedOrder:
    ordering, step, prompt, given = slot.ordering, slot.step, slot.prompt, slot.given
    answer, *fallbacks = given.answers if given else (None,)
    fits = given is not None and not slot.fault
    start = answer if fits else None  # of a form
    if given:
        summary = ordering.summary(slot.view, step, answer) if fits else given.summary
    elif usual := unordered(view, step, prompt):
        summary, start = ordering.summary(slot.view, step, usual.answer), usual.answer
    else:
        summary = "You are asked when its moment comes"
    arrow: tuple[str, ...] = ()
    territory = prompt.territory
    if isinstance(prompt, PickPath) and isinstance(answer, list) and answer:
        arrow, territory = (prompt.origin, *answer), answer[-1]
    elif isinstance(prompt, PickTerritory):
        territory = answer or ""
    return PlannedOrder(
        word=slot.word,
        step=tag_of(type(step)),
        subject=step.subject,
        icon=ordering.icon,
        prompt=prompt.filled_in(start) if start and isinstance(prompt, Form) else prompt,
        blank=prompt,
        conditions=ordering.conditions(slot.view, step),
        takes_fallbacks=slot.takes_fallbacks,
        personal=ordering.personal,
        proviso=next(iter(PROVISOS(slot.view, step)), ""),
        given=given is not None,
        answer=answer,
        fallbacks=tuple(fallbacks),
        condition=given.condition if given else {},
        summary=summary,
        fallback_summaries=tuple(ordering.summary(slot.view, step, each) for each in fallbacks),
        preview=tuple(prompt.preview(prompt.check(answer))) if fits else (),
        arrow=arrow,
        territory=territory,
        fault=slot.fault,
    )
