from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import (
    Allocation,
    Bin,
    Choice,
    Choose,
    Form,
    Grid,
    GridRow,
    Item,
    Number,
    PickPath,
    PickTerritory,
    Place,
    RollDice,
    Select,
    Several,
    Table,
    Tally,
    Text,
    Toggle,
)

CHOICES = [Choice("a", "A"), Choice("b", "B"), Choice("c", "C", blocked="C is sunk.")]


def too_far(territory):
    return f"{territory} is too far."


PROMPTS = {
    "choice": Choose(title="", choices=CHOICES),
    "territory": PickTerritory(title="", legal=["F1", "F2"], why_not=too_far),
    "declinable": PickTerritory(title="", legal=["F1"], why_not=too_far, decline="No"),
    "path": PickPath(
        title="",
        origin="F1",
        survey=lambda: {"F2": ("F2",)},
        fault=lambda path: "" if list(path) in ([], ["F2"]) else "No road.",
        why_not=too_far,
        shortcuts=CHOICES,
    ),
    "roll": RollDice(title="", sides=6, labels=["", ""]),
    "form": Form(
        title="",
        fields=[
            Select(key="pick", label="Pick", choices=CHOICES),
            Number(key="size", label="Size", high=9, group="Army"),
            Text(key="name", label="Name", longest=5),
            Toggle(key="bold", label="Bold"),
            Several(key="some", label="Some", choices=CHOICES, default=(), most=1),
            Place(key="where", label="Where", legal=["F1"], why_not=too_far, when=("pick", ["b"])),
        ],
        fault=lambda form: "Too bold." if form["bold"] and form["size"] > 4 else "",
    ),
}
FORM = PROMPTS["form"]

