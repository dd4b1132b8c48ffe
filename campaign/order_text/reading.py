"""What the words after an order's name say. Whether the rules allow it is for its prompt."""

import json
from collections.abc import Sequence
from math import dist
from typing import Final

from msgspec import Struct

from forlorn.campaign.errors import Refusal
from forlorn.campaign.order_text.blanks import Blank, Path, blanks, filled, word_for
from forlorn.campaign.order_text.words import ARROW, COMMA, Names, Words, choice_names, key_of
from forlorn.campaign.order_text.writing import HOLD, NOTHING, PASS, choice_word
from forlorn.campaign.orders.plan import PlannedOrder
from forlorn.campaign.prompts import (
    Answer,
    Choice,
    Choose,
    Field,
    Form,
    Number,
    PickPath,
    PickTerritory,
    Place,
    Select,
    Several,
    Table,
    Text,
    Toggle,
)
from forlorn.map.model import Map

_IDLE: Final = (HOLD, PASS, NOTHING, "holds", "stay", "stays", "none", "hold position")
_ELSE: Final = ("else", "or", "otherwise")
_KEYWORDS: Final = frozenset((*_IDLE, *_ELSE))
_YES_OR_NO: Final = Names([("yes", True), ("no", False)])
_SIGN: Final = r"(?:[^\w,;]*?(\s[-−])|[^\w,;]*)"
_NUMBER: Final = _SIGN + r"(\d{1,3}(?:[,.\s]\d{3}(?!\d)){1,2}|\d{1,9})(?![.]?\d)"
_TEXT: Final = r'[\s:=]*(?:("(?:[^"\\]|\\.)*")|[“„«]([^“”»]*)[“”»]|([^,;]*))'


class Said(Struct, frozen=True):
    answer: Answer
    fallbacks: Sequence[Answer] = ()
    condition: dict[str, Answer] = {}


class Reader:
    def __init__(self, map: Map) -> None:
        self._map, places = map, map.territories.values()
        # A place that is called Hold goes by its id, or nobody on that map could hold.
        names = [(t.name, t.id) for t in places if t.name]
        short = [(name[4:], id) for name, id in names if name.startswith("The ")]
        tiers = ([x for x in tier if x[0].casefold() not in _KEYWORDS] for tier in (names, short))
        self._places = Names(((t.id, t.id) for t in places), *tiers)

    def _place(self, words: Words) -> list[str]:
        """By its id or its name, or by both, as the pages print it: "Vharn (F15)"."""
        found = words.take(self._places)
        after = words.at
        if found and self._map.called(found[0]) != found[0] and words.take(self._places) != found:
            words.at = after
        return found

    def order(self, order: PlannedOrder, words: Words) -> Said:
        """Any but a form, which may take several lines."""
        prompt = order.blank
        if isinstance(prompt, PickPath | PickTerritory):
            return self._places_in_order(prompt, order.conditions, words)
        assert isinstance(prompt, Choose)
        return Said(choice(prompt.choices, words))

    def _places_in_order(
        self, prompt: PickPath | PickTerritory, conditions: Sequence[Field], words: Words
    ) -> Said:
        is_path = isinstance(prompt, PickPath)
        shortcuts = prompt.shortcuts if isinstance(prompt, PickPath) else ()
        idle = [*_IDLE, prompt.stay if isinstance(prompt, PickPath) else prompt.decline]
        others: Names[Answer] = Names(
            ((name, each.id) for each in shortcuts for name in (each.id, each.label)),
            ((name, [] if is_path else None) for name in idle),
        )
        tests = Names((name, each) for each in conditions for name in (word_for(each), each.label))
        answers: list[Answer] = []
        condition: dict[str, Answer] = {}
        runs: list[list[str]] = [[]]  # of territories, with commas between the runs

        def close() -> None:
            if isinstance(prompt, PickPath):
                answers.extend(self._paths(prompt, [run for run in runs if run], condition))
            else:
                answers.extend(self._legal(prompt, place) for run in runs for place in run)
            runs[:] = [[]]

        while words:
            if found := self._place(words):
                runs[-1] += found
            elif test := words.take(tests):
                condition[test[0].key] = self._value(test[0], words)
            elif other := words.take(others):
                close()
                answers += other
            elif words.skip(*_ELSE):
                close()
            elif words.skip(COMMA):
                runs.append([])
            elif not (words.skip(ARROW) or words.skip_filler()):
                legal = prompt.routes if isinstance(prompt, PickPath) else prompt.legal
                raise self._no_place(words, [*legal], others.nearest(words.ahead()))
        close()
        if not answers:
            raise words.puzzle("a place", "", [HOLD if is_path else PASS])
        return Said(answers[0], answers[1:], condition)

    def _paths(
        self, prompt: PickPath, runs: list[list[str]], condition: dict[str, Answer]
    ) -> list[list[str]]:
        """Commas stand for arrows if there are none and the places make one path."""
        joined = [place for run in runs for place in run]
        if len(joined) == len(runs) > 1:
            is_a_list = any(value is True for value in condition.values()) or prompt.fault(joined)
            if joined[0] == prompt.origin or not is_a_list:
                runs = [joined]
        return [self._path(prompt, run[run[0] == prompt.origin :]) for run in runs]

    def _path(self, prompt: PickPath, steps: list[str]) -> list[str]:
        if not (fault := prompt.fault(steps)):
            return steps
        if (end := steps[-1]) not in prompt.routes:
            raise self._out_of_reach(end, prompt.why_not(end), [*prompt.routes])
        if steps[1:]:
            good = " > ".join([prompt.origin, *prompt.routes[end]])
            raise Refusal(f"{fault} Did you mean “{good}”?")
        return list(prompt.routes[end])

    def _legal(self, pick: PickTerritory | Place, place: str) -> str:
        if place not in pick.legal:
            raise self._out_of_reach(place, pick.why_not(place), pick.legal)
        return place

    def _out_of_reach(self, place: str, why: str, legal: Sequence[str]) -> Refusal:
        places = self._map.territories
        near = min(legal, key=lambda id: dist(places[id].centre, places[place].centre), default="")
        advice = f" The nearest that would do is {self._map.labelled(near)}." if near else ""
        return Refusal(f"{place}: {why}{advice}")

    def _no_place(self, words: Words, legal: Sequence[str], otherwise: str = "") -> Refusal:
        near = Names((name, id) for id in legal for name in (id, self._map.territories[id].name))
        return words.puzzle("a place on the map", otherwise or near.nearest(words.ahead()), legal)

    def clauses(self, form: Form, words: Words, values: dict[Path, Answer]) -> None:
        """Add what this line says to the values of the form's blanks."""
        listed = list(blanks(form))
        names: Names[Blank | None] = Names(
            ((each.word, each) for each in listed),
            ((each.field.label.partition(",")[0], each) for each in listed),
            ((name, None) for name in _IDLE),
            (
                (each.word.replace(each.whole.word, other, 1), each)
                for each in listed
                if (word := each.whole.other_word)
                for other in (word, word.replace(" ", " the ", 1))
            ),
        )
        # A value alone fills the first blank or place, one that must be filled, or one just opened.
        first = [*listed[:1], *[each for each in listed if isinstance(each.field, Place)][:1]]
        unnamed = [each for each in listed if each in first or each.field.default is None]
        while words:
            if named := words.take(names):
                if blank := named[0]:
                    _fill(values, blank, self._value(blank.field, words))
                    unnamed[:0] = [b for b in listed if b.whole.when == (blank.whole.key, [True])]
            elif blank := next((each for each in unnamed if self._is_next(each, words)), None):
                _fill(values, blank, self._value(blank.field, words))
            elif not (words.skip(COMMA, ARROW) or words.skip_filler()):
                known = [each.word for each in listed]
                raise words.puzzle("part of this order", names.nearest(words.ahead()), known)

    def _is_next(self, blank: Blank, words: Words) -> bool:
        field, start = blank.field, words.at
        if not isinstance(field, Select | Place):
            return False
        found = words.take(
            choice_names(field.choices) if isinstance(field, Select) else self._places
        )
        words.at = start
        return bool(found)

    def _value(self, field: Field, words: Words) -> Answer:
        match field:
            case Toggle():
                words.skip(":")
                return words.take(_YES_OR_NO) != [False]
            case Select():
                return _one_of(field.choices, words, in_part=True)
            case Several():
                chosen = []
                while words.clause() and not words.skip(NOTHING):
                    chosen.append(_one_of(field.choices, words))
                return chosen
            case Place():
                while not (found := self._place(words)):
                    if not (words.skip(ARROW) or words.skip_filler()):
                        raise self._no_place(words, field.legal)
                return self._legal(field, found[0])
            case Number():
                while words.skip(ARROW) or words.skip_filler():
                    pass
                if not (number := words.take_raw(_NUMBER)):
                    raise words.puzzle("a whole number", f"{word_for(field)} {field.high}")
                return int("".join(filter(str.isdecimal, number[2]))) * (-1 if number[1] else 1)
        assert isinstance(field, Text)
        text = words.take_raw(_TEXT)
        assert text
        try:
            return json.loads(text[1]) if text[1] else text[2] or text[3] or ""
        except ValueError:
            return text[1][1:-1]


