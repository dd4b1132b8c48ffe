"""Giving orders on a page, and forms that come twice or too late."""

import pytest

from forlorn.campaign.prompts import PickPath
from tests.app.web.club import at_a_sitting


@pytest.fixture
def club(host):
    return host(at_a_sitting(turn=2))


def combat(club):
    return club.seat("p1").plan().order("combat")


def test_a_tap_shows_the_rules_own_preview_or_reason_and_changes_nothing(club):
    prompt, serial = combat(club).prompt, club.campaign.head.serial
    page = club.phone("p1").open("order/combat")
    assert {tag["value"] for name, tag in page.tags if name == "option"} == {"", *prompt.routes}
    lit, route = next(iter(prompt.routes.items()))
    previews, page = list(prompt.preview(list(route))), page.tap(lit)
    assert previews and all(note.title in page.text for note in previews)
    unlit = next(
        id for id in club.campaign.map.territories if id not in (*prompt.routes, prompt.origin)
    )
    page = page.tap(unlit)
    assert prompt.why_not(unlit) in page.text
    assert page.form.getlist("pick.0") == list(route)
    assert club.campaign.head.serial == serial


def test_an_order_keeps_its_fallback_and_condition_when_it_is_opened_again(club):
    prompt, ann = combat(club).prompt, club.phone("p1")
    first, second, *_ = prompt.routes
    page = ann.open("order/combat").tap(first).send("fallback").send("", {"listed": second})
    page.send("confirm", {"c.at_most": "600"})
    ann.open("order/combat").send("confirm")
    order = combat(club)
    assert [order.answer, *order.fallbacks] == [list(prompt.routes[id]) for id in (first, second)]
    assert order.condition == {"at_most": 600}
    ann.open("order/combat").send("drop.0").send("confirm", {"c.at_most": ""})
    order = combat(club)
    assert (order.answer, order.fallbacks, order.condition) == (list(prompt.routes[second]), (), {})
    ann.open("order/combat").send("withdraw")
    assert not combat(club).given


def test_a_move_needs_no_condition(club):
    for order in club.seat("p1").plan().orders:
        if isinstance(order.prompt, PickPath) and order.prompt.routes:
            page = club.phone("p1").open(f"order/{order.word}")
            page.tap(next(iter(order.prompt.routes))).send("confirm")
    given = [order for order in club.seat("p1").plan().orders if order.given]
    assert given and not any(order.condition for order in given)


def test_a_refusal_keeps_what_was_typed(club):
    page = club.phone("p1").open("order/combat").tap(next(iter(combat(club).prompt.routes)))
    refused = page.send("confirm", {"c.at_most": "lots"})
    assert refused.status == 422 and "whole number" in refused.text
    assert refused.form["c.at_most"] == "lots" and refused.form["pick.0"] == page.form["pick.0"]
    assert not combat(club).given


def test_standing_orders_are_set(club):
    club.phone("p1").open("standing").send("confirm", {"f.support": "ask"})
    asking = [each.word for each in club.seat("p1").plan().standing if each.value == "ask"]
    assert asking == ["support"]


def test_an_undo_that_is_sent_twice_undoes_once(club):
    ann = club.phone("p1")
    ann.open("order/combat").send("other.0")
    page = ann.open("order/challenge").send("other.0")
    page.send("undo")
    again = page.send("undo")
    assert again.status == 409 and "sent twice" in again.text
    assert [each.word for each in club.seat("p1").plan().orders if each.given] == ["combat"]


def test_a_seal_from_before_an_unsealing_does_not_seal(club):
    page = club.phone("p1").open()
    page.send("seal").send("unseal")
    stale = page.send("seal")
    assert stale.status == 409 and "out of date" in stale.text
    assert club.seat("p1").plan().can_seal


def test_last_turns_page_gives_no_order_in_this_one(club):
    page = club.phone("p1").open("order/combat")
    club.seat("p1").seal()
    assert page.send("other.0").status == 410
    while club.campaign.view().turn < 3 or not club.seat("p1").plan().can_seal:
        asked = club.campaign.open_prompts().first()
        club.campaign.answer(asked.id, asked.example())
    assert page.send("other.0").status == 409
    assert not combat(club).given


def test_a_poll_says_when_the_page_has_changed(club):
    ann = club.phone("p1")
    sealed = ann.open().send("seal")
    known = {"If-None-Match": sealed.response.headers["ETag"]}
    assert ann.open(headers=known).status == 304
    club.seat("p2").seal()
    assert "Waiting for Cy." in ann.open(headers=known).text
