from forlorn.app.printing.parts.forms import result_form
from forlorn.campaign.prompts import Allocation, Bin, Grid, GridRow, Item, Number, Toggle
from forlorn.rules.mechanics.units.roster_field import roster_field
from tests.app.printing.reading import strays, text
from tests.app.printing.test_kit import flowed

CELLS = [Number(key="lost", label="Lost", high=9), Toggle(key="down", label="Down")]


def casualties(side, units):
    rows = [GridRow(id=str(n), label=f"{side}{n:03}", cells=CELLS) for n in range(units)]
    return Grid(key=side, label=side, rows=rows)


def test_two_armies_of_fifteen_stand_side_by_side():
    one, two = (
        result_form([casualties(s, 15) for s in sides], len(sides)) for sides in ("A", "AB")
    )
    assert two.height(700) == one.height(700)


def test_a_long_grid_repeats_its_headings_and_loses_no_row():
    pdf = flowed(result_form([casualties("A", 150)]))
    assert all(f"A{n:03}" in text(pdf) for n in range(150))
    assert text(pdf).count("Lost") > len(pdf) > 1
    assert strays(pdf) == []


def test_a_table_and_an_allocation_are_printed_as_grids():
    bins = Allocation(key="b", label="Support", items=[Item("a", "Seer")], bins=[Bin("x", "Joins")])
    words = text(flowed(result_form([roster_field("r", "Roster"), bins])))
    assert all(word in words for word in ("Points", "Armour", "Seer", "Joins"))
