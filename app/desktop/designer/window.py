"""The designer's window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QListWidget, QMainWindow, QMenu, QStackedWidget, QWidget

from forlorn.app.desktop.designer.beside import Beside
from forlorn.app.desktop.designer.document import Document
from forlorn.app.desktop.designer.drawn_map import drawn_map
from forlorn.app.desktop.designer.gallery import Gallery
from forlorn.app.desktop.designer.missions import written_missions
from forlorn.app.desktop.drafting.bench import Bench
from forlorn.app.desktop.drafting.form import Form
from forlorn.app.desktop.drafting.pages import PAGES, Page, page_of
from forlorn.app.desktop.drafting.sheet import Sheet
from forlorn.app.desktop.lab.window import LabWindow
from forlorn.app.desktop.printing.dialog import PackDialog
from forlorn.app.desktop.widgets.layout import column, frame, row, rule, size_within_screen
from forlorn.app.desktop.widgets.messages import run, show_error
from forlorn.app.desktop.widgets.text import Line, button, named, tag
from forlorn.app.desktop.widgets.theme import current_palette, restyle
from forlorn.app.painting.icons import icon
from forlorn.app.printing.rule_book.pages import RulesPack
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.rules.custom.checks.problem import Path
from forlorn.rules.custom.compiling import CustomRules, compile_definition
from forlorn.rules.custom.drafting.draft import Draft
from forlorn.rules.custom.drafting.offers import usual_players
from forlorn.rules.custom.files import template
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.tools.lab.experiment import Experiment

Key = QKeySequence.StandardKey
TRIAL_GAMES = 200


class Designer(QMainWindow):
    """`action` names the button that hands the rules on, by the signal `ready`."""

    ready = Signal(object)

    def __init__(
        self,
        parent: QWidget | None = None,
        definition: Definition | None = None,
        action: str = "Start a campaign with these rules…",
        *,
        played: bool = False,
    ) -> None:
        super().__init__(parent)
        draft = Draft(definition or template("land-grab"), played=definition if played else None)
        self.bench = bench = Bench(draft, self)
        self.document = Document(self, bench)
        self.pages = named("Pages", QListWidget())
        self.pages.setIconSize(QSize(18, 18))
        self.pages.addItems([page.title for page in PAGES])
        self.sheet, self.beside = (
            Sheet(lambda: Form(bench, drawn=drawn_map, written=written_missions).page(self.page)),
            Beside(),
        )
        self._gallery, self._stack = Gallery(self.document), QStackedWidget()
        self._status = Line(role="muted")
        self._undo, self._redo = button("Undo", icon="undo"), button("Redo", icon="redo")
        self._pause = QTimer(self, singleShot=True, interval=250)
        self._fill_menus(played=played)
        self._lay_out(action)

        self._pause.timeout.connect(self.catch_up)
        self.pages.currentRowChanged.connect(self._turn_page)
        self.beside.wanted.connect(self.go_to)
        self.beside.print_wanted.connect(self.print_rules)
        self._gallery.left.connect(lambda: self._show_work(True))
        bench.loaded.connect(self._begin)
        bench.edited.connect(self._show_state)
        bench.edited.connect(self._pause.start)
        bench.reshaped.connect(self.sheet.remake)
        bench.refused.connect(self._refuse)
        size_within_screen(self, 1500, 940)
        if definition:
            self._begin()
        else:
            self.show_templates()

    @property
    def page(self) -> Page:
        return PAGES[max(self.pages.currentRow(), 0)]

    def show_templates(self) -> None:
        self._gallery.list_all(may_go_back=self.pages.currentRow() >= 0)
        self._show_work(False)

    def catch_up(self) -> None:
        """What is too slow to do at each keystroke."""
        self._pause.stop()
        self.beside.show_definition(self.bench.definition, self.page)
        self._dress_pages()
        self.document.keep_spare()

    def go_to(self, path: Path) -> None:
        self.pages.setCurrentRow(PAGES.index(page_of(path)))
        self.bench.open_card(path)
        self.sheet.remake(path)

    def undo(self) -> None:
        self._step(self.bench.draft.undo)

    def redo(self) -> None:
        self._step(self.bench.draft.redo)

    def try_it(self) -> None:
        if trial := self._trial("These rules cannot be tried yet"):
            lab = LabWindow(self, trial.rules, None, trial.players)
            lab.setup.games.setValue(TRIAL_GAMES)
            lab.show()
            lab.start()

    def print_rules(self) -> None:
        if trial := self._trial("The rule book cannot be printed yet"):
            campaign = Campaign.found(trial.founding(trial.rules.title))
            run(PackDialog(campaign, self, pack=RulesPack(campaign, whole_only=True)))
            campaign.close()

    def hand_on(self) -> None:
        if trial := self._trial("These rules cannot be played yet"):
            self.ready.emit(trial.rules)

    def close_as_kept(self) -> None:
        """Without asking, since a campaign holds the definition."""
        self.bench.draft.mark_saved()
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.document.may_discard())
        if event.isAccepted():
            self._pause.stop()
            for lab in self.findChildren(LabWindow):
                lab.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._pause.start()
        super().changeEvent(event)

    def _trial(self, failure: str) -> Experiment | None:
        """The rules with a map and players, or None once `failure` has been explained."""
        self.catch_up()
        if mistake := next((each for each in self.beside.problems if each.blocks), None):
            self.go_to(mistake.path)
            self._refuse(f"{failure}. See the checks, under the rule book.")
            return None
        rules: CustomRules = compile_definition(self.bench.draft.finished())
        players = usual_players(rules.definition)
        try:
            trial = Experiment(rules=rules, map=rules.usual_map(players), players=players)
            trial.check()
        except Refusal as refusal:
            show_error(self, failure, str(refusal))
            return None
        return trial

    def _step(self, step: Callable[[], Path]) -> None:
        self.go_to(step())
        self.bench.edited.emit()

    def _begin(self) -> None:
        self._show_work(True)
        self.pages.setCurrentRow(0)
        self._turn_page()
        self.sheet.remake(("title",))

    def _show_work(self, shown: bool) -> None:
        self._stack.setCurrentIndex(shown)
        self._show_state()

    def _turn_page(self) -> None:
        self.sheet.remake(None)
        self.beside.show_definition(self.bench.definition, self.page, mark=False)
        self._dress_pages()
        if self.page.topic is not None:
            self.beside.book.turn_to(self.page.topic)

    def _dress_pages(self) -> None:
        palette = current_palette()
        faulty = {page_of(each.path) for each in self.beside.problems if each.blocks}
        for index, page in enumerate(PAGES):
            look = ("alert-octagon", palette.bad) if page in faulty else (page.icon, palette.muted)
            item = self.pages.item(index)
            if item.data(Qt.ItemDataRole.UserRole) != str(look):
                item.setData(Qt.ItemDataRole.UserRole, str(look))
                item.setIcon(icon(*look))

    def _show_state(self) -> None:
        draft, path, working = self.bench.draft, self.document.path, self._stack.currentIndex() == 1
        name = f"{draft.definition.title.replace('[*]', '[*][*]')}[*] – " if working else "[*]"
        self.setWindowTitle(f"{name}Campaign designer")  # Qt marks unsaved work at [*]
        self.setWindowModified(draft.modified)
        restyle(self._status, "tone", "")
        saved = f"Saved as {path}" if path else ""
        self._status.setText("Not saved yet" if draft.modified else saved)
        for each in self._need_work:
            each.setEnabled(working)
        for tool, action, edits in (
            (self._undo, self._undo_action, draft.past),
            (self._redo, self._redo_action, draft.future),
        ):
            tool.setEnabled(working and bool(edits))
            action.setEnabled(tool.isEnabled())

    def _refuse(self, reason: str) -> None:
        self._status.setText(reason)
        restyle(self._status, "tone", "bad")

    def _fill_menus(self, *, played: bool) -> None:
        file, edit = self.menuBar().addMenu("&File"), self.menuBar().addMenu("&Edit")
        if not played:
            _add(file, "&New from a template…", self.show_templates, Key.New)
        _add(file, "&Open…", self.document.choose, Key.Open)
        file.addSeparator()
        self._need_work = [
            _add(file, "&Save", self.document.save, Key.Save),
            _add(file, "Save &as…", self.document.save_as, "Ctrl+Shift+S"),
            _add(file, "&Print the rule book…", self.print_rules, Key.Print),
            _add(file, "&Try it", self.try_it, "Ctrl+T"),
        ]
        file.addSeparator()
        _add(file, "&Close the designer", self.close, Key.Close)
        self._undo_action = _add(edit, "&Undo", self.undo, Key.Undo)
        self._redo_action = _add(edit, "&Redo", self.redo, Key.Redo)

    def _lay_out(self, action: str) -> None:
        self.pages.setProperty("role", "entries")
        side = frame(column(self.pages, margins=(8, 8, 8, 4)), "panel", width=164)
        work = row(side, rule(upright=True), self.sheet, rule(upright=True), self.beside, gap=0)
        work.setStretchFactor(self.sheet, 64)
        work.setStretchFactor(self.beside, 36)
        self._stack.addWidget(self._gallery)
        self._stack.addWidget(frame(column(self._top_bar(action), rule(), work, gap=0, grows=work)))
        self.setCentralWidget(self._stack)

    def _top_bar(self, action: str) -> QWidget:
        self._undo.clicked.connect(self.undo)
        self._redo.clicked.connect(self.redo)
        buttons = (
            self._undo,
            self._redo,
            rule(upright=True),
            button("Save", icon="content-save", does=self.document.save),
            button("Try it", icon="scale-balance", does=self.try_it),
            button(action, "primary", does=self.hand_on),
        )
        title = row(tag("Campaign designer", "heading"), self._status, gap=14, grows=self._status)
        return frame(row(title, *buttons, margins=(14, 7, 14, 7), grows=title), "panel")


def _add(menu: QMenu, text: str, work: Callable[[], object], keys: Key | str) -> QAction:
    action = menu.addAction(text)
    action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else keys)
    action.triggered.connect(lambda: work())
    return action


def open_over(
    parent: QWidget, definition: Definition | None, action: str, *, played: bool = False
) -> Designer:
    """For a window that waits for it."""
    designer = Designer(parent, definition, action, played=played)
    designer.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    designer.setWindowModality(Qt.WindowModality.WindowModal)
    designer.show()
    return designer
