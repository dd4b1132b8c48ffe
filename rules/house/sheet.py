"""The options and house rules as a campaign plays them, for a page or a terminal."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.rules.house.change import option_words
from forlorn.rules.house.choices import in_force
from forlorn.rules.house.settings import Setting, settings
from forlorn.rules.house.tables import spans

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
    house = in_force(view).house
    return [
        Section(topic, tuple(note for each in run for note in _notes(each, house[each.key])))
        for topic, run in groupby(settings(view.rules).values(), lambda setting: setting.topic)
    ]


def _notes(setting: Setting, value: Any) -> Iterator[Note]:
    aside = _mark(value, setting.usual)
    if setting.kind != "table":
        yield Note(str(value), label=setting.label, aside=aside)
        return
    yield Note(f"Roll {value['dice']}", label=setting.label or "Dice", aside=aside)
    for (totals, text), row in zip(spans(value), value["rows"], strict=True):
        # The rule acts on the effect and the amount, whatever the words say.
        acts = f"{row.get('effect', '').replace('_', ' ')} {row.get('amount', '')}".strip()
        yield Note(text, f"Counts as: {acts}" if aside and acts else "", label=totals)


def _mark(value: object, usual: object) -> str:
    return "" if value == usual else CHANGED
