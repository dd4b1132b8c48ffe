"""A plan as lines to fill in with a pen, in the words that can then be typed."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from forlorn.campaign.order_text.blanks import word_for
from forlorn.campaign.order_text.words import plain
from forlorn.campaign.order_text.writing import HOLD, PASS, STANDING, choice_word
from forlorn.campaign.orders.kinds import STANDING_ORDERS, in_turn_order
from forlorn.campaign.orders.planning import slots_in
from forlorn.campaign.prompts import (
    Choice,
    Choose,
    Field,
    Form,
    Number,
    PickPath,
    PickTerritory,
    Place,
    Prompt,
    Select,
    Table,
)
from forlorn.campaign.view import View


class OrderLine(Struct, frozen=True):
    label: str
    hint: str = ""
    boxes: tuple[str, ...] = ()  # to tick; with none, a line to write on
    chosen: str = ""  # the box that holds if none is ticked


def order_lines(view: View, turn: int) -> Iterator[OrderLine]:
    """For what is left of this turn, or for the whole of the next."""
    slots = list(slots_in(view, turn))
    for ordering in in_turn_order(view):
        kind = ordering.question, ordering.phase
        known = {s.step: s for s in slots if (s.ordering.question, s.ordering.phase) == kind}
        # What cannot be done as things stand may become possible before then.
        later = ordering.foreseen(view.public(), view.seat) if turn > view.turn else ()
        for step in dict.fromkeys([*later, *known]):
            slot = known.get(step)
            prompt = slot.prompt if slot else ordering.ask(view, step)
            label = f"{plain(ordering.word(view, step))}:"
            numbers = ordering.foreseen_numbers(view, step) if turn > view.turn else ()
            hints = [*map(_hint, ordering.conditions(view, step)), *(f"{n} …" for n in numbers)]
            yield _line(label, prompt, [*ordering.menu(view, step)], hints)


def standing_lines(view: View, *, brief: bool = False) -> Iterator[OrderLine]:
    for each in STANDING_ORDERS(view):
        labels = _words(tuple(each.choices)) if brief else {c.id: c.label for c in each.choices}
        chosen = labels[each.value(view, view.seat)]
        word = plain(each.word) if brief else f"{STANDING} {plain(each.word)}"
        yield OrderLine(f"{word}:", "", tuple(labels.values()), chosen)


@lru_cache(maxsize=64)
def _words(choices: tuple[Choice, ...]) -> dict[str, str]:
    return {choice.id: choice_word(choices, choice.id) for choice in choices}


def _line(label: str, prompt: Prompt | None, menu: list[str], more: list[str]) -> OrderLine:
    hints = [*menu, *more]
    match prompt:
        case Choose():  # blocked ones too, or the page would give a secret away
            return OrderLine(label, "", tuple(choice.label for choice in prompt.choices))
        case Form():
            usual = (f for f in prompt.fields if not f.when or (f.follows and isinstance(f, Place)))
            unlisted = (Table, Select) if menu else Table
            hints += [_hint(field) for field in usual if not isinstance(field, unlisted)]
        case PickPath():
            hints[:0] = (
                f"{prompt.origin} > …",
                "else …",
                HOLD,
                *(c.label.lower() for c in prompt.shortcuts),
            )
        case PickTerritory() if not prompt.decline:
            hints[:0] = ["…, else …"]
        case _:
            hints[:0] = "…, else …", PASS
    return OrderLine(label, " · ".join(dict.fromkeys(hints)))


def _hint(field: Field) -> str:
    """With any price that its label ends in, as in "Dig in, 2 RP"."""
    word, (_, _, price) = word_for(field), field.label.rpartition(", ")
    hint = f"{word} …" if isinstance(field, Number) else word
    return f"{hint} ({price})" if price[:1].isdigit() else hint
