from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from forlorn.app.desktop.drafting.controls import path_of
from forlorn.app.desktop.drafting.pages import PAGES
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.rules.custom.checks.review import problems
from forlorn.rules.custom.schema.counts import Gap, Territories
from forlorn.rules.custom.schema.effects import Gain
from forlorn.rules.custom.schema.sentences import Rule
from tests.app.desktop.designer.hands import words
from tests.rules.custom.club import start


def test_a_template_becomes_a_clubs_own_well_within_ten_minutes(designing):
    you = designing()
    you.type("The Fenland War")

    you.page("Tile types")
    you.press("Add a tile type")
    you.type("Salt marsh")
    you.pick_icon("waves")
    you.pick("Terrain", "Swamp")
    you.pick("Income", "Gold")
    you.type("2")

    you.page("Buildings")
    you.press("Add a building")
    you.type("Salt works")
    you.pick_icon("factory")
    you.type("4", into="Price")
    you.pick("Income", "Gold")
    you.type("D3")
    you.pick("Add a condition", "the province has Common land")
    you.pick("Common land", "Salt marsh")

    you.page("Special rules")
    you.press("Add a rule")
    you.type("Alms")
    you.pick("Add an effect", "give you 1 Gold")
    you.pick("Count something", "how far you trail the leader in an amount")
    you.pick("More", "But at most …", nth=1)
    you.type("3")

    made = you.definition
    marsh, works = made.tiles["salt_marsh"], made.buildings["salt_works"]
    assert (marsh.icon, marsh.terrain, marsh.income) == ("waves", "swamp", {"gold": 2})
    assert (works.price, works.income) == ({"gold": 4}, {"gold": "D3"})
    assert works.only_if[0].of == "salt_marsh"
    alms = Gain(amount=Gap(of=Territories(), at_most=3), currency="gold")
    assert made.rules[-1] == Rule(name="Alms", when="turn_begins", then=(alms,))
    assert problems(made) == []
    assert all(name in you.book for name in ("The Fenland War", "Salt marsh", "Salt works", "Alms"))
    assert any(
        "salt_marsh" in each.features for each in start(made, 4).view().map.territories.values()
    )
    assert (you.clicks, you.keys) == (28, 56)  # as docs/designer.md says


def test_only_what_fits_the_moment_is_offered(designing):
    you = designing()
    you.page("Special rules")
    you.press("Add a rule")
    assert "your host retreats" not in you.offered("When")  # it has no armies
    assert "you are attacking" not in you.offered("Add a condition")
    you.pick("Add an effect", "give you 1 Gold")
    assert "your opponent" not in you.offered("Who")
    assert "the roll" not in you.offered("Count something")

    you.pick("When", "you win a battle")
    you.pick("Add an effect", "roll D6")
    you.pick("More", "Move up", nth=1)
    assert "you are attacking" in you.offered("Add a condition")
    assert "your opponent" in you.offered("Who")
    assert "the roll" in you.offered("Count something")


def test_a_mistake_names_its_place_and_a_click_goes_there(designing):
    you = designing()
    you.page("Tile types")
    you.pick("More for Hills", "Remove")
    you.window.catch_up()
    [mistake] = [each for each in you.window.beside.findChildren(Tile) if each.isVisible()]
    assert mistake.accessibleName().startswith("Buildings › Mine › If › Kind: There is no tile")
    mistake.click()
    assert you.window.page.title == "Buildings"
    assert words(you.window.focusWidget()) == "(missing)"

    handed = []
    you.window.ready.connect(handed.append)
    you.window.hand_on()
    assert not handed
    you.pick("(missing)", "Forest")
    you.window.hand_on()
    assert handed[0].definition.buildings["mine"].only_if[0].of == "forest"


def test_undo_takes_back_a_whole_word_and_shows_where(designing, qtbot):
    you = designing("land-grab")
    you.type("Ours")
    you.page("The end")
    you.type("12", into="Turns")
    you.page("Map")
    you.press("Undo")
    assert (you.definition.end.turns, you.definition.title) == (6, "Ours")
    assert path_of(you.window.focusWidget()) == ("end", "turns")
    you.window.activateWindow()
    qtbot.waitUntil(you.window.isActiveWindow)
    qtbot.keyClick(you.window.focusWidget(), "z", Qt.KeyboardModifier.ControlModifier)
    assert not you.window.isWindowModified()
    you.press("Redo")
    assert you.definition.title == "Ours"


def test_a_number_out_of_range_is_not_cut_short(designing):
    you = designing("land-grab")
    you.page("The end")
    you.type("900", into="Turns")
    assert you.definition.end.turns == 6
    box = you.find("Turns", QLineEdit)
    box.editingFinished.emit()
    assert box.text() == "6"


def test_the_rule_book_keeps_its_place(designing):
    you = designing()
    you.page("Buildings")
    you.press("Town")
    bar = you.window.beside.book.verticalScrollBar()
    place = bar.value()
    you.type("19", into="Price")
    assert "19 Gold" in you.book
    assert bar.value() == place > 0


def test_looking_at_every_page_changes_nothing(designing):
    you = designing("island-war")
    for page in PAGES:
        you.page(page.title)
    assert not you.window.bench.draft.modified
