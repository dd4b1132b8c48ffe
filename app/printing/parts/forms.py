"""Things to fill in with a pen: the order form, and the boxes of result entry."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import groupby

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.across import BOTTOM, GUTTER, MIDDLE, Cell, Columns, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Headed, Panel, Stack
from forlorn.app.printing.kit.ink import band, outline, ruled, underline
from forlorn.app.printing.kit.text import BODY, CENTRE, MEDIUM, QUIET, STRONG, Style, Text, optional
from forlorn.campaign.order_text.paper import OrderLine
from forlorn.campaign.order_text.writing import STANDING
from forlorn.campaign.prompts import Allocation, Field, Grid, GridRow, Table, fields
from forlorn.rules.mechanics.display.sheets import OrderForm

_CHOICE = "( ) "
_MOST_LINES = 4  # to write on, however long an answer may be
_BLANK_ROWS = 12
_NARROW_GRID = 180  # boxes up to this wide leave room for a name in half a page
_SLIM_GRID = 140  # and these, in a third
_HALF_GRID, _NAMES = 440, 100  # and these, with their names, for two columns of small type beside


def tick(label: str, side: float = 12, style: Style = BODY) -> Block:
    def draw(painter: QPainter, rect: QRectF) -> None:
        outline(painter, QRectF(rect.left() + 0.5, rect.center().y() - side / 2, side, side))

    return Row([Cell(Drawing(max(side, BODY.leading), draw), side + 1), Text(label, style)], 5)


def box(width: float, height: float = 23) -> Block:
    return Drawing(height, partial(outline, corner=3), width)


def writing_line() -> Block:
    return Drawing(22, partial(underline, colour=PAPER.muted))


def split_blanks(text: str) -> tuple[str, list[Block]]:
    """A note's words, and what its last lines ask for: "( ) A choice", or "Unit: ____"."""
    lines = text.splitlines()
    blanks: list[Block] = []
    while lines and lines[-1].endswith("___"):
        label = Text(lines.pop().rstrip("_ "))
        blanks.insert(0, Row([snug(label), writing_line()], 6, BOTTOM))
    choices: list[str] = []
    while lines and lines[-1].startswith(_CHOICE):
        choices.insert(0, lines.pop().removeprefix(_CHOICE).removesuffix("."))
    if choices:
        blanks.insert(0, Panel(_ticks(choices), 0, 2))
    return "\n".join(lines), [Stack([*blanks, Drawing(3)])] if blanks else []


def order_form(form: OrderForm, columns: int, *, brief: bool) -> Block:
    parts: list[Block] = []
    for turn, lines in form.turns.items():
        rows = Stack(Panel(_order(line), 0, 2) for line in lines)
        parts.append(Headed(band(turn), Columns(rows, min(columns, len(lines)))))
    if form.standing:
        parts.append(_standing(form.standing_in_brief if brief else form.standing, brief))
    return Stack(parts, 6)


@lru_cache(maxsize=8)  # most players' are alike
def _standing(lines: tuple[OrderLine, ...], brief: bool) -> Block:
    title = "Standing orders: the one in bold holds until you tick another"
    if brief:
        runs = (Wrap([Text(line.label, STRONG), *_boxes(line)], 5, 0) for line in lines)
        return Headed(band(f"{title}. In a chat, put “{STANDING}” first"), Wrap(runs, 16, 0))
    rows = (Row([Cell(Text(x.label, STRONG), 122), Wrap(_boxes(x), 12, 0)], 4) for x in lines)
    return Headed(band(title), Stack(ruled(row, 1) for row in rows))


def _boxes(line: OrderLine) -> list[Block]:
    return [tick(each, 10, MEDIUM if each == line.chosen else QUIET) for each in line.boxes]


def result_form(asked: Sequence[Field], columns: int = 2, *, tight: bool = False) -> Block:
    """In columns, but for the grids that need the whole width.

    If it is `tight`, the rest goes beside an opening grid that leaves room.
    """
    if tight and asked[1:]:
        first, *others = map(_grid_width, asked)
        if _NARROW_GRID < first <= _HALF_GRID and max(others) <= _SLIM_GRID:
            grid = Cell(_groups(asked[:1], asked), first + _NAMES)
            return Row([grid, Columns(_groups(asked[1:], asked))], GUTTER)
    parts: list[Block] = []
    if any(_SLIM_GRID < _grid_width(field) <= _NARROW_GRID for field in asked):
        columns = min(columns, 2)
    for wide, fields_ in groupby(asked, key=lambda field: _grid_width(field) > _NARROW_GRID):
        groups = _groups(fields_, asked)
        parts.append(groups if wide else Columns(groups, columns))
    return Stack(parts, 8)


