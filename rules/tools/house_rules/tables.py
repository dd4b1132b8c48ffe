"""Checking a dice table that an organiser has written, against the one that it replaces."""

from typing import Any, Final

import msgspec

from forlorn.campaign.dice import parse_dice
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Form, Number, Text
from forlorn.rules.mechanics.dice_tables import Table

MOST_ROWS: Final = 100
MOST_AMOUNT: Final = 1000

_KEYS = ("up_to", "text", "effect", "amount")

Plain = dict[str, Any]  # a table's dice and rows, as a rules file has them


def plain_table(table: Plain) -> Plain:
    rows = [
        {key: row[key] for key in _KEYS if row.get(key) or key == "up_to"} for row in table["rows"]
    ]
    return {"dice": table["dice"], "rows": rows}


def spans(table: Plain) -> list[tuple[str, str]]:
    """Each row as ("3–5", text)."""
    return msgspec.convert({"title": "", **table}, Table).spans()


def effects(usual: Plain) -> dict[str, bool]:
    """What the rule's code can do for a row, and whether each takes an amount."""
    rows = usual["rows"]
    counted = {row.get("effect", "") for row in rows if row.get("amount")}
    return {row.get("effect", ""): row.get("effect", "") in counted for row in rows}


def check_dice(dice: Any) -> str:
    count, sides = parse_dice(str(dice)[:20])
    return f"{count if count > 1 else ''}D{sides}"


def check_table(table: Any, usual: Plain, title: str) -> Plain:
    field = "dice"
    try:
        if not isinstance(table, dict) or set(table) != {"dice", "rows"}:
            field = "keys"
            raise Refusal("a table has dice and rows, and nothing else.")
        dice, rows = check_dice(table["dice"]), table["rows"]
        field = "rows"
        if not isinstance(rows, list) or not 1 <= len(rows) <= MOST_ROWS:
            raise Refusal(f"give a list of 1 to {MOST_ROWS} rows.")
        low, high = _totals(dice, usual)
        checked = []
        for number, row in enumerate(rows, 1):
            field = f"row {number}"
            if low > high:
                raise Refusal(f"it cannot come up, since the rows before it reach {high}.")
            checked.append(_check_row(row, low, high, usual))
            low = checked[-1]["up_to"] + 1
        # A total above the last row counts as the last row, and the usual table may lean on that.
        needed = _highest(dice) - max(0, _highest(usual["dice"]) - usual["rows"][-1]["up_to"])
        if low <= needed:
            raise Refusal(f"the last row has to reach {needed}, or a {low} would have no result.")
    except Refusal as refusal:
        raise Refusal(f"{title}, {field}: {refusal}") from None
    return plain_table({"dice": dice, "rows": checked})


def _highest(dice: str) -> int:
    count, sides = parse_dice(dice)
    return count * sides


def _totals(dice: str, usual: Plain) -> tuple[int, int]:
    """The lowest and highest, with as much room for modifiers as the usual table leaves."""
    below = max(0, parse_dice(usual["dice"])[0] - usual["rows"][0]["up_to"])
    above = max(0, usual["rows"][-1]["up_to"] - _highest(usual["dice"]))
    return parse_dice(dice)[0] - below, _highest(dice) + above


def _check_row(row: Any, low: int, high: int, usual: Plain) -> Plain:
    least = -MOST_AMOUNT if any(each.get("amount", 0) < 0 for each in usual["rows"]) else 0
    rising = "Each row ends higher than the one before, and no higher than the dice can roll."
    fields = [
        Number(key="up_to", label="Up to", low=low, high=high, default=None, help=rising),
        Text(key="text", label="Text", longest=500),
        Text(key="effect", label="Effect"),
        Number(key="amount", label="Amount", low=least, high=MOST_AMOUNT),
    ]
    checked, known = Form(title="", fields=fields).check(row), effects(usual)
    effect = checked["effect"] = checked["effect"].lower().replace(" ", "_")
    if not checked["text"]:
        raise Refusal("Text: say what happens.")
    if effect not in known:
        choices = ", ".join(each or "none" for each in known)
        raise Refusal(f"Effect: “{effect}” is not one of this table’s: {choices}.")
    if checked["amount"] and not known[effect]:
        raise Refusal("Amount: this effect takes none.")
    return checked
