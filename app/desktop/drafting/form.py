"""A page's form, made from the schema's own types, titles and help."""

from collections.abc import Callable, Iterator
from functools import partial
from inspect import cleandoc

from msgspec import structs
from msgspec.inspect import IntType, LiteralType, TupleType
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from forlorn.app.desktop.drafting import controls, fields
from forlorn.app.desktop.drafting.bench import Bench
from forlorn.app.desktop.drafting.controls import drop_down, offer, placed
from forlorn.app.desktop.drafting.flow import Flow
from forlorn.app.desktop.drafting.pages import BASICS, Page, applies, is_rare, noun_of
from forlorn.app.desktop.drafting.sentences import Sentence, is_amount, is_choice, part_list
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import Item, column, frame, row, rule
from forlorn.app.desktop.widgets.text import Line, button, label, tag
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.rules.custom.drafting import offers
from forlorn.rules.custom.drafting.names import kinds_named
from forlorn.rules.custom.drafting.spots import Spot, top
from forlorn.rules.custom.drafting.wording import summary, title_of
from forlorn.rules.custom.schema.fields import Block, Part
from forlorn.rules.custom.schema.moments import FIGURES
from forlorn.rules.custom.schema.sentences import Modifier

_TITLES = 112  # the width of their column
# Where the schema's own words are for someone who is writing the file.
_INTRODUCTIONS = {
    "tiles": "Kinds of territory, such as forest or ruins.",
    "modifiers": "Bonuses and penalties, such as a bigger army for whoever is behind.",
    "army_size": "The points that each side fields.",
}
_HELP = {
    "icon": "",
    "name": "",
    "colour": "On the map.",
    "drawn": "A drawn map is the same for any number of players.",
}


