"""The photos of every battle, for the organiser to add to and take from."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QFileDialog, QListWidget, QListWidgetItem, QWidget

from forlorn.app.desktop.desk.act import MARGINS
from forlorn.app.desktop.widgets.layout import column, row, size_within_screen
from forlorn.app.desktop.widgets.messages import confirm
from forlorn.app.desktop.widgets.progress import unless_cancelled
from forlorn.app.desktop.widgets.text import button, label, named
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.map.direction import isolated
from forlorn.map.progress import tracked
from forlorn.rules.mechanics.album import add_photo, photos, remove_photo
from forlorn.rules.mechanics.battles.battle import battles_since, summary
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.words import count

_THUMB = QSize(240, 180)
_KINDS = "Photos (*.jpg *.jpeg *.png *.webp)"
_SEEN = "Photos are in the chronicle and on every phone. Their location is removed."


class PhotosDialog(QDialog):
    def __init__(self, campaign: Campaign, battle: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._campaign = campaign
        self._fought = battles_since(campaign.view())[::-1]
        self.battles = named("Battles", QListWidget())
        self.battles.setWordWrap(True)
        self.battles.setFixedWidth(320)
        self.battles.setSpacing(4)
        self.battles.addItems([""] * len(self._fought))
        ids = [each.id for each in self._fought]
        self.battles.setCurrentRow(ids.index(battle) if battle in ids else 0)
        self.battles.currentRowChanged.connect(self._show)
        self.photos = named("Photos", QListWidget())
        self.photos.setIconSize(_THUMB)
        self.photos.setViewMode(QListWidget.ViewMode.IconMode)
        self.photos.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.photos.setMovement(QListWidget.Movement.Static)
        self.photos.setGridSize(_THUMB + QSize(12, 34))
        self.trouble = label("", tone="bad")
        add = button("Add photos…", "primary", "camera-plus-outline", does=self._choose)
        add.setEnabled(bool(self._fought))
        self._remove = button("Remove", icon="delete-outline", does=self._take_out)
        self.photos.currentRowChanged.connect(lambda at: self._remove.setEnabled(at >= 0))
        buttons = row(self.trouble, self._remove, add, button("Close", does=self.accept))
        buttons.setStretch(0, 1)
        about = label(_SEEN if self._fought else "No battle has been arranged yet.", "muted")
        lists = row(self.battles, self.photos, gap=12)
        self.setWindowTitle("Photos of battles")
        self.setLayout(column(about, lists, buttons, gap=12, margins=MARGINS))
        size_within_screen(self, 940, 600)
        self._show()
        add.setFocus()

    def _show(self) -> None:
        view = self._campaign.view()
        kept = photos(view)
        for at, battle in enumerate(self._fought):
            many = f" · {count(len(kept[battle.id]), 'photo')}" if battle.id in kept else ""
            title = f"{turn_name(battle.turn, view.rules.turn_word)}: {battle.title}{many}"
            self.battles.item(at).setText(isolated(f"{title}\n{summary(view, battle)}"))
        self.photos.clear()
        self._shown = kept.get(self._battle, [])
        for photo in self._shown:
            picture = QPixmap()
            picture.loadFromData(photo.jpeg)
            smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            icon = QIcon(picture := picture.scaled(_THUMB * 2, *smooth))
            icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
            sender = view.name(photo.sender) if photo.sender else "the organiser"
            self.photos.addItem(QListWidgetItem(icon, isolated(f"From {sender}")))
        self.photos.setCurrentRow(len(self._shown) - 1)
        self._remove.setEnabled(bool(self._shown))

    @property
    def _battle(self) -> str:
        return self._fought[self.battles.currentRow()].id if self._fought else ""

    def _choose(self) -> None:
        files = QFileDialog.getOpenFileNames(self, "Choose photos", "", _KINDS)[0]
        self.trouble.clear()
        unless_cancelled(self, lambda: self._add([Path(file) for file in files]))
        self._show()

    def _add(self, files: list[Path]) -> None:
        from forlorn.campaign.photos import photo_from  # only now: it loads Pillow

        refused = []
        for file in tracked(files, "Adding the photos…"):
            try:
                self._campaign.refresh()  # a phone may have written while they were chosen
                add_photo(self._campaign, self._battle, photo_from(file))
            except CampaignError as error:
                refused.append(f"{file.name} was not added. {error}")
                self.trouble.setText("\n".join(refused[:3]))

    def _take_out(self) -> None:
        photo = self._shown[self.photos.currentRow()]
        text = "It goes from the campaign’s file, the chronicle and the phones. There is no undo."
        if confirm(self, "Remove this photo?", text, "Remove"):
            self.trouble.clear()
            try:
                self._campaign.refresh()
                remove_photo(self._campaign, photo.id)
            except CampaignError as error:
                self.trouble.setText(str(error))
            self._show()
