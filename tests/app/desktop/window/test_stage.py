"""The task on the stage, the screen of results, the reveal and the week in sum."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QScrollArea

from forlorn.app.desktop.window.screen import CampaignScreen
from forlorn.campaign.prompts import Form, Select, Toggle
from forlorn.campaign.records import PUBLIC, UMPIRE
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import EnterResult, open_battles
from forlorn.rules.mechanics.movement.marching import Move
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from forlorn.rules.tools.bots.play import bot_answer
from tests.app import hands
from tests.app.driver import Driver
from tests.rules.random_play.player import random_campaign

SIX = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")


def places(driver, *widgets):
    hands.settle()
    hands.settle()
    page = driver.now.stage.page.widget()
    corners = (each.mapTo(page, QPoint()) for each in widgets)
    confirm = driver.now.main_button
    return [*corners, QRect(confirm.mapTo(driver.window, QPoint()), confirm.size())]


def battle(driver, id):
    return driver.session.view.get(Battle, id)


def play_until(driver, done):
    generator = Random(1)
    while not done():
        asked = driver.reach_prompt()
        driver.now.answered.emit(asked.id, bot_answer(driver.session.campaign, asked, generator))
        hands.settle()


@pytest.mark.parametrize("id", RULE_SETS)
def test_every_form_takes_the_stage_and_nothing_in_it_moves(qtbot, id):
    campaign, generator, seen = (
        random_campaign(RULE_SETS[id], 0, players=4, turns=1),
        Random(0),
        set(),
    )
    driver = Driver(qtbot, campaign)
    driver.reach_prompt()
    [confirm] = places(driver)
    while not campaign.view().clock.finished:
        asked = campaign.prompts(UMPIRE)[0]
        is_a_form = isinstance(asked.prompt, Form) and asked.prompt.fields and not asked.unqueued
        if is_a_form and type(asked.step) not in seen:
            seen.add(type(asked.step))
            driver.session.move_on()
            driver.screen.show_session()
            driver.reach_prompt()
            assert driver.now.stage.isAncestorOf(driver.now.panel) and driver.now.stage.isVisible()
            editors = [e for e in getattr(driver.now.panel, "editors", ()) if e.isVisible()]
            before = places(driver, *editors)
            assert before[-1] == confirm and driver.window.width() == 1366
            for editor in editors:
                if editor.isEnabled() and isinstance(editor.field, Select | Toggle):
                    answer = {editor.field.key: editor.field.random(generator)}
                    hands.fill_form(driver.now.panel, answer, None)
                    assert places(driver, *editors) == before, editor.field.label
            assert driver.clipped() == []
            areas = (a for a in driver.window.findChildren(QScrollArea) if a.isVisible())
            assert sum(a.verticalScrollBar().maximum() > 0 for a in areas) <= 1, asked.title
        campaign.answer(asked.id, bot_answer(campaign, asked, generator))
    assert seen


def test_each_result_is_one_click_in_any_order_and_no_card_moves(open_at):
    driver = open_at(EnterResult, SIX)
    cards = dict(driver.now.panel.cards)
    before = places(driver, *cards.values())
    assert len(cards) > 1 and not driver.now.main_button.isEnabled()
    for id, card in reversed(cards.items()):
        hands.press(card, "A draw")
        assert battle(driver, id).played and not battle(driver, id).winner
        hands.press(card, driver.session.view.name(battle(driver, id).defender))
        assert battle(driver, id).winner == battle(driver, id).defender
        assert places(driver, *cards.values()) == before
    clashes = reports.board(driver.session.view).clashes
    assert clashes and all(clash.played for clash in clashes)
    driver.press("Close the phase")
    assert open_battles(driver.session.view) == []
    assert not any(card.isVisible() for card in cards.values())


def test_closing_takes_a_changed_box_and_the_fate_of_an_unplayed_battle(open_at):
    driver = open_at(EnterResult, SIX)
    (first, card), (second, other), *rest = driver.now.panel.cards.items()
    for id in (first, *dict(rest)):
        driver.enter_result(id, {"winner": "draw"})
    hands.press(card, "More")
    hands.fill_form(card.panels[-1], {"report": "A close game"}, None)
    hands.choose_from(other.unplayed.menu(), "Carry over: Play it next turn, on the same sheet")
    driver.activate()
    driver.press("Close the phase")
    assert battle(driver, first).report == "A close game"
    assert battle(driver, second).stage == "carried"


def test_an_undone_result_leaves_its_card(open_at):
    driver = open_at(EnterResult)
    id = next(iter(driver.now.panel.cards))
    driver.enter_result(id, {"winner": "draw"})
    driver.press("Undo")
    assert driver.now.panel.cards[id].winners.chosen is None


def test_a_move_zooms_to_the_force(open_at, qtbot):
    driver = open_at(Move)
    map, prompt = driver.table.map, driver.reach_prompt().prompt
    qtbot.waitUntil(lambda: not map._camera.fitted and not map._glide.state().value)
    assert all(map.rect().contains(map.point_of(each)) for each in (prompt.origin, *prompt.routes))


def test_the_results_are_revealed_in_public_and_the_week_is_summed_up(open_at, qtbot, monkeypatch):
    monkeypatch.setattr(CampaignScreen, "plays_reveals", True)
    driver = open_at(EnterResult, SIX)
    session, theatre = driver.session, driver.screen.theatre
    fought = [battle(driver, id).title for id in driver.now.panel.cards]
    for id in list(driver.now.panel.cards):
        driver.enter_result(id, {"winner": "attacker"})
    play_until(driver, theatre.isVisible)
    captions = [beat.caption for beat in session.reveal.beats]
    assert all(any(caption.startswith(title) for caption in captions) for title in fought)
    assert session.seat == PUBLIC and captions[0] in hands.words(theatre)
    hands.key("Space")
    assert not theatre.isVisible()

    monkeypatch.setattr("forlorn.app.desktop.window.theatre.BEAT_MS", 20)
    driver.press("Play the reveal again")
    assert session.reveal.beats[0].caption == captions[0] and theatre.clock.duration() < 1000
    qtbot.waitUntil(lambda: not theatre.isVisible())

    monkeypatch.setattr(CampaignScreen, "plays_reveals", False)
    play_until(driver, lambda: session.week and not session.lingering)
    assert all(words in driver.words() for words in ("Turn 1 is over", *fought))
    scores = {row.banner.id: row.values[0] for row in reports.standings(session.view).rows}
    assert {place.banner.id: place.score for place in session.week.table} == scores

    play_until(driver, lambda: isinstance(session.current.step, TakeAttendance))
    next_week = Driver(qtbot, session.campaign)
    assert all(words in next_week.words() for words in ("Turn 1 is over", *fought))
