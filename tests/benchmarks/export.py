"""`forlorn export` against Tiled's tmxrasterizer, each as a whole process."""

import math
import shutil
from dataclasses import replace
from functools import partial
from random import Random

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPolygonF

from forlorn.campaign.colours import COLOURS
from tests.benchmarks.figures import Figure, in_turns, python, run
from tests.benchmarks.launch import LIBRARIES
from tests.benchmarks.saves import VAST

COMMAND = "import sys; from forlorn.app.cli import main; sys.exit(main())"
NO_WORK = """
import sys
from PySide6.QtGui import QGuiApplication, QImage
application = QGuiApplication(["", "-platform", "offscreen"])
picture = QImage(1600, 1450, QImage.Format.Format_RGB32)
picture.fill(0)
sys.exit(not picture.save(sys.argv[1]))
"""
SIDE = 100  # hexes, of Tiled's map
PLAIN = replace(VAST, plain=True)
USUAL_WIDTH, DETAILED_WIDTH = 1600, 6000  # the second shows every hex's icons and id

TMX = """<map version="1.8" orientation="hexagonal" width="{side}" height="{side}" staggeraxis="x"
 staggerindex="odd" tilewidth="{width}" tileheight="{height}" hexsidelength="{edge}">
<tileset firstgid="1" tilewidth="{width}" tileheight="{height}">
 <image source="tiles.png"/>
</tileset>
<layer width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>
</map>"""


def measure(saves):
    folder = saves.scratch()
    ours, theirs = folder / "forlorn.png", folder / "tiled.png"

    def export(size, width):
        return partial(python, "-c", COMMAND, "export", saves.path(size), ours, "--width", width)

    def against_tiled(saved, width, what, times):
        export(saved, width)()
        size = QImageReader(str(ours)).size()
        what = f"{what}, {size.width():,} × {size.height():,}"
        if not shutil.which("tmxrasterizer"):
            [time] = in_turns(3, export(saved, width))
            return Figure(f"{what} (for its baseline, install tiled)", time, "ms")
        tiled = partial(run, "tmxrasterizer", _tiled_map(folder, size), theirs)
        time, baseline = in_turns(5, export(saved, width), tiled)
        made = QImageReader(str(theirs)).size()
        against = f"tmxrasterizer, {made.width():,} × {made.height():,}"
        return Figure(what, time, "ms", against, baseline, times=times)

    yield (plain := against_tiled(PLAIN, USUAL_WIDTH, "Export of 10,000 plain hexes", 3))
    blank = partial(python, "-c", LIBRARIES + NO_WORK, ours)
    floor, small = in_turns(5, blank, export(replace(PLAIN, hexes=1000), USUAL_WIDTH))
    what = "… importing the libraries, and saving a blank picture"
    yield Figure(what, floor, "ms", plain.against, plain.baseline)
    yield Figure("… against a smaller map", plain.value, "ms", "1,000 hexes", small, times=10)
    yield against_tiled(VAST, USUAL_WIDTH, "… with terrain", None)
    yield against_tiled(VAST, DETAILED_WIDTH, "… with terrain", 3)


def _tiled_map(folder, size):
    """As many hexes, half of them coloured, in tiles that make a picture of nearly that size."""
    width = 4 * round(size.width() / SIDE / 3)
    height = 2 * round(size.width() * size.height() / (0.75 * width * SIDE * SIDE) / 2)
    colours = ["#445544", *COLOURS[:8]]
    tiles = QImage(width * len(colours), height, QImage.Format.Format_ARGB32)
    tiles.fill(Qt.GlobalColor.transparent)
    turns = [corner * math.tau / 6 for corner in range(6)]
    corners = [(1 + math.cos(a), 1 + math.sin(a) / math.sin(turns[1])) for a in turns]
    outline = QPolygonF([QPointF(x * width / 2, y * height / 2) for x, y in corners])
    with QPainter(tiles) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place, colour in enumerate(colours):
            painter.setBrush(QColor(colour))
            painter.drawPolygon(outline.translated(place * width, 0))
    tiles.save(str(folder / "tiles.png"))
    cells = Random(1).choices("123456789", [8, *[1] * 8], k=SIDE * SIDE)
    path = folder / "map.tmx"
    path.write_text(
        TMX.format(side=SIDE, width=width, height=height, edge=width // 2, cells=",".join(cells))
    )
    return path
