"""A rival's secrets and unsealed orders change no byte that I am sent."""

from types import SimpleNamespace

import pytest

from forlorn.campaign.records import PUBLIC, UMPIRE
from forlorn.campaign.seat import Seat
from forlorn.rules.catalogue import RULE_SETS
from tests.app.web.club import at_a_battle, at_a_sitting, at_the_bids, played
from tests.rules.random_play.test_secrets import OPEN_BOOKS, other_secrets, swapped


@pytest.fixture(autouse=True)
def same_chance(monkeypatch):
    """So that two clubs differ only in what a test changes."""
    monkeypatch.setattr("forlorn.app.web.door.secrets", SimpleNamespace(token_bytes=bytes))
    monkeypatch.setattr("forlorn.app.web.limits.FOR_A_PLAYER", 10**6)


def everything_sent(phone):
    """Each page that links lead to, headers and all, and a preview of each form."""
    sent, to_open = {}, [phone.link]
    while to_open:
        if (path := to_open.pop()) not in sent and "/rules/" not in path:
            page = phone.open(path)
            assert page.status == 200
            sent[path] = [page.html, str(page.response.headers)]
            if "draft" in page.form:
                sent[path].append(page.send().html)
            to_open += page.links
    return sent


def twins(host, make):
    one, other = host(make()), host(make())
    paths = one.links.paths()
    other.links.paths()
    with other.links._opened() as db:
        for holder, seat in other.links._holders().items():
            db.table("links").update(holder, {"token": paths[seat].strip("/")})
    return one, other


def test_a_rivals_unsealed_orders_change_nothing(host):
    quiet, busy = clubs = twins(host, lambda: at_a_sitting(turn=2))
    for club in clubs:
        club.phone("p1").open("order/combat").send("other.0")
    tags = {seat: busy.phone(seat).open().response.headers["ETag"] for seat in ("p1", PUBLIC)}
    bob = busy.seat("p2")
    for order in bob.plan().orders:
        bob.give(order.word, bob.plan().order(order.word).prompt.example())
    bob.undo()
    bob.set_standing({"support": "ask"})
    for seat, tag in tags.items():
        assert busy.phone(seat).open(headers={"If-None-Match": tag}).status == 304
        assert everything_sent(busy.phone(seat)) == everything_sent(quiet.phone(seat))
    assert everything_sent(busy.phone("p2")) != everything_sent(quiet.phone("p2"))


@pytest.mark.parametrize(
    "last", [Seat.seal, lambda seat: seat.set_standing({"support": "ask"})], ids=["seal", "other"]
)
def test_undo_does_the_same_whether_or_not_a_rival_has_given_an_order_since(host, last):
    quiet, busy = clubs = twins(host, at_a_sitting)
    for club in clubs:
        club.seat("p1").give("combat", [])
        last(club.seat("p1"))
    busy.seat("p2").give("combat", [])
    assert quiet.phone("p1").open().send("undo").html == busy.phone("p1").open().send("undo").html


def test_between_sittings_a_rivals_standing_orders_change_nothing(host):
    quiet, busy = clubs = twins(host, lambda: at_a_battle()[0])
    for club in clubs:
        club.seat("p1").set_standing({"support": "ask"})
    busy.seat("p2").set_standing({"support": "ask"})
    assert quiet.phone("p1").open().html == busy.phone("p1").open().html


def test_how_often_a_rival_changed_their_mind_is_not_told_by_a_later_prompt(host):
    clubs = twins(host, lambda: at_a_sitting(turn=2))
    for changes, club in enumerate(clubs):
        club.campaign.generator.seed(1)
        for _ in range(changes):
            club.seat("p2").give("combat", [])
            club.seat("p2").withdraw("combat")
        club.seat("p1").set_standing({each.word: "ask" for each in club.seat("p1").plan().standing})
        for player in ("p1", "p2", "p3"):
            club.seat(player).seal()
        while not any(not asked.optional for asked in club.seat("p1").prompts()):
            asked = club.campaign.open_prompts().first()
            club.campaign.answer(asked.id, asked.example())
    assert len({club.seat("p1").prompts()[0].id for club in clubs}) == 2
    assert everything_sent(clubs[0].phone("p1")) == everything_sent(clubs[1].phone("p1"))


@pytest.mark.parametrize("rules", [id for id in RULE_SETS if id not in (*OPEN_BOOKS, "treachery")])
@pytest.mark.parametrize("phase", ["movement challenges", "battles"])
def test_changing_every_secret_changes_nothing(host, rules, phase):
    def far_enough(view, _):
        return view.turn >= 2 and view.clock.phase in phase.split()

    club = host(played(rules, ["Ann", "Bob", "Cy"], far_enough, orders="in_turn"), shared=True)
    ann, bob = club.phone("p1"), club.phone("p2")
    mine, theirs = everything_sent(ann), bob.open("army").html
    board = everything_sent(club.phone(PUBLIC))
    with swapped(club.campaign, list(other_secrets(club.campaign, "p1"))):
        assert everything_sent(ann) == mine
        assert everything_sent(club.phone(PUBLIC)) == board
        assert bob.open("army").html != theirs


def test_a_rivals_secrets_change_no_report_or_scoreboard(host):
    campaign, battle = at_a_battle()
    club, page = host(campaign, shared=True), f"game/{battle.number}"
    phone = club.phone(battle.attacker)
    phone.open(f"{page}/score").send("confirm")
    club.phone(battle.defender).open(f"{page}/report").send("confirm", {"f.winner": "draw"})
    mine = everything_sent(phone)
    assert {f"{phone.link}{page}/report", f"{phone.link}{page}/score"} <= set(mine)
    with swapped(campaign, list(other_secrets(campaign, battle.attacker))):
        assert everything_sent(phone) == mine


def test_a_bid_is_made_on_each_phone_and_seen_on_no_other(host):
    clubs = twins(host, at_the_bids)
    first, second, *_ = (
        asked for asked in clubs[0].campaign.prompts(UMPIRE) if asked.seat != PUBLIC
    )
    for bid, club in enumerate(clubs):
        page = club.phone(first.actor).open()
        assert first.title in page.text
        page.send("confirm", {"f.bid": str(bid)})
        assert next(club.campaign.journal.entries()).answer["bid"] == bid
    for seat in (second.actor, PUBLIC):
        assert everything_sent(clubs[0].phone(seat)) == everything_sent(clubs[1].phone(seat))
