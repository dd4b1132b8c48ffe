"""The ledger as a spreadsheet."""

import csv
import io
import unicodedata
from collections import Counter

from forlorn.campaign.records import LedgerLine
from forlorn.campaign.view import View
from forlorn.map.direction import undirected

COLUMNS = ("turn", "player", "currency", "amount", "total", "source", "reason")


def ledger_csv(view: View) -> bytes:
    view = view.public()
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    totals: Counter[tuple[str, str]] = Counter()
    for line in view.filed(LedgerLine):
        totals[line.player, line.currency] += line.amount
        sums = line.amount, totals[line.player, line.currency]
        name, reason = _as_text(view.name(line.player)), _as_text(line.reason)
        writer.writerow((line.turn, name, line.currency, *sums, line.source, reason))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _as_text(words: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even in quotes or in wide letters."""
    words = undirected(words)
    start = unicodedata.normalize("NFKC", words).lstrip()
    return f"'{words}" if start.startswith(("=", "+", "-", "@")) else words
