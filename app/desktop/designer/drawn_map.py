"""A map of the club's own, drawn in the editor or read from a file."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.drafting.bench import Bench
from forlorn.app.desktop.drafting.controls import for_spot
from forlorn.app.desktop.editor.window import MapEditor
from forlorn.app.desktop.map_dialogs.importing import choose_map_file, open_map_file
from forlorn.app.desktop.widgets.layout import frame, row
from forlorn.app.desktop.widgets.text import button
from forlorn.campaign.errors import Refusal
from forlorn.map.files import MapError
from forlorn.map.model import Map
from forlorn.rules.custom.compiling import compile_definition
from forlorn.rules.custom.drafting import offers
from forlorn.rules.custom.drafting.spots import Spot


def drawn_map(bench: Bench, spot: Spot) -> QWidget:
    def use(map: Map) -> None:
        bench.set(("map",), offers.ground_of(bench.definition, map))

    def browse() -> None:
        try:
            if (path := choose_map_file(window())) and (map := open_map_file(window(), path)):
                use(map)
        except MapError as error:
            bench.refused.emit(str(error))

    def draw() -> None:
        rules = compile_definition(bench.definition)
        try:
            map = offers.bare_map(bench.definition)
        except Refusal:
            map = None
        editor = MapEditor(window(), map, rules, "Use this map")
        editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editor.setWindowModality(Qt.WindowModality.WindowModal)

        def take(map: Map) -> None:
            use(map)
            editor.bench.draft.mark_saved()  # the definition holds it
            editor.close()

        editor.map_ready.connect(take)
        editor.show()

    editing = for_spot(button("Draw your own…", "chip", "pencil", does=draw), spot)
    window = editing.window
    return frame(row(editing, button("Use a map file…", "chip", "folder-open", does=browse), None))