def _fill(values: dict[Path, Answer], blank: Blank, value: Answer) -> None:
    if values.setdefault(blank.path, value) != value:
        raise Refusal(f"It gives “{blank.word}” a second time.")


def answer_to(order: PlannedOrder, values: dict[Path, Answer]) -> dict[str, Answer]:
    """To a form. A table's rows stay as they were given."""
    form = order.blank
    assert isinstance(form, Form)
    answer, fields = filled(form, values), {field.key: field for field in form.fields}
    for field in reversed(form.fields):
        # A form drops what it did not ask for, so a value switches on whatever it depends on.
        if field.when and field.key in answer:
            key, needed = field.when
            usual = fields[key].default
            if answer.setdefault(key, usual if needed[1:] else needed[0]) not in needed:
                raise Refusal(f"“{word_for(field)}” depends on “{word_for(fields[key])}”.")
    tables = (key for key, field in fields.items() if isinstance(field, Table))
    return answer | {key: order.answer[key] for key in tables if key in (order.answer or ())}


def choice(choices: Sequence[Choice], words: Words) -> str:
    """One of them, and nothing more."""
    chosen = _one_of(choices, words)
    while words.skip(COMMA) or words.skip_filler():
        pass
    if words:
        raise words.puzzle("part of this order", choice_word(choices, chosen))
    return chosen


def _one_of(choices: Sequence[Choice], words: Words, *, in_part: bool = False) -> str:
    """`in_part` allows a few words of a label, if no other has them."""
    names = choice_names(choices)
    while not (found := words.take(names)):
        if words.skip(ARROW) or words.skip_filler():
            continue
        clause = words.clause()
        alike = [each.id for each in choices if set(clause) <= set(key_of(each.label))]
        if in_part and clause and len(alike) == 1:
            words.at += len(clause)
            return alike[0]
        known = [choice_word(choices, each.id) for each in choices]
        raise words.puzzle("one of the choices", names.nearest(words.ahead()), known)
    return found[0]
