"""An Excel or OpenDocument workbook, as the text that its cells would paste as."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Final

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from forlorn.rules.mechanics.units.lists.army import ListError

_MOST_CELLS: Final = 2_000_000
_TOO_WIDE: Final = (
    f"A sheet spreads over more than the limit of {_MOST_CELLS:,} cells. Delete any stray cell far "
    "from the list, or copy the list’s cells and paste them."
)
_EXCEL_CELL: Final = re.compile(rb"""\sr=["']([A-Za-z]{1,9})([0-9]{1,12})["'][^<>]*(?<!/)>""")
_OPEN_TAG: Final = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?/?>")
_REPEATED: Final = re.compile(rb"""-repeated=["']([0-9]{1,12})""")


def sheets(data: bytes, parts: Iterable[bytes]) -> dict[str, str]:
    """The visible sheets, by name. A formula gives the value that was saved with it."""
    # The library lays a sheet out whole, and ends the process if there is no room.
    for part in parts:
        _check_spread([*_excel_cells(part), *_open_document_cells(part)])
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            found = {}
            for each in book.sheets_metadata:
                if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet:
                    sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
                    _check_spread([sheet.end or (0, 0)])
                    found[each.name] = _pasted(sheet.to_python(skip_empty_area=False))
            return found
    except (ListError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in the library is no Exception
        raise ListError(
            "It is no workbook, or is damaged or locked by a password. Save it again, or copy "
            "the list and paste it."
        ) from error


def _check_spread(cells: list[tuple[int, int]]) -> None:
    if cells and max(row for row, _ in cells) * max(column for _, column in cells) > _MOST_CELLS:
        raise ListError(_TOO_WIDE)


def _excel_cells(part: bytes) -> Iterator[tuple[int, int]]:
    for letters, row in _EXCEL_CELL.findall(part):
        column = sum((code - 64) * 26**at for at, code in enumerate(reversed(letters.upper())))
        yield int(row), column


def _open_document_cells(part: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for tag, attributes in _OPEN_TAG.findall(part):
        repeats = int(found[1]) if (found := _REPEATED.search(attributes)) else 1
        if tag == b"table":
            row = 0
        elif tag == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in attributes or b"formula" in attributes:
                yield row, column


def _pasted(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, "excel-tab").writerows(map(_shown, row) for row in rows)
    return text.getvalue()


def _shown(cell: object) -> str:
    return f"{cell:.12g}" if isinstance(cell, float) else " ".join(str(cell).split())
