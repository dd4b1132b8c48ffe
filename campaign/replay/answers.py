"""Answers from a history that was set aside, while they wait to be played again."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import json
from msgspec.structs import replace

from forlorn.campaign.acts import ACTS
from forlorn.campaign.dice import KeptRolls
from forlorn.campaign.errors import Refusal
from forlorn.campaign.journal import ROLL, Entry, Head, Page, Terms
from forlorn.campaign.pending import Pending, Queue
from forlorn.campaign.players import Pin
from forlorn.campaign.prompts import Answer, Form, Prompt
from forlorn.campaign.records import (
    NOBODY,
    ORGANISER,
    UMPIRE,
    Audience,
    Clock,
    Notice,
    Record,
    tag_of,
)
from forlorn.campaign.replay.revising import STANDING, rebased
from forlorn.campaign.runner import seat_for
from forlorn.campaign.state import State
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.campaign.view import View
from forlorn.map.progress import tracked

# The step of an entry that gives up on old answers.
DROP: Final = "drop"

Key = tuple[int, str, str, str]  # turn, step, actor and subject


class OldAnswer(Record, frozen=True, kw_only=True, tag="old_answer"):
    """Its id is its place in the order of replay."""

    apart_from_plans = True

    number: int  # of its entry
    turn: int
    phase: str
    step: str
    actor: str
    subject: str
    title: str
    answer: Answer
    meanings: dict[str, str]
    seen_by: Audience
    during: Key | None  # the question at the head of the line when it was given
    stood: Answer = None  # what it revised, as that was then
    terms: Terms | None = None  # if it was an order

    @property
    def key(self) -> Key:
        return self.turn, self.step, self.actor, self.subject

    @property
    def in_line(self) -> bool:
        """As against an aside or an act."""
        return self.key == self.during

    def answers(self, turn: int, step: Pending) -> bool:
        return tag_of(type(step)) == self.step and key_of(turn, step) == self.key

    def restated(self, step: Question, prompt: Prompt, view: View) -> Answer:
        """The answer for the prompt as it is now, which has yet to check it, or a `Refusal`."""
        given = self.answer
        for now in STANDING(view, step, given) if self.stood else ():
            given = rebased(given, self.stood, now.values, by_difference=now.by_difference)
        if not (isinstance(prompt, Form) and isinstance(given, dict)):
            return given
        meanings = step.meanings(view) if self.meanings else {}
        keys = {field.key: field.key for field in prompt.fields if field.key not in meanings}
        keys |= {meaning: key for key, meaning in meanings.items()}
        answer = {}
        for key, value in given.items():
            if new_key := keys.get(self.meanings.get(key) or key):
                answer[new_key] = value
            elif value:  # a box that was left empty may go
                raise Refusal("It fills in something that is no longer asked.")
        return answer


# What the engine keeps about the history, as against the state of the game.
BOOKKEEPING: Final = (Pin, Notice, KeptRolls, OldAnswer)


def key_of(turn: int, question: Pending | None) -> Key | None:
    if not isinstance(question, Question):
        return None
    return turn, tag_of(type(question)), question.actor, question.subject


def is_answer(entry: Entry[Record]) -> bool:
    """Whether someone answered a question or did an act. Dice belong to the answer before."""
    if not entry.title or entry.step == ROLL:
        return False
    return Notice not in [type(change.after or change.before) for change in entry.changes]


def old_answers(view: View, pages: Sequence[Page], start: int) -> Iterator[OldAnswer]:
    """The answers from that page on, with those that an earlier amendment gave up on."""
    phase, head = "", None
    then = State(view.rules, view.map, MemoryJournal())
    for index, (entry, filed) in enumerate(tracked(pages, "Gathering the answers…", every=200)):
        if index >= start and entry.step == DROP:
            yield from (c.before for c in entry.changes if isinstance(c.before, OldAnswer))
        elif index >= start and is_answer(entry):
            yield OldAnswer(
                id="",
                audience=NOBODY,
                number=entry.number,
                turn=entry.turn,
                phase=phase,
                step=entry.step,
                actor=entry.actor,
                subject=entry.subject,
                title=entry.title,
                answer=entry.answer,
                meanings=entry.meanings,
                seen_by=entry.audience,
                during=key_of(entry.turn, head),
                stood=_stood(View(then, UMPIRE), entry),
                terms=entry.terms,
            )
        then.journal.append(Head(), entry, filed)
        for change in entry.changes:
            record = change.record
            then.write(type(record), record.id, change.after)
            if isinstance(change.after, Clock):
                phase = change.after.phase
            elif isinstance(change.after, Queue):
                head = next(iter(change.after.line), None)


def _stood(then: View, entry: Entry[Record]) -> Answer:
    """Worked out from the history and not stored in it, so it serves a file of any age."""
    queue: Queue[Step] = then.get(Queue, "")
    key = entry.turn, entry.step, entry.actor, entry.subject
    if entry.terms or (queue.line and key_of(entry.turn, queue.line[0]) == key):
        return None
    asides = [aside.step for aside in queue.asides if key_of(entry.turn, aside.step) == key]
    for step in asides or (ACTS(then.public()) if entry.actor == ORGANISER else ()):
        if isinstance(step, Question) and key_of(entry.turn, step) == key:
            found = STANDING(then.as_seat(seat_for(step)), step, entry.answer)
            return json.decode(json.encode(found[0].values)) if found else None  # as answers are
    return None


def in_order(answers: Sequence[OldAnswer]) -> list[OldAnswer]:
    return [replace(answer, id=f"{place:06}") for place, answer in enumerate(answers)]
