"""The chronicle: one web page, with its pictures and its typefaces inside it."""

from base64 import b64encode

from markupsafe import Markup

from forlorn.app.painting.crest_svg import crest_art
from forlorn.app.painting.palette import DARK, legible
from forlorn.app.printing.sharing import chart
from forlorn.app.printing.sharing.pictures import atlas
from forlorn.app.printing.templates import render
from forlorn.campaign.dice import Roll
from forlorn.campaign.engine import Campaign
from forlorn.resources import FOLDER
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.reports import progress
from forlorn.rules.reports.chronicle import chronicle

_FONTS = {"Forlorn Sans": "SourceSans3-Regular", "Forlorn Serif": "SourceSerif4-Semibold"}
_MARKED_TURNS = 20  # with more, an emblem for each would bury the chart's lines


def chronicle_html(campaign: Campaign) -> str:
    story, view = chronicle(campaign), campaign.view()
    race = progress(view)
    # A turn that is under way and has scored nothing yet would only draw flat lines.
    idle = view.turn and not view.clock.finished and all(x[-1] == x[-2] for _, x in race.lines)
    totals = {banner.id: scores[:-1] if idle else scores for banner, scores in race.lines}
    fights = [fight for chapter in story.chapters for fight in chapter.fights]
    figures = (
        (len(view.players), "army", "armies"),
        (view.turn, "turn", "turns"),
        (sum(fight.result == "played" for fight in fights), "battle", "battles"),
        (sum(len(roll.faces) for roll in view.filed(Roll)), "die", "dice"),
    )
    return render(
        "chronicle.html",
        story=story,
        figures=[
            (f"{n:,}", worded(view, one if n == 1 else many)) for n, one, many in figures if n
        ],
        atlas=view.rules.map and atlas(view.map, [chapter.board for chapter in story.chapters]),
        by_turn=worded(view, "turn by turn"),
        measure=race.title,
        chart=chart.chart(totals),
        frame=chart,
        marks_each_turn=view.turn <= _MARKED_TURNS,
        crests={
            id: Markup(crest_art().svg(each, f"crest-{n}"))
            for n, (id, each) in enumerate(story.banners.items())
        },
        base64=lambda content: b64encode(content).decode(),
        palette=DARK,
        legible=legible,
        fonts={name: _font(file) for name, file in _FONTS.items()},
    )


def _font(file: str) -> str:
    return b64encode((FOLDER / "fonts" / f"{file}.ttf").read_bytes()).decode()
