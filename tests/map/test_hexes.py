"""Properties of every hex grid."""

from hypothesis import given, settings
from hypothesis import strategies as st

from forlorn.map.building import build_map
from forlorn.map.schema import BodyTable, MapTable, TerritoryTable

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
SIDE = 5


@st.composite
def open_maps(draw):
    left, top = (draw(st.integers(-500, 500)) for _ in range(2))
    cells = [(left + column, top + row) for column in range(SIDE) for row in range(SIDE)]
    body = BodyTable(
        "world",
        "World",
        [TerritoryTable(str(cell), cell) for cell in cells],
        grid=draw(st.sampled_from(["flat", "pointy"])),
        hex_size=draw(st.floats(0.01, 1000)),
        origin=draw(st.tuples(st.floats(-1e4, 1e4), st.floats(-1e4, 1e4))),
    )
    return build_map(MapTable(1, "Open", [body])), body


def hex_distance(a, b, orientation):
    """By cube coordinates, which the product does not use."""

    def axial(cell):
        line, place = cell if orientation == "flat" else reversed(cell)
        return line, place - line // 2

    (q, r), (other_q, other_r) = axial(a), axial(b)
    return max(abs(q - other_q), abs(r - other_r), abs(q + r - other_q - other_r))


@seeded
@given(open_maps(), st.floats(1e-4, 0.05))
def test_a_point_just_inside_any_corner_picks_that_hex(made, inset):
    map, body = made
    for id, territory in map.territories.items():
        middle_x, middle_y = territory.centre
        for x, y in territory.shape.exterior.coords[:6]:
            point = x + (middle_x - x) * inset, y + (middle_y - y) * inset
            assert map.at(*point) == id
            assert body.hex_grid.cell_at(*point) == territory.cell


@seeded
@given(open_maps())
def test_graph_distance_is_hex_distance(made):
    map, body = made
    for id, source in map.territories.items():
        assert map.steps(id) == {
            other: hex_distance(source.cell, target.cell, body.grid)
            for other, target in map.territories.items()
        }
