"""The fields that open in a dialog: a table, a grid and an allocation."""

from random import Random

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from forlorn.app.desktop.panels.prompts.base import Stage
from forlorn.app.desktop.panels.prompts.form import FormPanel
from forlorn.app.desktop.panels.stage import WIDE, StagePanel
from forlorn.campaign.prompts import (
    Allocation,
    Bin,
    Choice,
    Form,
    Grid,
    GridRow,
    Item,
    Number,
    Select,
    Tally,
    Text,
    Toggle,
)
from forlorn.map.model import NO_MAP
from forlorn.rules.mechanics.units.invented import invented_roster
from forlorn.rules.mechanics.units.replacing import is_imported
from forlorn.rules.mechanics.units.roster import Unit
from forlorn.rules.mechanics.units.roster_field import roster_field, rows_of, units_from
from tests.app import hands

CAPTAIN = Unit(id="captain", name="Captain", role="HQ", points=100, save=3)
LIST = "Unit\tRole\tPoints\nRangers\tTroops\t90\n<b>R&D</b>\tElites\t60\nTotal\t\t200\n"


@pytest.fixture
def editor_of(show):
    panels = []

    def editor_of(*fields):
        panels.append(show(Form(title="Form", fields=fields)))
        return panels[-1].editors[-1]

    return editor_of


def names(editor):
    return [row["name"] for row in editor.value()]


def test_a_roster_is_typed_without_the_mouse(editor_of):
    editor = editor_of(roster_field("roster", "Roster"))
    with hands.opened(editor) as dialog:
        hands.type_keys("Walker\tel\t125\t2\t3\t12/12/10\t ")
        hands.key("Return")
        hands.type_keys("Rangers\tTroops\t90")
        hands.key("Return")
        assert "2 units, 215 pts" in hands.words(dialog)
        hands.type_keys("Seer\t\t75")  # still being typed as Done is pressed
    walker, rangers, seer = units_from(editor.field.check(editor.value()))
    assert walker == Unit(
        id="walker",
        name="Walker",
        role="Elites",
        points=125,
        models=2,
        save=3,
        armour=(12, 12, 10),
        vehicle=True,
    )
    assert (rangers.role, rangers.points, seer.points) == ("Troops", 90, 75)
    assert "3 units, 290 pts" in hands.words(editor)


def test_any_roster_can_be_put_in(show):
    form = Form(title="Form", fields=[roster_field("roster", "Roster", [CAPTAIN])])
    units = invented_roster(Random(1), 700)
    panel = show(form)
    hands.fill_form(panel, {"roster": rows_of(units)}, None)
    assert units_from(form.check(panel.draft())["roster"]) == units


def test_a_bad_cell_is_kept_and_named_beside_the_broken_rules(editor_of):
    field = roster_field("roster", "Roster", [CAPTAIN, CAPTAIN], faults=lambda _: ["No Troops."])
    with hands.opened(editor_of(field)) as dialog:
        hands.type_cell(dialog.sheet, 1, 2, "1oo")
        assert dialog.sheet.model().index(1, 2).data() == "1oo"
        assert "Row 2, Points: give a whole number" in hands.words(dialog)
        assert "No Troops." in hands.words(dialog)


def test_a_renamed_unit_keeps_its_id_and_its_copy_gets_another(editor_of):
    editor = editor_of(roster_field("roster", "Roster", [CAPTAIN]))
    with hands.opened(editor) as dialog:
        hands.type_cell(dialog.sheet, 0, 0, "Vex")
        hands.press(dialog, "Duplicate")
    assert [unit.id for unit in units_from(editor.value())] == ["captain", "vex"]


def test_what_is_typed_fills_the_selected_cells_of_a_column(editor_of):
    editor = editor_of(roster_field("roster", "Roster", [CAPTAIN] * 3))
    with hands.opened(editor) as dialog:
        hands.click_cell(dialog.sheet, 1, 1)
        hands.key("Down", hands.SHIFT)
        hands.type_keys("fa\t")
    assert [row["role"] for row in editor.value()] == ["HQ", "Fast Attack", "Fast Attack"]


def test_rows_are_removed_and_brought_back(editor_of):
    editor = editor_of(roster_field("roster", "Roster", [CAPTAIN]))
    with hands.opened(editor) as dialog:
        hands.key("A", hands.CTRL)
        hands.key("Delete")
        assert editor.value() == []
        hands.press(dialog, "Undo")
    assert names(editor) == ["Captain"]


