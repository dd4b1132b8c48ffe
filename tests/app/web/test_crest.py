from io import BytesIO

import pytest
from click.testing import CliRunner
from PIL import Image

from forlorn.app import api
from forlorn.app.cli.commands import forlorn
from forlorn.app.painting.crest_svg import crest_art
from forlorn.campaign.crests import Crest
from forlorn.campaign.photos import CREST_SIZE
from forlorn.rules import reports
from forlorn.rules.mechanics.display.naming import banner_of


def picture(kind="PNG"):
    Image.new("RGB", (900, 300), "teal").save(file := BytesIO(), kind)
    return file.getvalue()


def crests(page):
    return [given["href"] for tag, given in page.tags if tag == "image"]


def test_a_player_tries_a_crest_on_and_then_keeps_it(club):
    page = club.phone("p2").open("crest")
    page = page.send("", {"f.person": "<i>Bea</i>", "f.emblem": "skull", "f.second": "#FFFFFB"})
    assert "skull" in crests(page)[1] and "skull" not in crests(page)[0]
    assert "look alike" in page.send("", {"f.colour": "#2C5FE6"}).text
    assert page.send("confirm", {"f.name": "ann"}).status == 422
    page.send("confirm")
    bob = banner_of(club.campaign.view(), "p2")
    assert (bob.name, bob.called, bob.emblem) == ("Bob", "<i>Bea</i>", "skull")
    assert bob.crest.second == "#FFFFFB"


def test_a_picture_from_a_phone_is_seen_by_rivals_until_it_is_taken_down(club, qapp):
    club.art.crests.outlines.update(crest_art().outlines)
    own, rival = club.phone("p1"), club.phone("p2")
    page = own.open("crest").send("confirm", {"photo": (BytesIO(b"<svg/>"), "a.png")})
    assert page.status == 422 and "cannot be read" in page.text
    page.send("confirm", {"photo": (BytesIO(picture("JPEG")), "a.jpg")})
    own.open("crest").send("confirm", {"f.person": "Annie"})
    ann = banner_of(club.campaign.view(), "p1")
    assert Image.open(BytesIO(ann.picture)).size == CREST_SIZE
    address = next(each for each in crests(rival.open("table")) if ann.crest.photo in each)
    assert "data:image/png" in rival.open(address).html
    assert rival.open(address.replace("2C5FE6", '"><a')).status == 404
    own.open("crest").send("confirm", {"f.keep_picture": []})
    assert not banner_of(club.campaign.view(), "p1").picture


def test_only_its_owner_s_counter_has_points(club):
    for seat in ("p1", "public", "umpire"):
        counters = reports.board(club.campaign.view(seat)).counters
        assert {each.owner for each in counters if each.points} == {seat} & {"p1"}
    assert 'class="secret"' in club.phone("p1").open("map").html


def test_a_script_sets_a_crest_and_its_picture_is_stored_once(tmp_path):
    file, badge = tmp_path / "club.forlorn", tmp_path / "badge.png"
    badge.write_bytes(picture())
    api.new(file, ["Wardens", "Choir"], rules="flags").close()
    parts = ["--person", "Ann", "--colour", "Plum", "--shape", "kite", "--second", "#123456"]
    done = CliRunner().invoke(forlorn, ["crest", str(file), "wardens", *parts])
    assert "Ann leads Wardens." in done.output
    with api.open(file) as campaign:
        first = campaign.status()["players"][0]
        assert (first["name"], first["person"]) == ("Wardens", "Ann")
        view = campaign._current().view()
        assert (view.players[0].colour, view.players[0].crest) == (
            "#A30C6B",
            Crest("kite", "plain", "#123456"),
        )
        for player in ("Wardens", "Choir"):
            campaign.crest(player, picture=badge)
        png = banner_of(campaign._current().view(), "p2").picture
        for wrong, why in ((tmp_path / "none.png", "cannot be opened"), (file, "cannot be read")):
            with pytest.raises(api.ForlornError, match=why):
                campaign.crest("Choir", picture=wrong)
    assert file.read_bytes().count(png[-40:]) == 1


def test_a_player_s_own_crest_outlasts_an_amendment_of_what_came_before(club):
    club.campaign.act("desk.restyle/p2", {"person": "Bea"})
    club.phone("p1").open("crest").send("confirm", {"photo": (BytesIO(picture()), "a.png")})
    before = banner_of(club.campaign.view(), "p1")
    with api.open(club.campaign.path) as campaign:
        number = next(each["number"] for each in campaign.answers() if "of Bob" in each["title"])
        campaign.amend(number, {"person": "Beatrice"}, apply=True)
    view = club.campaign.view()
    assert before.picture and banner_of(view, "p1") == before
    assert banner_of(view, "p2").called == "Beatrice"
