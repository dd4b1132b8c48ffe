"""The bundled typefaces, so that every machine lays text out alike.

They are Adobe's OpenType builds. Qt runs the hinting programs of the TrueType ones for each letter
that it embeds in a PDF, which is a sixth of a turn pack's time.
"""

from base64 import b64encode
from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from forlorn.resources import FOLDER

SANS = "Source Sans 3"
SERIF = "Source Serif 4"


@cache
def load_fonts() -> None:
    """Needs a QGuiApplication."""
    for path in sorted((FOLDER / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))


def font_faces() -> str:
    """CSS that carries the faces which the map is lettered in."""
    faces = {
        "SourceSans3-Regular": (SANS, 400),
        "SourceSans3-Semibold": (SANS, 600),
        "SourceSans3-Bold": (SANS, 700),
        "SourceSerif4-Semibold": (SERIF, 600),
    }
    rules = []
    for name, (family, weight) in faces.items():
        data = b64encode((FOLDER / "fonts" / f"{name}.otf").read_bytes()).decode()
        source = f"src: url(data:font/otf;base64,{data})"
        rules.append(f"@font-face {{ font-family: '{family}'; font-weight: {weight}; {source} }}")
    return "\n".join(rules)


def sans(px: float, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    return QFont(_font(SANS, max(1, round(px)), weight))


def serif(px: float, weight: QFont.Weight = QFont.Weight.DemiBold) -> QFont:
    return QFont(_font(SERIF, max(1, round(px)), weight))


@cache
def _font(family: str, px: int, weight: QFont.Weight) -> QFont:
    load_fonts()
    font = QFont(family)
    font.setPixelSize(px)
    font.setWeight(weight)
    # Unhinted text is as wide on paper, or zoomed in, as it was measured to be.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature is one glyph, and a search of the PDF for "fi" would miss it.
    for ligatures in ("liga", "clig"):
        font.setFeature(QFont.Tag(ligatures), 0)
    return font
