"""The dialog in which a crest is put together, or given a picture."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QMarginsF, QRectF, QSize
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QColorDialog,
    QDialog,
    QFileDialog,
    QLineEdit,
    QToolButton,
    QWidget,
)

from forlorn.app.desktop.widgets.layout import column, frame, grid, row
from forlorn.app.desktop.widgets.text import button, label, named, tag
from forlorn.app.desktop.widgets.theme import current_palette
from forlorn.app.painting.crests import crest_icon, draw_crest
from forlorn.app.painting.emblems import emblem_path
from forlorn.app.painting.icons import fitted, icon, painted_icon
from forlorn.campaign.colours import COLOUR_NAMES, likeness
from forlorn.campaign.crests import DIVISIONS, EMBLEMS, SHAPES
from forlorn.campaign.errands import photo_id
from forlorn.campaign.errors import CampaignError, Refusal
from forlorn.campaign.players import MAX_NAME, Entrant
from forlorn.rules.mechanics.display.board import Banner

_PER_ROW, _BUTTON = 17, 33
_MORE = "more"


def swatch(tip: str, side: int) -> QToolButton:
    """A button that is only its picture."""
    result = QToolButton()
    result.setProperty("role", "swatch")
    result.setToolTip(tip)
    result.setIconSize(QSize(side, side))
    return result


def entrant_of(banner: Banner, pin: str = "") -> Entrant:
    b = banner
    return Entrant(b.name, b.colour, b.emblem, pin, b.person, b.crest, b.picture)


class CrestMaker(QDialog):
    """It hands the result to `take`, and stays open if that refuses. `rivals` has their colours."""

    def __init__(
        self,
        banner: Banner,
        rivals: Mapping[str, str],
        take: Callable[[Banner], object],
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.banner, self._rivals, self._take = banner, dict(rivals), take
        self._buttons: dict[tuple[str, str], QToolButton] = {}
        self.faction = named("Faction", QLineEdit(banner.name, maxLength=MAX_NAME))
        self.person = named("Played by", QLineEdit(banner.person, maxLength=MAX_NAME))
        self.person.setPlaceholderText("Optional")
        self.warning, self._preview = label("", tone="bad"), _Preview(self)
        self._drop = button("Remove the picture", "link", "close", partial(self._hang, b""))
        go = button("Use this", "primary", "check-bold", self._finish)
        left = column(
            self._preview,
            *(tag("Faction", "caption"), self.faction, tag("Played by", "caption"), self.person),
            button("Use a picture…", icon="image-outline", does=self._ask_for_a_picture),
            self._drop,
            None,
        )
        colours = COLOUR_NAMES | {_MORE: "Another colour…"}
        right = column(
            *self._choices("colour", "Colour", colours),
            *self._choices("shape", "Shape", _titled(SHAPES)),
            *self._choices("division", "Division", _titled(DIVISIONS)),
            *self._choices("second", "Second colour", {"": "A shade of the first"} | colours),
            *self._choices("emblem", "Emblem", _titled(EMBLEMS)),
            None,
            gap=5,
        )
        foot = row(self.warning, button("Cancel", does=self.reject), go, grows=self.warning)
        body = row(frame(left, width=200), frame(right), gap=24)
        self.setLayout(column(body, foot, gap=14, margins=(20, 18, 20, 18)))
        self.setWindowTitle("Names and crest")
        go.setDefault(True)
        self._show()

    def _choices(self, part: str, title: str, names: Mapping[str, str]) -> list[QWidget]:
        """One stop for Tab, with the arrow keys moving within it."""
        group, cells = QButtonGroup(self), []
        for value, name in names.items():
            each = self._buttons[part, value] = named(f"{title}: {name}", swatch(name, 26))
            each.setCheckable(True)
            each.setFixedSize(_BUTTON, _BUTTON)
            each.clicked.connect(partial(self._choose, part, value))
            group.addButton(each)
            cells.append((each, 1))
        return [tag(title, "caption"), frame(grid(cells, _PER_ROW, 1), width=_PER_ROW * 34)]

    def _choose(self, part: str, value: str) -> None:
        if value == _MORE:
            picked = QColorDialog.getColor(QColor(self.banner.colour), self, "Choose a colour")
            value = picked.name().upper() if picked.isValid() else _part(self.banner, part)
        self.banner = _with(self.banner, part, value)
        self._show()

    def _ask_for_a_picture(self) -> None:
        from forlorn.campaign.photos import crest_from  # only now: it loads Pillow

        kinds = "Pictures (*.png *.jpg *.jpeg *.webp)"
        if file := QFileDialog.getOpenFileName(self, "Choose a picture", "", kinds)[0]:
            try:
                self._hang(crest_from(Path(file)))
            except Refusal as refusal:
                self.warning.setText(str(refusal))

    def _hang(self, png: bytes) -> None:
        self.banner = replace(_with(self.banner, "photo", photo_id(png)), picture=png)
        self._show()

    def _show(self) -> None:
        banner = self.banner
        for (part, value), each in self._buttons.items():
            worn = _part(banner, part)
            each.setChecked(value == (worn if (part, worn) in self._buttons else _MORE))
            each.setEnabled(not banner.picture or part in ("colour", "shape"))
            each.setIcon(_sample(banner, part, value))
        self._drop.setVisible(bool(banner.picture))
        name = banner.name or "this player"
        self.warning.setText(likeness(self._rivals | {name: banner.colour}, of=name))
        self._preview.update()

    def _finish(self) -> None:
        try:
            self._take(replace(self.banner, name=self.faction.text(), person=self.person.text()))
        except CampaignError as error:
            self.warning.setText(str(error))
        else:
            self.accept()


class _Preview(QWidget):
    """Large; and then as small as in a list, in colour and in ink."""

    def __init__(self, maker: CrestMaker) -> None:
        super().__init__(maker)
        self._maker = maker
        self.setFixedHeight(176)

    def paintEvent(self, event: QPaintEvent) -> None:
        banner = self._maker.banner
        with QPainter(self) as painter:
            draw_crest(painter, banner, QRectF(0, 4, 160, 160))
            draw_crest(painter, banner, QRectF(170, 48, 24, 24))
            draw_crest(painter, banner, QRectF(170, 88, 24, 24), ink=True)


def _titled(values: tuple[str, ...]) -> dict[str, str]:
    return {each: each.capitalize() for each in values}


def _part(banner: Banner, part: str) -> str:
    value: str = getattr(banner if part in ("colour", "emblem") else banner.crest, part)
    return value


def _with(banner: Banner, part: str, value: str) -> Banner:
    if part in ("colour", "emblem"):
        return replace(banner, **{part: value})
    return replace(banner, crest=replace(banner.crest, **{part: value}))


def _sample(banner: Banner, part: str, value: str) -> QIcon:
    if value == _MORE:
        return icon("dots-horizontal", current_palette().muted)
    if value.startswith("#"):
        return _blob(value)
    if part == "emblem":
        return _bare(value, current_palette().text)
    return crest_icon(replace(_with(banner, part, value), emblem=""))


@cache
def _bare(emblem: str, colour: str) -> QIcon:
    def draw(painter: QPainter, rect: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        inside = rect.marginsRemoved(QMarginsF(1, 1, 1, 1) * (rect.width() / 9))
        painter.fillPath(fitted(emblem_path(emblem), inside), QColor(colour))

    return painted_icon(draw)


@cache
def _blob(colour: str) -> QIcon:
    def draw(painter: QPainter, rect: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor("#80808080"))
        painter.setBrush(QColor(colour))
        painter.drawEllipse(rect.center(), rect.width() * 0.42, rect.width() * 0.42)

    return painted_icon(draw)
