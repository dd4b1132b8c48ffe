"""The pages in a real browser, at the size of a small phone."""

import math
from functools import partial

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from forlorn.app.web.limits import MOST_BYTES
from forlorn.campaign.orders.records import Obeyed
from forlorn.campaign.records import ORGANISER, PUBLIC, UMPIRE
from tests.app.web.club import asked_for_a_list, at_a_battle, at_a_sitting
from tests.app.web.every_field import every_field, put_to_ann
from tests.app.web.test_board import march
from tests.app.web.test_games import snapshot

expect.set_options(timeout=15_000)  # the machine may be busy


def address(server, club, player, page=""):
    return server.url + club.links.paths()[player] + page


def tap(phone, club, territory):
    place = """(svg, [x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [point.x, point.y];
    }"""
    centre = club.campaign.map.territories[territory].centre
    for _ in range(2):  # the first may only zoom in
        phone.touchscreen.tap(*phone.locator(".map svg").evaluate(place, list(centre)))


def press(phone, name):
    phone.get_by_role("button", name=name, exact=True).tap()


def heading(phone):
    return phone.get_by_role("heading", level=1)


def assert_usable(phone):
    phone.evaluate("document.fonts.ready")
    found = Axe().run(phone).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], phone.url
    assert (
        phone.evaluate(
            "(page => page.scrollWidth - page.clientWidth)(document.querySelector('.page'))"
        )
        == 0
    )


def test_three_players_play_a_whole_turn_on_three_phones(host, serve, handset):
    club = host(at_a_sitting(turn=2))
    server = serve(club)
    phones = {player: handset(address(server, club, player)) for player in ("p1", "p2", "p3")}
    assert set(server.joined()) == set(phones)
    meant = {}
    for player, phone in phones.items():
        expect(heading(phone)).to_have_text("Give your orders")
        move = club.seat(player).plan().order("combat")
        first, second, *_ = sorted(
            move.prompt.routes, key=partial(club.campaign.map.distance, move.prompt.origin)
        )
        meant[player, move.subject] = list(move.prompt.routes[first])
        phone.get_by_role("link", name=move.prompt.title).tap()
        expect(heading(phone)).to_have_text(move.prompt.title)
        tap(phone, club, first)
        press(phone, "Add a fallback")
        expect(phone.get_by_text("Or else … tap the map")).to_be_visible()
        tap(phone, club, second)
        press(phone, "Order this")
        expect(phone.get_by_text("Or else:")).to_be_visible()
        assert club.seat(player).plan().order("combat").fallbacks == (
            list(move.prompt.routes[second]),
        )
        press(phone, "Seal my orders")
        if player == "p2":
            expect(phones["p1"].get_by_text("Waiting for Cy.")).to_be_visible()

    expect(heading(phones["p1"])).not_to_have_text("Your orders are sealed")
    obeyed = {
        (each.actor, each.subject): each.answer
        for each in club.campaign.view(UMPIRE).filed(Obeyed, since=2)
    }
    assert meant.items() <= obeyed.items()
    while not (club.campaign.view().turn == 3 and club.seat("p1").plan().can_seal):
        asked = club.campaign.prompts(UMPIRE)[0]
        assert asked.actor == ORGANISER
        club.campaign.answer(asked.id, asked.example())
    for phone in phones.values():
        expect(phone.locator("header")).to_contain_text("Turn 3")
        expect(heading(phone)).to_have_text("Give your orders")