class Form:
    def __init__(self, bench: Bench, **controls: Callable[[Bench, Spot], QWidget]) -> None:
        """`controls` stand in for the usual ones, by key."""
        self._bench, self._controls = bench, controls

    def page(self, page: Page) -> Iterator[Item]:
        spots = [x for x in top(self._bench.definition).inside() if page.has(x)]
        sections = [x for x in spots if x.blocks() or isinstance(x.value, dict | tuple)]
        if page is not BASICS:
            sections.sort(key=lambda spot: page.keys.index(str(spot.key)))
        else:
            yield _heading(page.title, "Name your campaign, and say who can play it.", True)
            yield from (self._row(each) for each in spots if each not in sections and applies(each))
        for spot in sections:
            first = spot is sections[0] and page is not BASICS
            kinds = spot.blocks() or spot.item(0).blocks()
            help = spot.mark("description") if spot.optional else cleandoc(kinds[0].__doc__)
            yield _heading(spot.mark("title"), _INTRODUCTIONS.get(str(spot.key), help), first)
            yield self.control(spot)

    def control(self, spot: Spot) -> QWidget:
        bench, value = self._bench, spot.value
        if is_amount(spot):
            return Sentence(bench, self.control).widget(spot)
        if spot.blocks():
            return self._block(spot)
        if spot.may_be(TupleType):
            return Flow([controls.pair(bench, spot)])
        if own := self._controls.get(str(spot.key)):
            return own(bench, spot)
        if isinstance(value, dict | tuple):
            return self._collection(spot)
        if isinstance(value, bool):
            return controls.tick(bench, spot, spot.mark("description"), lambda: True, False)
        if spot.mark("prose"):
            return controls.prose(bench, spot)
        if spot.key == "terrain":
            return Flow([fields.terrain(bench, spot)])
        if spot.key == "colour":
            return Flow([fields.colour(bench, spot)])
        if spot.mark("icon"):
            return Flow([fields.icon(bench, spot)])
        if is_choice(spot):
            return Flow([controls.choice(bench, spot)])
        if spot.may_be(IntType) or spot.mark("dice"):
            return Flow([controls.number(bench, spot)])
        box = controls.line(bench, spot)
        return Flow([box]) if box.minimumWidth() else box

    def _collection(self, spot: Spot) -> QWidget:
        bench, item = self._bench, spot.item(0)
        if item.blocks() and not issubclass(item.blocks()[0], Part):
            return self._cards(spot)
        if isinstance(spot.value, dict):
            return fields.amounts(bench, spot, self.control)
        if item.blocks():
            return part_list(bench, spot, self.control)
        if item.may_be(IntType):
            return Flow([controls.pair(bench, spot)])
        if kinds_named(spot) or item.may_be(LiteralType) or spot.key == "groups":
            return fields.names(bench, spot)
        return controls.prose(bench, spot)

    def _block(self, spot: Spot) -> QWidget:
        bench = self._bench
        items: list[Item] = []
        if spot.optional:
            fresh = partial(offers.fresh, bench.definition, spot)
            items.append(controls.tick(bench, spot, "Use this in the campaign", fresh, None))
        every = [each for each in spot.inside() if applies(each) and _has_a_use(each)]
        rare = [each for each in every if is_rare(each)]
        unfolded = spot.path in bench.open_folds
        shown = [each for each in every if each not in rare]
        shown += [each for each in rare if unfolded or each.is_set]
        items += map(self._row, shown)
        if not all(each.is_set for each in rare):
            items.append(row(self._fold(spot, unfolded), None))
        return frame(column(*items, gap=9))

    def _fold(self, spot: Spot, unfolded: bool) -> QWidget:
        def turn() -> None:
            self._bench.open_folds ^= {spot.path}
            self._bench.reshaped.emit(path)

        path = (*spot.path, "more")
        text, icon = ("Fewer", "chevron-up") if unfolded else ("More", "chevron-down")
        return placed(button(f"{text} settings", "fold", icon, does=turn), path, f"{text} settings")

    def _row(self, spot: Spot) -> Item:
        control, title = self.control(spot), label(title_of(spot), "field")
        help = (
            "" if isinstance(spot.value, bool) or spot.mark("prose") else spot.mark("description")
        )
        help = _HELP.get(str(spot.key), help)
        if control.property("explained"):
            help = ""
        if control.property("cards"):
            heading = row(tag(title.text(), "field"), Line(help, "small"), None)
            return column(heading, control, gap=6, margins=(0, 6, 0, 0))
        title.setFixedWidth(_TITLES)
        title.setContentsMargins(0, 0 if isinstance(spot.value, bool) else 5, 0, 0)
        body = column(control, *([label(help, "small")] if help else []), gap=1)
        if isinstance(control, Flow) and help and control.is_short():
            said = label(help, "small")
            said.setAlignment(Qt.AlignmentFlag.AlignTop)
            said.setContentsMargins(0, 6, 0, 0)
            body = column(row(control, said, gap=10, grows=said))
        line = row(title, body, gap=10, grows=body)
        line.setAlignment(title, Qt.AlignmentFlag.AlignTop)
        return line

    def _cards(self, spot: Spot) -> QWidget:
        noun = noun_of(spot.item(0))
        text = f"Add {'an' if noun[0] in 'aeiou' else 'a'} {noun}"
        add = placed(button(text, "add", "plus", does=lambda: self._add(spot)), spot.path, text)
        cards = [self._card(each) for each in spot.inside()]
        result = frame(column(*cards, row(add, None), gap=6))
        result.setProperty("cards", True)
        return result

    def _add(self, spot: Spot, copy: Block | None = None) -> None:
        bench, items = self._bench, self._bench.draft.at(spot.path)
        item = items.item(
            bench.draft.new_id() if isinstance(spot.value, dict) else len(items.value)
        )
        name = getattr(copy, "name", "")[:76] or f"New {noun_of(item)}"
        block = offers.fresh(bench.definition, item, name)
        if isinstance(block, Modifier) and not bench.allows("figure", block.to):
            block = structs.replace(block, to=next(x for x in FIGURES if bench.allows("figure", x)))
        if copy:
            block = structs.replace(copy, name=block.name) if hasattr(copy, "name") else copy
        bench.open_card(item.path)
        bench.set(item.path, block, (*item.path, block.__struct_encode_fields__[0]))

    def _card(self, item: Spot) -> QWidget:
        bench, is_open = self._bench, item.path in self._bench.open_cards
        title, about = summary(bench.definition, item)

        def turn() -> None:
            bench.open_card(item.path[:-1] if is_open else item.path)
            bench.reshaped.emit(item.path)

        name = Line(title, "strong")
        words = column(name, *([label(about, "muted")] if about and not is_open else []), gap=0)
        icon = getattr(item.value, "icon", "")
        marks = [icon_glyph("chevron-down" if is_open else "chevron-right", "muted", 16)]
        marks += [icon_glyph(icon, "accent", 20)] if icon else []
        head = Tile(title, row(*marks, words, margins=(6, 6, 6, 6), grows=words), flat=True)
        head.clicked.connect(turn)
        more = drop_down("", partial(self._offer_for_card, item), "more", "dots-horizontal")
        placed(more, (*item.path, ""), f"More for {title}", "Move, copy or remove it.")
        parts: list[Item] = [row(placed(head, item.path), more, margins=(0, 0, 8, 0), grows=head)]
        if is_open:
            body = self._block(item)
            for box in body.findChildren(QLineEdit):
                if controls.path_of(box) == (*item.path, "name"):
                    box.textEdited.connect(name.setText)
            parts += rule(), column(body, margins=(12, 10, 12, 10))
        return frame(column(*parts, gap=0), "sheet" if is_open else "card")

    def _offer_for_card(self, item: Spot, menu: QMenu) -> None:
        assert item.parent
        controls.offer_moves(self._bench, item, menu)
        offer(menu, "Make a copy", partial(self._add, item.parent, self._bench.current(item)))
        if len(item.parent.value) > 1 or item.parent.key != "phases":
            offer(menu, "Remove", partial(self._bench.remove, item))


def _has_a_use(field: Spot) -> bool:
    """Only some sentences can be narrowed down."""
    is_narrowing = field.key == "of" and isinstance(field.value, str)
    return not is_narrowing or bool(kinds_named(field) or field.value)


def _heading(title: str, help: str, first: bool) -> Item:
    words = label(title, "title" if first else "heading"), label(help, "muted")
    return column(*words, gap=0, margins=(0, 0 if first else 14, 0, 2))