def test_escape_loses_nothing(editor_of):
    editor = editor_of(roster_field("roster", "Roster", [CAPTAIN]))
    hands.click(editor.control)
    dialog = editor.findChild(QDialog)
    dialog.activateWindow()
    hands.settle()
    hands.type_cell(dialog.sheet, 0, 0, "Vex")
    hands.key("Escape")
    assert not editor.findChildren(QDialog)
    assert names(editor) == ["Vex"]


def test_an_import_changes_nothing_until_its_corrected_preview_is_taken(editor_of):
    editor = editor_of(roster_field("roster", "Roster", [CAPTAIN]))
    QApplication.clipboard().setText(LIST)
    with hands.opened(editor) as dialog:
        hands.key("V", hands.CTRL)
        assert "says 200 points, but its units come to 150" in hands.words(dialog)
        hands.press(dialog, "Discard")
        hands.press(dialog, "Paste a list")
        hands.type_cell(dialog.sheet, 0, 0, "Scouts")
        assert names(editor) == ["Captain"]
        hands.press(dialog, "Add to mine")
    assert names(editor) == ["Captain", "Scouts", "<b>R&D</b>"]
    hands.import_list(editor, LIST)
    assert names(editor) == ["Rangers", "<b>R&D</b>"]
    assert is_imported(editor.value())


def test_a_failed_import_says_why_and_leaves_the_roster(editor_of):
    editor = editor_of(roster_field("roster", "Roster", [CAPTAIN]))
    QApplication.clipboard().setText("<roster><forces>\n<force>")
    with hands.opened(editor) as dialog:
        hands.press(dialog, "Paste a list")
        assert "Nothing was imported" in hands.words(dialog)
        assert "cut short" in hands.words(dialog)
    assert editor.value() == rows_of([CAPTAIN])


