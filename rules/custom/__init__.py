"""A club's own campaign: its definition, and how that becomes a rule set."""

from pathlib import Path
from typing import Final

from forlorn import resources

CUSTOM: Final = "custom"  # the id of any rule set that is made from a definition


def template_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((resources.FOLDER / "campaigns").glob("*.toml"))}
