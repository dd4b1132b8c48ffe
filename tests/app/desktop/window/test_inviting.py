"""The window as host to the players' phones. It serves this machine alone."""

from contextlib import ExitStack
from functools import partial
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit, QSpinBox

from forlorn.app.desktop.inviting.dialog import InviteDialog
from forlorn.app.desktop.inviting.networks import addresses
from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.pack import Pack
from forlorn.app.printing.phone_art import PhoneArt
from forlorn.app.web.links import Links, invitations
from forlorn.campaign.engine import Campaign
from forlorn.campaign.orders.sitting import Seal
from forlorn.campaign.records import Notice
from forlorn.campaign.seat import Seat
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.battles.battle import Battle
from tests.app import hands
from tests.app.driver import Driver
from tests.app.web.club import at_a_battle
from tests.app.web.test_board import march
from tests.app.web.test_games import snapshot
from tests.rules.mechanics.test_result_reports import report


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    def art(view):
        return PhoneArt({}, sizes=dict.fromkeys(view.map.territories, 1))

    monkeypatch.setattr("ifaddr.get_adapters", list)
    monkeypatch.setattr("forlorn.app.desktop.inviting.dialog.USUAL_PORT", 0)
    monkeypatch.setattr("forlorn.app.web.server.phone_art", art)


@pytest.fixture
def hosted():
    """Starts serving, and gives the campaign as the phones' side has it."""
    with ExitStack() as stack:

        def hosted(driver):
            driver.screen.hosting.start("127.0.0.1", 0)
            driver.screen.show_session()
            return stack.enter_context(Campaign.open(driver.session.present.path, RULE_SETS))

        yield hosted


@pytest.fixture
def at_results(qtbot, tmp_path):
    def at_results(rules):
        campaign, battle = at_a_battle(rules)
        campaign.save_as(tmp_path / "club.forlorn")
        return Driver(qtbot, campaign), battle

    return at_results


def status_of(link):
    address, _, path = link.removeprefix("http://").partition("/")
    assert address.startswith("127.0.0.1:")
    (phone := HTTPConnection(address)).request("GET", f"/{path}icon.svg")
    return phone.getresponse().status


def test_a_code_is_shown_alone_and_guarded_and_can_be_revoked(open_at, qtbot):
    driver = open_at(Seal, pin="1234", orders="sealed")
    hosting, view = driver.screen.hosting, driver.session.view

    def invite(dialog):
        assert isinstance(dialog, InviteDialog) and hosting.server is None
        hands.press(dialog, "Start")
        hands.find(dialog, "PIN", QLineEdit).setText("9999")
        hands.press(dialog, "Show the code")
        assert dialog.status.text() == "That is not the PIN." and not dialog.code.isVisible()
        hands.find(dialog, "PIN", QLineEdit).setText("1234")
        hands.press(dialog, "Show the code")
        assert dialog.code.isVisible() and not view.all(Notice)
        assert status_of(link := dialog.link.text()) == 200
        qtbot.waitUntil(lambda: dialog.seats.item(0).text() == "Ann · here now")
        assert not dialog.code.isVisible()
        with hands.message_box("Revoke"):
            hands.press(dialog, "Revoke…")
        assert status_of(link) == 404
        dialog.seats.setCurrentRow(1)
        hands.press(dialog, "Show it, and log the look")
        assert ["Bob" in each.text for each in view.all(Notice)] == [True]
        dialog.seats.setCurrentRow(2)
        paths = Links(driver.session.present).paths().values()
        assert not any(path in hands.words(dialog, hidden_too=True) for path in paths)
        dialog.accept()

    with hands.in_dialog(invite):
        hands.choose_from(driver.window.menuBar().actions()[4].menu(), "Invite players…")
    url = hosting.server.url
    driver.window.close_campaign()
    with pytest.raises(ConnectionRefusedError):
        status_of(f"{url}/")


