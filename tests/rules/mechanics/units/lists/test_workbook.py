from pathlib import Path

import pytest

from forlorn.rules.mechanics.units.lists import ListError
from tests.rules.mechanics.units.lists.texts import ods, xlsx, zipped

PLAIN = [["Unit", "Models", "Points"], ["Jarl", 1, 105], ["Jäger, veteran", 10, 140]]
WORKED = [
    ["Rime Host"],
    [],
    [None, "Unit", "Qty", "Cost", "Total"],
    [None, "Jarl", 1, 105, ("C4*D4", 105)],
    [],
    [None, "Jäger, veteran", 10, 14, ("C6*D6", 140.00000000000003)],
    [None, "Total", ("SUM(C4:C6)", 11), None, ("SUM(E4:E6)", 245)],
]
FAR_ROWS = (
    '<table:table-row table:number-rows-repeated="1000000">'
    '<table:table-cell table:number-columns-repeated="1000"{}/></table:table-row>'
)
BOOKS = {
    "plain": xlsx(Army=PLAIN),
    "title, gaps, formulas and a total": xlsx(Army=WORKED),
    "after other sheets": xlsx(Notes=[["Paint these"]], Blank=[], Army=PLAIN),
    "beside a hidden sheet": xlsx(["Prices"], Prices=[*PLAIN, ["Tank", 1, 5]], Army=PLAIN),
    "text in one column": xlsx(Army=[["Jarl (105 pts)"], ["10 Jäger, veteran (140 pts)"]]),
    "OpenDocument, padded to its edge": ods(PLAIN, FAR_ROWS.format("")),
}


@pytest.mark.parametrize("parts", BOOKS.values(), ids=BOOKS)
def test_a_workbook_reads_as_its_cells_do(read, parts):
    army = read(zipped(parts))
    units = [(unit.name, unit.models, unit.points) for unit in army.units]
    assert (units, army.warnings) == ([("Jarl", 1, 105), ("Jäger, veteran", 10, 140)], ())


def test_an_excel_97_workbook_is_read_and_one_cut_short_is_refused(read):
    whole = Path(__file__).with_name("army.xls").read_bytes()  # PLAIN, after a hidden sheet
    army = read(whole)
    units = [(unit.name, unit.models, unit.points) for unit in army.units]
    assert (units, army.warnings) == ([("Jarl", 1, 105), ("Jäger, veteran", 10, 140)], ())
    with pytest.raises(ListError, match="damaged"):
        read(whole[:2000])


def test_a_second_list_is_not_passed_over_in_silence(read):
    [warning] = read(zipped(xlsx(Ann=PLAIN, Bo=PLAIN))).warnings
    assert "“Ann” is read, and not “Bo”" in warning


def test_a_formula_that_was_never_worked_out_is_named(read):
    with pytest.raises(ListError, match=r"sheet “Army”: Line 4, “Tank”, has no points.*formula"):
        read(zipped(xlsx(Army=[*PLAIN, ["Tank", 1, ("2*80", None)]])))
    army = read(zipped(xlsx(Army=[*WORKED[:4], [None, "Wolves", 5, 10, ("C5*D5", None)]])))
    assert "“Wolves”, has no total" in army.warnings[0]


def test_a_small_file_cannot_fill_the_memory(read):
    far = xlsx(Army=PLAIN)
    far["xl/worksheets/1.xml"] = far["xl/worksheets/1.xml"].replace('"C3"', '"XFD1048576"')
    for parts in far, ods(PLAIN, FAR_ROWS.format(' office:value-type="float" office:value="1"')):
        with pytest.raises(ListError, match="limit of 2,000,000 cells"):
            read(zipped(parts))
    with pytest.raises(ListError, match="20 MB"):
        read(zipped(xlsx(Army=PLAIN) | dict.fromkeys("abc", " " * 7_000_000)))
