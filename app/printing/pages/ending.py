"""The campaign's last page."""

from functools import partial

from forlorn.app.painting.chart import draw_progress
from forlorn.app.painting.palette import PAPER, Palette
from forlorn.app.printing.kit.across import Columns
from forlorn.app.printing.kit.blocks import Drawing, Panel, Stack
from forlorn.app.printing.kit.ink import SPACE, titled
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.parts import marks
from forlorn.app.printing.parts.masthead import CREST, stationery
from forlorn.app.printing.parts.notes import note_tables
from forlorn.app.printing.parts.scores import standings_table
from forlorn.rules.mechanics.display.sheets import Ending


def ending_pages(ending: Ending, paper: Paper, palette: Palette = PAPER) -> list[Page]:
    heading, progress = ending.heading, ending.progress
    crest = marks.icon("trophy", CREST)
    sheet = stationery(paper, heading, "Final standings", heading.outcome, crest)
    emblems = {banner.id: marks.emblem(banner, palette) for banner in ending.banners.values()}
    chart = Drawing(340, partial(draw_progress, progress=progress, palette=palette))
    tables = [
        standings_table(ending.standings, "", palette),
        *note_tables(ending.sections, emblems).blocks,
    ]
    race = (
        titled(f"{progress.title} by {progress.turn_word}", Panel(chart, 0, 8))
        if progress.is_a_race
        else None
    )
    parts = [race, Columns(Stack(tables, SPACE))]
    return sheet.pages(sheet.flow(Stack(parts, SPACE)))
