"""The battle sheets that were handed out before an amendment or a rewind, and which still hold."""

from collections.abc import Iterator
from hashlib import sha256

from forlorn.campaign.amending.rewriting import AMENDING
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.records import EVERYONE, NOBODY, Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules import reports
from forlorn.rules.mechanics.battles.battle import Battle, Numbering, battles_since, unsettled
from forlorn.rules.mechanics.display.hooks import FIXTURES
from forlorn.rules.mechanics.turns.hooks import TURN_ENDED
from forlorn.rules.mechanics.words import listed

module = Module()


class Printed(Record, frozen=True, kw_only=True, tag="printed"):
    """The sheets of one turn as an amendment found them."""

    turn: int
    phase: str
    sheets: dict[int, tuple[str, str]]  # by number: its name, and a digest of its terms


def _sheets(umpire: View) -> dict[int, tuple[str, str]]:
    sheets = {}
    for sheet in reports.battle_sheets(umpire):
        sides = listed(army.banner.name for army in sheet.armies)
        terms = repr((sheet.title, sheet.armies, sheet.ground, sheet.rolls, sheet.stakes))
        sheets[sheet.number] = f"{sheet.title} ({sides})", sha256(terms.encode()).hexdigest()
    return sheets


def _forget(tx: Transaction) -> None:
    for record in (*tx.all(Printed), *tx.all(Numbering)):
        tx.delete(record)


@module.on(AMENDING)
def _remember(tx: Transaction, old: View) -> None:
    _forget(tx)
    printed, numbering = old.find(Printed, ""), old.find(Numbering, "")
    # While an earlier replay is still on its way, the sheets in hand are those from before it.
    if not (printed and printed.turn > old.turn):
        turn, sheets = old.turn, _sheets(old)
        printed = Printed(id="", audience=NOBODY, turn=turn, phase=old.clock.phase, sheets=sheets)
        first = turn - any(battle.carried for battle in unsettled(old))
        battles = (battle for battle in battles_since(old, first) if not battle.way)
        numbers = (numbering.numbers if numbering else {}) | {b.id: b.number for b in battles}
        numbering = Numbering(id="", audience=EVERYONE, since=first, numbers=numbers)
    if numbering and not old.clock.finished:
        tx.put(printed)
        tx.put(numbering)


@module.on(TURN_ENDED)
def _sheets_are_spent(tx: Transaction) -> None:
    if (printed := tx.unveiled().find(Printed, "")) and printed.turn <= tx.turn:
        _forget(tx)


def outdated_sheets(view: View) -> list[Note] | None:
    """None until play is back where the amendment found it. That a sheet differs is no secret."""
    umpire = view.unveiled()
    printed = umpire.find(Printed, "")
    if printed is None or (printed.turn, printed.phase) != (view.turn, view.clock.phase):
        return None
    return list(_outdated(umpire, printed.sheets)) if printed.sheets else []


def _outdated(umpire: View, printed: dict[int, tuple[str, str]]) -> Iterator[Note]:
    now = _sheets(umpire)
    games = {game.number for game in umpire.all(Battle)}
    for number, (name, digest) in sorted((printed | now).items()):
        title = f"Sheet {number}: {name}"
        if number not in now and number not in games:
            yield Note(title, "It no longer takes place: tell its players.", icon="close")
        elif number not in printed:
            yield Note(title, "It is new: print it.", icon="printer")
        elif digest != printed[number][1]:
            yield Note(title, "It has changed: print it again.", icon="printer")


@module.adds(FIXTURES)
def _since_the_amendment(view: View) -> Iterator[Section]:
    if notes := outdated_sheets(view):
        yield Section("Sheets that are out of date", tuple(notes))