def _groups(some: Iterable[Field], asked: Sequence[Field]) -> Block:
    groups = []
    for group, run in groupby(some, key=lambda field: field.group):
        rows = Stack(_question(field, asked) for field in run)
        groups.append(Panel(Headed(band(group), rows), keep_up_to=110) if group else rows)
    return Stack(groups, 6)


def _order(order: OrderLine) -> Block:
    label = Wrap([Text(order.label, STRONG), optional(order.hint, QUIET)], 7, 0)
    return Stack([label, Panel(_ticks(order.boxes), 0, 3) if order.boxes else writing_line()])


def _ticks(labels: Iterable[str], side: float = 12) -> Block:
    return Wrap(tick(label, side) for label in labels)


def _question(field: Field, asked: Sequence[Field]) -> Block:
    remarks = [_condition(field, asked), _limit(field)]
    label = Wrap([Text(field.label), optional("; ".join(filter(None, remarks)), QUIET)], 6, 0)
    row: Block
    match field:
        case Grid() | Table() | Allocation():
            return _grid(label, *_lines(field))
        case fields.Text():
            lines = [writing_line()] * min(field.lines, _MOST_LINES)
            return Panel(Stack([label, *lines]), 0, 3)
        case fields.Toggle():
            row = Row([label, snug(_ticks(("Yes", "No")))], align=MIDDLE)
        case fields.Select() | fields.Several():
            side = 18 if isinstance(field, fields.Several) and field.ranked else 12
            ticks = _ticks((choice.label for choice in field.choices if not choice.blocked), side)
            row = Wrap([label, ticks])
        case _:
            row = Row([label, snug(box(64, 21))], align=MIDDLE)
    return ruled(row, 2.5)


def _lines(field: Grid | Table | Allocation) -> tuple[Sequence[Field], Sequence[GridRow]]:
    """On paper each of these is a grid: its columns, and its rows."""
    match field:
        case Grid():
            return field.columns, field.rows
        case Table():
            blank = GridRow(id="", label="", cells=field.columns[1:])
            return blank.cells, [blank] * min(field.most, _BLANK_ROWS)
        case Allocation():
            bins = [fields.Toggle(key=bin.id, label=bin.label) for bin in field.bins]
            return bins, [
                GridRow(id=item.id, label=item.label, detail=item.cost, cells=bins)
                for item in field.items
                if not item.fixed
            ]


def _grid_width(field: Field) -> float:
    if not isinstance(field, Grid | Table | Allocation):
        return 0
    return sum(_column_width(column) + 4 for column in _lines(field)[0])


def _column_width(column: Field) -> float:
    longest_word = max(Text(word, QUIET).natural_width for word in [*column.label.split(), ""])
    if isinstance(column, fields.Text | fields.Select):
        return max(longest_word, min(_cell(column).natural_width, 170))
    return max(longest_word, 40)


def _cell(cell: Field | None) -> Block:
    match cell:
        case None:
            return Drawing(0)
        case fields.Toggle():
            return Row([Drawing(0), Cell(box(12, 12), 12), Drawing(0)], 0)
        case fields.Select() if len(cell.choices) <= 4:
            return Wrap((tick(each.label) for each in cell.choices if not each.blocked), 8, 1)
        case fields.Number():
            return Row([Drawing(0), Cell(box(36, 17), 36), Drawing(0)], 0)
        case _:
            return box(96, 17)


def _grid(title: Block, columns: Sequence[Field], rows: Sequence[GridRow]) -> Block:
    widths = [_column_width(column) for column in columns]

    def across(first: Block, rest: Iterable[Block], align: float) -> Block:
        return ruled(Row([first, *map(Cell, rest, widths)], 4, align), 1.5)

    def line(row: GridRow) -> Block:
        name = Wrap([optional(row.label), optional(row.detail, QUIET)], 6, 0)
        return across(name, (_cell(row.cell(column.key)) for column in columns), MIDDLE)

    heading = across(title, (Text(column.label, QUIET, CENTRE) for column in columns), BOTTOM)
    return Panel(Headed(heading, Stack(map(line, rows))), keep_up_to=110)


def _limit(field: Field) -> str:
    match field:
        case fields.Number():
            return field.unit or f"{field.low:,} to {field.high:,}"
        case fields.Several() if field.ranked:
            return "number them in order"
        case fields.Several():
            return "tick any" if field.most is None else f"tick up to {field.most}"
        case _:
            return ""


def _condition(field: Field, asked: Sequence[Field]) -> str:
    """A field's `when`, in the words that are printed for the field it depends on."""
    if field.when is None:
        return ""
    key, values = field.when
    other = next(each for each in asked if each.key == key)
    if isinstance(other, fields.Select):
        words = [choice.label for choice in other.choices if choice.id in values]
    elif isinstance(other, fields.Toggle):
        words = ["Yes" if value else "No" for value in values]
    else:
        words = [str(value) for value in values]
    return f"if “{other.label}” is {' or '.join(words)}"
