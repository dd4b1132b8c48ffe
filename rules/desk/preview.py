"""The answers that can be amended, and what an amendment would change. All of it is public."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from forlorn.campaign.amending.amendment import Amendment, can_amend
from forlorn.campaign.amending.answers import OldAnswer, is_answer
from forlorn.campaign.amending.replay import answers_waiting
from forlorn.campaign.amending.rewriting import public_title, when
from forlorn.campaign.engine import Campaign
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import RollDice
from forlorn.campaign.records import EVERYONE, ORGANISER, LogLine
from forlorn.campaign.ruleset import Module
from forlorn.campaign.view import View
from forlorn.rules import reports
from forlorn.rules.core.words import count, listed
from forlorn.rules.desk.friendlies import no_friendly
from forlorn.rules.reports.board import Board
from forlorn.rules.reports.questions import FIXTURES

MOST_PINS: Final = 10  # so many of the places that differ are numbered on the map

module = Module()


class Given(Struct, frozen=True):
    """An answer in the history."""

    number: int
    turn: int
    actor: str
    title: str
    outcome: str  # the first thing that the public log says of it
    private: bool
    is_roll: bool  # which can be amended, but not rewound to


def answers_given(campaign: Campaign) -> Iterator[Given]:
    """Oldest first."""
    for entry, filed in campaign.journal.history():
        if can_amend(entry):
            lines = (each.fact for each in filed if isinstance(each.fact, LogLine))
            yield Given(
                number=entry.number,
                turn=entry.turn,
                actor=entry.actor,
                title=public_title(entry),
                outcome=next((line.text for line in lines if line.audience == EVERYONE), ""),
                private=entry.audience != EVERYONE,
                is_roll=not is_answer(entry),
            )


def preview(amendment: Amendment) -> list[Section]:
    before, after = amendment.before(), amendment.after()
    misfits = (
        Note(
            _named(after, misfit.answer),
            f"{misfit.reason} {no_friendly(after, misfit.answer)}".strip(),
            aside="Asked again" if misfit.asked_again else "Dropped",
            player=misfit.answer.actor,
            icon="alert-circle-outline",
        )
        for misfit in amendment.misfits()
    )
    so_far = " so far" if amendment.stop else ""
    map = Section(f"The map{so_far}", tuple(_map(before, after)), "Nothing on it differs.")
    return [
        Section("The replay", (_reach(amendment),)),
        Section(f"Scores{so_far}", tuple(_scores(before, after)), "No score differs."),
        *([map] if after.rules.map else []),
        Section("Answers that no longer fit", tuple(misfits), f"None{so_far}."),
    ]


def _reach(amendment: Amendment) -> Note:
    stop, view = amendment.stop, amendment.after()
    if amendment.changes_nothing:
        return Note("That is the answer that was given", "Nothing changes.", icon="equal")
    if stop is None:
        return Note("It reaches today", "With the dice that were rolled then.", icon="check-bold")
    whose = "" if stop.actor == ORGANISER else f", for {view.name(stop.actor)}"
    what = "a new roll" if stop.kind == RollDice.kind else "a question"
    left = len(amendment.waiting)
    rest = f" After that it goes on by itself, with {count(left, 'old answer')}." if left else ""
    return Note(
        f"It stops in {when(view.turn)}, at {what}", f"“{stop.title}”{whose}.{rest}", icon="pause"
    )


def _named(view: View, old: OldAnswer) -> str:
    names = {player.id: f", for {player.name}" for player in view.players}
    return f"{reports.turn_name(old.turn)}: {old.title}{names.get(old.actor, '')}"


def _scores(before: View, after: View) -> Iterator[Note]:
    old = {row.banner.id: row.values for row in reports.standings(before).rows}
    table = reports.standings(after)
    for row in table.rows:
        pairs = zip(table.columns, old.get(row.banner.id, ()), row.values, strict=False)
        changed = [f"{c.title}: {now:,} instead of {was:,}." for c, was, now in pairs if was != now]
        if changed:
            yield Note(row.banner.name, " ".join(changed), player=row.banner.id)


def _map(before: View, after: View) -> Iterator[Note]:
    boards = reports.board(before), reports.board(after)
    pins = (f"numeric-{number}-circle" for number in range(1, MOST_PINS + 1))
    for territory, place in after.map.territories.items():
        was, now = (_what_is_on(board, territory) for board in boards)
        parts = zip(("Owner", "Features", "Pieces"), was, now, strict=True)
        if changed := [
            f"{part}: {new} instead of {old}." for part, old, new in parts if old != new
        ]:
            yield Note(
                place.name or territory,
                " ".join(changed),
                icon=next(pins, "hexagon-outline"),
                territory=territory,
            )


def _what_is_on(board: Board, territory: str) -> tuple[str, str, str]:
    def name(owner: str) -> str:
        return board.banners[owner].name if owner in board.banners else "nobody"

    symbols = (*board.features.get(territory, ()), *board.marks.get(territory, ()))
    pieces = (c for c in board.counters if c.territory == territory)
    return (
        name(board.owners.get(territory, "")),
        listed(symbol.label for symbol in symbols) or "none",
        listed(f"{c.symbol.label} of {name(c.owner)}" for c in pieces) or "none",
    )


@module.adds(FIXTURES)
def _catching_up(view: View) -> Iterator[Section]:
    if waiting := answers_waiting(view):
        text = "Answer what is new, and they are played again by themselves."
        note = Note(f"{count(waiting, 'old answer')} to come", text, icon="history")
        yield Section("The past has been amended", (note,))
