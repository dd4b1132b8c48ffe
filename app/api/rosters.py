"""Army lists, read with no campaign."""

from os import PathLike
from pathlib import Path
from typing import Any

from forlorn.app.api.errors import plain_errors
from forlorn.rules.mechanics.units.lists import read_file


def roster(path: str | PathLike[str]) -> dict[str, Any]:
    """The units in an army list, their total, and anything doubtful about it."""
    with plain_errors():
        army = read_file(Path(path))
    units = [
        {
            "name": unit.name,
            "role": unit.role,
            "points": unit.points,
            "models": unit.models,
            "save": unit.save or None,
            "armour": list(unit.armour) or None,
            "vehicle": unit.vehicle,
        }
        for unit in army.units
    ]
    return {"name": army.name, "points": army.points, "units": units, "warnings": [*army.warnings]}
