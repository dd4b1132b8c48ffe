"""One player's sitting, and the organiser's view of them all, by mouse and keyboard."""

from random import Random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox

from forlorn.app.desktop.orders.plan_panel import STANDING
from forlorn.app.desktop.panels.roll_call import GO_ON
from forlorn.app.desktop.window.screen import CampaignScreen
from forlorn.campaign.engine import Campaign
from forlorn.campaign.orders.records import Sitting
from forlorn.campaign.orders.sitting import yet_to_seal
from forlorn.campaign.records import ORGANISER, Notice
from forlorn.campaign.seat import Seat
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.games.flags.agendas.warlords import ChooseAgendas
from forlorn.rules.mechanics.armies.deployment import Deploy
from forlorn.rules.mechanics.armies.forces import Detachment, detachments_of
from forlorn.rules.mechanics.economy.supply import Resupply
from forlorn.rules.mechanics.movement.marching import Move
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from forlorn.rules.tools.bots.play import play
from tests.app import hands
from tests.app.desktop.window.test_house_rules import in_house_rules
from tests.app.driver import Driver
from tests.app.safety import sweep
from tests.rules.custom.test_armies import war
from tests.rules.table import Army, stage

SEAL = "Seal my orders"


@pytest.fixture
def club(open_at):
    """At Ann's curtain, in the first turn."""
    driver = open_at(TakeAttendance, orders="sealed")
    driver.press("Start turn 1")
    return driver


def staged(qtbot, *armies):
    """In Ann's seat, on the small map."""
    campaign = stage(*armies, orders="sealed").campaign
    driver = Driver(qtbot, campaign)
    driver.press("Start turn 1")
    driver.press("Lift the curtain")
    return driver


@pytest.fixture
def ann(club):
    club.press("Lift the curtain")
    return club


def saved(driver, word, player="p1"):
    """As the file has it."""
    with Campaign.open(driver.session.campaign.path, RULE_SETS) as campaign:
        return Seat(campaign, player).plan().order(word)


def take_up(driver, word):
    hands.click(driver.planner.list.cards[word])
    return driver.planner.order.prompt


def march(driver, word="combat"):
    end, route = next(iter(take_up(driver, word).routes.items()))
    driver.click_hex(end)
    return list(route)


def marks(driver):
    return [(mark.way, mark.faint) for mark in driver.table.map._highlight.orders]


def test_one_click_gives_an_order_and_the_next_comes_to_hand(ann):
    assert ann.planner.word == "recon"
    prompt = ann.planner.order.prompt
    end, route = next(iter(prompt.routes.items()))
    ann.click_hex(prompt.origin)
    assert ann.planner.word == "recon" and not ann.planner.order.given
    ann.click_hex(end)
    assert saved(ann, "recon").answer == list(route)
    assert marks(ann) == [((prompt.origin, *route), False)]
    assert ann.planner.word == "combat"
    assert f"Reconnaissance Force moves to {ann.session.view.map.called(end)}" in hands.words(
        ann.planner.list
    )
    assert "Combat Force holds" in hands.words(ann.planner.list)
    assert ann.clipped() == [] and ann.window.size().toTuple() == (1366, 700)


def test_pointing_shows_what_a_click_would_do_or_why_it_cannot(ann):
    prompt = take_up(ann, "challenge")
    ann.table.map.hovered.emit(prompt.legal[0])
    assert "If you win" in hands.words(ann.planner.pane)
    unlit = next(each for each in ann.session.view.map.territories if each not in prompt.legal)
    ann.table.map.hovered.emit(unlit)
    assert ann.table.pointer.explain(unlit)[1] == prompt.why_not(unlit)
    assert not saved(ann, "challenge").given


def test_a_double_click_gives_only_one_order(ann):
    end = next(iter(set(take_up(ann, "recon").routes) & set(take_up(ann, "combat").routes)))
    take_up(ann, "recon")
    map, at = ann.table.map, ann.table.map.point_of(end)
    hands.click(map, at)
    QTest.mouseDClick(map, hands.LEFT, hands.PLAIN, at)
    QTest.mouseRelease(map, hands.LEFT, hands.PLAIN, at)
    assert saved(ann, "recon").given and not saved(ann, "combat").given


