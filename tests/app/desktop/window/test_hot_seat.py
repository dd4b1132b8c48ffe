from random import Random

import pytest
from PySide6.QtWidgets import QDialog

from forlorn.app.desktop.window.pins import PinDialog
from forlorn.campaign.records import PUBLIC, UMPIRE, LogLine, Notice
from forlorn.rules.mechanics.armies.deployment import Deploy
from forlorn.rules.mechanics.expansion.draft import DraftFlag
from forlorn.rules.mechanics.movement.marching import Move
from forlorn.rules.mechanics.scouting.exploration import is_unexplored
from forlorn.rules.tools.bots.play import bot_answer
from tests.app import hands


def deploy(driver, points=777):
    """An odd number, which can be looked for."""
    driver.answer({"combat_points": points, "recon_points": 500, "occupation_points": 500})


def last_line(driver):
    return driver.session.campaign.view().filed(LogLine, last=1)[0].text


def looks(driver):
    return [notice.text for notice in driver.session.campaign.view().all(Notice)]


def test_a_public_step_needs_no_curtain(open_at):
    driver = open_at(DraftFlag)
    assert not driver.curtain_is_down
    assert driver.now.panel


def test_the_curtain_is_lifted_in_one_place_whatever_is_listed_under_it(open_at):
    driver, places = open_at(Deploy), set()
    for _ in range(2):
        lifter = driver.screen.curtain._lifter
        hands.settle()
        places.add(lifter.mapTo(driver.screen, lifter.rect().center()).toTuple())
        driver.press("Lift the curtain")
        while not driver.curtain_is_down:
            driver.answer(driver.session.current.example())
    assert len(places) == 1


def test_nothing_of_the_last_seat_is_left_under_the_curtain(open_at):
    driver = open_at(Deploy)
    assert driver.curtain_is_down
    assert not driver.table.isVisible()
    driver.reach_prompt()
    first = driver.session.seat
    deploy(driver)
    driver.use_seat_menu(driver.session.view.name(first))
    hands.key("Return")
    assert "777" in driver.words()
    driver.press("Open full log")
    driver.press("Take the seat")
    assert driver.curtain_is_down
    assert "777" not in driver.words(hidden_too=True)
    assert driver.window.findChildren(QDialog) == []


def test_the_curtain_asks_for_the_pin(open_at):
    driver = open_at(Deploy, pin="1234")
    hands.type_keys("4321")
    hands.key("Return")
    assert driver.curtain_is_down
    assert "That is not the PIN." in driver.words()
    hands.type_keys("1234")
    hands.key("Return")
    assert not driver.curtain_is_down
    assert "1234" not in driver.words(hidden_too=True)


def test_a_player_sets_and_clears_their_pin(open_at):
    driver = open_at(Deploy)
    driver.reach_prompt()
    campaign, seat = driver.session.campaign, driver.session.seat
    driver.use_seat_menu("Set my PIN…")
    dialog = driver.window.findChild(PinDialog)
    for again, fault in (("2469", "the same PIN"), ("2468", "")):
        assert not campaign.has_pin(seat)
        for box, pin in zip(hands.boxes(dialog), ("2468", again), strict=True):
            hands.type_into(box, pin)
        hands.press(dialog, "Set PIN")
        assert not fault or fault in hands.words(dialog)
    assert campaign.has_pin(seat)
    driver.use_seat_menu("Clear my PIN")
    assert not campaign.has_pin(seat)


def test_the_organiser_answers_for_a_player_and_everyone_is_told(open_at):
    driver = open_at(Deploy, pin="1234")
    with hands.message_box("Cancel"):
        driver.press("The organiser answers for them")
    assert driver.curtain_is_down
    with hands.message_box("Answer for them"):
        driver.press("The organiser answers for them")
    assert driver.now.panel
    assert "orders, to answer for them" in last_line(driver)


def test_the_organisers_look_at_all_secrets_is_logged(open_at):
    driver = open_at(Move)
    driver.press("Just show the public map")
    assert "answers this in private" in hands.words(driver.now)
    with hands.message_box("Look"):
        driver.use_seat_menu("Organiser: look at all secrets…")
    assert driver.session.seat == UMPIRE
    assert last_line(driver) == "The organiser looked at everyone’s secrets."


@pytest.mark.parametrize("route", ["menu", "curtain", "keys"])
def test_a_seat_taken_out_of_turn_with_no_pin_is_logged(open_at, route):
    driver = open_at(Deploy)
    name = driver.session.view.name(driver.reach_prompt().actor)
    deploy(driver)
    assert looks(driver) == []
    if route == "menu":
        driver.press("Just show the public map")
        driver.use_seat_menu(name)
    elif route == "curtain":
        driver.press(f"Undo {name}’s last answer")
    else:
        driver.press("Just show the public map")
        hands.key("Z", hands.CTRL)
    assert driver.curtain_is_down and "the log will tell everyone" in driver.words()
    hands.key("Return")
    assert driver.session.view.name(driver.session.seat) == name
    assert looks(driver) == [f"{name}’s seat was taken out of turn, with no PIN."]


def test_a_pin_lets_the_last_player_back_to_undo_until_the_next_sits_down(open_at):
    def lift():
        hands.type_keys("1234")
        hands.key("Return")

    driver = open_at(Deploy, pin="1234")
    lift()
    asked = driver.session.current
    deploy(driver)
    driver.press(f"Back to {driver.session.view.name(asked.actor)}, to undo")
    lift()
    hands.key("Z", hands.CTRL)
    assert driver.session.current.step == asked.step
    deploy(driver)
    lift()
    assert driver.session.player not in ("", asked.actor) and looks(driver) == []
    with hands.message_box() as said:
        hands.key("Z", hands.CTRL)
    assert "hand-over" in said[0]


def test_nobody_else_can_undo_an_answer_behind_a_pin(open_at):
    driver = open_at(Deploy, pin="1234")
    hands.type_keys("1234")
    hands.key("Return")
    deploy(driver)
    driver.press("Just show the public map")
    undo = hands.find(driver.now, "Undo")
    assert not undo.isEnabled()
    assert "from their seat" in undo.toolTip()


def test_a_player_reads_what_they_found_before_the_curtain_falls(open_at):
    driver = open_at(Move)
    routes = driver.reach_prompt().prompt.routes
    driver.answer(
        next(list(routes[end]) for end in routes if is_unexplored(driver.session.view, end))
    )
    found = driver.session.secret_news[0].text
    assert found in hands.words(driver.now)
    hands.key("Return")
    assert driver.curtain_is_down
    assert driver.session.seat == PUBLIC
    assert found not in driver.words(hidden_too=True)


def test_a_private_prompt_is_an_outline_again_once_its_player_leaves(open_at):
    driver = open_at(Move)
    assert driver.reach_prompt().prompt
    driver.session.leave()
    assert driver.session.current.prompt is None


def test_the_news_is_all_that_an_answer_logged_which_its_seat_may_see(open_at):
    driver = open_at(Move)
    session, generator, hidden = driver.session, Random(1), 0
    while session.view.turn < 2:
        asked = session.campaign.open_prompts().first()
        logs = [session.campaign.view(seat) for seat in (PUBLIC, UMPIRE)]
        before = [len(log.filed(LogLine)) for log in logs]
        session.leave()
        session.answer(asked.id, bot_answer(session.campaign, asked, generator))
        told, everything = (log.filed(LogLine)[n:] for log, n in zip(logs, before, strict=True))
        assert session.news == told
        hidden += len(everything) - len(told)
    assert hidden
