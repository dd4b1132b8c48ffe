"""Another history is rehearsed in memory, and then takes the campaign's place in one write."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.asking import Asked
from forlorn.campaign.dice import Cup, Face, KeptRolls, Roll
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.journal import ROLL, Entry, Former, Head, Page
from forlorn.campaign.modules import Moment
from forlorn.campaign.pending import Queue
from forlorn.campaign.players import Pin
from forlorn.campaign.prompts import Answer, RollDice, Text
from forlorn.campaign.prompts.fields import check_under
from forlorn.campaign.records import EVERYONE, NOBODY, ORGANISER, UMPIRE, Notice, Record
from forlorn.campaign.replay.answers import OldAnswer, in_order, is_answer
from forlorn.campaign.replay.replaying import carry_on
from forlorn.campaign.runner import Runner
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.map.progress import report, reporting_to

REWRITE: Final = "rewrite"  # the step of the entries that open and close a change of history

LONGEST_REASON: Final = 200

# An amendment or a rewind begins. It is given the umpire's view of the history being left.
AMENDING: Final[Moment[[View]]] = Moment()

_MOVED_ON: Final = "The campaign has moved on since this was begun. Begin it again."
_REASON: Final = Text(key="reason", label="Reason", longest=LONGEST_REASON)


class Rehearsal(Campaign):
    """A campaign in memory that has the real one's first pages, and then goes its own way.

    It rolls no dice until it is made real, so trying it out and cancelling gains nobody anything.
    """

    def __init__(
        self, real: Campaign, pages: Sequence[Page], shared: int, own: Sequence[Page] = ()
    ) -> None:
        if any(held.rolling.faces for held in real.view(UMPIRE).get(Queue, "").rolls):
            raise Refusal("A roll is half entered. Enter the rest of its dice first.")
        if pages[-1][0].number != next(real.journal.entries()).number:
            raise Refusal(_MOVED_ON)
        self.real, self._began_at = real, real.head
        report()
        self._pages, self._shared = pages, shared
        self._trying, self._retyping = True, False
        last = max([real.head.serial, *(entry.number for entry, _ in own)])
        copies = [(replace(e, number=n), filed) for n, (e, filed) in enumerate(own, last + 1)]
        # Every prompt that comes back is a new prompt.
        serial = last + len(copies)
        head = Head(serial=serial, floor=serial, undone_at=serial + 1)
        journal = MemoryJournal([*pages[:shared], *copies], head)
        super().__init__(real.rules, real.map, journal, real.generator)

    def begin(self, waiting: Sequence[OldAnswer] | None = (), *, amending: bool = False) -> None:
        """Keep every die that the real history has seen, and line up the answers to replay."""
        report()
        kept = [roll for each in self.real.view(UMPIRE).all(KeptRolls) for roll in each.rolls]
        made = _rolls(self.journal.history()[self._shared :])
        unmade = _without([*_rolls(self._pages[self._shared :]), *kept], made)
        report()

        def work(runner: Runner) -> None:
            _replace_all(runner.tx, KeptRolls, _kept(unmade))
            if amending:
                AMENDING(runner.tx, self.real.view(UMPIRE))
            if waiting is not None:
                _replace_all(runner.tx, OldAnswer, in_order(waiting))

        self.enter(REWRITE, ORGANISER, work, audience=NOBODY)

    def retype(self, asked: Asked, prompt: RollDice, faces: Answer) -> None:
        """Put right dice that were mistyped, which would otherwise stand."""
        self._retyping = True
        self._answer_roll(asked, prompt, faces, [])
        self._retyping = False

    def make_real(self, notice: str, occasion: str, *, is_news: bool = False) -> None:
        """`occasion` says what is being done: "a rewind"."""
        real = self.real
        report()
        if real.head != self._began_at:
            raise Refusal(_MOVED_ON)
        real.backups.wait()
        self._trying = False
        self.enter(REWRITE, ORGANISER, lambda runner: self._close(runner.tx, notice, is_news))
        self.roll_on()
        carry_on(self)
        former = Former(
            serial=real.head.serial,
            time=datetime.now(UTC).isoformat(timespec="seconds"),
            turn=real.view().turn,
            why=f"before {occasion}",
            numbers=tuple(entry.number for entry, _ in self._pages),
        )
        added = self.journal.history()[self._shared :]
        real.journal.rewrite(self.head, former, self._pages[self._shared :], added)
        with reporting_to(None):  # it is too late to cancel
            real.refresh()

    def _close(self, tx: Transaction, notice: str, is_news: bool) -> None:
        before = self.real.view(UMPIRE)
        _replace_all(tx, Pin, before.all(Pin))
        lost = [each for each in before.all(Notice) if each != tx.find(Notice, each.id)]
        lost.sort(key=lambda each: int(each.id))
        for each in lost:
            tx.put(each)
        for (turn, text), times in Counter((each.turn, each.text) for each in lost).items():
            repeated = f" ({times} times)" if times > 1 else ""
            tx.log(EVERYONE, f"Still on record from {when(tx, turn)}{repeated}: {text}")
        tx.give_notice(notice, is_news=is_news)

    def roll_on(self) -> None:
        """Make the rolls that the rehearsal stopped at, unless they are for the table to make."""
        for held in self._queue().rolls:
            self.enter(
                ROLL,
                ORGANISER,
                partial(Runner.resume, rolling=held.rolling),
                audience=NOBODY,
                cup=self._cup(held.rolling.faces),
            )

    def _cup(self, faces: Iterable[Face], *, typed: bool | None = None) -> Cup:
        cup = super()._cup(faces, typed=self._trying or typed)
        cup.overrules = self._retyping
        return cup


def page_of(pages: Sequence[Page], number: int) -> int:
    for index, (entry, _) in enumerate(pages):
        if entry.number == number:
            return index
    raise Refusal(f"There is no answer {number} in this history.")


def rewind(campaign: Campaign, number: int, reason: str = "") -> list[Page]:
    """Go back to just before that entry's answer was given. Returns the history as it was."""
    pages = campaign.journal.history()
    index = page_of(pages, number)
    entry = pages[index][0]
    if not is_answer(entry):
        raise Refusal("A rewind goes back to an answer. Dice that were rolled after it stand.")
    rehearsal = Rehearsal(campaign, pages, index)
    rehearsal.begin(amending=True)
    view = campaign.view()
    text = f"The organiser rewound from {when(view, view.turn)} to {described(campaign, entry)}."
    rehearsal.make_real(with_reason(text, reason), "a rewind")
    return pages


