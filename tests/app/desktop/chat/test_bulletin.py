"""Posting the bulletin, to a stand-in for Discord on this machine."""

import json
from threading import Thread
from time import monotonic

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication
from werkzeug import Request, Response
from werkzeug.serving import make_server

from forlorn.app.desktop.chat.dialog import WEBHOOK, BulletinDialog
from forlorn.app.desktop.chat.discord import endpoint
from forlorn.app.printing.bulletin.text import recap_markdown
from forlorn.app.web.links import Links
from forlorn.campaign.errors import Refusal
from tests.app import hands
from tests.app.web.club import played

TOKEN = "Hush-hush_0123"
ADDRESS = f"https://discord.com/api/webhooks/123/{TOKEN}"


class Discord:
    def __init__(self):
        self.replies, self.posts = [], []
        self.server = make_server("127.0.0.1", 0, Request.application(self.answer))
        self.url = f"http://127.0.0.1:{self.server.port}"
        Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, request):
        files = {key: each.read() for key, each in request.files.items()}
        payload = json.loads(request.form.get("payload_json", "null"))
        self.posts.append((monotonic(), request.full_path, payload, files))
        status, body, headers = self.replies.pop(0) if self.replies else (200, {"id": "1"}, {})
        return Response(json.dumps(body), status, headers)

    def route(self, webhook):
        return endpoint(webhook).replace("https://discord.com", self.url)


@pytest.fixture
def discord():
    yield (discord := Discord())
    discord.server.shutdown()


@pytest.fixture
def post(qtbot, discord, tmp_path):
    """Opens the dialog, pastes an address and posts. `post.campaign` is whose bulletin it is."""

    def post(address=ADDRESS, rules="treachery"):
        if not hasattr(post, "campaign"):
            post.campaign = played(rules, ["@everyone", "Bob", "Cy"], lambda view, _: view.turn)
            post.campaign.save_as(tmp_path / "club.forlorn")
        qtbot.addWidget(dialog := BulletinDialog(post.campaign, None, discord.route))
        dialog.show()
        dialog.webhook.setText(address)
        hands.press(dialog, "Post it")
        qtbot.waitUntil(lambda: not dialog.status.text().endswith("…"), timeout=20_000)
        assert TOKEN not in hands.words(dialog) or address != ADDRESS
        return dialog

    yield post
    post.campaign.close()


def test_it_sends_the_picture_and_the_text_and_mentions_nobody(post, discord):
    dialog = post(rules="forlorn")
    [(_, path, payload, files)] = discord.posts
    assert dialog.status.text() == "Posted." and not dialog.go.isEnabled()
    assert path == f"/api/webhooks/123/{TOKEN}?wait=true"
    assert payload["allowed_mentions"] == {"parse": []} and "@everyone" not in payload["content"]
    assert payload["content"] == recap_markdown(post.campaign)
    assert "The table" in dialog.text.toPlainText()
    assert files["files[0]"].startswith(b"\x89PNG")
    assert TOKEN.encode() not in post.campaign.path.read_bytes()


def test_it_waits_for_as_long_as_it_is_asked(post, discord):
    discord.replies = [(429, {"retry_after": 0.4}, {"Retry-After": "1"})]
    assert post().status.text() == "Posted."
    first, second = discord.posts
    assert second[0] - first[0] >= 1 and second[1:] == first[1:]


def test_no_failure_is_tried_again_or_tells_the_address(post, discord):
    troubles = {
        "Wait 1,337 s": (429, {"retry_after": 1336.57}, {"Retry-After": "1337"}),
        "was not sent on": (307, {}, {"Location": f"{discord.url}/elsewhere"}),
        "in case it arrived": (502, "Bad gateway", {}),
        "forum": (400, {"code": 220001}, {}),
        "code 50035": (400, {"code": 50035, "message": ADDRESS}, {}),
        "forgotten": (404, {"code": 10015}, {}),
    }
    for tries, (words, reply) in enumerate(troubles.items(), 1):
        discord.replies = [reply]
        assert words in post(ADDRESS if tries == 1 else "").status.text()
        assert len(discord.posts) == tries
    assert Links(post.campaign).setting(WEBHOOK) == ""
    assert TOKEN.encode() not in Links(post.campaign).file.read_bytes()
    assert "not a webhook" in post("").status.text()


@pytest.mark.parametrize(
    "address",
    [
        ADDRESS.replace("https", "http"),
        ADDRESS.replace(".com", ".com.example"),
        ADDRESS.replace(".com", ".com@example"),
        ADDRESS.replace(".com", ".com:8443"),
        ADDRESS.replace("discord", "notdiscord"),
        f"{ADDRESS}/../../users",
    ],
)
def test_only_discords_own_webhooks_are_taken(address):
    with pytest.raises(Refusal) as refusal:
        endpoint(address)
    assert TOKEN not in str(refusal.value)
    assert endpoint(f" {ADDRESS}?thread_id=7\n") == f"{ADDRESS}?wait=true&thread_id=7"


def test_copy_puts_either_on_the_clipboard_even_with_no_file(qtbot):
    campaign = played("treachery", ["Ann", "Bob", "Cy"], lambda view, _: view.turn)
    qtbot.addWidget(dialog := BulletinDialog(campaign, None))
    dialog.show()
    hands.press(dialog, "Copy the text")
    assert QGuiApplication.clipboard().text() == recap_markdown(campaign)
    hands.press(dialog, "Copy the picture")
    assert QGuiApplication.clipboard().image().size() == QSize(1600, 900)
