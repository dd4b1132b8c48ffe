"""Dresses the whole application in one palette."""

from pathlib import Path
from string import Template
from typing import Final

from msgspec.structs import asdict
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from forlorn.app.desktop.widgets.lettering import ROLES
from forlorn.app.painting.fonts import SANS, SERIF, sans
from forlorn.app.painting.palette import DARK, Palette, mixed

_FOLDER = Path(__file__).parent
_applied: Palette | None = None

# Qt's palette has no place for a second ground, so it takes one that the style does not use.
GROUNDS: Final = {"panel": QPalette.ColorRole.Window, "backdrop": QPalette.ColorRole.Midlight}


def current_palette() -> Palette:
    return _applied or DARK


def tone_colour(tone: str) -> str:
    palette = current_palette()
    return {
        "good": palette.good,
        "bad": palette.bad,
        "battle": palette.bad,
        "muted": palette.muted,
        "accent": palette.accent,
    }.get(tone, palette.text)


def apply_theme(palette: Palette) -> None:
    global _applied
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if palette == _applied:
        return
    if _applied is None:
        app.setStyle("Fusion")
        app.setFont(sans(14))
    _applied = palette
    app.setStyleSheet("")  # straight from one to another, Qt restyles a widget for each ancestor
    app.setPalette(_qt_palette(palette))
    app.setStyleSheet(_style_sheet(palette))


def ground(widget: QWidget, role: str) -> None:
    """By the palette, as under a style sheet's background Qt would paint all that is behind."""
    widget.setBackgroundRole(GROUNDS[role])
    widget.setAutoFillBackground(True)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet reads."""
    if widget.property(name) == value:
        return
    widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def _style_sheet(palette: Palette) -> str:
    return Template((_FOLDER / "theme.qss").read_text("utf-8")).substitute(
        asdict(palette),
        roles="\n".join(_label_rule(name) for name in ROLES if name),
        images=(_FOLDER / "images").as_posix(),
        tick="black" if palette.dark else "white",
        unseen=palette.panel.replace("#", "#00"),
        edge=mixed(palette.line, palette.muted, 0.2).name(),
        hover=mixed(palette.card, palette.text, 0.07).name(),
        tint=mixed(palette.panel, "#56B4E9", 0.13).name(),
        faint=mixed(palette.muted, palette.panel, 0.4).name(),
        accent_hover=mixed(palette.accent, palette.text, 0.3).name(),
        accent_edge=mixed(palette.accent, palette.panel, 0.5).name(),
        accent_wash=mixed(palette.panel, palette.accent, 0.07).name(),
    )


def _label_rule(name: str) -> str:
    role = ROLES[name]
    font = f'font-family: "{SERIF if role.serif else SANS}"; font-size: {role.px}px'
    weight, colour = 600 if role.strong else 400, tone_colour(role.tone)
    return f'QLabel[role="{name}"] {{ {font}; font-weight: {weight}; color: {colour}; }}'


def _qt_palette(palette: Palette) -> QPalette:
    role = QPalette.ColorRole
    result = QPalette(QColor(palette.card), QColor(palette.panel))
    for colour, roles in (
        (palette.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (palette.card, (role.Base, role.ToolTipBase)),
        (palette.panel, (role.AlternateBase,)),
        (palette.background, (GROUNDS["backdrop"],)),
        (palette.muted, (role.PlaceholderText,)),
        (palette.accent, (role.Highlight, role.Accent, role.Link, role.LinkVisited)),
        (palette.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            result.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        result.setColor(QPalette.ColorGroup.Disabled, each, QColor(palette.muted))
    return result
