"""The bundled typefaces, so that every machine lays text out alike."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from forlorn.resources import FOLDER

SANS = "Source Sans 3"
SERIF = "Source Serif 4"


@cache
def load_fonts() -> None:
    """Needs a QGuiApplication."""
    for path in sorted((FOLDER / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


def sans(px: float, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    return _font(SANS, px, weight)


def serif(px: float, weight: QFont.Weight = QFont.Weight.DemiBold) -> QFont:
    return _font(SERIF, px, weight)


def _font(family: str, px: float, weight: QFont.Weight) -> QFont:
    load_fonts()
    font = QFont(family)
    font.setPixelSize(max(1, round(px)))
    font.setWeight(weight)
    # Unhinted text is as wide on paper, or zoomed in, as it was measured to be.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature is one glyph, and a search of the PDF for "fi" would miss it.
    for ligatures in ("liga", "clig"):
        font.setFeature(QFont.Tag(ligatures), 0)
    return font
