"""Dice tables, as the rule data writes them."""

from msgspec import Struct

from forlorn.campaign.dice import parse_dice
from forlorn.campaign.records import Audience
from forlorn.campaign.transaction import Transaction


class Row(Struct, frozen=True, forbid_unknown_fields=True):
    up_to: int  # the highest total that gives this row
    text: str
    effect: str = ""  # a name that the rule's code knows
    amount: int = 0


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    dice: str
    rows: tuple[Row, ...]
    when: str = ""  # for one that is rolled at the battle
    house: bool = False  # stands in for a table that the original rules have lost

    def row(self, total: int) -> Row:
        """A total above the last row counts as the last row."""
        for row in self.rows:
            if total <= row.up_to:
                return row
        return self.rows[-1]

    def roll(
        self,
        tx: Transaction,
        audience: Audience,
        purpose: str,
        by: str,
        subject: str,
        plus: int = 0,
    ) -> Row:
        total = tx.roll(audience, self.dice, purpose, by=by, subject=subject, key=self.spans())
        return self.row(total + plus)

    def spans(self) -> list[tuple[str, str]]:
        """Each row as ("3–5", text)."""
        lows = [parse_dice(self.dice)[0], *(row.up_to + 1 for row in self.rows)]
        return [
            (f"{low}–{row.up_to}" if row.up_to > low else str(low), row.text)
            for low, row in zip(lows, self.rows, strict=False)
        ]
