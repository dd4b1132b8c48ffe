from tests.app import hands
from tests.app.driver import Driver
from tests.saves.test_upgrade import old_save


def test_an_upgrade_shows_its_progress_and_can_be_cancelled(qtbot, tmp_path, progress_at_once):
    path, window, said = old_save(tmp_path / "c.forlorn"), Driver(qtbot).window, []
    old = path.read_bytes()

    def cancel(bar):
        said.append(bar.labelText())
        hands.find(bar, "Cancel").click()

    with hands.in_dialog(cancel):
        assert not window.open_path(path)
    assert said == ["Upgrading the campaign’s file…"] and path.read_bytes() == old
