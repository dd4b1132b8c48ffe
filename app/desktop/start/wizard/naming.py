"""The last page: the campaign's name and file, and what has been chosen."""

import os
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit

from forlorn.app.desktop.start.wizard.page import Page
from forlorn.app.desktop.widgets.folders import SUFFIX, documents_folder, fresh_path
from forlorn.app.desktop.widgets.layout import Scroll, card, column, row
from forlorn.app.desktop.widgets.text import button, label, named, tag
from forlorn.campaign.errors import SaveError
from forlorn.campaign.founding import Founding


class NamingPage(Page):
    step = "Name"
    icon = "flag-variant"
    title = "What is it called?"
    text = "The whole campaign lives in one file, which you can copy like any other."

    def __init__(self) -> None:
        super().__init__()
        self._name = named("Campaign name", QLineEdit())
        self._file = named("Campaign file", QLineEdit())
        self._file_chosen = False  # until then it follows the name
        self._summary = Scroll()
        browse = button("Browse…", does=self._browse)
        self._name.textChanged.connect(self._suggest_file)
        self._file.textEdited.connect(self._keep_file)
        self.setLayout(
            column(
                column(tag("Campaign name", "caption"), self._name),
                column(tag("File", "caption"), row(self._file, browse)),
                self._summary,
                gap=18,
            )
        )
        self.setFocusProxy(self._name)

    def name(self) -> str:
        return self._name.text().strip() or self._name.placeholderText()

    def path(self) -> Path:
        typed = self._file.text().strip()
        if not typed:
            raise SaveError("Choose a file to keep the campaign in.")
        # Path.expanduser raises for a name such as "~war", where this leaves it alone.
        path = documents_folder() / os.path.expanduser(typed)  # noqa: PTH111
        return path if path.suffix.lower() == SUFFIX else Path(f"{path}{SUFFIX}")

    def summarise(self, founding: Founding) -> None:
        self._name.setPlaceholderText(founding.map.name or founding.rules.title)
        self._suggest_file()
        changed = [
            f"{option.label}: {option.choices.get(str(value), value)}"
            for name, option in founding.rules.options.items()
            if (value := founding.options[name]) != option.default
        ]
        facts = {
            "Rules": founding.rules.title,
            "Map": founding.map.name or "None: it has fixtures and a table",
            "Players": ", ".join(entrant.name for entrant in founding.entrants),
            "Options": "\n".join(changed) or "The defaults",
        }
        lines = []
        for title, fact in facts.items():
            margin = tag(title, "muted")
            margin.setFixedWidth(70)
            lines.append(row(margin, label(fact)))
        self._summary.fill(card(*lines))

    def _suggest_file(self) -> None:
        if not self._file_chosen:
            self._file.setText(str(fresh_path(documents_folder(), self.name())))
        self.edited.emit()

    def _keep_file(self) -> None:
        self._file_chosen = True
        self.edited.emit()

    def _browse(self) -> None:
        name, _ = QFileDialog.getSaveFileName(
            self,
            "Keep the campaign in",
            self._file.text(),
            f"Campaigns (*{SUFFIX})",
            options=QFileDialog.Option.DontConfirmOverwrite,  # it never will overwrite
        )
        if name:
            self._file.setText(name)
            self._keep_file()
