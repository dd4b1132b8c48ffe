"""Users' text, other sites, other people's prompts, and requests that are too large or too many."""

from io import BytesIO

import pytest

from forlorn.app.web import limits
from forlorn.app.web.player.acting import key_of
from forlorn.campaign.records import ORGANISER, PUBLIC
from tests.app.web.club import asked_for_a_list, at_a_sitting, played

MARKUP = """<script>x</script>"'><img src=x onerror=x>{{7*7}}"""


def assert_only_text(page):
    assert page.status == 200
    assert not any(
        name == "img" or "onerror" in given or "style" in given for name, given in page.tags
    )
    assert all("src" in given for name, given in page.tags if name == "script")


def test_a_name_stays_text_on_every_page(host):
    club = host(at_a_sitting([MARKUP, "Bob", "Cy"], turn=2))
    for page in ("", "map", "army", "table", "standing", "order/challenge", "rules/flags"):
        assert_only_text(shown := club.phone("p1").open(page))
        assert MARKUP in shown.text
    assert_only_text(board := club.phone(PUBLIC).open())
    assert MARKUP in board.text


def test_every_reply_carries_the_policy_and_no_page_is_stored(club):
    for page in ("", "nowhere", "static/live.js", "/wrong/"):
        headers = club.phone("p1").open(page).response.headers
        assert headers["Content-Security-Policy"].startswith(
            "default-src 'none'; script-src 'self';"
        )
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert (headers["Cache-Control"] == "no-store") == (page != "static/live.js")


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://other.test"},
    ],
)
def test_another_sites_form_is_refused(club, headers):
    assert club.phone("p1").open().send("seal", headers=headers).status == 403
    assert club.seat("p1").plan().can_seal


def test_a_form_needs_its_own_pages_ticket(club):
    page = club.phone("p1").open()
    others = (club.phone("p2").open(), club.phone("p1").open("standing"))
    for ticket in ("", "é", *(each.form["ticket"] for each in others)):
        assert page.send("seal", {"ticket": ticket}, headers={"Origin": "null"}).status == 409
    assert club.seat("p1").plan().can_seal
    tunnelled = {"Sec-Fetch-Site": "same-origin", "Origin": "https://club.test"}
    assert "Your orders are sealed" in page.send("seal", headers=tunnelled).text


@pytest.mark.parametrize("actor", [ORGANISER, "p2"])
def test_nobody_can_see_answer_or_undo_anothers_prompt(host, actor):
    club = host(played("flags", ["Ann", "Bob"], lambda _, asked: asked.actor == actor))
    asked, ann = club.campaign.open_prompts().first(), club.phone("p1")
    page = f"{ann.link}ask/{key_of(asked)}"
    assert ann.open(page).path == ann.link
    assert ann.client.post(page, data={"do": "confirm"}).status_code == 410
    club.campaign.answer(asked.id, asked.example())
    serial = club.campaign.head.serial
    assert ann.open("overview").send("undo").status == 422
    assert club.campaign.head.serial == serial


@pytest.mark.parametrize("junk", ["", "nan inf", "1e999 0", "-1", "9" * 5000, "\0", MARKUP])
def test_junk_in_every_box_is_refused_or_ignored(club, junk):
    ann, serial = club.phone("p1"), club.campaign.head.serial
    for path in (*ann.open().links, "map"):
        page = ann.open(path)
        if "draft" in page.form or path == "map":
            kept = [name for name in page.form if name == "ticket" or name.endswith(".shown")]
            names = [*page.form, "map.tap", "at.tap", "pick.0", "choice"]
            assert_only_text(page.send("", {name: junk for name in names if name not in kept}))
    assert club.campaign.head.serial == serial


@pytest.fixture
def roster(host):
    campaign, asked = asked_for_a_list()
    club = host(campaign)
    return club, club.phone(asked.actor).open()


def test_a_list_is_pasted_added_to_from_a_file_and_corrected(roster):
    club, page = roster
    page = page.send("f.roster.replace", {"f.roster.pasted": "Captain, 100 pts\r\nScouts, 70 pts"})
    file = (BytesIO("name,points\nRögue,55\n".encode("cp1252")), "../My list.csv")
    page = page.send("f.roster.extend", {"f.roster.file": file}).send("f.roster.1.remove")
    assert_only_text(page := page.send("", {"f.roster.0.name": MARKUP}))
    page.send("confirm")
    rows = next(club.campaign.journal.entries()).answer["roster"]
    assert [(row["name"], row["points"]) for row in rows] == [(MARKUP, 100), ("Rögue", 55)]
    again = page.send("confirm")
    assert again.status == 409 and "sent twice" in again.text


def test_a_list_that_was_never_read_is_not_passed_over(roster):
    for box, list in (
        ("pasted", "Captain, 100 pts"),
        ("file", (BytesIO(b"Captain, 100"), "a.txt")),
    ):
        page = roster[1].send("confirm", {f"f.roster.{box}": list})
        assert page.status == 422 and "yet to be read" in page.text


def test_a_file_that_is_no_list_loses_nothing_and_names_no_folder(roster):
    page = roster[1].send("f.roster.replace", {"f.roster.pasted": "Captain, 100 pts"})
    page = page.send("f.roster.replace", {"f.roster.file": (BytesIO(b"PK\3\4 no"), "list.rosz")})
    assert "Nothing was imported" in page.text and "tmp" not in page.text.lower()
    assert page.form["f.roster.0.name"] == "Captain"


def test_too_much_gets_413(roster):
    page, file = roster[1], (BytesIO(bytes(limits.MOST_BYTES)), "list.txt")
    for boxes in (
        {"f.roster.pasted": "x" * limits.MOST_TEXT_BYTES + "x"},
        {"f.roster.file": file},
        {"more": ["x"] * limits.MOST_BOXES},
        {"f.roster.file": (BytesIO(b"x"), "list.txt"), "more": ["x"] * limits.MOST_BOXES},
    ):
        refused = page.send("f.roster.replace", boxes)
        assert refused.status == 413 and "too large" in refused.text


def test_a_flood_gets_429_and_slows_nobody_else_at_its_address(club, monkeypatch):
    now = limits.monotonic()
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    ann, bob = club.phone("p1"), club.phone("p2")
    for path, most, usual in (
        (f"{ann.link}icon.svg", limits.FOR_A_PLAYER, 200),
        ("/x/", limits.FOR_A_STRANGER, 404),
    ):
        assert [ann.open(path).status for _ in range(most + 1)] == [usual] * most + [429]
    assert ann.open().response.headers["Retry-After"] == "10"
    assert bob.open().status == 200
    now += limits.SPELL_SECONDS
    assert ann.open().status == 200
