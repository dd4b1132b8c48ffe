"""The campaign as a GIF: a frame for each turn, like its bulletin's picture."""

from collections.abc import Sequence
from io import BytesIO
from typing import TYPE_CHECKING, Final

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from forlorn.app.painting.palette import DARK
from forlorn.app.printing.bulletin.picture import (
    PAGE,
    blank,
    draw_head,
    draw_race,
    draw_stage,
    draw_table,
)
from forlorn.campaign.engine import Campaign
from forlorn.campaign.view import View
from forlorn.map.progress import report, tracked
from forlorn.rules.reports.story.events import Story
from forlorn.rules.reports.story.turn import stories
from forlorn.rules.reports.story.wording import headline
from forlorn.rules.tools.week.bulletin import last_whole_turn, turn_title

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

MOST_FRAMES: Final = 30  # a longer campaign skips turns, evenly
MOST_BYTES: Final = 8_000_000

_TABLE_TOP: Final = 215  # below any headline, so that the table stands still
_SECONDS: Final = 40  # at most, for all the frames
_FRAME_MS, _LAST_MS = 2_200, 5_000


def time_lapse(campaign: Campaign) -> bytes:
    view = campaign.view()
    last = last_whole_turn(view)
    steps = min(last, MOST_FRAMES - 1)
    turns = [round(last * step / max(steps, 1)) for step in range(steps + 1)]
    told = [story for _, story in stories(campaign, turns)]
    shown = {territory for story in told for territory in story.board.owners}
    frames = [_frame(view, each, shown, turns) for each in tracked(told, "Drawing each turn…")]
    while len(gif := _gif(frames)) > MOST_BYTES:
        size = frames[0].width * 4 // 5, frames[0].height * 4 // 5
        frames = [each.resize(size) for each in tracked(frames, "Making it smaller…")]
    return gif


def _frame(view: View, story: Story, shown: set[str], turns: Sequence[int]) -> Image.Image:
    image = blank()
    with QPainter(image) as painter:
        draw_stage(painter, view, story, shown)
        title = f"{view.charter.name} · {turn_title(view, story.turn)}"
        draw_head(painter, title, headline(view, story))
        below = PAGE.adjusted(0, _TABLE_TOP - PAGE.top(), 0, -30)
        below.setTop(draw_table(painter, below, story) + 14)
        draw_race(painter, below, view, story)
        step = (PAGE.width() + 4) / len(turns)
        for n, turn in enumerate(turns):
            tick = QRectF(PAGE.x() + n * step, PAGE.bottom() - 8, step - 4, 8)
            painter.fillRect(tick, QColor(DARK.accent if turn <= story.turn else DARK.line))
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")


def _gif(frames: Sequence[Image.Image]) -> bytes:
    """With one palette and no dithering, only the pixels that change are stored again."""
    report("Choosing its colours…")
    samples = [*frames[:: max(1, len(frames) // 3)], frames[-1]]
    size = width, height = frames[0].width // 2, frames[0].height // 2
    sheet = Image.new("RGB", (width, height * len(samples)))
    for n, frame in enumerate(samples):
        sheet.paste(frame.resize(size, Image.Resampling.NEAREST), (0, n * height))
    # One colour is left over, for "unchanged".
    palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
    # Pillow takes them one by one, and then writes them one by one.
    indexed = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in tracked(frames, "Making the GIF…")
    )
    each, file = min(_FRAME_MS, _SECONDS * 1000 // len(frames)), _ReportingFile()
    times = [each] * (len(frames) - 1) + [_LAST_MS]
    next(indexed).save(file, "GIF", save_all=True, append_images=indexed, duration=times, loop=0)
    return file.getvalue()


class _ReportingFile(BytesIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        report()
        return super().write(data)
