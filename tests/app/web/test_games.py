"""Reporting a result, and keeping score, from the players' own pages."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from forlorn.app.printing.sharing.chronicle import chronicle_html
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errands import photo_id
from forlorn.campaign.errors import Refusal
from forlorn.campaign.photos import LONGEST_SIDE, fit_to_keep
from forlorn.rules.mechanics.album import add_photo, remove_photo
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.play import Play
from tests.app.web.club import at_a_battle


def saved(picture, format, **options):
    picture.save(content := BytesIO(), format, **options)
    return content.getvalue()


def snapshot():
    """Taken on its side, by a phone that knew where it was."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Secret Street"}
    picture = Image.linear_gradient("L").resize((2000, 1000))
    return saved(picture, "JPEG", exif=exif, comment="Secret Street", xmp=b"Secret Street")


@pytest.fixture
def game(host):
    campaign, battle = at_a_battle()
    club = host(campaign)
    return club, battle, [club.phone(side) for side in battle.sides], f"game/{battle.number}"


def test_a_photo_is_kept_small_and_upright_with_nothing_but_its_pixels():
    assert snapshot().count(b"Secret Street") == 3
    kept = fit_to_keep(BytesIO(snapshot()))
    assert Image.open(BytesIO(kept)).size == (LONGEST_SIDE // 2, LONGEST_SIDE)
    assert b"Secret" not in kept and b"Exif" not in kept


@pytest.mark.parametrize("side", [4_100, 10_000, 100_000])
def test_a_small_file_of_a_huge_picture_is_never_unpacked(side):
    png = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    bomb = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    with pytest.raises(Refusal, match="too large"):
        fit_to_keep(BytesIO(bomb))


def test_a_report_with_a_photo_is_confirmed_and_seen_afterwards(game, qapp):
    club, battle, (first, second), path = game
    boxes = {"f.winner": "attacker", "f.report": "<b>Close</b>"}
    for wrong in (b"<svg/>", snapshot()[:3000]):
        page = first.open(f"{path}/report")
        page = page.send("confirm", boxes | {"photo": (BytesIO(wrong), "a.jpg")})
        assert page.status == 422 and "cannot be read" in page.text
        assert page.form["f.report"] == "<b>Close</b>"
    page = page.send("confirm", {"photo": (BytesIO(snapshot()), "a.jpg")})
    assert "to confirm, or the organiser to accept" in page.text
    assert "Check a result" in second.open().text
    assert "Check the report" in second.open(f"{path}/score").text
    page = second.open(f"{path}/report")
    assert "“<b>Close</b>”" in page.text and "Confirm it" in page.text
    assert "Dispute it" in page.send("", {"f.winner": "draw"}).text
    page.send("confirm")
    assert club.campaign.view().get(Battle, battle.id).winner == battle.attacker
    assert "Your result is in" in first.open().text
    [picture] = (given["src"] for tag, given in second.open("table").tags if tag == "img")
    jpeg = second.client.get(picture).data
    assert jpeg == fit_to_keep(BytesIO(snapshot()))
    assert chronicle_html(club.campaign).count("data:image/jpeg") == 1


def test_a_report_that_has_changed_since_it_was_read_is_not_confirmed(game):
    club, battle, (first, second), path = game
    first.open(f"{path}/report").send("confirm", {"f.winner": "draw"})
    read = second.open(f"{path}/report")
    first.open(f"{path}/report").send("confirm", {"f.winner": "attacker"})
    assert read.send("confirm").status == 409
    assert not club.campaign.view().get(Battle, battle.id).result


def test_an_agreed_result_stands_though_the_window_writes_in_between(game, monkeypatch):
    club, battle, (first, second), path = game
    first.open(f"{path}/report").send("confirm", {"f.winner": "draw"})
    respond = Campaign.respond

    def and_be_overtaken(*arguments):
        monkeypatch.undo()
        respond(*arguments)
        club.campaign.tell_of_look("A note")

    monkeypatch.setattr(Campaign, "respond", and_be_overtaken)
    assert second.open(f"{path}/report").send("confirm").text.count("confirmed the result") == 1
    assert club.campaign.view().get(Battle, battle.id).result


def test_only_its_sides_have_a_battles_pages(game):
    club, battle, (first, _), path = game
    other = club.phone(next(p.id for p in club.campaign.view().players if p.id not in battle.sides))
    before = club.campaign.head
    for page in (first.open(f"{path}/report"), first.open(f"{path}/score")):
        theirs = page.path.replace(first.link, other.link)
        assert other.open(theirs).path == other.link
        form = page.form.to_dict() | {"do": "confirm", "f.winner": "draw"}
        assert other.client.post(theirs, data=form).status_code == 410
    assert club.campaign.head == before


def test_two_phones_keep_one_score(game):
    club, battle, (first, second), path = game
    page = first.open(f"{path}/score")
    while not (boxes := [t["name"] for _, t in page.tags if t.get("inputmode")]):
        page = page.send("confirm")
        assert page.status == 200 and "The game is over" not in page.text
    theirs = second.open(f"{path}/score")
    page.send("confirm", {boxes[0]: "1", "f.then": "stay"})
    totals = Play(club.campaign.view(), battle.id).totals
    assert any(totals.values())
    behind = theirs.send("confirm", {"f.then": "stay"})
    assert behind.status == 409 and behind.form[boxes[0]] == "1"
    page = behind.send("confirm", {"f.then": "stop"})
    assert Play(club.campaign.view(), battle.id).totals == totals
    while "The game is over" not in page.text:
        page = page.send("confirm")
        assert page.status == 200
    first.open(f"{path}/report").send("confirm")
    second.open(f"{path}/report").send("confirm")
    assert club.campaign.view().get(Battle, battle.id).winner == max(totals, key=totals.get)


def test_the_battle_page_and_the_companion_draw_the_table(game):
    _, _, (first, _), path = game
    for page in (first.open("battle/1"), first.open(f"{path}/score")):
        assert sum(tag.get("class") == "zone" for _, tag in page.tags) >= 2
        assert "House rule. 72″ × 48″" in page.text


def test_the_organisers_photo_is_on_the_phones_until_it_is_removed(game):
    club, battle, (first, _), path = game
    add_photo(club.campaign, battle.id, jpeg := fit_to_keep(BytesIO(snapshot())))
    pages = [first.open(each) for each in ("table", f"{path}/report")]
    assert all("From the organiser" in page.text for page in pages)
    [address] = (given["src"] for tag, given in pages[0].tags if tag == "img")
    remove_photo(club.campaign, photo_id(jpeg))
    assert not any("From the" in first.open(each).text for each in ("table", f"{path}/report"))
    assert first.client.get(address).status_code == 404
