from random import Random

import pytest

from forlorn.app.desktop.start.one_off import OneOffDialog
from forlorn.app.desktop.widgets.folders import data_folder
from forlorn.app.printing.pack import write_pack
from forlorn.campaign.errors import Refusal
from forlorn.rules import reports
from forlorn.rules.catalogue import one_offs
from forlorn.rules.mechanics.companion.keeping import KeepScore
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.one_off import found_one_off
from tests.app.desktop.start.finding import click, named
from tests.app.driver import Driver
from tests.app.hands import words
from tests.app.printing.reading import opened, text

GAMES = list(one_offs())


@pytest.fixture
def dialog(qtbot):
    dialog = OneOffDialog()
    qtbot.addWidget(dialog)
    dialog.show()
    return dialog


def test_a_mission_opens_on_its_companion_and_its_sheet_prints(dialog, qtbot, home):
    named(dialog, "Game").setCurrentText("Mission 4: Blood & Snow")
    named(dialog, "Player 1").setText("T'au & <b>Sons</b>")
    click(dialog, "Play")
    assert dialog.campaign.path.parent == data_folder()
    driver = Driver(qtbot, dialog.campaign)
    assert driver.session.current.title == "Keep score of battle 1"
    write_pack(dialog.campaign, pack := home / "pack")
    assert [path.name for path in pack.iterdir()] == ["battle-1.pdf"]
    sheet = text(opened(pack / "battle-1.pdf"))
    assert "Blood & Snow" in sheet and "T'au & <b>Sons</b>" in sheet and "Player 2" in sheet


@pytest.mark.parametrize(("fourth", "players"), [("", 3), ("Dee", 4)])
def test_treachery_and_honour_seats_a_fourth_player_if_one_is_named(dialog, fourth, players):
    named(dialog, "Game").setCurrentText("Treachery and Honour")
    named(dialog, "Player 4").setText(fourth)
    click(dialog, "Play")
    view = dialog.campaign.view()
    assert (view.rules.id, len(view.players)) == ("treachery", players)


def test_treachery_and_honour_prints_a_sheet_and_a_slip_each(home):
    campaign = found_one_off(GAMES[-1], "ABC")
    for answer in ({}, {"table_1": "beacon"}):
        campaign.answer(campaign.prompts()[0].id, answer)
    names = sorted(path.stem for path in write_pack(campaign, home))
    assert names == ["battle-1", "secrets-A", "secrets-B", "secrets-C"]
    assert "Activate Conduit" in text(opened(home / "battle-1.pdf"))


def test_a_game_under_way_is_there_again_once_it_is_closed(dialog, qtbot):
    named(dialog, "Game").setCurrentText(GAMES[1].title)
    click(dialog, "Play")
    driver = Driver(qtbot, dialog.campaign)
    driver.answer({})
    head = dialog.campaign.head
    driver.window.close_campaign()
    assert driver.window.open_path(driver.window.settings.recent[0])
    assert driver.session.present.head == head


def test_a_name_that_will_not_do_keeps_the_dialog_open(dialog):
    named(dialog, "Player 1").setText("player 2")
    click(dialog, "Play")
    assert dialog.isVisible() and "Two players are called" in words(dialog)


def test_a_mission_takes_two_players():
    with pytest.raises(Refusal, match="takes 2 players, not 3"):
        found_one_off(GAMES[0], ["Ann", "Bob", "Cy"])


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.title)
def test_every_game_can_be_played_out_at_the_table(game):
    campaign, generator = found_one_off(game, "ABCD"[: game.players[0]], "typed"), Random(1)
    for _ in range(300):
        prompts = campaign.prompts()
        asked = next((a for a in prompts if a.kind == "roll" or type(a.step) is KeepScore), None)
        if asked is None:
            break
        answer = asked.prompt.random(generator)
        if "then" in answer:
            answer["then"] = "next"
        campaign.answer(asked.id, {} if "winner" in answer else answer)
    if game.players == (2,):
        assert reports.status(campaign.view())["battles"][0]["result"] == "played"
    play(campaign, generator, lambda _: False)
    assert campaign.view().clock.finished and campaign.view().turn == 1