def test_the_clubs_network_is_offered_before_a_virtual_one(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in cards.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert list(addresses()) == ["10.0.0.7", "172.17.0.1", "127.0.0.1"]


def test_a_phone_lifts_no_curtain_and_unseats_nobody(open_at, hosted):
    driver = open_at(Seal, pin="1234", orders="sealed")
    phones, player = hosted(driver), driver.session.curtain
    first, second = sorted({"p1", "p2", "p3"} - {player})
    hands.type_keys("12")
    Seat(phones, first).seal()
    driver.screen.hosting.poll()
    assert driver.curtain_is_down and "Sealed" in hands.words(driver.screen.curtain.roll_call)
    hands.type_keys("34")
    hands.key("Return")
    assert driver.session.seat == player
    phones.refresh()
    Seat(phones, second).seal()
    driver.press("Seal my orders")  # before the window has looked again
    assert not driver.session.waiting


def test_an_answer_that_a_phone_overtakes_is_given_again(open_at, hosted, monkeypatch):
    driver = open_at(Seal, orders="sealed")
    phones, player, seal = hosted(driver), driver.session.curtain, Seat.seal
    driver.press("Lift the curtain")
    rivals = sorted({"p1", "p2", "p3"} - {player})

    def overtaken(seat):
        if rivals:
            phones.refresh()
            seal(Seat(phones, rivals.pop()))
        seal(seat)

    monkeypatch.setattr(Seat, "seal", overtaken)
    driver.press("Seal my orders")
    assert not driver.session.waiting


def test_the_last_seal_from_a_phone_brings_the_reveal(open_at, hosted):
    driver = open_at(Seal, orders="sealed")
    phones = hosted(driver)
    march(SimpleNamespace(seat=partial(Seat, phones)))
    driver.screen.hosting.poll()
    assert driver.session.reveal and not driver.curtain_is_down


def test_undo_takes_back_nothing_that_the_screen_has_not_shown(at_results, hosted):
    driver, battle = at_results("forlorn")
    report(hosted(driver), battle, battle.attacker)
    driver.session.present.refresh()
    with hands.message_box() as said:
        driver.screen.undo()
    assert "A phone has answered" in said[0] and "reported" in hands.words(driver.window)


def test_the_organiser_settles_a_dispute_on_the_results_screen(at_results, hosted):
    driver, battle = at_results("forlorn")
    phones = hosted(driver)
    report(phones, battle, battle.attacker, snapshot(), winner="attacker")
    report(phones, battle, battle.defender, winner="defender", report="It was mine.")
    driver.screen.hosting.poll()
    card, names = driver.card(battle.number), list(map(phones.view().name, battle.sides))
    assert "The reports disagree" in hands.words(card) and hands.find(card, f"{names[0]}’s photo")
    hands.press(card, f"Accept {names[1]}’s report")
    decided = driver.session.view.get(Battle, battle.id)
    assert (decided.winner, decided.report) == (battle.defender, "It was mine.")


def test_a_report_arrives_in_the_middle_of_typing(at_results, hosted):
    driver, battle = at_results("treachery")
    phones = hosted(driver)
    (box := driver.now.panel.findChildren(QSpinBox)[1]).setFocus()
    box.selectAll()
    hands.type_keys("4")
    report(phones, battle, battle.attacker)
    driver.screen.hosting.poll()
    hands.settle()
    hands.type_keys("2")
    assert QApplication.focusWidget() is driver.now.panel.findChildren(QSpinBox)[1]
    assert QApplication.focusWidget().value() == 42
    driver.press(f"Accept {phones.view().name(battle.attacker)}’s report")
    assert driver.session.view.get(Battle, battle.id).played


def test_a_code_is_printed_on_its_own_briefing_alone(open_at, hosted, monkeypatch):
    driver, painted = open_at(Seal, orders="sealed"), []
    campaign = driver.session.present
    assert invitations(campaign) == {} and not Links(campaign).file.exists()
    hosted(driver)
    monkeypatch.setattr(
        "forlorn.app.printing.parts.masthead.paint_qr", lambda link, *_: painted.append(link)
    )
    links = invitations(campaign)
    for each in Pack(campaign, links).documents:
        if each.file_name.lower() in ("briefing-bob.pdf", "map.pdf"):
            each.content(Paper.A4)
    assert set(painted) == {links["p2"]}


def test_a_cancelled_start_serves_nothing(at_results, progress_at_once):
    driver, _ = at_results("forlorn")
    dialog = InviteDialog(driver.session, driver.screen.hosting, driver.window)
    dialog.show()
    with hands.in_dialog(lambda bar: hands.press(bar, "Cancel")):
        hands.press(dialog, "Start")
    assert driver.screen.hosting.server is None and not driver.session.shared
    assert not invitations(driver.session.present) and hands.find(dialog, "Start")
