"""The real server, on this machine: starting, stopping, a crowd, and being killed."""

import http.client
import json
import logging
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from random import Random
from threading import Barrier, Event
from urllib.parse import urlencode, urlsplit

import pytest

from forlorn.app import api
from forlorn.app.web import limits
from forlorn.campaign.audit import faults
from forlorn.campaign.errors import CampaignError, SaveError
from forlorn.campaign.records import PUBLIC, LogLine
from forlorn.campaign.seat import Seat
from forlorn.rules import reports
from forlorn.rules.tools.bots.play import play
from tests.app.web.club import at_a_sitting, played


def fetch(url, path, form=None, headers=()):
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request(
            "POST" if form else "GET", path, form and urlencode(form), kind | dict(headers)
        )
        reply = connection.getresponse()
        return reply.status, reply.read(), reply.headers


def press(url, path, button):
    ticket = fetch(url, path)[1].partition(b'name="ticket" value="')[2].partition(b'"')[0]
    return fetch(url, path, {"ticket": ticket, "do": button})[0]


def ground_of(url, path):
    return re.search(r'href="([^"]*/ground/[^"]*)"', fetch(url, path)[1].decode())[1]


@contextmanager
def serving(path):
    command = [sys.executable, "-c", "from forlorn.app.cli import main; main()"]
    command += ["serve", str(path), "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.kill()
        assert process.communicate() == (b"", b"")


def test_nothing_of_the_server_is_loaded_until_it_is_asked_for(club):
    script = (
        "import sys; from forlorn.app.cli import main; main(['links', sys.argv[1]]);"
        "sys.exit(bool({'flask', 'waitress', 'PySide6'} & sys.modules.keys()))"
    )
    subprocess.run(
        [sys.executable, "-c", script, club.campaign.path], check=True, capture_output=True
    )


def test_it_listens_on_this_machine_until_it_is_closed_and_knows_who_has_come(club, serve):
    server, paths = serve(club), club.links.paths()
    assert server.url == f"http://127.0.0.1:{server.port}" and server.joined() == {}
    assert [fetch(server.url, paths[seat])[0] for seat in ("p2", PUBLIC)] == [200, 200]
    assert list(server.joined()) == ["p2"]
    _, picture, headers = fetch(server.url, ground_of(server.url, paths[PUBLIC]))
    assert picture.startswith(b"\xff\xd8") and "max-age" in headers["Cache-Control"]
    with pytest.raises(CampaignError, match=f"cannot listen on 127.0.0.1, port {server.port}"):
        serve(club, server.port)
    server.close()
    socket.create_server(("127.0.0.1", server.port)).close()  # it has let go


def test_the_ground_is_drawn_again_when_more_of_it_is_explored(host, serve):
    club = host(played("far-shore", ("Ann", "Bob"), lambda view, asked: view.turn))
    server, page, campaign = serve(club), club.links.paths()["p1"] + "map", club.campaign
    address = ground_of(server.url, page)
    before, mist = fetch(server.url, address)[1], reports.board(campaign.view()).terrain
    play(campaign, Random(1), lambda asked: reports.board(campaign.view()).terrain != mist)
    assert fetch(server.url, ground_of(server.url, page))[1] != before
    assert "max-age" not in fetch(server.url, address)[2]["Cache-Control"]


def test_a_blank_host_does_not_mean_every_network(club, qapp):
    with (
        api.open(club.campaign.path) as campaign,
        pytest.raises(api.ForlornError, match="Name the"),
    ):
        campaign.serve(host="")


def test_too_large_a_request_is_refused_before_it_is_sent(club, serve):
    claim = {"Content-Length": str(limits.MOST_BYTES + 1)}
    assert fetch(serve(club).url, club.links.paths()["p1"], {"do": "seal"}, claim)[0] == 413


def test_waitress_logs_no_link(club, serve, caplog, monkeypatch):
    server, link = serve(club), club.links.paths()["p1"]
    monkeypatch.setattr("forlorn.app.web.door.Door._respond", lambda *_: 1 / 0)
    with caplog.at_level(logging.DEBUG):
        assert fetch(server.url, link)[0] == 500
    assert "Exception while serving" in caplog.text and link.strip("/") not in caplog.text


def test_an_answer_that_another_writer_overtakes_is_given_again(club, monkeypatch):
    seal, page = Seat._do, club.phone("p1").open()

    def after_bob(*arguments):
        monkeypatch.undo()
        club.seat("p2").seal()
        seal(*arguments)

    monkeypatch.setattr(Seat, "_do", after_bob)
    assert "Waiting for Cy." in page.send("seal").text


def test_pages_go_on_when_the_file_is_replaced_by_an_older_copy(club):
    file, ann = club.campaign.path, club.phone("p1")
    older = shutil.copy(file, file.with_name("older"))
    ann.open().send("seal")
    older.replace(file)
    assert "Give your orders" in ann.open().text
    assert list(file.parent.glob("*displaced*"))


def test_32_phones_poll_while_12_submit_and_the_window_writes(host, serve):
    club = host(at_a_sitting([f"Army {number}" for number in range(13)]))
    url, paths = serve(club).url, list(club.links.paths().values())
    together, done = Barrier(12), Event()

    def poll(path):
        statuses, known = set(), {}
        for _ in range(60):
            status, _, headers = fetch(url, path, headers=known)
            statuses.add(status)
            known = {"If-None-Match": headers["ETag"]} if status == 200 else known
            if done.wait(1):
                break
        return statuses

    def submit(path):
        together.wait(60)
        return [press(url, f"{path}order/challenge", "other.0"), press(url, path, "seal")]

    written = []
    with ThreadPoolExecutor(44) as phones:
        polls = [phones.submit(poll, paths[number % len(paths)]) for number in range(32)]
        submissions = [phones.submit(submit, path) for path in paths[:12]]
        for number in range(300):
            try:
                club.campaign.tell_of_look(f"Note {number}")
                written.append(f"Note {number}")
            except SaveError as error:
                assert "just been changed" in str(error)
            if not wait(submissions, timeout=0.3).not_done:
                break
        done.set()
    assert [each.result() for each in submissions] == [[303, 303]] * 12
    assert set().union(*(each.result() for each in polls)) <= {200, 304}
    plans = [club.seat(f"p{number}").plan() for number in range(1, 13)]
    assert all(plan.can_unseal and plan.order("challenge").given for plan in plans)
    log = [line.text for line in club.campaign.view().filed(LogLine)]
    assert written and written == [text for text in log if text.startswith("Note ")]
    assert faults(club.campaign) == []


def test_a_killed_server_loses_nothing_and_its_links_work_again(club):
    link = club.links.paths()["p1"]
    with serving(club.campaign.path) as url:
        assert urlsplit(url).hostname == "127.0.0.1"
        assert press(url, link, "seal") == 303
    with serving(club.campaign.path) as url:
        assert b"Your orders are sealed" in fetch(url, link)[1]
