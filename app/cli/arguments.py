"""The arguments that commands share, and the readers of those with a syntax of their own."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from forlorn.app.api import ForlornError
from forlorn.campaign.order_text.chat import LONGEST, TOO_LONG
from forlorn.rules.catalogue import DEFAULT_RULES, RULE_SETS

# Whether it can be read is for the campaign to say, in its own words.
PATH = click.Path(path_type=Path, readable=False)

file = click.argument("file", type=PATH)
rules = click.option(
    "--rules",
    metavar="R",
    default=DEFAULT_RULES,
    show_default=True,
    help=f"The rule set ({', '.join(RULE_SETS)}), a template's id, a definition, "
    "or a rules file (not for demo).",
)
map = click.option(
    "--map", metavar="MAP", help="A shipped map's name or a map file.  [default: the rule set's]"
)
as_player = click.option("--as", "player", metavar="PLAYER", help="Show what this player may see.")
umpire = click.option("--umpire", is_flag=True, help="Show everything, secrets included.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for a script.")


def read_options(settings: Sequence[str]) -> dict[str, int | str]:
    options: dict[str, int | str] = {}
    for setting in settings:
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise ForlornError(f"Write an option as NAME=VALUE, such as dice=typed, not “{name}”.")
        if name in options:
            raise ForlornError(f"The option {name} is given twice. Give it once.")
        options[name] = value
    return options


def read_dice(faces: str | None) -> list[int]:
    if faces is None:
        return []
    each = [face.strip() for face in faces.split(",")]
    if not all(re.fullmatch("[0-9]{1,3}", face) for face in each):
        raise ForlornError("Give the dice as their faces with commas between, such as --dice 3,5.")
    return [int(face) for face in each]


def read_orders(source: str) -> str:
    """From standard input or a file. Where there is no such file, `source` is the text itself."""
    if source != "-" and not os.path.exists(source):  # noqa: PTH110 (Path fails on long text)
        if re.fullmatch(r"([A-Za-z]:)?[^:>\n]*\.[A-Za-z]{2,4}", source):
            raise ForlornError(f"There is no file {source}.")
        return source
    most = 4 * LONGEST  # bytes
    try:
        with click.open_file(source, "rb") as file:
            raw: bytes = file.read(most + 1)
        if len(raw) > most:
            raise ForlornError(TOO_LONG)
        return raw.decode("utf-8-sig")
    except OSError as error:
        raise ForlornError(f"{source} cannot be read. {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ForlornError("The orders are not UTF-8 text. Save them as that.") from None


def read_answer(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError):
        word = json.dumps(text if re.fullmatch(r"[\w/-]{1,40}", text) else "F12")
        raise ForlornError(
            "The answer is not JSON. Put text in double quotes, and the whole answer in single "
            f"""quotes to keep them from the shell: '{word}', '["F2", "F6"]' or '{{"key": 3}}'."""
        ) from None
