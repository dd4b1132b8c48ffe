"""Forlorn for scripts. These names are kept for ever; any other module may change.

Results are the plain lists and dicts that the commands print with `--json`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "campaign_file": ("CampaignFile",),
    "design": ("design_book", "design_check", "design_list", "design_new"),
    "errors": ("ForlornError",),
    "lab": ("simulate",),
    "maps": ("convert_map", "generate_map", "map_info"),
    "opening": ("demo", "new", "open"),
    "rescue": ("recover",),
    "rosters": ("roster",),
}

if TYPE_CHECKING:
    from forlorn.app.api.campaign_file import CampaignFile
    from forlorn.app.api.design import design_book, design_check, design_list, design_new
    from forlorn.app.api.errors import ForlornError
    from forlorn.app.api.lab import simulate
    from forlorn.app.api.maps import convert_map, generate_map, map_info
    from forlorn.app.api.opening import demo, new, open
    from forlorn.app.api.rescue import recover
    from forlorn.app.api.rosters import roster
else:

    def __getattr__(name):
        """Each is imported when it is first used, so no command waits for another's code."""
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__


__all__ = [
    "CampaignFile",
    "ForlornError",
    "convert_map",
    "demo",
    "design_book",
    "design_check",
    "design_list",
    "design_new",
    "generate_map",
    "map_info",
    "new",
    "open",
    "recover",
    "roster",
    "simulate",
]
