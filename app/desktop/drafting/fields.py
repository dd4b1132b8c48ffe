"""The fields that take more than a box: lists of names, prices, an icon and terrain."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QColorDialog, QInputDialog, QMenu, QWidget

from forlorn.app.desktop.drafting.bench import Bench
from forlorn.app.desktop.drafting.controls import drop_down, for_spot, number, offer
from forlorn.app.desktop.drafting.flow import Flow
from forlorn.app.desktop.drafting.icons import IconPicker
from forlorn.app.desktop.drafting.sentences import Sentence, is_amount, remover, with_adder
from forlorn.app.desktop.widgets.layout import Item
from forlorn.app.desktop.widgets.messages import run
from forlorn.app.desktop.widgets.text import button, shortened, tag
from forlorn.app.painting import icons
from forlorn.map.terrain import TERRAINS
from forlorn.rules.custom.drafting import offers
from forlorn.rules.custom.drafting.names import PLACE, id_from, kinds_named
from forlorn.rules.custom.drafting.spots import Spot
from forlorn.rules.custom.drafting.wording import choice_words
from forlorn.rules.mechanics.words import capitalised


def names(bench: Bench, spot: Spot) -> QWidget:
    chips = []
    for item in spot.inside():
        text = _words(bench, spot, item.value)
        chip = button(shortened(text, 40), "chip", "close", does=partial(bench.remove, item))
        chip.setAccessibleName(f"Remove {text}")
        chips.append(chip)
    add = _adder(bench, spot, lambda id: bench.set(spot.path, (*spot.value, id)))
    return Flow([*chips, add])


def amounts(bench: Bench, spot: Spot, control: Callable[[Spot], QWidget]) -> QWidget:
    """So much of each currency, or of each of the club's own numbers."""
    lines: list[Item] = []
    for item in spot.inside():
        after = tag(_words(bench, spot, str(item.key)), "strong"), remover(bench, item)
        if is_amount(item):
            lines.append(Sentence(bench, control).widget(item, *after))
        else:
            lines.append(Flow([number(bench, item), *after]))
    add = _adder(bench, spot, lambda id: bench.set((*spot.path, id), 1))
    return with_adder(spot, lines, add)


def icon(bench: Bench, spot: Spot) -> QWidget:
    def pick() -> None:
        if run(picker := IconPicker(result.window())):
            bench.set(spot.path, picker.chosen)

    result = button("Change…" if spot.value else "Pick an icon…", "chip", spot.value, does=pick)
    return for_spot(result, spot)


def colour(bench: Bench, spot: Spot) -> QWidget:
    def pick() -> None:
        if (chosen := QColorDialog.getColor(spot.value or "white", result.window())).isValid():
            bench.set(spot.path, chosen.name())

    result = button("Change…" if spot.value else "Pick a colour…", "chip", does=pick)
    if spot.value:
        result.setIcon(icons.icon("circle", spot.value))
    return for_spot(result, spot)


def terrain(bench: Bench, spot: Spot) -> QWidget:
    usual = "As the map's theme"

    def fill(menu: QMenu) -> None:
        for each in ("", *TERRAINS):
            offer(menu, capitalised(each) or usual, partial(bench.set, spot.path, each))

    return for_spot(drop_down(capitalised(spot.value) or usual, fill), spot)


def _adder(bench: Bench, spot: Spot, add: Callable[[str], object]) -> QWidget:
    kinds, repeats = kinds_named(spot), spot.key in ("tiles", "along")
    own = {"groups": "group", "numbers": "number"}.get(str(spot.key))

    def name_one() -> None:
        text, agreed = QInputDialog.getText(result.window(), spot.mark("title"), "Its name:")
        if agreed and text.strip():
            add(id_from(text, (), own) if own else text.strip())

    def fill(menu: QMenu) -> None:
        definition = bench.definition
        source = spot if kinds else spot.item(0)
        for id in definition.names(own) if own else offers.values(definition, source):
            if repeats or id not in spot.value:
                offer(menu, _words(bench, spot, id), partial(add, id))
        if own or (kinds == (PLACE,) and definition.map.kind in ("hexes", "drawn")):
            offer(menu, "Another…", name_one)
        elif kinds == ("currency",) and not definition.currencies:
            menu.addAction("First add one on the Currencies page").setEnabled(False)

    result = drop_down("Add", fill, "add", "plus")
    return for_spot(result, spot)


def _words(bench: Bench, spot: Spot, id: str) -> str:
    return capitalised(choice_words(bench.definition, spot, id))
