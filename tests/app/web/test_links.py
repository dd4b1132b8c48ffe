"""A link is the only key, so: who has one, how long it lasts, and where it never goes."""

import json
import logging
import re
import shutil
import sys

import pytest

from forlorn.app import api
from forlorn.app.cli import main
from forlorn.app.web.door import NOT_FOUND, Door
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import PUBLIC
from forlorn.campaign.seat import Seat
from forlorn.rules.catalogue import RULE_SETS
from tests.app.web.club import at_a_sitting


def act(club, tag, player, answer):
    club.campaign.act(f"{tag}/{player}" if player else tag, answer)


def test_each_seat_and_the_board_have_128_bits_of_their_own(club, host):
    paths = club.links.paths()
    assert list(paths) == ["p1", "p2", "p3", PUBLIC]
    assert all(re.fullmatch("/[0-9a-f]{32}/", path) for path in paths.values())
    assert len({*paths.values(), *host(at_a_sitting()).links.paths().values()}) == 8
    assert re.search("<header>.*Bob.*</header>", club.phone("p2").open().html, re.DOTALL)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_the_organiser_can_read_the_links_file(club):
    club.links.paths()
    assert club.links.file.stat().st_mode & 0o077 == 0


def test_a_wrong_link_and_a_revoked_one_learn_nothing(club):
    ann, bob = club.phone("p1"), club.phone("p2")
    club.links.revoke("p1")
    paths = ["/", "/static/pages.css", f"/{'0' * 32}/", "/é/", bob.link.upper(), bob.link[:-2]]
    paths += [ann.link + page for page in ("", "army", "nowhere", "static/pages.css")]
    replies = [ann.client.open(path, method=how) for path in paths for how in ("GET", "POST")]
    assert {(r.status_code, r.text, str(r.headers)) for r in replies} == {
        (404, NOT_FOUND, str(replies[0].headers))
    }
    assert (club.phone("p1").open().status, bob.open().status) == (200, 200)


def test_the_boards_link_reaches_no_players_page(club):
    board = club.phone(PUBLIC)
    assert "Club night" in board.open().text
    for page in ("army", "overview", "order/combat", "standing"):
        assert board.open(page).status == 404
    assert board.open().send("seal").status == 405


def test_links_outlast_a_restart_a_rename_and_a_rewind_which_revives_none(club):
    revoked, early = club.phone("p1"), club.campaign.head.serial
    act(club, "desk.restyle", "p2", {"name": "Robert"})
    club.links.revoke("p1")
    paths = club.links.paths()
    assert club.phone("p2").link == paths["p2"]
    rewind(club.campaign, early, "")
    club.door.close()
    club.door = Door(lambda: Campaign.open(club.campaign.path, RULE_SETS), club.art)
    assert club.links.paths() == paths
    assert club.phone("p2").open().status == 200
    assert club.phone("p2").open(revoked.link).status == 404


def test_links_follow_a_renamed_file_but_no_copy_and_no_other_campaign(tmp_path):
    def links_of(name):
        with api.open(tmp_path / name) as campaign:
            return {link["path"] for link in campaign.links()}

    for name in ("old", "other"):
        api.new(tmp_path / f"{name}.forlorn", ["Ann", "Bob"], rules="flags").close()
    before = links_of("old.forlorn")
    shutil.copy(tmp_path / "old.forlorn", tmp_path / "copy.forlorn")
    assert before.isdisjoint(links_of("copy.forlorn"))
    (tmp_path / "old.forlorn").rename(tmp_path / "new.forlorn")
    assert before.isdisjoint(links_of("other.forlorn"))
    assert links_of("new.forlorn") == before


def test_links_outlast_an_amendment(tmp_path):
    with api.demo(tmp_path / "c.forlorn", rules="flags", turns=1, seed=1) as campaign:
        before = campaign.links()
        result = [each for each in campaign.answers() if each["title"].startswith("Battle")][-1]
        campaign.amend(result["number"], {"report": "A closer thing than it looked"}, apply=True)
        assert campaign.links() == before


@pytest.mark.parametrize(
    "answer",
    [{"holdings": "frozen"}, *({"holdings": "replacement", "name": n} for n in ("Dee", "Ann"))],
)
def test_the_link_of_someone_who_leaves_stops(club, answer):
    ann = club.phone("p1")
    act(club, "desk.leave", "p1", answer)
    assert ann.open().status == 404
    if "name" in answer:
        assert club.phone("p1").open().status == 200
    else:
        assert "p1" not in club.links.paths()


def test_a_seat_that_is_rewound_and_filled_again_has_a_new_link(club):
    act(club, "desk.join", "", {"name": "Dee"})
    dee = club.phone("p4")
    rewind(club.campaign, club.campaign.head.serial, "")
    act(club, "desk.join", "", {"name": "Eve"})
    assert dee.open().status == 404


def test_another_campaign_under_the_same_name_has_other_links(tmp_path):
    file, paths = tmp_path / "c.forlorn", set()
    for _ in range(2):
        with api.new(file, ["Ann", "Bob"], rules="flags") as campaign:
            paths.update(link["path"] for link in campaign.links())
        file.unlink()
    assert len(paths) == 6


def test_no_link_is_in_the_save_an_export_a_referrer_or_anyone_elses_page(club, tmp_path, qapp):
    tokens = {seat: path.strip("/") for seat, path in club.links.paths().items()}
    club.phone("p1").open().send("seal")
    with api.open(club.campaign.path) as campaign:
        for suffix in (".html", ".md", ".csv"):
            campaign.export(tmp_path / f"shared{suffix}")
    for file in (club.campaign.path, *tmp_path.glob("shared.*")):
        assert not any(token.encode() in file.read_bytes() for token in tokens.values())
    for seat in tokens:
        page = club.phone(seat).open()
        assert set(re.findall(r"/([0-9a-f]{32})\b", page.html)) == {tokens[seat]}
        assert page.response.headers["Referrer-Policy"] == "no-referrer"


def test_a_fault_is_logged_without_its_link(club, caplog, monkeypatch):
    monkeypatch.setattr(Seat, "plan", lambda _: 1 / 0)
    ann = club.phone("p1")
    with caplog.at_level(logging.DEBUG):
        page = ann.open()
    assert page.status == 500 and "ZeroDivisionError" not in page.html
    assert "ZeroDivisionError" in caplog.text and ann.link.strip("/") not in caplog.text


def test_the_command_lists_and_revokes(club, capsys):
    def links(*flags):
        assert main(["links", str(club.campaign.path), "--json", *flags]) == 0
        return {each["player"]: each["path"] for each in json.loads(capsys.readouterr().out)}

    before, after = links(), links("--revoke", "bob", "--revoke-board")
    assert list(before) == ["Ann", "Bob", "Cy", None]
    assert [name for name in before if before[name] != after[name]] == ["Bob", None]
    assert main(["links", str(club.campaign.path), "--revoke", "Zed"]) == 1
    assert "No player is called “Zed”" in capsys.readouterr().err
