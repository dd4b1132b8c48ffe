"""A form as a flat list of blanks, each with a name and one value."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.order_text.words import key_of, plain
from forlorn.campaign.prompts import Allocation, Answer, Choice, Field, Form, Grid, Select, Table

Path = tuple[str, ...]

_LEFT_OUT = "none"


class Blank(Struct, frozen=True):
    word: str
    field: Field  # of its one value
    path: Path  # the form's key, and then any row and cell, or item
    whole: Field  # the form's field that it is, or is a part of

    def value_in(self, answer: Mapping[str, Answer]) -> Answer:
        """None if it has none."""
        value = answer.get(self.path[0])
        if value and isinstance(self.whole, Allocation):
            return self.whole.homes(value)[self.path[1]] or _LEFT_OUT
        for key in self.path[1:]:
            value = (value or {}).get(key)
        return value


def word_for(field: Field) -> str:
    return field.word or plain(field.key)


def blanks(form: Form) -> Iterator[Blank]:
    """A second of one name is numbered. A table has none: its rows are not typed."""
    seen: Counter[object] = Counter()
    for blank in (blank for field in form.fields for blank in _parts(field)):
        seen[key := key_of(blank.word)] += 1
        yield replace(blank, word=f"{blank.word} #{seen[key]}") if seen[key] > 1 else blank


def _parts(field: Field) -> Iterator[Blank]:
    word, key = word_for(field), field.key
    if isinstance(field, Grid):
        for row in field.rows:
            for cell in row.cells:
                name = " ".join([word, row.label, *([word_for(cell)] if row.cells[1:] else [])])
                usual = cell.but(default=field.default[row.id][cell.key])
                yield Blank(name, usual, (key, row.id, cell.key), field)
    elif isinstance(field, Allocation):
        bins = [Choice(bin.id, bin.label) for bin in field.bins]
        bins += [Choice(_LEFT_OUT, field.left_out)] if field.left_out else []
        homes = field.homes(field.default)
        for item in field.items:
            home = homes[item.id] or _LEFT_OUT
            choice = Select(key=item.id, label=item.label, choices=bins, default=home)
            yield Blank(f"{word} {item.label}", choice, (key, item.id), field)
    elif not isinstance(field, Table):
        yield Blank(word, field, (key,), field)


def filled(form: Form, values: Mapping[Path, Answer]) -> dict[str, Answer]:
    """The answer in which these blanks have these values."""
    answer: dict[str, Answer] = {}
    for path, value in values.items():
        inner = answer
        for key in path[:-1]:
            inner = inner.setdefault(key, {})
        inner[path[-1]] = value
    for field in form.fields:
        if isinstance(field, Allocation) and field.key in answer:
            answer[field.key] = field.placed(field.homes(field.default) | answer[field.key])
    return answer
