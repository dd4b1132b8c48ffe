"""The roles that text can play, for labels and sketches alike."""

from functools import cache
from typing import Final, NamedTuple

from PySide6.QtGui import QFont

from forlorn.app.painting.fonts import sans, serif


class Role(NamedTuple):
    px: int = 14
    strong: bool = False
    tone: str = ""
    serif: bool = False


ROLES: Final = {
    "": Role(),
    "title": Role(25, strong=True, serif=True),
    "heading": Role(21, strong=True, serif=True),
    "caption": Role(12, strong=True, tone="muted"),
    "strong": Role(15, strong=True),
    "field": Role(strong=True),
    "name": Role(15),
    "muted": Role(tone="muted"),
    "small": Role(13, tone="muted"),
}


@cache
def role_font(name: str) -> QFont:
    """Shared: copy it to change it."""
    role = ROLES[name]
    weight = QFont.Weight.DemiBold if role.strong else QFont.Weight.Normal
    font = (serif if role.serif else sans)(role.px, weight)
    if name == "caption":
        font.setCapitalization(QFont.Capitalization.AllUppercase)
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1.1)
    return font