def test_the_map_drags_and_pinches_and_only_a_tap_picks(club, serve, handset):
    phone = handset(address(serve(club), club, "p1", "map"))
    screen = phone.context.new_cdp_session(phone)

    def gesture(*frames):
        for kind, xs in zip(("touchStart", "touchMove", "touchEnd"), (*frames, ()), strict=True):
            points = [{"x": x, "y": 200, "id": n} for n, x in enumerate(xs)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        phone.evaluate("new Promise(requestAnimationFrame)")
        return frame()

    def frame():
        return [float(each) for each in phone.get_attribute(".map svg", "viewBox").split()]

    start, dragged = frame(), gesture([200], [140])
    assert dragged[0] > start[0] and dragged[2] == pytest.approx(start[2])
    pinched = gesture([150, 210], [120, 240])
    assert pinched[2] == pytest.approx(start[2] / 2, rel=0.01)
    expect(heading(phone)).to_have_text(club.campaign.map.name)
    under = club.campaign.map.near(
        (pinched[0], pinched[1], pinched[0] + pinched[2], pinched[1] + pinched[3])
    )
    middle = (pinched[0] + pinched[2] / 2, pinched[1] + pinched[3] / 2)
    nearest = min(under, key=lambda id: math.dist(middle, club.campaign.map.territories[id].centre))
    tap(phone, club, nearest)
    expect(phone.locator("[name=at]")).to_have_value(nearest)
    assert frame() == pinched


def test_typing_outlasts_news_a_reload_and_a_restart_of_the_server(host, serve, handset):
    campaign, asked = asked_for_a_list()
    club = host(campaign)
    server = serve(club)
    phone = handset(address(server, club, asked.actor))
    box = phone.get_by_label("Paste it here").first
    box.fill("Captain, 100 pts\nRifle")
    club.campaign.act(f"desk.restyle/{asked.actor}", {"name": "Renamed"})
    expect(phone.locator("header")).to_contain_text("Renamed")
    held = []

    def has_the_word(request):
        return "squad" in (request.post_data or "")

    phone.route(
        "**/ask/*",
        lambda route: held.append(route) if has_the_word(route.request) else route.continue_(),
    )
    with phone.expect_request(has_the_word):
        phone.keyboard.type(" squad")  # it still has the keyboard, and the caret
    phone.keyboard.type(", 150 pts")
    with phone.expect_request(lambda request: "150" in (request.post_data or "")):
        phone.unroute_all()  # so a reply comes that is behind the typist
    phone.reload()
    expect(box).to_have_value("Captain, 100 pts\nRifle squad, 150 pts")

    server.close()
    press(phone, "Read this list")
    expect(phone.locator("#notice")).to_contain_text("cannot be reached")
    serve(club, server.port)
    expect(phone.locator("#notice")).to_be_hidden()
    press(phone, "Read this list")
    expect(phone.locator("summary", has_text="Rifle squad")).to_be_visible()
    assert_usable(phone)


def test_axe_finds_nothing_serious_and_nothing_is_wider_than_the_phone(
    host, serve, handset, monkeypatch
):
    club = host(at_a_sitting(turn=2))
    server = serve(club)
    phone = handset(address(server, club, PUBLIC))
    assert_usable(phone)
    for page in (
        "",
        "order/combat",
        "order/supply",
        "standing",
        "map",
        "army",
        "table",
        "rules/orders",
    ):
        assert phone.goto(address(server, club, "p1", page)).url.endswith(f"/{page}")
        assert_usable(phone)
    put_to_ann(every_field(), monkeypatch)
    phone.goto(address(server, club, "p1"))
    expect(heading(phone)).to_have_text("Everything")
    assert_usable(phone)


def test_a_game_is_scored_and_reported_on_two_phones(host, serve, handset, tmp_path):
    campaign, battle = at_a_battle()
    server = serve(club := host(campaign))
    campaign.act(f"desk.restyle/{battle.attacker}", {"name": "Panzergrenadierkampfgruppenstab"})
    page = f"game/{battle.number}/"
    first, second = (handset(address(server, club, side, f"{page}score")) for side in battle.sides)
    press(first, "Begin the game")
    expect(heading(second)).to_contain_text(f"of battle {battle.number}")
    expect(second.get_by_role("button", name="Go on")).to_be_visible()
    assert_usable(second)
    total = second.get_by_role("columnheader", name="Total").bounding_box()
    assert total["x"] + total["width"] <= second.viewport_size["width"]  # beside that long name
    first.get_by_role("link", name="Report result").tap()
    first.get_by_label("A draw").check()
    (photo := tmp_path / "table.jpg").write_bytes(bytes(MOST_BYTES))
    first.locator("[type=file]").set_input_files(photo)
    press(first, "Report it")
    expect(first.locator("#notice")).to_contain_text("A file may have 16 MB")
    photo.write_bytes(snapshot())
    first.locator("[type=file]").set_input_files(photo)
    press(first, "Report it")
    expect(first.get_by_text("A result is reported")).to_be_visible()
    second.get_by_role("link", name="Check the report").tap()
    expect(second.get_by_role("img", name="A photo")).to_have_js_property("naturalWidth", 640)
    assert_usable(second)
    press(second, "Confirm it")
    expect(first.get_by_text("drew.").first).to_be_visible()


def test_the_board_plays_the_reveal_by_itself(host, serve, handset):
    club = host(at_a_sitting(turn=2))
    board = handset(address(serve(club), club, PUBLIC))
    board.set_viewport_size({"width": 1280, "height": 720})
    assert_usable(board)
    march(club)
    for beat in (1, 2):
        expect(board.get_by_role("progressbar")).to_have_attribute("value", str(beat))
    assert_usable(board)