def test_choosing_a_card_moves_no_card_and_not_the_seal(ann):
    march(ann)
    plan = ann.planner.list

    def places():
        widgets = (*plan.cards.values(), plan.main_button)
        return [each.geometry() for each in widgets], plan.mapTo(ann.window, QPoint())

    before = places()
    for word in list(plan.cards):
        hands.click(plan.cards[word])
        assert places() == before and ann.window.width() == 1366, word
        assert ann.clipped() == []


def test_a_fallback_and_a_condition_are_added_and_dropped(ann):
    first = march(ann)
    hands.press(ann.planner.list.cards["combat"], "+ Fallback")
    end, second = list(ann.planner.order.prompt.routes.items())[1]
    ann.click_hex(end)
    hands.press(ann.planner.list.cards["combat"], "Only if…")
    hands.type_keys("850")
    hands.key("Return")
    order = saved(ann, "combat")
    assert (order.answer, order.fallbacks) == (first, (list(second),))
    assert order.condition == {"at_most": 850}
    assert f"Or else {end}" in ann.words() and "count at most 850" in ann.words()
    assert [faint for _, faint in marks(ann)] == [True, False]
    ann.press("Drop the fallbacks")
    ann.press("Drop the condition")
    order = saved(ann, "combat")
    assert (order.answer, order.fallbacks, order.condition) == (first, (), {})


def test_what_was_ticked_or_typed_is_kept_by_sealing(qtbot):
    ann = staged(qtbot, Army("A1 A2", occupation="A1"), Army("A4"))
    march(ann, "occupation")
    take_up(ann, "occupation")
    ann.press("Only to the first of these that is attacked")
    hands.click(ann.planner.list.cards[STANDING])
    assert not ann.table.map.isVisible()
    hands.fill_form(ann.planner.panel, {"support": "ask"}, None)
    ann.press(SEAL)
    plan = Seat(ann.session.campaign, "p1").plan()
    assert plan.order("occupation").condition == {"if_attacked": True}
    assert [each.word for each in plan.standing if each.value == "ask"] == ["support"]


def test_supply_opens_wide_and_starts_from_what_its_card_says(ann):
    usual = ann.planner.plan.order("supply").summary
    take_up(ann, "supply")
    assert ann.planner.pane.width() >= 560 and ann.table.map.isVisible()
    ann.press("Give this order")
    assert saved(ann, "supply").given and saved(ann, "supply").summary == usual


def test_undo_takes_back_one_order_at_a_time(ann):
    march(ann, "recon")
    march(ann, "combat")
    ann.press("Undo")
    assert ann.planner.word == "combat" and len(marks(ann)) == 1
    assert saved(ann, "recon").given and not saved(ann, "combat").given
    hands.key("Z", hands.CTRL)
    assert marks(ann) == [] and not ann.planner.list.undo.isEnabled()


def test_an_order_that_no_longer_fits_is_marked(qtbot):
    driver = staged(qtbot, Army("A1", combat="A1"), Army("A4"))
    driver.give("expand", "A2")
    assert "No longer fits" not in driver.words()
    driver.give("combat", ["A2"])
    assert "No longer fits" in hands.words(driver.planner.list.cards["expand"])


def test_after_an_invasion_the_challenge_is_passed_over(qtbot):
    rival = Army("A2 A3", combat="A2", recon="A3")
    driver = staged(qtbot, Army("A1 B1", combat="A1"), rival)
    driver.give("combat", ["A2"])
    assert "If you lose" in hands.words(driver.planner.list.cards["combat"])
    assert "Only if your invasion" in hands.words(driver.planner.list.cards["challenge"])
    assert driver.planner.word == "expand"


