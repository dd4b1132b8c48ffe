"""Colour schemes."""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QColor


class Palette(Struct, frozen=True, kw_only=True):
    background: str
    panel: str
    card: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    good: str
    bad: str
    battle: str
    dark: bool


DARK = Palette(
    background="#0B1018",
    panel="#141B26",
    card="#1C2533",
    line="#2A3546",
    text="#E6EAF0",
    muted="#97A3B6",
    accent="#E9D5A6",
    on_accent="#1A1608",
    good="#5FD0A0",
    bad="#FF8A75",
    battle="#D62F3C",
    dark=True,
)

LIGHT = Palette(
    background="#E6EBF2",
    panel="#F7F8FB",
    card="#FFFFFF",
    line="#CBD3DF",
    text="#18212F",
    muted="#566377",
    accent="#805E14",
    on_accent="#FFFFFF",
    good="#0B7350",
    bad="#B3321F",
    battle="#C8202E",
    dark=False,
)

PAPER = Palette(
    background="#FFFFFF",
    panel="#FFFFFF",
    card="#E4E4E4",
    line="#A6A6A6",
    text="#000000",
    muted="#555555",
    accent="#000000",
    on_accent="#FFFFFF",
    good="#000000",
    bad="#000000",
    battle="#000000",
    dark=False,
)

# `PAPER` is for a black-and-white printer.
COLOUR_PAPER = replace(PAPER, good=LIGHT.good, bad=LIGHT.bad, battle=LIGHT.battle)


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mixed(colour: str | QColor, other: str | QColor, share: float) -> QColor:
    """A colour with a share of another stirred in."""
    a, b = QColor(colour), QColor(other)
    channels = ((a.redF(), b.redF()), (a.greenF(), b.greenF()), (a.blueF(), b.blueF()))
    red, green, blue = (ours + (theirs - ours) * share for ours, theirs in channels)
    return QColor.fromRgbF(red, green, blue)


def ink_on(colour: str | QColor) -> str:
    """Near black or white, whichever reads better on a colour."""
    return DARK.background if _luma(colour) > 0.42 else "#FFFFFF"


def legible(colour: str, palette: Palette) -> QColor:
    """A player's colour for a thin line: lifted on a dark ground, and deepened on a pale one."""
    luma = _luma(colour)
    if palette.dark:
        return mixed(colour, "white", max(0, 0.42 - luma) / max(0.58, 1 - luma))
    return mixed(colour, "black", max(0, luma - 0.6) / max(0.6, luma))


def _luma(colour: str | QColor) -> float:
    fill = QColor(colour)
    return 0.299 * fill.redF() + 0.587 * fill.greenF() + 0.114 * fill.blueF()