def test_a_file_is_dropped_on_the_tile_or_chosen(editor_of, tmp_path):
    editor = editor_of(roster_field("roster", "Roster"))
    (path := tmp_path / "army.tsv").write_text(LIST)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    hands.drop(editor, data)
    dialog = editor.findChild(QDialog)
    hands.press(dialog, "Use this list")
    assert names(editor) == ["Rangers", "<b>R&D</b>"]
    assert is_imported(editor.value())

    path.write_text("name,points\nSeer,75")
    hands.press(dialog, "Import a file…")
    chooser = dialog.findChild(QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
    hands.press(dialog, "Replace mine")
    assert names(editor) == ["Seer"]


def casualties():
    outcomes = [Choice("fit", "Fit"), Choice("hurt", "Hurt")]
    cells = [Number(key="lost", label="Lost", high=5), Toggle(key="down", label="Down")]
    more = [Select(key="fate", label="Fate", choices=outcomes), Text(key="note", label="Note")]
    return Grid(
        key="losses",
        label="Casualties",
        rows=[
            GridRow(id="a", label="Rangers", cells=cells),
            GridRow(id="b", label="Tank", cells=cells[1:]),
            GridRow(id="c", label="Seer", cells=cells + more),
        ],
        total=lambda rows: f"{sum(row.get('lost', 0) for row in rows.values())} models",
    )


def test_enter_goes_down_a_grid_past_the_rows_that_lack_the_column(editor_of):
    editor = editor_of(casualties())
    with hands.opened(editor) as dialog:
        hands.type_keys("3")
        hands.key("Return")
        hands.type_keys("9")
        assert "Seer, Lost: give a whole number from 0 to 5" in hands.words(dialog)
        hands.key("Backspace")
        hands.type_keys("1")
        hands.key("Return")
        hands.key("Space")
        assert "4 models" in hands.words(dialog)
    assert editor.value()["a"] == {"lost": 3, "down": True}
    assert "Rangers: Lost 3, Down" in hands.words(editor)


def test_a_grid_gives_back_every_kind_of_box(show):
    panel = show(Form(title="Form", fields=[casualties()]))
    seer = {"lost": 2, "down": True, "fate": "hurt", "note": "R&D"}
    hands.fill_form(panel, {"losses": {"c": seer}}, None)
    assert panel.draft()["losses"]["c"] == seer


def forces():
    def judge(placed, earlier):
        title = "Raiders" if earlier.get("raid") else ""
        return {"two": Tally(faults=() if placed["two"] else ("Needs a unit.",), title=title)}

    return Allocation(
        key="forces",
        label="Forces",
        items=[
            *(Item(id, id.upper(), points=100) for id in "abc"),
            Item("d", "D", points=50, fixed="Too far away."),
        ],
        bins=[Bin("one", "First"), Bin("two", "Second")],
        default={"one": ["d"]},
        judge=judge,
        suggest=lambda _: {"one": ["a", "d"], "two": ["b", "c"]},
    )


def test_dragging_changes_the_totals_and_the_broken_rules(editor_of):
    editor = editor_of(forces())
    with hands.opened(editor) as dialog:
        assert "Needs a unit." in hands.words(dialog)
        for id in "abd":
            hands.drag_item(dialog, id, "two")
        assert "Needs a unit." not in hands.words(dialog)
        assert "200 pts" in hands.words(dialog.cards[2])
        hands.pick_up(dialog, "c")
        hands.press(dialog, "Move to First")
    assert editor.value() == {"one": ["c", "d"], "two": ["a", "b"]}


def test_the_keyboard_deals_out_a_column(editor_of):
    editor = editor_of(forces())
    with hands.opened(editor):
        hands.type_keys("212")
        assert editor.value() == {"one": ["b", "d"], "two": ["a", "c"]}
        hands.key("Right")
        hands.key("Right", hands.SHIFT)
        assert editor.value() == {"one": ["d"], "two": ["a", "b", "c"]}
        hands.key("Z", hands.CTRL)
    assert editor.value() == {"one": ["b", "d"], "two": ["a", "c"]}


def test_suggest_and_clear_leave_what_is_fixed(editor_of):
    editor = editor_of(forces())
    with hands.opened(editor) as dialog:
        hands.press(dialog, "Suggest")
        assert editor.value() == {"one": ["a", "d"], "two": ["b", "c"]}
        hands.press(dialog, "Clear")
    assert editor.value() == {"one": ["d"], "two": []}


def test_the_builder_follows_the_answers_before_it(show):
    panel = show(Form(title="Form", fields=[Toggle(key="raid", label="Raid"), forces()]))
    assert "Raiders" not in hands.words(panel)
    answer = {"raid": True, "forces": {"one": ["d"], "two": ["c"]}}
    hands.fill_form(panel, answer, None)
    assert "Raiders" in hands.words(panel)
    assert panel.draft() == answer


def test_items_with_no_points_are_counted(editor_of):
    players = [Item("a", "Ann"), Item("b", "Bob")]
    editor = editor_of(Allocation(key="k", label="Seats", items=players, bins=[Bin("t", "Table")]))
    with hands.opened(editor) as dialog:
        assert dialog.cards[0].items.accessibleDescription() == "2"
        assert "pts" not in hands.words(dialog) + dialog.cards[0].items.item(0).text()


def test_a_suggestion_hides_no_item_where_all_need_a_place(editor_of):
    field = forces().but(left_out="", default={"one": list("abcd")})
    editor = editor_of(field.but(suggest=lambda _: {"two": ["a"]}))
    with hands.opened(editor) as dialog:
        hands.press(dialog, "Suggest")
    assert editor.value() == {"one": ["b", "c", "d"], "two": ["a"]}


def test_a_box_that_follows_a_choice_starts_afresh_with_each(show):
    units = [Choice("captain", "Captain"), Choice("rangers", "Rangers")]
    xp = Number(key="xp", label="XP", high=30, follows=("unit", {"captain": 2, "rangers": 5}))
    form = Form(title="Form", fields=[Select(key="unit", label="Unit", choices=units), xp])
    panel = show(form.filled_in({"unit": "captain", "xp": 9}))
    assert panel.draft() == {"unit": "captain", "xp": 9}
    hands.fill_form(panel, {"unit": "rangers"}, None)
    assert panel.draft() == {"unit": "rangers", "xp": 5}


def test_on_the_stage_enter_goes_down_a_grid_and_then_on_to_confirm(qtbot, themed):
    qtbot.addWidget(stage := StagePanel())
    panel = FormPanel(Form(title="Form", fields=[casualties()]), Stage(NO_MAP, {}, WIDE))
    stage.present(WIDE, panel)
    stage.resize(1000, 500)
    stage.show()
    stage.activateWindow()
    hands.settle()
    hands.type_into(panel.first_stop(), "3")
    assert "3 models" in hands.words(panel)
    with qtbot.assertNotEmitted(stage.entered):
        for _ in range(6):
            hands.key("Return")
    assert stage.focusWidget().accessibleName() == "Seer, Note"
    with qtbot.waitSignal(stage.entered, timeout=0):
        hands.key("Return")