def when(view: View, turn: int) -> str:
    return f"{view.rules.turn_word} {turn}" if turn else "the set-up"


def public_title(entry: Entry[Record]) -> str:
    return "A private roll" if entry.step == ROLL and entry.audience != EVERYONE else entry.title


def described(campaign: Campaign, entry: Entry[Record]) -> str:
    """Where an entry stands, in words that are public."""
    whose = "" if entry.actor == ORGANISER else f" for {campaign.view().name(entry.actor)}"
    return f"“{public_title(entry)}”{whose} in {when(campaign.view(), entry.turn)}"


def with_reason(text: str, reason: str) -> str:
    reason = check_under("Reason", _REASON, reason)
    return f"{text} Reason: {reason}" if reason else text


def _rolls(pages: Sequence[Page]) -> list[Roll]:
    return [each.fact for _, filed in pages for each in filed if isinstance(each.fact, Roll)]


def _without(rolls: Iterable[Roll], made: Iterable[Roll]) -> list[Roll]:
    def what(roll: Roll) -> object:
        return roll.turn, roll.roller, roll.subject, roll.sides, roll.faces

    spent, rest = Counter(map(what, made)), []
    for roll in rolls:
        spent[what(roll)] -= 1
        if spent[what(roll)] < 0:
            rest.append(roll)
    return rest


def _kept(rolls: Iterable[Roll]) -> list[KeptRolls]:
    by_id: dict[str, list[Roll]] = {}
    for roll in rolls:
        by_id.setdefault(KeptRolls.id_for(roll.turn, roll.roller, roll.subject), []).append(roll)
    return [KeptRolls(id=id, audience=NOBODY, rolls=tuple(each)) for id, each in by_id.items()]


def _replace_all(tx: Transaction, kind: type[Record], records: Sequence[Record]) -> None:
    staying = {record.id for record in records}
    for old in tx.all(kind):
        if old.id not in staying:
            tx.delete(old)
    for record in records:
        tx.put(record)
