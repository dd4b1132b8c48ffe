import shutil
from contextlib import ExitStack, closing
from itertools import count

import pytest

from forlorn.app.web import server
from tests.app.web.club import Club, at_a_sitting


@pytest.fixture
def host(tmp_path):
    """Makes a `Club` of a campaign that has no file yet."""
    folders = (tmp_path / str(number) for number in count())
    with ExitStack() as stack:

        def host(campaign, **more):
            (folder := next(folders)).mkdir()
            return stack.enter_context(closing(Club(campaign, folder, **more)))

        yield host


@pytest.fixture
def club(host):
    return host(at_a_sitting())


@pytest.fixture(scope="session")
def painted(qapp):
    """Painting the ground takes a second, so each map's is painted once."""
    arts, paint = {}, server.phone_art

    def art(view):
        if view.map.source not in arts:
            arts[view.map.source] = paint(view)
        return arts[view.map.source]

    return art


@pytest.fixture
def serve(painted, monkeypatch):
    """Starts a real server for a `Club`, on this machine alone."""
    monkeypatch.setattr(server, "phone_art", painted)
    with ExitStack() as stack:
        yield lambda club, port=0: stack.enter_context(server.Server(club.campaign, port=port))


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("the phones' pages were not tried in a browser: install chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def handset(browser):
    """Opens an address on a new phone. A script's error or a breach of policy fails the test."""
    faults = []
    with ExitStack() as stack:

        def handset(url):
            phone = browser.new_context(
                viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True
            )
            page = stack.enter_context(phone).new_page()
            page.on("pageerror", faults.append)
            page.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
            page.goto(url)
            return page

        yield handset
    assert faults == []
