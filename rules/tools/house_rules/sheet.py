"""The options and house rules as a campaign plays them, for a page or a terminal."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.rules.tools.house_rules import own
from forlorn.rules.tools.house_rules.change import option_words, setting_words
from forlorn.rules.tools.house_rules.choices import in_force
from forlorn.rules.tools.house_rules.settings import Setting, settings
from forlorn.rules.tools.house_rules.tables import spans

CHANGED = "Changed"


def option_sheet(view: View) -> Section:
    """A note's label says what it is about, and its aside whether the club has changed it."""
    notes = (
        Note(
            option_words(each, each(view)), label=each.label, aside=_mark(each(view), each.default)
        )
        for each in view.rules.options.values()
    )
    return Section("Options", tuple(notes))


def house_sheets(view: View) -> list[Section]:
    """Every house rule of the rule set's own, and whatever else the club has changed."""
    house, sheets = in_force(view).house, []
    for topic, run in groupby(settings(view.rules).values(), lambda setting: setting.topic):
        parts = list(run)
        notes = _departures(view, parts, house) if parts[0].bends else _topic_notes(parts, house)
        sheet = Section(topic, tuple(notes))
        if is_changed(sheet) or not (parts[0].bends or parts[0].path[0] in view.rules.borrowed):
            sheets.append(sheet)
    return sheets


def _departures(view: View, topic: Iterable[Setting], house: Mapping[str, Any]) -> Iterator[Note]:
    for each in topic:
        if each.kind == "own":
            added = own.in_words(view.rules, house, each.key)
            mark = CHANGED if each.key == own.MISSIONS else "Added"
            yield from (Note(words, label=name, aside=mark) for name, words in added)
        elif (value := house[each.key]) != each.usual:
            yield Note(setting_words(each, value), label=", ".join(each.names), aside=CHANGED)


def is_changed(sheet: Section) -> bool:
    return any(note.aside for note in sheet.notes)


def _topic_notes(topic: Iterable[Setting], house: Mapping[str, Any]) -> Iterator[Note]:
    for group, run in groupby(topic, lambda each: "" if each.kind == "table" else each.group):
        if group:
            yield _entry(list(run), house)
        else:
            yield from (note for each in run for note in _notes(each, house[each.key]))


def _entry(parts: list[Setting], house: Mapping[str, Any]) -> Note:
    """One line for all that is said of one thing."""
    *lists, name = parts[0].names[:-1]
    figures, sentences = [], []
    for part in parts:
        if part.path[-1] in ("title", "name"):
            name = house[part.key]
        elif part.kind == "wording":
            sentences.append(house[part.key])
        else:
            figures.append(f"{part.label} {house[part.key]}")
    return Note(
        "\n".join(filter(None, [" · ".join(figures), *sentences])),
        label=": ".join((*lists, name)),
        aside=_mark([house[part.key] for part in parts], [part.usual for part in parts]),
    )


def _notes(setting: Setting, value: Any) -> Iterator[Note]:
    aside = _mark(value, setting.usual)
    if setting.kind != "table":
        yield Note(str(value), label=setting.label, aside=aside)
        return
    yield Note(f"Roll {value['dice']}", label=setting.label or "Dice", aside=aside)
    yield from (Note(text, acts, label=totals) for totals, text, acts in table_rows(setting, value))


def table_rows(setting: Setting, table: Any) -> Iterator[tuple[str, str, str]]:
    """Each row's totals and words and, where the club has written it, what the rule does."""
    usual = [row | {"up_to": 0} for row in setting.usual["rows"]]
    for (totals, text), row in zip(spans(table), table["rows"], strict=True):
        acts = f"{row.get('effect', '').replace('_', ' ')} {row.get('amount', '')}".strip()
        yield totals, text, f"counts as: {acts}" if acts and row | {"up_to": 0} not in usual else ""


def _mark(value: object, usual: object) -> str:
    return "" if value == usual else CHANGED
