"""Forlorn for scripts. These names are kept for ever; any other module may change.

Results are the plain lists and dicts that the commands print with `--json`.
"""

from forlorn.app.api.campaign_file import CampaignFile
from forlorn.app.api.design import design_book, design_check, design_list, design_new
from forlorn.app.api.errors import ForlornError
from forlorn.app.api.lab import simulate
from forlorn.app.api.maps import convert_map, generate_map, map_info
from forlorn.app.api.opening import demo, new, open
from forlorn.app.api.rescue import recover
from forlorn.app.api.rosters import roster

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
