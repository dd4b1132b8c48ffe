"""The editor's tools. Each is an object that the canvas tells of presses, drags and releases."""

from forlorn.app.desktop.editor.bench import Bench
from forlorn.app.desktop.editor.tools.base import Tool
from forlorn.app.desktop.editor.tools.brushes import Erase, Paint, Terrain, Yield
from forlorn.app.desktop.editor.tools.joining import Borders, Merge
from forlorn.app.desktop.editor.tools.moving import MoveBody
from forlorn.app.desktop.editor.tools.picture import PictureTool
from forlorn.app.desktop.editor.tools.select import Select
from forlorn.app.desktop.editor.tools.stamps import Feature, Start

__all__ = ["Tool", "toolbox"]

_KINDS = (
    *(Select, Paint, Erase, Terrain),
    *(Feature, Yield, Start, Merge),
    *(Borders, MoveBody, PictureTool),
)


def toolbox(bench: Bench) -> list[Tool]:
    return [kind(bench) for kind in _KINDS]
