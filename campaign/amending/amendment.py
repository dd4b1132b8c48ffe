"""Change an old answer, and see what follows before anything changes."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from msgspec import Struct

from forlorn.campaign.acts import act_id
from forlorn.campaign.amending.comparison import level_with, unplayed
from forlorn.campaign.amending.rewriting import REWRITE, Rehearsal, described, page_of, with_reason
from forlorn.campaign.asking import Asked, roll_subject
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.journal import ROLL, Entry, Page
from forlorn.campaign.pending import Queue
from forlorn.campaign.prompts import Answer, Form, RollDice
from forlorn.campaign.records import EVERYONE, PUBLIC, UMPIRE, Record
from forlorn.campaign.replay.answers import (
    BOOKKEEPING,
    DROP,
    OldAnswer,
    is_answer,
    key_of,
    old_answers,
)
from forlorn.campaign.replay.replaying import REPLAYING, carry_on
from forlorn.campaign.replay.revising import patched
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.campaign.view import View
from forlorn.map.progress import report


class Misfit(Struct, frozen=True):
    answer: OldAnswer
    reason: str
    asked_again: bool  # or else dropped


def can_amend(entry: Entry[Record]) -> bool:
    """Any answer, or dice that were typed in. Dice that the product rolled stand."""
    return is_answer(entry) or (entry.step == ROLL and entry.answer is not None)


def holds_secrets(pages: Sequence[Page]) -> bool:
    """If so, what a changed answer leads to can betray them, so a preview counts as a look."""
    played = (entry for entry, _ in pages if entry.step != REWRITE)
    records = (change.after for entry in played for change in entry.changes if change.after)
    return any(
        record.audience != EVERYONE and not isinstance(record, (*BOOKKEEPING, Queue))
        for record in records
    ) or any(entry.audience != EVERYONE for entry, _ in pages if can_amend(entry))


class OldQuestion:
    """An entry's prompt, put by today's rules to the campaign as it stood then."""

    def __init__(self, campaign: Campaign, number: int) -> None:
        self.campaign, self.pages = campaign, campaign.journal.history()
        self.index = page_of(self.pages, number)
        self.entry = self.pages[self.index][0]
        if not can_amend(self.entry):
            raise Refusal("Only an answer, or a roll that was typed in, can be amended.")
        then = Rehearsal(campaign, self.pages, self.index)
        self.asked, self.view = self._asked_of(then), then.view()
        # This one too, unless it is a roll.
        self.answers = list(old_answers(campaign.view(), self.pages, self.index))

    def catch_up(self) -> None:
        """Take in a look that has been logged since. After anything else, it must begin again."""
        last = self.pages[-1][0].number
        _, latest = self.campaign.journal.stretch(last, self.campaign.head.serial)
        since = list(dropwhile(lambda page: page[0].number != last, latest))[1:]
        self.pages += takewhile(lambda page: page[0].step == "look", since)

    def completed(self, answer: Answer) -> Answer:
        """Checked, with every key that it leaves out as it was answered then."""
        prompt, old = self.asked.prompt, self.entry.answer
        assert prompt
        if isinstance(prompt, Form):
            old = {field.key: old[field.key] for field in prompt.fields if field.key in old}
        return prompt.check(patched(old, answer))

    def was_answered(self, answer: Answer) -> bool:
        checked = self.completed(answer)
        try:
            return bool(checked == self.completed(self.entry.answer))
        except Refusal:  # today's rules would not take it
            return False

    def replayed(self, answer: Answer, old: Campaign) -> Rehearsal:
        rehearsal = Rehearsal(old, self.pages, self.index)
        later = self.answers[is_answer(self.entry) :]
        rehearsal.begin([*later, *old.view(UMPIRE).all(OldAnswer)], amending=True)
        asked = self._asked_of(rehearsal)
        if isinstance(asked.prompt, RollDice):
            if answer is None:
                raise Refusal("Give the faces that the dice really showed.")
            rehearsal.retype(asked, asked.prompt, answer)
        else:
            rehearsal.resolve(asked, answer, terms=self.entry.terms, replaying=True)
        carry_on(rehearsal)
        return rehearsal

    def _asked_of(self, then: Campaign) -> Asked:
        entry = self.entry
        wanted = entry.turn, entry.step, entry.actor, entry.subject
        prompts = then.open_prompts()
        for asked in () if entry.terms else prompts.queued():
            rolled = asked.rolling and roll_subject(asked.rolling) == entry.subject
            if key_of(entry.turn, asked.step) == wanted or (rolled and entry.step == ROLL):
                return asked
        if ahead := prompts.ahead(entry.step, entry.actor, entry.subject):
            return ahead
        try:
            return then.act_prompt(act_id(entry.step, entry.subject), UMPIRE)
        except Refusal:
            raise Refusal("Today’s rules do not ask that. Make a correction instead.") from None


class Amendment:
    """The history with one answer changed, replayed as far as the first new roll or question."""

    def __init__(self, question: OldQuestion, answer: Answer) -> None:
        self.question, real = question, question.campaign
        self.answer = question.completed(answer)
        self.changes_nothing = question.was_answered(answer)
        self.committed = False
        report(REPLAYING)
        self.old = Campaign(real.rules, real.map, MemoryJournal(question.pages, real.head))
        self._rehearsal = question.replayed(self.answer, real)
        later = question.pages[question.index :]
        self.by_older_rules = any(each.rules_version != real.rules.version for each, _ in later)
        self.replayed_unchanged = self._again() if self.by_older_rules else None

    @property
    def stop(self) -> Asked | None:
        """What has to be answered or rolled before the replay can go on."""
        asked, after = self._rehearsal.open_prompts().first(), self.after()
        if asked is None:
            return None
        # Play has always been waiting for something today, though perhaps for something else.
        today = {key_of(self.old.view().turn, each.step) for each in self.old.open_prompts()}
        open_now = {key_of(after.turn, each.step) for each in self._rehearsal.open_prompts()}
        same = after.clock == self.old.view().clock and not today.isdisjoint(open_now)
        stops = asked.kind == RollDice.kind or self.waiting or not (same or asked.optional)
        return asked.seen_from(PUBLIC) if stops else None

    @property
    def waiting(self) -> Sequence[OldAnswer]:
        return self._rehearsal.view(UMPIRE).all(OldAnswer)

    @property
    def pages(self) -> list[Page]:
        return self._rehearsal.journal.history()

    def go_on(self, answer: Answer) -> None:
        """Answer the public question at which it stopped, and replay further."""
        if (asked := self.stop) is None or asked.step is None or asked.seat != PUBLIC:
            raise Refusal("Only a public question can be answered in a preview.")
        self._rehearsal.answer(asked.id, answer)

    def misfits(self) -> Iterator[Misfit]:
        for entry, _ in self.pages[self.question.index :]:
            if entry.step == DROP and isinstance(old := entry.changes[0].before, OldAnswer):
                yield Misfit(old, entry.answer, asked_again=False)
        if refused := carry_on(self._rehearsal):
            yield Misfit(*refused, asked_again=True)

    def after(self) -> View:
        """The public view of the amended history."""
        return self._rehearsal.view()

    def before(self) -> View:
        """The public view of the old history, at the same point of play."""
        question, old = self.question, self.old
        if self.stop is None:
            return old.view()
        waiting = unplayed(question.answers, self._rehearsal.view(UMPIRE))
        standing = {entry.number for entry, _ in question.pages}
        answers = [each for each in question.answers if each.number in standing]
        # The two agree no further than the last answer that both have had, in the same order.
        both = list(takewhile(lambda each: each.number not in waiting, answers))
        start = page_of(question.pages, both[-1].number) if both else question.index
        rest = answers[max(0, len(both) - 1) :]
        if level := level_with(old, question.pages, start, rest, self._rehearsal):
            return level
        end = page_of(question.pages, answers[len(both)].number) if answers[len(both) :] else None
        report()
        return Campaign(old.rules, old.map, MemoryJournal(question.pages[:end])).view()

    def unchanged(self) -> View | None:
        """As `before`, but played by today's rules. None if it was, or they stop short."""
        question = self.question
        if not self.by_older_rules:
            return None
        if self.stop is None:
            return self.replayed_unchanged
        return level_with(
            self.old, question.pages, question.index, question.answers, self._rehearsal
        )

    def _again(self) -> View | None:
        """Today, as today's rules make it from the old answers. None if they stop short."""
        try:
            again = self.question.replayed(self.question.entry.answer, self.old)
        except Refusal:
            return None
        then, now = self.old.view(UMPIRE), again.view(UMPIRE)
        short = now.clock != then.clock or len(now.all(OldAnswer)) > len(then.all(OldAnswer))
        return None if short else again.view()

    def commit(self, reason: str = "", *, is_news: bool = True) -> None:
        campaign, entry = self.question.campaign, self.question.entry
        notice = with_reason(f"The organiser amended {described(campaign, entry)}.", reason)
        if not self.changes_nothing:
            self._rehearsal.make_real(notice, "an amendment", is_news=is_news)
            self.committed = True
