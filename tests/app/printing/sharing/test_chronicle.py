import re
from base64 import b64decode
from io import BytesIO
from itertools import pairwise
from random import Random

import pytest
from PIL import Image

from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.sharing import pictures
from forlorn.app.printing.sharing.chart import chart
from forlorn.app.printing.sharing.chronicle import chronicle_html
from forlorn.app.printing.sharing.chronicle_pdf import chronicle_pdf
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errands import photo_id
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.map.progress import Cancelled, reporting_to
from forlorn.rules.catalogue import map_for, rule_set
from forlorn.rules.mechanics.album import add_photo, remove_photo
from forlorn.rules.tools.bots.play import play
from tests.app.printing import reading
from tests.app.printing.sharing.test_sharing import NAMES, REPORT, Page

INTRODUCTION = "It began <u>here</u>.\n\n{{ 7 * 7 }} & {who}"


@pytest.fixture(autouse=True)
def small_pictures(qapp, monkeypatch):
    monkeypatch.setattr(pictures, "_WIDTH", 300)
    monkeypatch.setattr(pictures, "_NARROWEST", 300)


def photo(width):
    Image.new("RGB", (width, 100), "red").save(jpeg := BytesIO(), "JPEG")
    return jpeg.getvalue()


def founded(rules):
    entrants = [Entrant(name) for name in (*NAMES[:3], "{who} {0}")]
    founding = Founding(name="R&D <i>", rules=rules, map=map_for(rules), entrants=entrants)
    return Campaign.found(founding, generator=Random(1))


@pytest.fixture(scope="module")
def club():
    """Turn 2, with an introduction, and a report on its first battle."""
    campaign = founded(rule_set("forlorn"))
    play(campaign, Random(1), lambda a: campaign.view().turn == 2 and a.title.startswith("Battle"))
    asked = campaign.prompts()[0]
    campaign.answer(asked.id, asked.example() | {"report": REPORT})
    campaign.act("album.introduce", {"text": INTRODUCTION})
    return campaign, asked.step.battle


def test_the_page_needs_nothing_but_itself_and_keeps_what_was_typed_as_text(club):
    html = chronicle_html(club[0])
    page = Page(html)
    links = [each[key] for _, each in page.tags for key in ("src", "href") if key in each]
    ids = {f"#{each['id']}" for _, each in page.tags if "id" in each}
    assert all(link.startswith("data:") or link in ids for link in links)
    assert set(re.findall(r"url\((.{5})", html)) == {"data:"}
    assert all(words in page.texts for words in (*NAMES[:3], REPORT, INTRODUCTION, "R&D <i>"))
    assert (len(page.all("script")), page.all("i"), page.all("u")) == (1, [], [])
    assert len({each["href"] for each in page.all("image") if "layer" in each["id"]}) == 3


def test_the_pdf_keeps_what_was_typed_and_its_contents_find_each_chapter(club):
    pdf = reading.opened(chronicle_pdf(club[0], Paper.LETTER))
    cover, *pages = reading.texts(pdf)
    assert "R&D <i>" in cover and NAMES[0] in cover and not reading.strays(pdf)
    assert all(" ".join(each.split()) in " ".join(pages) for each in (REPORT, INTRODUCTION))
    headline, number = re.search(r"TURN 1 (.+?) (\d+) TURN 2", pages[0]).groups()
    assert f"TURN 1 {headline}" in pages[int(number) - 1]


def test_photos_share_the_room_and_a_removed_one_is_in_neither_book(club, monkeypatch):
    campaign, battle = club
    monkeypatch.setattr(pictures, "_SHARP_PHOTOS", 1)

    def widths():
        sources = [each["src"] for each in Page(chronicle_html(campaign)).all("img")]
        jpegs = [b64decode(each.partition(",")[2]) for each in sources if "image/jpeg" in each]
        pdf = chronicle_pdf(campaign, Paper.A4)
        in_pdf = {int(width) for width in re.findall(rb"/Width (\d+)", pdf)} - {300}
        on_page = {Image.open(BytesIO(jpeg)).width for jpeg in jpegs}
        assert in_pdf == on_page
        return on_page

    for width in (1280, 640):
        add_photo(campaign, battle, photo(width))
    assert widths() == {905, 640}  # half the pixels each
    remove_photo(campaign, photo_id(photo(640)))
    assert widths() == {1280}


def test_a_campaign_with_no_map_that_has_barely_begun_has_a_book():
    campaign = founded(rule_set("missions"))
    assert not Page(chronicle_html(campaign)).all("image")
    text = reading.text(reading.opened(chronicle_pdf(campaign, Paper.A4)))
    assert "Standings" in text.replace(" ", "")


def test_it_can_be_cancelled_before_any_history_is_read(club, monkeypatch):
    def cancel(*_):
        raise Cancelled

    monkeypatch.setattr(club[0], "journal", None)
    with reporting_to(cancel), pytest.raises(Cancelled):
        chronicle_pdf(club[0], Paper.A4)


def test_the_chart_is_to_scale_and_its_names_never_overlap():
    drawn = chart(
        {"p1": [0, 10, 50], "p2": [0, -10, 20], **{f"q{n}": [0, 0, 0] for n in range(30)}}
    )
    levels = dict(drawn.levels)
    assert [y for _, y in drawn.traces[1].points[::2]] == [levels[0], levels[20]]
    assert levels[-20] > drawn.traces[1].points[1][1] > levels[0]
    names = [trace.name_at for trace in drawn.traces]
    assert all(lower - upper >= 18.9 for upper, lower in pairwise(names))
    assert 0 < names[0] < names[-1] < drawn.height
