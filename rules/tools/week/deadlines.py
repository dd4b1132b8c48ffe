"""The day by which a turn should be played. Nothing happens by itself when it passes."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer, Form, Number, Text
from forlorn.campaign.records import EVERYONE, ORGANISER, Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.hooks import BRIEFING_SECTIONS, FIXTURES
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.words import count

YEARS = range(2000, 2200)

# 1/2/2027 is left out: it is January to some and February to others.
_SPELLINGS = ("%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")

module = Module()


class Deadline(Record, frozen=True, kw_only=True, tag="deadline"):
    turn: int
    day: date
    every: int  # days from one turn's deadline to the next, or 0 if later turns have none


def due(view: View) -> date | None:
    """This turn's last day."""
    deadline = view.find(Deadline, "")
    if not deadline or view.clock.finished or (view.turn > deadline.turn and not deadline.every):
        return None
    return deadline.day + timedelta(deadline.every * (view.turn - deadline.turn))


def day_name(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def time_left(day: date, today: date) -> str:
    days = (day - today).days
    if days < 0:
        return f"{count(-days, 'day')} overdue"
    return {0: "due today", 1: "due tomorrow"}.get(days, f"{days:,} days left")


def _read_day(text: str) -> date | None:
    for spelling in _SPELLINGS:
        with suppress(ValueError):
            day = datetime.strptime(text.replace(",", ""), spelling).date()
            return day if day.year in YEARS else None
    return None


def _fault(answer: Answer) -> str:
    if answer["day"] and not _read_day(answer["day"]):
        return f"Last day: write “{answer['day']}” as a date like 2027-01-08 or 8 January 2027."
    return ""


class SetDeadline(Act, frozen=True, tag="week.deadline"):
    def ask(self, view: View) -> Form:
        day, deadline = due(view), view.find(Deadline, "")
        return Form(
            title="Set the deadline",
            text="Leave the day empty for no deadline.",
            fields=[
                Text(key="day", label="Last day", default=day.isoformat() if day else ""),
                Number(
                    key="every",
                    label=worded(view, "Days for each later turn"),
                    high=365,
                    default=deadline.every if deadline else 7,
                    help=worded(view, "With 0, later turns have no deadline."),
                ),
            ],
            fault=_fault,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if day := _read_day(answer["day"]):
            every = answer["every"]
            tx.put(Deadline(id="", audience=EVERYONE, turn=tx.turn, day=day, every=every))
            later = f" Each later {tx.rules.turn_word} has {count(every, 'day')}." if every else ""
            tx.log(
                EVERYONE,
                f"{turn_name(tx.turn, tx.rules.turn_word)} is due by {day_name(day)}.{later}",
            )
        elif deadline := tx.find(Deadline, ""):
            tx.delete(deadline)
            tx.log(EVERYONE, "The deadline was lifted.")


SET_DEADLINE = SetDeadline(ORGANISER)


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if not view.clock.finished:
        yield SET_DEADLINE


@module.adds(BRIEFING_SECTIONS)
@module.adds(FIXTURES)
def _notice(view: View) -> Iterator[Section]:
    if day := due(view):
        words = f"{turn_name(view.turn, view.rules.turn_word)} is due by {day_name(day)}"
        yield Section("Deadline", (Note(words, icon="calendar-clock"),))
