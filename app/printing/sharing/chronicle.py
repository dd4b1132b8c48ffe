"""The chronicle as one web page, with its pictures and its typefaces inside it."""

from base64 import b64encode

from markupsafe import Markup
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter

from forlorn.app.painting.crest_svg import crest_art
from forlorn.app.painting.palette import DARK, legible
from forlorn.app.printing.sharing import chart
from forlorn.app.printing.sharing.pictures import Atlas, photo_side, photo_within
from forlorn.app.printing.templates import render
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.map.model import Map
from forlorn.map.progress import report, tracked
from forlorn.resources import FOLDER
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.words import signed
from forlorn.rules.reports.chronicle import Chronicle, chronicle

_FONTS = {"Forlorn Sans": "SourceSans3-Regular", "Forlorn Serif": "SourceSerif4-Semibold"}
_MARKED_TURNS = 20  # with more, an emblem for each would bury the chart's lines
_LEGEND_WIDTH = 820


def chronicle_html(campaign: Campaign) -> str:
    story, view = chronicle(campaign), campaign.view()
    return render(
        "chronicle.html",
        story=story,
        atlas=view.rules.map and _maps(view.map, story),
        photos=_photos(story),
        by_turn=worded(view, "turn by turn"),
        army=worded(view, "Army"),
        chart=chart.chart({banner.id: scores for banner, scores in story.race.lines}),
        frame=chart,
        marks_each_turn=view.turn <= _MARKED_TURNS,
        crests={
            id: Markup(crest_art().svg(each, f"crest-{n}"))
            for n, (id, each) in enumerate(story.banners.items())
        },
        palette=DARK,
        legible=legible,
        signed=signed,
        fonts={name: _font(file) for name, file in _FONTS.items()},
    )


def _maps(map: Map, story: Chronicle) -> dict[str, object]:
    report("Drawing the land…")
    atlas, turns = Atlas(map, story.chapters, DARK), range(len(story.chapters))
    return {
        "size": atlas.size,
        "backdrop": _address(atlas.backdrop()),
        "layers": [_address(atlas.layer(turn)) for turn in tracked(turns, "Drawing each turn…")],
        "legend": _address(atlas.legend(_LEGEND_WIDTH)),
    }


def _photos(story: Chronicle) -> dict[str, Markup]:
    every = [each for chapter in story.chapters for f in chapter.fights for each in f.photos]
    side = photo_side(story.chapters)
    return {
        each.id: _address(photo_within(each.jpeg, side), b"jpeg", 72)
        for each in tracked(every, "Placing the photos…")
    }


def _address(image: QImage, kind: bytes = b"webp", quality: int = 80) -> Markup:
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind)
    writer.setQuality(quality)
    if not writer.write(image):
        raise CampaignError(f"A picture could not be made: {writer.errorString()}.")
    return Markup(f"data:image/{kind.decode()};base64,{b64encode(buffer.data().data()).decode()}")


def _font(file: str) -> Markup:
    return Markup(b64encode((FOLDER / "fonts" / f"{file}.otf").read_bytes()).decode())
