import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QFileDialog, QProgressDialog

from forlorn.app.desktop.printing import dialog as dialog_module
from forlorn.app.desktop.printing.dialog import PackDialog
from forlorn.app.desktop.printing.preview import Sheet
from forlorn.app.printing.kit.page import Paper
from forlorn.campaign.records import PUBLIC, LogLine
from tests.app.printing.reading import is_coloured, opened, texts
from tests.app.printing.test_output import Printer

TURN = "The-Forlorn-Reach-turn-4"


@pytest.fixture(autouse=True)
def _own_settings(tmp_path, monkeypatch):
    path = str(tmp_path / "settings.ini")
    monkeypatch.setattr(
        dialog_module, "QSettings", lambda: QSettings(path, QSettings.Format.IniFormat)
    )


@pytest.fixture
def open_dialog(qtbot, at_war):
    def open(seat=PUBLIC):
        dialog = PackDialog(at_war, None, seat)
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return open


@pytest.fixture
def logged(at_war):
    """What the public log has gained during the test."""
    before = len(at_war.view().filed(LogLine))
    return lambda: [line.text for line in at_war.view().filed(LogLine)[before:]]


@pytest.fixture
def errors(monkeypatch):
    shown = []
    monkeypatch.setattr(dialog_module, "show_error", lambda _, title, text: shown.append(text))
    return shown


def items(dialog, start):
    return dialog.checklist.findItems(start, Qt.MatchFlag.MatchStartsWith)


def pick(dialog, start, index=0):
    dialog.checklist.setCurrentItem(items(dialog, start)[index])


def file_printer(path):
    printer = QPrinter()
    printer.setOutputFileName(str(path))
    return printer


def test_it_opens_on_a_public_page_and_logs_nothing(open_dialog, logged):
    dialog = open_dialog()
    assert dialog.checklist.current.file_name == "map.pdf"
    for start in ("Map in colour", "Bulletin: picture", "Bulletin: text"):
        pick(dialog, start)
        assert dialog.preview.isVisible()
    assert logged() == []


@pytest.mark.parametrize("start", ["Briefing", "Battle"])
def test_a_private_page_is_covered_until_the_look_is_logged(qtbot, open_dialog, logged, start):
    dialog = open_dialog()
    pick(dialog, start)
    assert (dialog.preview.isVisible(), logged()) == (False, [])
    qtbot.mouseClick(dialog.reveal_button, Qt.MouseButton.LeftButton)
    assert dialog.preview.isVisible()
    assert dialog.preview.findChildren(Sheet)
    assert logged() == [f"The organiser looked at “{dialog.checklist.current.title}”."]
    pick(dialog, "Briefing", 1)
    assert not dialog.preview.isVisible()


def test_a_seated_player_sees_and_saves_only_their_own_freely(open_dialog, logged, tmp_path):
    dialog = open_dialog("p2")
    assert dialog.checklist.current.audience == ("p2",)
    assert dialog.preview.isVisible()
    dialog.checklist.tick_only_current()
    dialog.save_to(tmp_path)
    assert logged() == []
    pick(dialog, "Briefing", 0)
    assert not dialog.preview.isVisible()


def test_one_sheet_can_be_saved_again(qtbot, open_dialog, logged, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "pack"))
    dialog = open_dialog()
    pick(dialog, "Battle")
    dialog.checklist.tick_only_current()
    qtbot.mouseClick(dialog.save_button, Qt.MouseButton.LeftButton)
    name = dialog.checklist.current.file_name
    assert list(tmp_path.rglob("*.pdf")) == [tmp_path / "pack" / TURN / "private" / name]
    assert len(logged()) == 1
    assert dialog.status.text().startswith("Saved 1 file in")


@pytest.mark.parametrize("agreed", [False, True])
def test_it_asks_before_replacing_a_file(qtbot, open_dialog, tmp_path, monkeypatch, agreed):
    old = tmp_path / TURN / "shared" / "map.pdf"
    old.parent.mkdir(parents=True)
    old.write_bytes(b"%PDF- my own")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    monkeypatch.setattr(dialog_module, "confirm", lambda *_: agreed)
    dialog = open_dialog()
    dialog.checklist.tick_only_current()
    qtbot.mouseClick(dialog.save_button, Qt.MouseButton.LeftButton)
    assert (b"my own" not in old.read_bytes()) == agreed


