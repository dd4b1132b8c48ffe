"""Amounts, conditions and effects, as drop-down lists that read as English."""

from collections.abc import Callable, Iterator
from functools import partial
from inspect import cleandoc

from msgspec.inspect import IntType, LiteralType
from PySide6.QtWidgets import QMenu, QWidget

from forlorn.app.desktop.drafting import controls
from forlorn.app.desktop.drafting.bench import Bench
from forlorn.app.desktop.drafting.controls import drop_down, offer, placed
from forlorn.app.desktop.drafting.flow import Flow
from forlorn.app.desktop.widgets.layout import Item, column, frame, row, rule
from forlorn.app.desktop.widgets.text import Line, button, literal, tag
from forlorn.rules.custom.drafting import offers
from forlorn.rules.custom.drafting.names import kinds_named
from forlorn.rules.custom.drafting.spots import Spot
from forlorn.rules.custom.drafting.wording import Phrase, part_words, phrase_words, phrases
from forlorn.rules.custom.schema.conditions import Condition
from forlorn.rules.custom.schema.counts import Count, Territories
from forlorn.rules.custom.schema.fields import Part


def is_amount(spot: Spot) -> bool:
    return Territories in spot.blocks()


def is_choice(spot: Spot) -> bool:
    return isinstance(spot.value, str) and bool(kinds_named(spot) or spot.may_be(LiteralType))


class Sentence:
    """One line of words. A list or paragraph in it is left to `control`, and goes underneath."""

    def __init__(self, bench: Bench, control: Callable[[Spot], QWidget]) -> None:
        self._bench, self._control = bench, control
        self._under: list[Spot] = []

    def widget(self, spot: Spot, *after: QWidget) -> QWidget:
        words = self._amount(spot) if is_amount(spot) else self._part(spot)
        line = Flow([*words, *after])
        under = (row(rule(upright=True), self._control(each), gap=10) for each in self._under)
        return frame(column(line, *under, gap=2))

    def _amount(self, spot: Spot) -> Iterator[QWidget]:
        if isinstance(spot.value, tuple) and spot.value:
            for term in spot.inside():
                yield from _words("+" * (term.key != 0))
                yield from self._amount(term)
        elif isinstance(spot.value, Count):
            yield from self._part(spot)
        else:
            shown = Spot(spot.path, spot.kind, 0, spot.parent) if spot.value == () else spot
            yield controls.number(self._bench, shown)
            counts = drop_down("", partial(self._offer_for_number, spot), "handle")
            yield placed(counts, (*spot.path, ""), "Count something", "Count something instead.")

    def _part(self, spot: Spot) -> Iterator[QWidget]:
        shown = [each for each in phrases(self._bench.definition, spot) if each.shown]
        own = (piece for each in shown if not each.optional for piece in each.pieces)
        verb = next((piece for piece in own if isinstance(piece, str)), None)
        for piece in (piece for each in shown for piece in each.pieces):
            if isinstance(piece, Spot):
                yield from self._field(piece)
            elif piece is verb:
                kinds = drop_down(piece, partial(self._offer_kinds, spot), "verb")
                yield placed(kinds, spot.path, piece, _help(spot.value))
            else:
                yield from _words(piece)
        more = drop_down("", partial(self._offer_more, spot), "more", "dots-horizontal")
        yield placed(more, (*spot.path, ""), "More", "Say more, or take it out.")

    def _field(self, spot: Spot) -> Iterator[QWidget]:
        if is_amount(spot):
            nested = isinstance(spot.value, Count | tuple)
            yield from _words("(" * nested)
            yield from self._amount(spot)
            yield from _words(")" * nested)
        elif is_choice(spot):
            yield controls.choice(self._bench, spot)
        elif spot.may_be(IntType) or spot.mark("dice"):
            yield controls.number(self._bench, spot)
        elif not isinstance(spot.value, bool):
            self._under.append(spot)

    def _offer_kinds(self, spot: Spot, menu: QMenu) -> None:
        if is_amount(spot):
            offer(menu, "a number, or dice", partial(self._bench.set, spot.path, 1))
        offer_parts(self._bench, spot, menu)

    def _offer_for_number(self, spot: Spot, menu: QMenu) -> None:
        offer_parts(self._bench, spot, menu)
        menu.addSeparator()
        self._offer_terms(spot, menu)

    def _offer_more(self, spot: Spot, menu: QMenu) -> None:
        for phrase in phrases(self._bench.definition, spot):
            if phrase.optional:
                self._offer_phrase(phrase, menu)
        menu.addSeparator()
        others = menu.addMenu("Change it to")
        others.aboutToShow.connect(lambda: others.clear())
        others.aboutToShow.connect(partial(self._offer_kinds, spot, others))
        if is_amount(spot):
            self._offer_terms(spot, menu)
        else:
            controls.offer_moves(self._bench, spot, menu)
            offer(menu, "Remove", partial(self._bench.remove, spot))

    def _offer_phrase(self, phrase: Phrase, menu: QMenu) -> None:
        bench, spot, words = self._bench, phrase.spots[0], phrase_words(phrase)
        help = spot.mark("description")
        if phrase.shown:
            offer(menu, f"Leave out “{words}”", partial(bench.set, spot.path, spot.default))
        elif is_choice(spot):
            if set(offers.values(bench.definition, spot)) - {spot.default}:
                controls.offer_values(bench, spot, menu.addMenu(literal(words)))
        elif isinstance(spot.value, tuple) and not is_amount(spot):
            first = spot.item(0)
            if len(first.blocks()) > 1:
                offer_parts(bench, first, menu.addMenu(literal(words)))
            else:
                block = offers.fresh(bench.definition, first)
                offer(menu, words, partial(bench.set, first.path, block), help)
        elif offers.can_narrow(bench.definition, spot):
            offer(menu, words, partial(bench.set, spot.path, offers.other_than_default(spot)), help)

    def _offer_terms(self, spot: Spot, menu: QMenu) -> None:
        bench, whole = self._bench, spot.parent
        if whole and is_amount(whole) and isinstance(whole.value, tuple):
            terms = bench.current(whole)
            offer(menu, "Add another amount", partial(bench.set, (*whole.path, len(terms)), 1))
            rest = tuple(each for index, each in enumerate(terms) if index != spot.key)
            offer(
                menu, "Remove", partial(bench.set, whole.path, rest[0] if len(rest) == 1 else rest)
            )
        elif (value := bench.current(spot)) not in (None, ()):
            both = partial(bench.set, spot.path, (value, 1), (*spot.path, 1))
            offer(menu, "Add another amount", both)


