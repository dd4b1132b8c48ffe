"""The standings, and the ledgers behind them."""

from collections.abc import Sequence

from forlorn.app.painting.palette import PAPER, Palette
from forlorn.app.printing.kit.across import MIDDLE, Cell, Row, Wrap, snug
from forlorn.app.printing.kit.blocks import Block, Drawing, Panel, Stack
from forlorn.app.printing.kit.ink import rule, shade, titled
from forlorn.app.printing.kit.text import BODY, LEAD, MEDIUM, QUIET, RIGHT, STRONG, Text
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.notes import widest
from forlorn.rules.mechanics.display.sheets import Column, Ledger, Standing, Standings

_INSET = 4  # keeps text off the edge of the reader's shaded row


def standings_table(standings: Standings, reader: str = "", palette: Palette = PAPER) -> Block:
    titles = [Text(column.title, QUIET, RIGHT) for column in standings.columns]
    widths = [
        widest([title, *(Text(_figure(row.values[n]), STRONG) for row in standings.lines)], 76)
        for n, title in enumerate(titles)
    ]
    captions = Panel(Row(map(Cell, titles, widths)), _INSET)
    columns = standings.columns
    rows = Stack(_standing(row, columns, widths, reader, palette) for row in standings.lines)
    return titled("Standings", rows, snug(captions, 400))


def ledger_table(ledger: Ledger) -> Block:
    rows = [_sum(Text("Brought forward", QUIET), Text(_figure(ledger.brought_forward)))]
    turns = [line.label for line in ledger.lines]
    for index, line in enumerate(ledger.lines):
        new_turn = len(set(turns)) > 1 and turns.index(line.label) == index
        reason = Wrap([Text(line.title), Text(line.label, QUIET) if new_turn else None], 6, 0)
        rows.append(_sum(reason, Text(line.aside, MEDIUM)))
    now = Text(f"{ledger.unit} now", STRONG)
    total = Row([now, snug(Text(_figure(ledger.total), LEAD))], align=MIDDLE)
    closing = Panel(Stack([Drawing(2), rule(0.7, PAPER.muted), Drawing(2), total]))
    return titled(ledger.title, Stack([*rows, closing]), ledger.period)


def _standing(
    row: Standing, columns: Sequence[Column], widths: Sequence[float], reader: str, palette: Palette
) -> Block:
    mine = row.banner.id == reader
    member, style = row.kind == "member", STRONG if mine or row.kind == "team" else BODY
    figures = [
        "" if member and c.of_team else _figure(v) for c, v in zip(columns, row.values, strict=True)
    ]
    remarks = ", ".join(filter(None, ("you" if mine else "", row.remark)))
    cells = [
        Cell(Text("" if member else str(row.rank), style, RIGHT), 27 if member else 15),
        snug(marks.emblem(row.banner, palette, hollow=bool(reader) and not mine)),
        Cell(Text(f"{row.banner.name} ({remarks})" if remarks else row.banner.name, style)),
        *(
            Cell(Text(figure, style if n else STRONG, RIGHT), widths[n])
            for n, figure in enumerate(figures)
        ),
    ]
    return Panel(Row(cells), _INSET, 1.5, shade if mine else None)


def _sum(reason: Block, amount: Block) -> Block:
    return Panel(Row([reason, snug(amount)]), 0, 0.5)


def _figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")
