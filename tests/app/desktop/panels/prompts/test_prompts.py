"""Each kind of prompt, on its own."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox

from forlorn.app.desktop.panels.prompts import PANELS
from forlorn.app.desktop.panels.prompts.base import Unfinished
from forlorn.app.desktop.panels.prompts.fields import editor_for
from forlorn.campaign.prompts import (
    Choice,
    Choose,
    Field,
    Form,
    Number,
    PickPath,
    PickTerritory,
    Place,
    Prompt,
    RollDice,
    Select,
    Several,
    Text,
    Toggle,
)
from tests.app import hands

LETTERS = [Choice(letter, letter.upper()) for letter in "abcdefgh"]


def too_far(territory):
    return f"{territory} is too far."


def march():
    return PickPath(
        title="March",
        origin="F2",
        survey=lambda: {"F6": ("F6",), "F7": ("F7",), "F10": ("F6", "F10")},
        fault=lambda path: "No road." if "F1" in path else "",
        why_not=too_far,
        shortcuts=[Choice("all", "Hold all")],
    )


def test_every_kind_of_prompt_and_field_has_its_widget():
    # A rule's own prompt, such as a change of house rules, has a dialog of its own.
    kinds = {kind for kind in Prompt.__subclasses__() if "campaign" in kind.__module__}
    assert set(PANELS) == kinds
    kinds = Field.__subclasses__()
    assert len({editor_for(kind) for kind in kinds}) == len(kinds)


def test_a_blocked_choice_says_why_and_cannot_be_chosen(show):
    choices = [Choice("a", "R&D", player="p1"), Choice("b", "Bomb", blocked="It costs 3 RP.")]
    panel = show(Choose(title="Pick", choices=[*choices, Choice("c", "Wait")]))
    assert "It costs 3 RP." in hands.words(panel)
    assert not hands.find(panel, "Bomb").isEnabled()
    with pytest.raises(Unfinished):
        panel.draft()
    hands.press(panel, "R&D")
    assert panel.draft() == "a"
    hands.key("Down")
    assert panel.draft() == "c"


def test_clicks_on_a_territory_go_round_the_choices_there(show):
    choices = [Choice(id, id, territory="F2") for id in "ab"]
    panel = show(Choose(title="Pick", choices=choices))
    assert panel.highlight().lit == {"F2"}
    assert [panel.pick("F2") and panel.draft() for _ in range(3)] == ["a", "b", "a"]
    assert not panel.rests_on("F2")


def test_only_a_lit_territory_can_be_picked(show):
    panel = show(PickTerritory(title="Flag", legal=["F2"], why_not=too_far, decline="Pass"))
    assert not panel.pick("F3")
    assert panel.why_not("F3") == "F3 is too far."
    assert panel.pick("F2")
    assert (panel.draft(), panel.why_not("F2")) == ("F2", "")
    assert [(each.label, each.answer) for each in panel.alternatives()] == [("Pass", None)]


def test_a_click_takes_the_route_and_the_origin_clears_it(show):
    panel = show(march())
    panel.pick("F10")
    assert panel.draft() == ["F6", "F10"]
    assert "Tarsk  ›  Osk Acres  ›  Tithelands (F10)" in hands.words(panel)
    panel.pick("F2")
    assert panel.highlight().path == ()
    assert [each.answer for each in panel.alternatives()] == [[], "all"]


def test_a_path_can_be_built_step_by_step_past_a_false_step(show):
    panel = show(march())
    for step in ("F7", "F1", "F10"):
        panel.pick(step, extend=True)
    assert panel.draft() == ["F7", "F10"]
    panel.pick("F10")  # the first half of a double click must not swap in the usual route
    assert panel.draft() == ["F7", "F10"]


def test_faces_are_typed_one_after_another_or_clicked(show):
    panel = show(RollDice(title="Roll", sides=6, labels=["", ""]))
    panel.first_stop().setFocus()
    hands.type_keys("935")
    assert panel.draft() == [3, 5]
    hands.enter_faces(panel, [6, 1])
    assert panel.draft() == [6, 1]


def test_a_die_with_many_sides_is_typed(show):
    panel = show(RollDice(title="Roll", sides=100, labels=[""]))
    hands.enter_faces(panel, [73])
    assert panel.draft() == [73]


def test_a_form_gives_back_what_was_put_in_each_kind_of_field(show):
    form = Form(
        title="Everything",
        fields=[
            Number(key="points", label="Points", high=2000, unit="pts", default=None),
            Text(key="name", label="Name"),
            Text(key="story", label="Story", lines=3),
            Toggle(key="painted", label="Painted", group="Extras", folded=True),
            Select(key="short", label="Short", choices=LETTERS[:3]),
            Select(key="long", label="Long", choices=LETTERS),
            Several(key="order", label="Order", choices=LETTERS[:3], ranked=True, default=["a"]),
            Place(key="where", label="Where", legal=["F2", "F3"], why_not=too_far),
        ],
    )
    panel = show(form)
    assert "Painted" not in hands.words(panel)
    answer = {"points": 0, "name": "<b>", "story": "R&D", "painted": True, "short": "b"}
    answer |= {"long": "g", "order": ["c", "a"], "where": "F3"}
    hands.fill_form(panel, answer, panel.pick)
    assert form.check(panel.draft()) == answer
    assert len(panel.findChildren(QComboBox)) == 1


def test_a_field_is_asked_only_when_it_applies(show):
    fields = [
        Toggle(key="lost", label="Lost any"),
        Number(key="many", label="How many", high=9, group="Losses", when=("lost", [True])),
    ]
    panel = show(Form(title="Result", fields=fields))
    assert panel.draft() == {"lost": False}
    assert not panel.editors[1].control.isEnabled()
    hands.fill_form(panel, {"lost": True, "many": 4}, panel.pick)
    assert panel.draft() == {"lost": True, "many": 4}


def test_each_place_takes_its_click_and_hands_on_to_the_next(show):
    legal = {"first": ["F2"], "second": ["F2", "F3"]}
    fields = [Place(key=k, label=k, legal=v, why_not=too_far) for k, v in legal.items()]
    panel = show(Form(title="Deploy", fields=fields))
    assert panel.why_not("F3") == "F3 is too far."
    panel.pick("F2")
    assert panel.highlight().lit == {"F2", "F3"}
    assert not panel.rests_on("F2")
    panel.pick("F3")
    assert panel.draft() == {"first": "F2", "second": "F3"}
    assert panel.rests_on("F3")


def test_scrolling_past_a_number_leaves_it_alone(show):
    fields = [Text(key="name", label="Name"), Number(key="n", label="N", high=9, default=5)]
    panel = show(Form(title="Form", fields=fields))
    at, turn = QPointF(5, 5), QPoint(0, 120)
    wheel = QWheelEvent(
        at,
        at,
        turn,
        turn,
        Qt.MouseButton.NoButton,
        hands.PLAIN,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(panel.editors[1].control, wheel)
    assert panel.draft()["n"] == 5


def test_a_drop_down_explains_its_choice(show):
    choices = [Choice("x", "X", "Marks the spot."), Choice("y", "Y", blocked="Spent."), *LETTERS]
    panel = show(
        Form(title="Form", fields=[Select(key="k", label="K", choices=choices, default="x")])
    )
    assert "Marks the spot." in hands.words(panel)
    hands.fill_form(panel, {"k": "y"}, panel.pick)
    assert "Spent." in hands.words(panel)
    assert "Marks the spot." not in hands.words(panel)
