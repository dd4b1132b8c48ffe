from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageSequence

from forlorn.app.api import output
from forlorn.app.painting.palette import DARK
from forlorn.app.printing.bulletin import time_lapse
from forlorn.app.printing.bulletin.picture import STAGE, bulletin_png
from forlorn.campaign.records import PUBLIC
from forlorn.map.progress import Cancelled, reporting_to
from forlorn.rules.catalogue import rule_set
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.week.bulletin import bulletin
from tests.rules.table import Army, stage

pytestmark = pytest.mark.usefixtures("qapp")


def picture(campaign):
    return Image.open(BytesIO(bulletin_png(campaign.view(), bulletin(campaign)))).convert("RGB")


def pixels_of(colour, image):
    wanted = tuple(bytes.fromhex(colour[1:]))
    stage = image.crop((0, 0, int(STAGE.width()), image.height))
    return sum(count for count, rgb in stage.getcolors(2**24) if rgb == wanted)


def after_an_invasion(winner, **hidden):
    table = stage(Army("A1", "A1"), Army("A2 A3", "A3", occupation="A2", **hidden))
    table.move("Ann", "combat", "A2")
    table.result(1, winner)
    table.end_turn()
    return table.campaign


@pytest.fixture(scope="module")
def league():
    return demo_campaign(rule_set("missions"), players=2, turns=4, seed=1)


def test_only_ground_that_fell_is_tagged_in_red():
    fell, held = (picture(after_an_invasion(winner)) for winner in ("Ann", "Bob"))
    assert pixels_of(DARK.battle, fell) > 500 > 20 > pixels_of(DARK.battle, held)


def test_a_secret_changes_no_pixel():
    plain, weakened = (after_an_invasion("Ann", lost={"combat": lost}) for lost in (0, 300))
    assert time_lapse.time_lapse(plain) == time_lapse.time_lapse(weakened)


def test_with_no_map_it_shows_who_played(league):
    image = picture(league)
    winner = next(event for event in bulletin(league).events if event.battle).players[0]
    assert pixels_of(winner.colour, image) > 2_000


def test_the_time_lapse_has_a_frame_for_each_turn_and_lingers_on_the_last(league, tmp_path):
    output.write(league, PUBLIC, tmp_path / "war.gif")
    with Image.open(tmp_path / "war.gif") as gif:
        frames = [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    assert [duration for _, duration in frames] == [2_200] * 4 + [5_000]
    assert ImageChops.difference(frames[0][0], frames[-1][0]).getbbox()


def test_a_long_one_skips_turns_and_shrinks_to_its_limit(league, monkeypatch):
    monkeypatch.setattr(time_lapse, "MOST_FRAMES", 2)
    monkeypatch.setattr(time_lapse, "MOST_BYTES", 60_000)
    gif = Image.open(BytesIO(content := time_lapse.time_lapse(league)))
    assert len(content) <= 60_000 and gif.n_frames == 2 and gif.width < 1600


def test_cancelling_writes_nothing(league, tmp_path):
    def cancel(doing, done, total):
        if doing.startswith("Drawing"):
            raise Cancelled

    with pytest.raises(Cancelled), reporting_to(cancel):
        output.write(league, PUBLIC, tmp_path / "war.gif")
    assert list(tmp_path.iterdir()) == []


def test_it_can_be_cancelled_once_every_frame_is_ready_to_write(league, monkeypatch):
    monkeypatch.setattr(time_lapse, "MOST_FRAMES", 2)
    stages = []

    def cancel(*stage):
        if ("Making the GIF…", 1, 2) in stages:
            raise Cancelled
        stages.append(stage)

    with pytest.raises(Cancelled), reporting_to(cancel):
        time_lapse.time_lapse(league)
