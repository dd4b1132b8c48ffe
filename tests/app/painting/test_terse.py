import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QBuffer, QIODevice, QRectF
from PySide6.QtGui import QPainter, QPdfWriter, QPicture

from forlorn.app.painting.crests import draw_crest
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.palette import COLOUR_PAPER, PAPER
from tests.app.painting.boards import BOARD, SYSTEM

pytestmark = pytest.mark.usefixtures("qapp")


def pdf(draw):
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(QPicture().logicalDpiX())
    with QPainter(writer) as painter:
        draw(painter)
    return bytes(buffer.data().data())


def pixels(content):
    return pypdfium2.PdfDocument(content)[0].render(crop=(0, 500, 250, 0), scale=3).to_numpy()


@pytest.mark.parametrize("palette", [PAPER, COLOUR_PAPER])
def test_land_crests_and_icons_look_the_same_in_far_fewer_bytes(palette):
    def draw(painter):
        painter.setPen("red")
        draw_crest(painter, BOARD.banners["p1"], QRectF(0, 300, 60, 60))
        draw_icon(painter, "tank", QRectF(70, 300, 90, 60), "navy")
        painter.drawLine(0, 370, 160, 370)  # in the pen that it had
        MapPainter(SYSTEM, BOARD, palette).paint_land(painter, QRectF(0, 0, 400, 250), 2)

    recording = QPicture()  # which is no PDF, so it is given the outlines as they are
    with QPainter(recording) as painter:
        draw(painter)
    plain, terse = pdf(recording.play), pdf(draw)
    assert len(terse) < 0.6 * len(plain)
    unlike = np.abs(pixels(terse).astype(int) - pixels(plain)).max(axis=2) > 90
    assert unlike.mean() < 0.0005 and pixels(plain).std() > 20
