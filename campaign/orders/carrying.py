"""An order's question has come up: which answer it gives, and what its player is told."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from forlorn.campaign.errors import Refusal
from forlorn.campaign.orders.kinds import Ordering, orderings, standing_for
from forlorn.campaign.orders.records import ASK, Given, Obeyed, Order, this_turns_sitting
from forlorn.campaign.prompts import Answer, Prompt
from forlorn.campaign.records import EVERYONE, ORGANISER, only, tag_of
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View


class Ordered(Struct, frozen=True):
    """A checked answer, which may itself be None."""

    answer: Answer


def answer_unasked(tx: Transaction, step: Question, prompt: Prompt) -> Ordered | None:
    """By its order, or as the only legal answer. None if someone has to be asked."""
    forced = Ordered(prompt.example()) if prompt.is_forced() and not step.private else None
    if step.actor == ORGANISER:
        return forced
    if type(step) not in orderings(tx) and type(step) not in standing_for(tx):
        return forced
    view = tx.as_seat(step.actor)
    ordering = _ordering(view, step)
    if ordering and (given := _take(tx, step)):
        found, why = _first_legal(view, ordering, step, prompt, given)
        found = found or forced or unordered(view, step, prompt)
        if why:
            done = ordering.summary(view, step, found.answer) if found else "You are asked"
            _tell(tx, step.actor, given, f"{why} Instead: {done}.")
    elif forced or not (found := unordered(view, step, prompt)):
        return forced
    # Undo would let whoever has seen a rival's order carried out answer again.
    tx.revealing |= step.actor != tx.actor
    if found:
        obeyed = Obeyed(
            audience=only(step.actor) if step.private else EVERYONE,
            turn=tx.turn,
            step=tag_of(type(step)),
            actor=step.actor,
            subject=step.subject,
            answer=found.answer,
        )
        tx.file(obeyed)
    return found


def unordered(view: View, step: Question, prompt: Prompt) -> Ordered | None:
    """What a player does who has left no order that can be carried out."""
    sitting = this_turns_sitting(view)
    standing = standing_for(view).get(type(step))
    if standing and standing.covers(step):
        value = standing.value(view, step.actor)
        if value == ASK and sitting and step.actor in sitting.late:
            value = standing.policies[0].id
        policy = next((each for each in standing.policies if each.id == value), None)
        return Ordered(prompt.check(policy.pick(view, step, prompt))) if policy else None
    if sitting and (ordering := _ordering(view, step)) and not ordering.personal:
        return Ordered(prompt.check(prompt.blind_example()))
    return None


def is_put_off(view: View, step: Question) -> bool:
    sitting = this_turns_sitting(view)
    ordering = _ordering(view, step) if sitting and step.actor in sitting.late else None
    return ordering is not None and ordering.personal


def cancel(tx: Transaction, step: Question, why: str) -> None:
    """The question is not going to be asked, so any order for it is void."""
    if _ordering(tx, step) and (given := _take(tx, step)):
        tx.revealing |= step.actor != tx.actor
        if not given.idle:
            _tell(tx, step.actor, given, why or "By its moment, the rules did not allow it.")


def forget_orders(tx: Transaction) -> None:
    """As the turn ends."""
    for order in tx.all(Order):
        tx.delete(order)
        if order.given and not order.given.idle:
            _tell(tx, order.player, order.given, "Its moment never came.")


def _ordering(view: View, step: Question) -> Ordering[Any] | None:
    return orderings(view).get(type(step))


def _take(tx: Transaction, step: Question) -> Given | None:
    # Through the player's eyes, since looking for an order that is not there gives nothing away.
    order = tx.as_seat(step.actor).find(Order, Order.id_for(step))
    if order and order.given:
        tx.delete(order)
    return order.given if order else None


def _first_legal(
    view: View, ordering: Ordering[Any], step: Question, prompt: Prompt, given: Given
) -> tuple[Ordered | None, str]:
    """With what was wrong with the first choice, if anything."""
    faults: list[str] = []
    for answer in _candidates(view, ordering, step, given.answers, given.condition):
        try:
            checked = prompt.check(answer)
            if not (fault := ordering.unmet(view, step, checked, given.condition)):
                return Ordered(checked), faults[0] if faults else ""
            faults.append(fault)
        except Refusal as refusal:
            faults.append(str(refusal))
    return None, faults[0]


def _candidates(
    view: View,
    ordering: Ordering[Any],
    step: Question,
    answers: tuple[Answer, ...],
    condition: Mapping[str, Answer],
) -> Iterator[Answer]:
    yield from answers
    if not ordering.unmet(view, step, answers[0], condition):
        yield from ordering.lesser(view, step, answers[0])


def _tell(tx: Transaction, player: str, given: Given, why: str) -> None:
    text = f"Your order “{given.summary}” was not carried out. {why}"
    tx.log(only(player), text, player=player, news_for=(player,))
