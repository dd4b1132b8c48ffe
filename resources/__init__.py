"""Where the shipped maps, rule data, templates, fonts and rule books are."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

FOLDER = Path(__file__).resolve().parent
# The docs' rule pages double as the window's Help, so the wheel carries them too.
RULE_BOOKS = FOLDER.parent / "docs" / "rules"


def icon_font_file() -> Path:
    # Read straight from its package: importing qtawesome would load a dozen fonts at launch.
    package = find_spec("qtawesome")
    assert package and package.origin
    [font] = Path(package.origin).with_name("fonts").glob("materialdesignicons6-*.ttf")
    return font


@cache
def icon_codes() -> dict[str, str]:
    [charmap] = icon_font_file().parent.glob("materialdesignicons6-*.json")
    return msgspec.json.decode(charmap.read_bytes(), type=dict[str, str])
