"""The product's mark and name."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHBoxLayout

from forlorn.app.desktop.widgets.glyphs import Glyph
from forlorn.app.desktop.widgets.layout import row
from forlorn.app.desktop.widgets.text import tag
from forlorn.app.painting.fonts import SERIF
from forlorn.resources import FOLDER

TAGLINE = "Map campaigns for your wargame club."


def app_icon() -> QIcon:
    return QIcon(str(FOLDER / "icon.svg"))


def wordmark(px: int) -> QHBoxLayout:
    icon, side = app_icon(), round(px * 1.3)
    name = tag("Forlorn")
    name.setStyleSheet(f'font-family: "{SERIF}"; font-size: {px}px; font-weight: 600')
    mark = Glyph(side, side, lambda painter, rect: icon.paint(painter, rect.toRect()))
    return row(mark, name, None, gap=px // 3)
