"""A plan as lines of text."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Final

from forlorn.campaign.order_text.blanks import blanks, word_for
from forlorn.campaign.order_text.words import choice_names, key_of, plain
from forlorn.campaign.orders.plan import Plan, PlannedOrder, Standing
from forlorn.campaign.prompts import (
    Answer,
    Choice,
    Choose,
    Field,
    Form,
    PickPath,
    Place,
    Prompt,
    Select,
    Several,
    Text,
    Toggle,
)

NO_ORDER: Final = "no order"
HOLD, PASS, NOTHING, STANDING = "hold", "pass", "nothing", "standing"


def written(plan: Plan) -> str:
    lines = [*map(order_line, plan.orders), *(standing_line(s, s.value) for s in plan.standing)]
    return "".join(f"{line}\n" for line in lines)


def standing_line(standing: Standing, value: str) -> str:
    return f"{STANDING} {plain(standing.word)}: {choice_word(standing.choices, value)}"


def order_line(order: PlannedOrder) -> str:
    if not order.given:
        return f"{plain(order.word)}: {NO_ORDER}"
    answers = (_answer(order.blank, each) for each in (order.answer, *order.fallbacks))
    conditions = (
        _clause(word_for(field), field, order.condition[field.key])
        for field in order.conditions
        if field.key in order.condition
    )
    return ", ".join([f"{plain(order.word)}: {', else '.join(answers)}", *conditions])


def choice_word(choices: Sequence[Choice], id: str) -> str:
    """Its id where that is made of words, and otherwise its label."""
    label = next((choice.label for choice in choices if choice.id == id), "")
    is_its_own = choice_names(choices).meanings.get(key_of(label)) == [id]
    return label if is_its_own and not re.fullmatch("[a-z_]+", id) else plain(id)


def _answer(prompt: Prompt, answer: Answer) -> str:
    match prompt:
        case Form():
            return ", ".join(_clauses(prompt, answer)) or NOTHING
        case Choose():
            return choice_word(prompt.choices, answer)
        case PickPath() if isinstance(answer, str):
            return choice_word(prompt.shortcuts, answer)
        case PickPath():
            return " > ".join([prompt.origin, *answer]) if answer else HOLD
    return str(answer or PASS)


def _clauses(form: Form, answer: Answer) -> Iterator[str]:
    for blank in blanks(form):
        usual = None if isinstance(blank.field, Place) else blank.field.given(answer).default
        if (value := blank.value_in(answer)) not in (None, usual):
            yield _clause(blank.word, blank.field, value)


def _clause(word: str, field: Field, value: Answer) -> str:
    match field:
        case Toggle():
            return word if value else f"{word} no"
        case Select():
            value = choice_word(field.choices, value)
        case Several():
            value = " and ".join(choice_word(field.choices, id) for id in value) or NOTHING
        case Text():
            # Escaped too is whatever would be read as the end of a line, or as striking out.
            value = json.dumps(value, ensure_ascii=False)
            value = re.sub("[~\x85\u2028\u2029]", lambda c: f"\\u{ord(c[0]):04x}", value)
    return f"{word} {value}"