any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["a", "c", "F2", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("pick"), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("prompt", PROMPTS.values(), ids=PROMPTS)
def test_every_answer_that_a_prompt_offers_is_legal_json(prompt):
    generator = Random(1)
    offered = [prompt.example(), prompt.blind_example()]
    for answer in offered + [prompt.random(generator) for _ in range(100)]:
        assert prompt.check(msgspec.json.decode(msgspec.json.encode(answer))) == prompt.check(
            answer
        )


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(any_json)
def test_any_json_is_either_taken_in_its_usual_form_or_refused_in_words(value):
    tries = [(prompt, value) for prompt in PROMPTS.values()]
    tries += [(FORM, {"pick": "b", "where": "F1", field.key: value}) for field in FORM.fields]
    for prompt, answer in tries:
        try:
            checked = prompt.check(answer)
        except Refusal as refusal:
            assert str(refusal).endswith(".")
        else:
            assert prompt.check(checked) == checked


@pytest.mark.parametrize(
    ("kind", "answer", "message"),
    [
        ("choice", "c", "C is sunk"),
        ("choice", ["a"], "choices: a, b"),
        ("territory", "F9", "F9 is too far"),
        ("territory", None, "Name a territory"),
        ("path", ["F9"], "No road"),
        ("path", "F2", "List the territories"),
        ("path", "c", "List the territories"),
        ("roll", [1], "2D6"),
        ("roll", [1, 7], "1 to 6, not 7"),
        ("form", [], "keys: pick, size"),
        ("form", {}, "Pick: this still needs an answer"),
        ("form", {"pick": "a", "sise": 1}, "Nothing here is called “sise”"),
        ("form", {"pick": "a", "size": 10}, "Army, Size: give a whole number from 0 to 9"),
        ("form", {"pick": "a", "size": True}, "whole number"),
        ("form", {"pick": "a", "name": "sixsix"}, "at most 5 characters"),
        ("form", {"pick": "a", "name": "\ud800"}, "control characters"),
        ("form", {"pick": "a", "name": "\x1b[2J"}, "control characters"),
        ("form", {"pick": "a", "bold": 1}, "true or false"),
        ("form", {"pick": "a", "some": "a"}, "a list"),
        ("form", {"pick": "a", "some": ["a", "a"]}, "twice"),
        ("form", {"pick": "a", "some": ["a", "b"]}, "at most 1"),
        ("form", {"pick": "b", "where": "F9"}, "Where: F9 is too far"),
        ("form", {"pick": "a", "bold": True, "size": 5}, "Too bold"),
    ],
)
def test_a_refusal_says_why(kind, answer, message):
    with pytest.raises(Refusal, match=message):
        PROMPTS[kind].check(answer)


def test_a_form_fills_in_defaults_and_drops_what_does_not_apply():
    checked = FORM.check({"pick": "a", "name": " x\ny", "where": "F9"})
    assert checked == {"pick": "a", "size": 0, "name": "x y", "bold": False, "some": []}


def test_a_prompt_is_forced_only_with_one_way_to_answer():
    assert not any(prompt.is_forced() for prompt in PROMPTS.values())
    assert Choose(title="", choices=CHOICES[1:]).is_forced()
    assert PickTerritory(title="", legal=[], why_not=too_far, decline="No").is_forced()


LOST, DOWN = Number(key="lost", label="Lost", high=5), Toggle(key="down", label="Down")


def judge(placed, earlier):
    most = 1 if earlier.get("small") else 2
    return {"van": Tally(faults=("Too full.",) * (len(placed["van"]) > most))}


TABLE = Table(
    key="table",
    label="Table",
    columns=[Text(key="name", label="Name"), LOST],
    most=2,
    sample=lambda generator: [{"lost": generator.randint(0, 5)}],
)
GRID = Grid(
    key="grid",
    label="Grid",
    rows=[
        GridRow(id="tank", label="Tank", cells=[DOWN]),
        GridRow(id="squad", label="Squad", cells=[LOST, DOWN]),
    ],
    default={"squad": {"lost": 2}},
)
BINS = Allocation(
    key="bins",
    label="Bins",
    items=[Item("a", "A", points=10), Item("b", "B"), Item("c", "C", fixed="It is far away.")],
    bins=[Bin("van", "Van"), Bin("rear", "Rear")],
    default={"van": ["c"]},
    judge=judge,
)
WIDE = Form(title="All", fields=[Toggle(key="small", label="Small"), TABLE, GRID, BINS])


def test_what_is_left_out_takes_its_default():
    assert WIDE.check({"table": [{"id": "x"}], "grid": {"squad": {"down": True}}}) == {
        "small": False,
        "table": [{"id": "x", "name": "", "lost": 0}],
        "grid": {"tank": {"down": False}, "squad": {"lost": 2, "down": True}},
        "bins": {"van": ["c"], "rear": []},
    }


def test_a_rivals_example_names_no_row_or_item():
    assert WIDE.blind_example() == {}


def test_a_grids_columns_keep_the_order_of_its_rows():
    assert [column.key for column in GRID.columns] == ["lost", "down"]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ({"table": [{}] * 3}, "at most 2 rows"),
        ({"table": [{"lost": 6}]}, "Table: row 1, Lost: give a whole number"),
        ({"table": [{"won": 1}]}, "nothing here is called “won”"),
        ({"grid": {"tank": {"lost": 1}}}, "Tank: nothing here is called “lost”"),
        ({"grid": {"ship": {}}}, "nothing here is called “ship”"),
        ({"bins": {"van": ["a", "b", "c"]}}, "Van: Too full"),
        ({"small": True, "bins": {"van": ["a", "c"]}}, "Van: Too full"),
        ({"bins": {"van": ["a", "c"], "rear": ["a"]}}, "A cannot be in two places"),
        ({"bins": {"rear": ["c"]}}, "C cannot be moved. It is far away"),
        ({"bins": {"van": ["c", "z"]}}, "nothing here is called “z”"),
    ],
)
def test_a_refusal_names_the_row_or_bin(answer, reason):
    with pytest.raises(Refusal, match=reason):
        WIDE.check(answer)


@pytest.mark.parametrize("key", ["table", "grid", "bins"])
@pytest.mark.parametrize("junk", [3, "a", [3], [[]], {"van": 3}, {"van": [[]]}, {"tank": []}])
def test_any_other_shape_is_refused(key, junk):
    with pytest.raises(Refusal):
        WIDE.check({key: junk})


def test_an_allocation_may_only_warn_or_may_want_every_item():
    full = {"van": ["a", "b", "c"], "rear": []}
    assert BINS.but(strict=False).check(full) == full
    assert BINS.faults(full) == ["Van: Too full."]
    with pytest.raises(Refusal, match="A still needs a place"):
        BINS.but(left_out="").check({"van": ["c"]})


def test_random_tables_grids_and_allocations_are_legal_and_vary():
    answers = [WIDE.random(Random(seed)) for seed in range(30)]
    assert [WIDE.check(answer) for answer in answers] == answers
    for key in ("table", "grid", "bins"):
        assert len({str(answer[key]) for answer in answers}) > 3


def test_text_that_starts_empty_but_is_wanted_has_a_legal_example():
    reason = Text(key="why", label="Why", pattern=".+", help="say why.", sample="A slip")
    form = Form(title="Correct", fields=[reason])
    assert form.example() == form.random(Random(1)) == {"why": "A slip"}
    with pytest.raises(Refusal, match="Why: say why"):
        form.check({})
