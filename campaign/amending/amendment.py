"""Change an old answer, and see what follows before anything changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from forlorn.campaign.acts import act_id
from forlorn.campaign.amending.abreast import abreast
from forlorn.campaign.amending.answers import (
    BOOKKEEPING,
    DROP,
    OldAnswer,
    is_answer,
    key_of,
    old_answers,
)
from forlorn.campaign.amending.replay import Watcher, carry_on, unwatched
from forlorn.campaign.amending.rewriting import Rehearsal, described, page_of, with_reason
from forlorn.campaign.asking import Asked
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.journal import ROLL, Entry, Page
from forlorn.campaign.prompts import Answer, RollDice
from forlorn.campaign.records import EVERYONE, PUBLIC, UMPIRE, LedgerLine, Record
from forlorn.campaign.steps import Queue
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.campaign.view import View


class Drifted(Refusal):
    """The history, left unchanged, does not replay as it was played."""

    def __init__(self) -> None:
        super().__init__(
            "This cannot be amended: even unchanged, the later answers no longer give the same "
            "campaign, because the rules have been fixed since. Make a correction instead."
        )


@dataclass(frozen=True)
class Misfit:
    answer: OldAnswer
    reason: str
    asked_again: bool  # or else dropped


def can_amend(entry: Entry[Record]) -> bool:
    """Any answer, or dice that were typed in. Dice that the product rolled stand."""
    return is_answer(entry) or (entry.step == ROLL and entry.answer is not None)


def holds_secrets(pages: Sequence[Page]) -> bool:
    """If so, what a changed answer leads to can betray them, so a preview counts as a look."""
    records = (change.record for entry, _ in pages for change in entry.changes)
    return any(
        record.audience != EVERYONE and not isinstance(record, (*BOOKKEEPING, Queue))
        for record in records
    ) or any(entry.audience != EVERYONE for entry, _ in pages if can_amend(entry))


class OldQuestion:
    """An entry's prompt, as it was asked. Raises `Drifted` if it cannot be amended safely."""

    def __init__(self, campaign: Campaign, number: int, watch: Watcher = unwatched) -> None:
        self.campaign, self.pages = campaign, campaign.journal.history()
        self._watch = watch
        self.index = page_of(self.pages, number)
        self.entry = self.pages[self.index][0]
        if not can_amend(self.entry):
            raise Refusal("Only an answer, or a roll that was typed in, can be amended.")
        self.later = list(old_answers(self.pages, self.index + 1))
        then = Rehearsal(campaign, self.pages, self.index)
        try:
            unchanged = self.replayed(self.entry.answer, self.later)
        except Refusal as refusal:
            raise Drifted from refusal
        if _outcome(unchanged) != _outcome(campaign):
            raise Drifted
        self.asked, self.view = self._asked_of(then), then.view()

    def catch_up(self) -> None:
        """Take in a look that has been logged since."""
        self.pages = self.campaign.journal.history()

    def was_answered(self, answer: Answer) -> bool:
        assert self.asked.prompt
        return bool(self.asked.prompt.check(answer) == self.asked.prompt.check(self.entry.answer))

    def replayed(self, answer: Answer, later: Sequence[OldAnswer]) -> Rehearsal:
        rehearsal = Rehearsal(self.campaign, self.pages, self.index)
        rehearsal.watch = self._watch
        rehearsal.begin(later)
        asked = self._asked_of(rehearsal)
        if isinstance(asked.prompt, RollDice):
            if answer is None:
                raise Refusal("Give the faces that the dice really showed.")
            rehearsal.retype(asked, asked.prompt, answer)
        else:
            rehearsal.resolve(asked, answer, replaying=True)
        carry_on(rehearsal)
        return rehearsal

    def _asked_of(self, then: Campaign) -> Asked:
        entry = self.entry
        wanted = entry.turn, entry.step, entry.actor, entry.subject
        for asked in then.prompts(UMPIRE):
            if key_of(entry.turn, asked.step) == wanted or asked.kind == entry.step == ROLL:
                return asked
        return then.act_prompt(act_id(entry.step, entry.subject), UMPIRE)


class Amendment:
    """The history with one answer changed, replayed as far as the first new roll or question."""

    def __init__(self, question: OldQuestion, answer: Answer) -> None:
        self.question = question
        self.changes_nothing = question.was_answered(answer)
        still_waiting = question.campaign.view(UMPIRE).all(OldAnswer)
        self._rehearsal = question.replayed(answer, [*question.later, *still_waiting])

    @property
    def stop(self) -> Asked | None:
        """What has to be answered or rolled before the replay can go on."""
        asked = self._rehearsal.open_prompts().first()
        if asked is None:
            return None
        real = self.question.campaign
        today = {key_of(real.view().turn, each.step) for each in real.open_prompts()}
        is_new = not asked.optional and key_of(self.after().turn, asked.step) not in today
        stops = asked.kind == RollDice.kind or is_new or self.waiting
        return asked.seen_from(PUBLIC) if stops else None

    @property
    def waiting(self) -> Sequence[OldAnswer]:
        return self._rehearsal.view(UMPIRE).all(OldAnswer)

    def go_on(self, answer: Answer) -> None:
        """Answer the public question at which it stopped, and replay further."""
        if (asked := self.stop) is None or asked.step is None or asked.seat != PUBLIC:
            raise Refusal("Only a public question can be answered in a preview.")
        self._rehearsal.answer(asked.id, answer)

    def misfits(self) -> Iterator[Misfit]:
        for entry, _ in self._rehearsal.journal.history()[self.question.index :]:
            if entry.step == DROP and isinstance(old := entry.changes[0].before, OldAnswer):
                yield Misfit(old, entry.answer, asked_again=False)
        if refused := carry_on(self._rehearsal):
            yield Misfit(*refused, asked_again=True)

    def after(self) -> View:
        """The public view of the amended history."""
        return self._rehearsal.view()

    def before(self) -> View:
        """The public view of the old history, at the same point of play."""
        question, campaign = self.question, self.question.campaign
        waiting = {old.number for old in self.waiting}
        played = [old.number for old in question.later if old.number not in waiting]
        last = max([question.entry.number, *played])
        answers = [entry.number for entry, _ in question.pages if is_answer(entry)]
        if self.stop and (given := [number for number in answers if number <= last]):
            start = page_of(question.pages, given[-1])
            if level := abreast(campaign, question.pages, start, self.after()):
                return level
        end = next((number for number in answers if number > last), None)
        pages = question.pages[: page_of(question.pages, end)] if end else question.pages
        return Campaign(campaign.rules, campaign.map, MemoryJournal(pages)).view()

    def commit(self, reason: str = "") -> None:
        campaign, entry = self.question.campaign, self.question.entry
        notice = with_reason(f"The organiser amended {described(campaign, entry)}.", reason)
        if not self.changes_nothing:
            self._rehearsal.make_real(notice, "an amendment")


def _outcome(campaign: Campaign) -> object:
    """All that matters to the game, leaving out ids and wording."""
    umpire = campaign.view(UMPIRE)
    queue = umpire.get(Queue, "")
    return (
        {
            (type(record), record.id): record
            for record in campaign.journal.records()
            if not isinstance(record, (*BOOKKEEPING, Queue))
        },
        queue.line,
        [aside.step for aside in queue.asides],
        queue.rolling and queue.rolling.step,
        [(x.turn, x.player, x.currency, x.amount) for x in umpire.filed(LedgerLine)],
    )
