from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import (
    Choice,
    Choose,
    Form,
    Number,
    PickPath,
    PickTerritory,
    Place,
    RollDice,
    Select,
    Several,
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
        routes={"F2": ("F2",)},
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