def test_a_sitting_by_keyboard(club):
    hands.key("Return")
    end = next(iter(club.planner.order.prompt.routes))
    hands.key("Return")  # with nothing under the cursor, it must not seal
    hands.type_keys(end)
    hands.key("Return")
    assert saved(club, "recon").answer[-1] == end
    hands.key("J", hands.CTRL)
    for _ in range(20):
        if not club.planner.list.main_button.hasFocus():
            hands.key("Tab")
    hands.key("Return")
    assert club.session.curtain == "p2"


def test_no_order_or_arrow_is_left_behind_the_curtain(open_at):
    """Twins whose first players differ only in their orders."""
    seen = []
    for twin in (0, 1):
        driver = open_at(Resupply, orders="sealed")
        driver.press("Lift the curtain")
        if twin:
            march(driver)
            take_up(driver, "challenge")
            driver.click_hex(driver.planner.order.prompt.legal[0])
            hands.press(driver.planner.list.cards["combat"], "Only if…")
            hands.type_keys("777")
        driver.press(SEAL)
        assert driver.session.curtain == "p2" and marks(driver) == []
        under = sweep.read(driver.screen)
        driver.press("Lift the curtain")
        map = driver.table.map
        seen.append(
            (under, sweep.read(driver.screen), map._highlight, map._cursor, sorted(map._subject))
        )
        path = driver.session.campaign.path
        assert bool(saved(driver, "combat").condition) == twin
        driver.window.close()
        path.unlink()
    for first, second in zip(*seen, strict=True):
        assert first == second


def test_players_sit_down_in_any_order_and_that_is_no_look(club):
    hands.press(club.screen.curtain, "Cy")
    assert "out of turn" not in club.words()
    club.press("Lift the curtain")
    club.press(SEAL)
    assert club.session.curtain == "p1" and not club.session.campaign.view().all(Notice)
    club.press("Just show the public map")
    tiles = club.now.roll_call.findChildren(QAbstractButton)
    states = {
        hands.name_of(t): t.accessibleDescription() for t in tiles if t.isVisible() and not t.text()
    }
    assert states == {"Ann": "Waiting", "Bob": "Waiting", "Cy": "Sealed"}
    assert not hands.find(club.now, "Undo").isEnabled()


def test_a_large_club_fits_on_a_laptop(open_at):
    driver = open_at(
        TakeAttendance, [f"Player {n}" for n in range(20)], orders="sealed", start="dealt"
    )
    driver.press("Start turn 1")
    hands.press(driver.screen.curtain, "Player 19")
    driver.press("Just show the public map")
    hands.press(driver.now, "Player 18")
    assert driver.session.curtain == "p19" and driver.window.size().toTuple() == (1366, 700)


def test_a_sealed_player_comes_back_to_unseal(ann):
    route = march(ann)
    ann.press(SEAL)
    hands.press(ann.screen.curtain, "Ann")
    ann.press("Lift the curtain")
    take_up(ann, "combat")
    assert not ann.table.map._highlight.lit and len(marks(ann)) == 1
    ann.press("Unseal my orders")
    take_up(ann, "combat")
    ann.press("Hold position")
    assert route and saved(ann, "combat").answer == []
    ann.press("Leave")
    assert ann.curtain_is_down and "p1" in ann.session.waiting


@pytest.mark.parametrize("ending", ["the last seal", "going on"])
def test_the_reveal_plays_once_the_orders_are_in(ann, monkeypatch, ending):
    monkeypatch.setattr(CampaignScreen, "plays_reveals", True)
    for _ in range(2):
        march(ann, "recon")
        march(ann, "combat")
        ann.press(SEAL)
        if ann.session.curtain == "p2":
            ann.press("Lift the curtain")
    if ending == "going on":
        with hands.in_dialog(lambda dialog: hands.press(dialog, "Go on")):
            ann.press(GO_ON)
    else:
        ann.press("Lift the curtain")
        assert "You are the last" in ann.words()
        ann.press(SEAL)
    assert ann.screen.theatre.isVisible() and marks(ann) == []
    late = ann.session.view.get(Sitting, "").late
    assert late == (("p3",) if ending == "going on" else ())


