from io import BytesIO

from PySide6.QtWidgets import QFileDialog

from forlorn.campaign.photos import fit_to_keep
from forlorn.rules.mechanics.album import photos
from forlorn.rules.mechanics.battles.entry import EnterResult
from tests.app import hands
from tests.app.web.test_games import snapshot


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
        hands.press(driver.window, "Photos of battle 1")
    [[photo]] = photos(view).values()
    assert photo.jpeg == fit_to_keep(BytesIO(snapshot()))
    thumb = hands.find(driver.window, "The organiser’s photo")

    def remove(dialog):
        with hands.message_box("Remove"):
            hands.press(dialog, "Remove")
        hands.press(dialog, "Close")

    with hands.in_dialog(remove):
        hands.press(driver.window, "Photos of battle 1")
    assert not photos(view) and not thumb.isVisibleTo(driver.window)
