"""Everything that a seat can be shown, as the words that a person would read."""

import html
import io
import re
from contextlib import contextmanager, redirect_stdout

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from forlorn.app.cli import main
from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.pack import Pack
from forlorn.campaign.records import may_see
from forlorn.rules import reports
from tests.app import hands
from tests.app.printing import reading

Role = Qt.ItemDataRole


def _guessed(text):
    """Qt takes a tooltip or a label for HTML if it looks like it."""
    rich = GuiQt.mightBeRichText(text)
    return QTextDocumentFragment.fromHtml(text).toPlainText() if rich else text


def _without_shortcut(text):
    return re.sub("&(.)", r"\1", text)


def _cells(model):
    for row in range(model.rowCount()):
        for column in range(model.columnCount(model.index(-1, -1)) if _is_table(model) else 1):
            cell = model.index(row, column)
            yield from (
                str(cell.data(r) or "") for r in (Role.DisplayRole, Role.AccessibleTextRole)
            )
            yield _guessed(cell.data(Role.ToolTipRole) or "")


def _is_table(model):
    return not model.inherits("QAbstractListModel")


def _words_of(widget):
    yield from (widget.accessibleName(), widget.accessibleDescription(), widget.windowTitle())
    yield from (_guessed(widget.toolTip()), _guessed(widget.whatsThis()), widget.statusTip())
    yield from (_without_shortcut(action.text()) for action in widget.actions())
    match widget:
        case QLabel():
            plain = widget.textFormat() == Qt.TextFormat.PlainText
            yield widget.text() if plain else _guessed(widget.text())
        case QAbstractButton():
            yield _without_shortcut(widget.text())
        case QLineEdit():
            yield from (widget.text(), widget.placeholderText())
        case QTextEdit() | QPlainTextEdit():
            yield widget.toPlainText()
        case QComboBox() | QAbstractItemView() if widget.model():
            yield from _cells(widget.model())


def read(window):
    """Hidden widgets too."""
    words = (text for each in (window, *window.findChildren(QWidget)) for text in _words_of(each))
    return "\n".join(filter(None, words)).replace("\N{ZERO WIDTH SPACE}", "")


@contextmanager
def _reading_dialogs(found):
    """Read each modal dialog as it opens, and cancel it."""

    def look():
        if dialog := QApplication.activeModalWidget():
            found.append(read(dialog))
            dialog.close()

    timer = QTimer(interval=0)
    timer.timeout.connect(look)
    timer.start()
    try:
        yield
    finally:
        timer.stop()


def _leaves(menu):
    for action in menu.actions():
        if isinstance(inner := action.menu(), QMenu):
            yield from list(_leaves(inner))[:2]  # the rest are the same for another player
        elif action.text() and action.isEnabled():
            yield action


def in_the_window(driver):
    """The table, each question, the ledgers, the log, the dice, the past and the desk."""
    screen, table, session, found = driver.screen, driver.table, driver.session, {}
    for menu in driver.window.findChildren(QMenu):
        if menu.title() in ("&Seat", "&Organiser"):
            menu.aboutToShow.emit()
            organiser = menu
    hands.settle()
    found["table"], found["menus"] = read(screen), read(driver.window.menuBar())
    found["title"] = driver.window.windowTitle()
    for asked in session.prompts[1:]:
        table.prompt_chosen.emit(asked.id)
        found[f"question: {asked.title}"] = read(table.now)
    forces = {each["territory"] for each in reports.status(session.view)["detachments"]}
    for territory in sorted(filter(None, forces)) or list(session.view.map.territories)[:3]:
        table.map.hovered.emit(territory)
        found[f"territory {territory}"] = read(table.inspector)

    for player in session.view.players:
        for currency in session.view.rules.currencies:
            table.standings.total_clicked.emit(player.id, currency)
    table.open_log()
    for number, dialog in enumerate(table.findChildren(QDialog)):
        found[f"{number}: {dialog.windowTitle()}"] = read(dialog)
        if dialog.windowTitle() == "Campaign log":
            hands.press(dialog, "Dice")
            found["dice"] = read(dialog)
        dialog.close()

    with _reading_dialogs(dialogs := []):
        driver.window.print_pack()
        for action in list(_leaves(organiser)):
            action.trigger()
    found |= {f"dialog {number}": words for number, words in enumerate(dialogs)}

    stops = len(session.past.stops)
    found["stops"] = str(stops)
    for stop in (*range(max(0, stops - 8), stops - 1, 3), stops):
        session.look_back(stop)
        screen.scrubber.moved.emit()
        hands.settle()
        found[f"stop {stop}"] = read(table)
    return found


def on_paper(campaign, seat):
    pages = {}
    for document in Pack(campaign).documents:
        if may_see(seat, document.audience) and document.pages:
            pages[document.file_name] = reading.opened(document.content(Paper.A4))
    return pages


def _run(*words):
    with redirect_stdout(io.StringIO()) as out:
        assert main([*map(str, words)]) == 0, words
    return out.getvalue()


def from_commands(path, name):
    found = {}
    for command in ("status", "log", "prompts"):
        for flags in ([], ["--json"], ["--as", name], ["--as", name, "--json"]):
            found[" ".join([command, *flags])] = _run(command, path, *flags)
    for command, *flags in (["answers"], ["answers", "--json"], ["act", "--json"], ["week"]):
        found[" ".join([command, *flags])] = _run(command, path, *flags)
    return found


def exported(path, name, has_map):
    found = {}
    for suffix in (".html", ".md", ".csv", ".svg")[: 3 + has_map]:
        _run("export", path, path.with_suffix(suffix), "--as", name, "--width", 600)
        found[suffix] = path.with_suffix(suffix).read_text("utf-8")
    return found


def without_markup(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page))