def test_a_turn_has_its_own_folder_with_private_and_shared_apart(open_dialog, tmp_path):
    dialog = open_dialog()
    dialog.save_to(tmp_path / "club")
    [turn] = (tmp_path / "club").iterdir()
    kinds = {each.name: {p.name.split("-")[0] for p in each.iterdir()} for each in turn.iterdir()}
    assert kinds == {
        "private": {"briefing", "secrets", "battle"},
        "shared": {"bulletin.png", "map.pdf", "map.png", "recap.md"},
    }
    before = sorted(turn.rglob("*"))
    dialog.checklist.tick_only_current()
    for again in (turn, turn / "shared"):
        dialog.save_to(again)
        assert sorted(turn.rglob("*")) == before


def test_the_paper_is_remembered(open_dialog):
    for paper in Paper:
        dialog = open_dialog()
        dialog.paper_box.setCurrentIndex(dialog.paper_box.findData(paper.value))
        assert open_dialog().paper is paper


def test_the_ink_and_the_wall_map_are_remembered_and_keep_the_ticks(open_dialog):
    dialog = open_dialog()
    dialog.checklist.tick_only_current()
    black = dialog.checklist.current.content(Paper.A4)
    dialog.ink_box.setCurrentText("Colour")
    dialog.sheets_box.setCurrentText("Up to 4 sheets")
    wall, poster = dialog.checklist.ticked()
    assert dialog.checklist.current is wall and len(poster.pages(Paper.A4)) == 4
    assert (is_coloured(opened(black)), is_coloured(opened(wall.content(Paper.A4)))) == (
        False,
        True,
    )
    again = open_dialog()
    assert (again.ink_box.currentText(), again.checklist.count()) == (
        "Colour",
        dialog.checklist.count(),
    )


def test_a_players_two_documents_are_printed_on_one_sheet_and_on_nobody_elses(
    open_dialog, tmp_path
):
    dialog = open_dialog()
    pick(dialog, "Briefing")
    dialog.checklist.tick_only_current()
    for item in (
        items(dialog, "Secrets")[0],
        items(dialog, "Briefing")[1],
        items(dialog, "Secrets")[2],
    ):
        item.setCheckState(Qt.CheckState.Checked)
    dialog.print_on(Printer(tmp_path / "job.pdf", QPrinter.DuplexMode.DuplexLongSide))
    sides = [side.partition("Private to ")[2][:4] for side in texts(opened(tmp_path / "job.pdf"))]
    assert sides == ["Iron", "Iron", "Ashe", "", "Suns", ""]


def test_a_print_job_has_every_document_and_logs_one_line(
    open_dialog, logged, tmp_path, monkeypatch
):
    def choose_a_file(chooser):
        chooser.printer().setOutputFileName(str(tmp_path / "job.pdf"))
        return True

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Laser"])
    monkeypatch.setattr(QPrintDialog, "exec", choose_a_file)
    dialog = open_dialog()
    dialog.print_button.click()
    firsts = [page for page in texts(opened(tmp_path / "job.pdf")) if "Page 1 of" in page]
    assert len(firsts) == sum(bool(d.pages) and not d.behind for d in dialog.checklist.ticked())
    [line] = logged()
    assert line.endswith("private documents of the pack, to print.")


def test_cancelling_saves_and_logs_nothing(
    open_dialog, logged, tmp_path, monkeypatch, progress_at_once
):
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda progress: progress.value() > 0)
    dialog = open_dialog()
    dialog.save_to(tmp_path / "pack")
    assert not (tmp_path / "pack").exists()
    assert (dialog.status.text(), logged()) == ("Cancelled. Nothing was saved.", [])


def test_failures_are_explained(open_dialog, errors, tmp_path):
    (tmp_path / "file").touch()
    dialog = open_dialog()
    dialog.checklist.tick_only_current()
    dialog.save_to(tmp_path / "file")
    dialog.print_on(file_printer(tmp_path / "missing" / "job.pdf"))
    assert "is a file, not a folder" in errors[0]
    assert "The printer did not take the job" in errors[1]


def test_only_what_has_pages_can_be_printed(open_dialog):
    dialog = open_dialog()
    pick(dialog, "Bulletin: text")
    dialog.checklist.tick_only_current()
    assert (dialog.save_button.isEnabled(), dialog.print_button.isEnabled()) == (True, False)
    dialog.checklist.currentItem().setCheckState(Qt.CheckState.Unchecked)
    assert not dialog.save_button.isEnabled()


def test_with_no_printer_it_suggests_pdfs(open_dialog, errors, logged, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    dialog = open_dialog()
    dialog.print_button.click()
    assert "save PDFs" in errors[0]
    assert logged() == []
