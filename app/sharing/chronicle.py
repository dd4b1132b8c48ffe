"""The chronicle: one web page, with its pictures and its typeface inside it."""

from base64 import b64encode

from forlorn.app.look.palette import DARK
from forlorn.app.printing.templates import render
from forlorn.app.sharing import chart
from forlorn.app.sharing.pictures import atlas, emblem_outline
from forlorn.campaign.dice import Roll
from forlorn.campaign.engine import Campaign
from forlorn.resources import FOLDER
from forlorn.rules.reports.chronicle import chronicle

_MARKED_TURNS = 20  # with more, an emblem for each would bury the chart's lines


def chronicle_html(campaign: Campaign) -> str:
    story, view = chronicle(campaign), campaign.view()
    totals = {
        p: [
            next((r.values[0] for r in c.standings.rows if r.banner.id == p), 0)
            for c in story.chapters
        ]
        for p in story.banners
    }
    fights = [fight for chapter in story.chapters for fight in chapter.fights]
    figures = (
        (len(story.banners), "army", "armies"),
        (view.turn, "turn", "turns"),
        (sum(fight.result == "played" for fight in fights), "battle", "battles"),
        (sum(len(roll.faces) for roll in view.filed(Roll)), "die", "dice"),
    )
    return render(
        "chronicle.html",
        story=story,
        figures=[(f"{n:,}", one if n == 1 else many) for n, one, many in figures if n],
        atlas=view.rules.map and atlas(view.map, [chapter.board for chapter in story.chapters]),
        measure=story.standings.columns[0].title,
        chart=chart.chart(totals),
        frame=chart,
        marks_each_turn=view.turn <= _MARKED_TURNS,
        emblems={each.emblem: emblem_outline(each.emblem) for each in story.banners.values()},
        palette=DARK,
        font=b64encode((FOLDER / "fonts" / "SourceSerif4-Semibold.ttf").read_bytes()).decode(),
    )