def part_list(bench: Bench, spot: Spot, control: Callable[[Spot], QWidget]) -> QWidget:
    """Conditions, effects or amounts, one to a line."""
    lines: list[Item] = []
    for item in spot.inside():
        after = [remover(bench, item)] if is_amount(item) else []
        lines.append(Sentence(bench, control).widget(item, *after))
    end = spot.item(len(spot.value))
    noun = "a condition" if issubclass(end.blocks()[0], Condition) else "an effect"
    text = f"Add {'an amount' if is_amount(end) else noun}"
    add = placed(drop_down(text, partial(offer_parts, bench, end), "add", "plus"), spot.path, text)
    return with_adder(spot, lines, add)


def with_adder(spot: Spot, lines: list[Item], add: QWidget) -> QWidget:
    """The list's help goes beside the button that adds to it."""
    help = Line(spot.mark("description"), "small")
    result = frame(column(*lines, row(add, help, margins=(0, 1, 0, 1), grows=help), gap=1))
    result.setProperty("explained", True)
    return result


def remover(bench: Bench, item: Spot) -> QWidget:
    result = button("", "more", "close", does=lambda: bench.remove(item))
    return placed(result, (), "Remove", "Remove")


def offer_parts(bench: Bench, spot: Spot, menu: QMenu) -> None:
    for part in offers.parts(bench.definition, spot):
        config = part.__struct_config__
        if bench.allows(str(config.tag_field), str(config.tag)):
            words = part_words(bench.definition, Spot(spot.path, spot.kind, part, spot.parent))
            offer(menu, words, partial(bench.set, spot.path, part), _help(part))


def _words(text: str) -> list[QWidget]:
    return [tag(text)] if (text := text.strip("“” ")) else []


def _help(part: Part) -> str:
    return cleandoc(part.__doc__ or "")
