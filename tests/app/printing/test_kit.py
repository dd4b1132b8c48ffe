import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forlorn.app.printing.kit.across import Columns, Row, Wrap
from forlorn.app.printing.kit.blocks import Drawing, Panel, Stack
from forlorn.app.printing.kit.ink import card, ruled, titled
from forlorn.app.printing.kit.page import Paper, Stationery
from forlorn.app.printing.kit.text import Prose, Text
from tests.app.printing.reading import printed, strays, text, texts


def stationery():
    # PDFium reads a page as vertical writing unless some text runs most of the way across it.
    return Stationery(Paper.A4, Text, "The footer " * 11)


def flowed(block):
    sheet = stationery()
    return printed(sheet.pages(sheet.flow(block)))


def words(count):
    return [f"w{n:04}" for n in range(count)]


def test_every_page_has_its_number_and_the_footer():
    pages = texts(flowed(Stack(map(Text, words(100)))))
    assert [page.startswith(f"Page {n} of 2") for n, page in enumerate(pages, 1)] == [True, True]
    assert all("The footer" in page for page in pages)


def test_a_row_moves_to_the_next_page_whole_and_its_heading_is_repeated():
    rows = (ruled(Text(f"top{n}\nmiddle\nfoot{n}")) for n in range(30))
    pages = texts(flowed(titled("Roster", Stack(rows))))
    assert "Roster, continued" in pages[1]
    for page in pages:
        assert re.findall(r"top(\d+)", page) == re.findall(r"foot(\d+)", page)


def test_a_heading_is_not_left_alone_at_the_foot_of_a_page():
    filler = Drawing(stationery().room - 35)
    first, second = texts(flowed(Stack([filler, titled("Roster", ruled(Text("Wardens")))])))
    assert "Roster" not in first
    assert "Roster Wardens" in second


@pytest.mark.parametrize(
    "shape",
    [
        lambda all: Text(" ".join(all)),
        lambda all: Prose(f"<p><b>Mission.</b> {' '.join(all)}</p>"),
        lambda all: card(ruled(Text(" ".join(all)))),
        lambda all: Columns(Text(" ".join(all)), 3),
        lambda all: Row([Text(" ".join(all[:20])), Text(" ".join(all[20:]))]),
        lambda all: Wrap(map(Text, all)),
    ],
)
def test_something_longer_than_a_page_loses_and_repeats_no_word(shape):
    pdf = flowed(shape(words(1600)))
    assert len(pdf) > 1
    assert re.findall(r"w\d{4}", text(pdf)) == words(1600)
    assert strays(pdf) == []


def test_columns_end_level():
    assert Columns(Stack([Drawing(10)] * 9), 3).height(600) == 30


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(st.integers(1, 400), min_size=1, max_size=8), min_size=1, max_size=8))
def test_no_pageful_is_taller_than_the_page(groups):
    sheet = stationery()
    stacks = [Panel(Stack(map(Drawing, heights), 4), 5, 5) for heights in groups]
    bodies = sheet.flow(Stack([*stacks, Columns(Stack(stacks, 9)), Row(stacks[:2])], 15))
    assert all(0 < body.height(sheet.width) <= sheet.room for body in bodies)


@pytest.mark.parametrize(
    ("lines", "room", "on_first"), [(6, 5, 0), (10, 2, 0), (10, 9, 6), (20, 9, 9)]
)
def test_a_section_is_cut_only_where_four_lines_stay_on_each_side(lines, room, on_first):
    section = titled("Set-up", Stack(map(Text, words(lines))))
    filler = Drawing(stationery().room - section.height(800) + 16 * (lines - room) - 1)
    first, second = (re.findall(r"w\d{4}", x) for x in texts(flowed(Stack([filler, section]))))
    assert (len(first), first + second) == (on_first, words(lines))
