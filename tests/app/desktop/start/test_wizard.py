import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QColorDialog, QFileDialog

from forlorn.app.desktop.start.wizard import NewCampaignWizard
from forlorn.map.files import parse_map, read_map
from forlorn.rules.catalogue import GAMES, RULE_SETS
from tests.app.desktop.start.finding import click, named
from tests.app.hands import in_dialog, words
from tests.campaign.toy import TOY


@pytest.fixture
def wizard(qtbot, monkeypatch):
    monkeypatch.setitem(GAMES, TOY.id, lambda: TOY)
    dialog = NewCampaignWizard()
    qtbot.addWidget(dialog)
    dialog.show()
    yield dialog
    if dialog.result():
        dialog.campaign.close()


def fill(wizard, name, text):
    box = named(wizard, name)
    box.selectAll()
    box.insert(text)


def choose_map_file(wizard, monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    click(wizard, "Use a map file…")


def test_the_defaults_make_a_campaign_beside_any_earlier_one(wizard, home):
    earlier = home / "The-Forlorn-system.forlorn"
    earlier.write_text("last year")
    click(wizard, "Next", "Next", "Next", "Next", "Create")
    assert wizard.campaign.path == home / "The-Forlorn-system-2.forlorn"
    assert len(wizard.campaign.view().players) == 3
    assert earlier.read_text() == "last year"


def test_every_choice_reaches_the_campaign(wizard, home, monkeypatch):
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#123456"))
    click(wizard, "Next", "Next", "Remove Player 2")
    fill(wizard, "Player 1 name", "T'au & <b>Sons</b>")
    fill(wizard, "Player 2 PIN", "2468")

    def make_a_crest(maker):
        fill(maker, "Played by", "Ann")
        click(maker, "Colour: Another colour…", "Emblem: Crown", "Shape: Kite")
        click(maker, "Use a picture…", "Use this")

    QImage(8, 8, QImage.Format.Format_Mono).save(badge := str(home / "badge.png"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (badge, ""))
    with in_dialog(make_a_crest):
        click(wizard, "Player 1 crest")
    click(wizard, "Next")
    named(wizard, "Turns in the campaign").setValue(9)
    QTest.keyClick(named(wizard, "Dice"), Qt.Key.Key_Down)
    click(wizard, "Next")
    fill(wizard, "Campaign name", "../Война")
    assert "T'au & <b>Sons</b>, Player 2" in words(wizard)
    click(wizard, "Create")

    view = wizard.campaign.view()
    first, second = view.players
    assert (first.name, first.colour, first.emblem) == ("T'au & <b>Sons</b>", "#123456", "crown")
    assert (first.person, first.crest.shape) == ("Ann", "kite") and view.photo(first.crest.photo)
    assert wizard.campaign.has_pin(second.id) and not wizard.campaign.has_pin(first.id)
    assert (view.charter.options["turns"], view.charter.options["dice"]) == (9, "typed")
    assert (view.charter.name, wizard.campaign.path) == ("../Война", home / "Война.forlorn")


def test_the_options_that_shape_a_club_night_are_in_sight(wizard):
    click(wizard, "Next", "Next", "Next")
    for label in ("The first flags are", "Orders are", "Dice"):
        assert not named(wizard, label).visibleRegion().isEmpty()


def test_the_options_follow_the_rules(wizard):
    click(wizard, TOY.title, "Next", "Next", "Next")
    named(wizard, "VP for scoring").setValue(4)
    click(wizard, "Next", "Create")
    assert wizard.campaign.view().charter.options == {"prize": 4, "dice": "app"}


@pytest.mark.parametrize("rules", list(RULE_SETS.values()), ids=list(RULE_SETS))
def test_every_rule_set_is_founded_on_its_defaults_and_asks_for_a_map_only_if_it_has_one(
    wizard, rules
):
    click(wizard, rules.title, "Next")
    assert ("Where is the war?" in words(wizard)) == bool(rules.map)
    click(wizard, *["Next"] * (3 if rules.map else 2), "Create")
    assert wizard.campaign.rules is rules and wizard.campaign.prompts()


def test_going_back_to_the_rules_can_bring_the_map_page_back(wizard):
    click(wizard, RULE_SETS["missions"].title, "Next", "Back", RULE_SETS["flags"].title, "Next")
    assert "Where is the war?" in words(wizard)


def test_a_map_in_hand_comes_with_its_rules(wizard):
    mine = parse_map(read_map("locations").source.replace("The five locations", "Ours"))
    wizard.use_map(mine, RULE_SETS["locations"])
    click(wizard, "Next", "Next", "Next", "Next", "Create")
    assert (wizard.campaign.rules.id, wizard.campaign.map.name) == ("locations", "Ours")


def test_a_mistake_is_shown_on_its_page_until_it_is_put_right(wizard):
    click(wizard, "Next", "Next")
    fill(wizard, "Player 1 name", "player 2")
    click(wizard, "Next")
    assert "Two players are called" in words(wizard) and "Who is playing?" in words(wizard)
    fill(wizard, "Player 1 name", "Ann")
    assert "Two players are called" not in words(wizard)
    click(wizard, "Next", "Back")
    assert named(wizard, "Player 1 name").text() == "Ann"


def test_there_are_2_to_32_players_if_the_map_has_room(wizard):
    click(wizard, "Next", "Next", "Remove Player 1")
    assert not named(wizard, "Remove Player 1").isEnabled()
    more = named(wizard, "Add a player")
    for _ in range(31):
        more.click()
    click(wizard, "Next")
    assert "32 players need 128 territories" in words(wizard)


def test_a_new_row_is_scrolled_to_and_ready_for_its_name(wizard, qtbot):
    click(wizard, "Next", "Next", *["Add a player"] * 12)
    last = named(wizard, "Player 15 name")
    assert wizard.focusWidget() is last
    qtbot.waitUntil(lambda: last.visibleRegion().boundingRect() == last.rect())


def test_colours_that_look_alike_are_pointed_out(wizard):
    click(wizard, "Next", "Next")
    fill(wizard, "Player 1 person", "Ann")
    assert "look alike" not in words(wizard)
    with in_dialog(lambda maker: click(maker, "Colour: Royal blue", "Use this")):
        click(wizard, "Player 2 crest")
    assert "The colours of Ann and Player 2 look alike" in words(wizard)


def test_the_players_page_gives_the_limit_that_the_map_gave(wizard):
    click(wizard, "Next")
    assert "for up to 20 players" in words(wizard)
    click(wizard, "Next", *["Add a player"] * 17)
    assert "20 players, of at most 20 on this map" in words(wizard)
    click(wizard, "Add a player")
    assert "remove 1, or go back for a larger one" in words(wizard)


@pytest.mark.parametrize("leave", ["Enter", "Next"])
def test_enter_goes_down_the_names_and_makes_rows_for_more(wizard, leave):
    click(wizard, "Next", "Next")
    for name in ("Ann", "Bo", "Cy", "Di", "Ed"):
        QTest.keyClicks(wizard.focusWidget(), name)
        QTest.keyClick(wizard.focusWidget(), Qt.Key.Key_Return)
    assert "5 players, of at most" in words(wizard)
    if leave == "Enter":
        QTest.keyClick(wizard.focusWidget(), Qt.Key.Key_Return)
    else:
        click(wizard, "Next")
    click(wizard, "Next")
    assert "Ann, Bo, Cy, Di, Ed" in words(wizard) and "Player 6" not in words(wizard)


@pytest.mark.parametrize(
    ("typed", "message"),
    [("minutes", "already exists"), ("no/war", "folder does not exist"), (" ", "Choose a file")],
)
def test_a_file_that_will_not_do_keeps_the_wizard_open(wizard, home, typed, message):
    (home / "minutes.forlorn").write_text("minutes")
    click(wizard, "Next", "Next", "Next", "Next")
    fill(wizard, "Campaign file", typed)
    click(wizard, "Create")
    assert message in words(wizard) and wizard.isVisible()
    assert [path.read_text() for path in home.iterdir()] == ["minutes"]


def test_a_map_of_ones_own(wizard, home, monkeypatch):
    shipped, path = read_map("forlorn"), home / "mine.toml"
    click(wizard, "Next")
    path.write_text("A shopping list")
    choose_map_file(wizard, monkeypatch, path)
    assert "not a map" in words(wizard)
    path.write_text(shipped.source.replace(shipped.name, "R&D"), "utf-8")
    choose_map_file(wizard, monkeypatch, path)
    assert named(wizard, "Map: R&D") and "not a map" not in words(wizard)
    click(wizard, "Next", "Next", "Next", "Create")
    assert wizard.campaign.map.name == "R&D"


def test_a_template_gets_a_map_to_suit_its_players(wizard, home):
    click(wizard, "Land grab", "Next", "Next", "Next", "Next", "Create")
    assert wizard.campaign.rules.title == "Land grab"
    assert sum(place.start for place in wizard.campaign.map.territories.values()) == 3


def test_cancelling_create_makes_no_file(wizard, home, request):
    click(wizard, "Next", "Next", "Next", "Next")
    request.getfixturevalue("progress_at_once")
    with in_dialog(lambda bar: click(bar, "Cancel")):
        click(wizard, "Create")
    assert wizard.isVisible() and not list(home.glob("*.forlorn"))
