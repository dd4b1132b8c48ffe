from io import BytesIO

from PySide6.QtWidgets import QAbstractButton, QFileDialog

from forlorn.campaign.photos import fit_to_keep
from forlorn.rules.mechanics.album import photos
from forlorn.rules.mechanics.battles.entry import EnterResult
from tests.app import hands
from tests.app.web.test_games import snapshot


def buttons(window):
    return [hands.name_of(b) for b in window.findChildren(QAbstractButton) if b.isVisible()]


def test_a_photo_is_added_from_a_battles_card_and_removed_again(open_at, tmp_path, monkeypatch):
    driver = open_at(EnterResult)
    view, files = driver.session.view, [tmp_path / "notes.jpg", tmp_path / "table.jpg"]
    for file, content in zip(files, (b"Not a photo", snapshot()), strict=True):
        file.write_bytes(content)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (list(map(str, files)), ""))

    def add(dialog):
        hands.press(dialog, "Add photos…")
        assert "notes.jpg was not added" in dialog.trouble.text() and dialog.photos.count() == 1
        hands.press(dialog, "Close")

    with hands.in_dialog(add):
        hands.press(driver.window, "Photos of battle 2")
    [[photo]] = photos(view).values()
    assert photo.jpeg == fit_to_keep(BytesIO(snapshot()))
    assert "The organiser’s photo" in buttons(driver.window)

    def remove(dialog):
        with hands.message_box("Remove"):
            hands.press(dialog, "Remove")
        hands.press(dialog, "Close")

    with hands.in_dialog(remove):
        hands.press(driver.window, "Photos of battle 2")
    assert not photos(view) and "The organiser’s photo" not in buttons(driver.window)
