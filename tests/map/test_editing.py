from contextlib import suppress
from random import Random

import pytest

from forlorn.map.building import build_map
from forlorn.map.editing import bodies, territories
from forlorn.map.editing.draft import Draft
from forlorn.map.files import MapError, finished_map
from forlorn.map.text import from_text
from tests.map.importing.foreign import borders
from tests.map.test_writing import EVERYTHING
from tests.map.texts import open_grid


def edit_at_random(draft, random):
    body = random.choice(draft.head.bodies).id
    a, b = random.sample(sorted(draft.plots), 2)
    cell = random.randint(-2, 2), random.randint(-2, 2)
    patch = draft.body(body).hex_grid.around(cell, 1)
    edits = [
        lambda: territories.paint(draft, body, patch, territories.fresh_ids(draft, body), ""),
        lambda: len(draft.plots) > 2 and territories.erase(draft, body, cell),
        lambda: len(draft.plots) > 2 and territories.merge(draft, a, b),
        lambda: draft.plots[a].table.hexes and territories.split(draft, a),
        lambda: territories.set_border(draft, a, b, random.random() < 0.5),
        lambda: territories.rename(draft, {a: random.choice([b, f"X{cell}"])}),
        lambda: territories.renumber(draft, body),
        lambda: bodies.add_body(draft, (900, 0)),
        lambda: bodies.move_body(draft, body, *cell),
        lambda: bodies.regrid(draft, body, random.choice(["flat", "pointy"]), 30),
    ]
    with suppress(MapError), draft.step("Edit"):
        random.choice(edits)()


@pytest.mark.parametrize("seed", range(8))
def test_any_edits_give_a_map_and_undo_and_redo_retrace_them(seed):
    random, draft = Random(seed), Draft(from_text(EVERYTHING))
    states = [draft.table()]
    for _ in range(40):
        edit_at_random(draft, random)
        finished_map(draft.table())
        assert draft.on_cell == Draft(draft.table()).on_cell
        states.append(draft.table())
    seen = [draft.table()]
    while draft.undo_title:
        draft.undo()
        seen.append(draft.table())
    assert seen[-1] == states[0] and not draft.modified and len(seen) > 10
    assert all(table in states for table in seen)
    while draft.redo_title:
        draft.redo()
    assert draft.table() == states[-1]


@pytest.mark.parametrize(("before", "after"), [("flat", "pointy"), ("pointy", "flat")])
def test_turning_the_grid_keeps_every_border(before, after):
    draft = Draft(from_text(open_grid(5, before)))
    with draft.step("Cut"):
        territories.set_border(draft, "0/0", "0/1", False)
    first = draft.table()
    with draft.step("Turn"):
        bodies.regrid(draft, "world", after, 30)
    assert borders(build_map(draft.table())) == borders(build_map(first))
    with draft.step("Turn back"):
        bodies.regrid(draft, "world", before, 30)
    assert draft.table().bodies[0].territories == first.bodies[0].territories