def test_a_seal_from_elsewhere_leaves_the_sitting_as_it_was(ann):
    march(ann)
    hands.press(ann.planner.list.cards["combat"], "Only if…")
    hands.type_keys("640")
    with Campaign.open(ann.session.campaign.path, RULE_SETS) as campaign:
        Seat(campaign, "p2").seal()
    ann.screen.catch_up()
    ann.press(SEAL)
    assert saved(ann, "combat").condition == {"at_most": 640} and ann.session.curtain == "p3"


def test_in_turn_a_player_leaves_an_order_ahead(open_at):
    driver = open_at(Resupply)
    player = driver.reach_prompt().actor
    driver.press("My orders")
    route = march(driver)
    force = next(f.id for f in detachments_of(driver.session.view, player) if f.kind == "combat")
    driver.press("Done")
    assert marks(driver) == []
    while driver.session.view.clock.phase in ("supply", "movement"):
        asked = driver.reach_prompt()
        assert asked.step != Move(player, force)
        driver.answer([] if isinstance(asked.step, Move) else asked.example())
    assert driver.session.view.get(Detachment, force).territory == route[-1]


def test_the_organiser_switches_a_campaign_over(open_at):
    def seal_them(dialog):
        box = hands.find(dialog, "Orders are", QComboBox)
        hands.pick_item(box, box.findData("sealed"))
        hands.click(dialog.go)

    driver = open_at(TakeAttendance)
    in_house_rules(driver, seal_them)
    driver.activate()
    driver.answer(driver.session.current.example())
    driver.press("Lift the curtain")
    assert hands.find(driver.window, SEAL)


def test_agendas_and_deployment_are_one_sitting(open_at):
    driver = open_at(ChooseAgendas, orders="sealed", start="dealt")
    driver.answer(driver.reach_prompt().example())
    assert not driver.curtain_is_down and driver.session.current.step == Deploy("p1")


def test_an_order_in_place_of_a_move_has_a_button(qtbot):
    driver = Driver(qtbot, war('support = "outnumbers"', orders="sealed").campaign)
    for button in ("Start turn 1", "Lift the curtain", "Support"):
        driver.press(button)
    assert Seat(driver.session.campaign, "p1").plan().orders[0].answer == "give-support"


def test_a_sitting_tells_of_last_turns_failed_order_and_not_of_its_line_ups(qtbot):
    table = stage(Army("A1 A2", "A2"), Army("A3 A4", "A3"), orders="sealed", dice="app")
    campaign, generator = table.campaign, Random(0)
    play(campaign, generator, lambda _: yet_to_seal(campaign.view()))
    for player, attack in (("p1", "A3"), ("p2", "A2")):  # whoever moves first pins the other
        Seat(campaign, player).give("combat", [attack])
        Seat(campaign, player).seal()
    play(campaign, generator, lambda _: yet_to_seal(campaign.view()))
    driver, told = Driver(qtbot, campaign), ""
    for _ in range(2):
        driver.press("Lift the curtain")
        told += driver.words()
        driver.press(SEAL)
    assert "was not carried out" in told and "In battle 1" not in told


def test_the_side_panel_catches_up_when_the_order_in_hand_is_put_down(ann):
    take_up(ann, "combat")
    with Campaign.open(ann.session.campaign.path, RULE_SETS) as other:
        other.enter("test", ORGANISER, lambda runner: runner.tx.award("p2", "vp", 77, "x", "Gift"))
    ann.screen.catch_up()
    assert not ann.table.standings.isVisible()
    ann.press("Close")
    assert ": 77 VP" in hands.words(ann.table.standings)


def test_the_next_order_is_scrolled_into_view_though_the_last_card_grew(ann):
    ann.window.resize(1366, 460)
    for word in ("recon", "combat"):
        march(ann, word)
        card = ann.planner.list.cards[ann.planner.word]
        assert card.visibleRegion().boundingRect() == card.rect()
