"""A campaign in play: answers go in, entries come out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from random import Random, SystemRandom
from time import time
from typing import Self

from msgspec.structs import replace

from forlorn.campaign import undoing
from forlorn.campaign.acts import Act, open_act
from forlorn.campaign.asking import Asked, OpenPrompts, roll_subject, still_to_act
from forlorn.campaign.dice import Cup, Face
from forlorn.campaign.errors import Refusal, SaveError
from forlorn.campaign.founding import Founding
from forlorn.campaign.journal import ROLL, Change, Entry, Head, Journal, Terms
from forlorn.campaign.notes import Note
from forlorn.campaign.orders.records import open_sitting
from forlorn.campaign.orders.sitting import Seal, give
from forlorn.campaign.pending import Pending, Queue
from forlorn.campaign.players import Pin, new_pin
from forlorn.campaign.prompts import Answer, RollDice
from forlorn.campaign.records import (
    EVERYONE,
    NOBODY,
    ORGANISER,
    PUBLIC,
    UMPIRE,
    Audience,
    Clock,
    Fact,
    Record,
    tag_of,
)
from forlorn.campaign.replay.answers import OldAnswer
from forlorn.campaign.replay.replaying import carry_on, superseded
from forlorn.campaign.ruleset import DICE, RuleSet
from forlorn.campaign.runner import Runner
from forlorn.campaign.state import State
from forlorn.campaign.storage.backups import TurnBackups
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.campaign.storage.save import Save
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.map.model import Map
from forlorn.map.progress import report

NOT_OPEN = "That question is not open: it has been answered or undone, or was never asked."
_TRIES = 20  # to get in between another writer's entries

Work = Callable[[Runner], None]


class Campaign:
    head: Head
    _asked: OpenPrompts | None

    def __init__(
        self, rules: RuleSet, map: Map, journal: Journal, generator: Random | None = None
    ) -> None:
        self.map = map
        self.journal = journal
        self.generator = generator or SystemRandom()
        self.backups = TurnBackups()
        self.replay: Callable[[Campaign], object] = carry_on  # a window adds a progress bar
        self._state = State(rules, map, journal)
        self._umpire = View(self._state, UMPIRE)
        self._public = View(self._state, PUBLIC)
        self._heard: list[Fact] | None = None
        self._load()

    @classmethod
    def found(cls, founding: Founding, *, generator: Random | None = None) -> Self:
        """Start a campaign that has no file. `save_as` gives it one."""
        campaign = cls(founding.rules, founding.map, MemoryJournal(), generator)
        for entrant in founding.entrants:
            if entrant.crest and entrant.picture:
                campaign.journal.keep_photo(campaign.head, entrant.crest.photo, entrant.picture)

        def begin(runner: Runner) -> None:
            for record in founding.records():
                runner.tx.put(record)
            runner.line = list(founding.rules.opening)

        typed = founding.rules.choose_options(founding.options)[DICE.name] == "typed"
        campaign.enter("found", ORGANISER, begin, cup=campaign._cup([], typed=typed))
        return campaign

    @classmethod
    def open(
        cls, path: Path, rule_sets: Mapping[str, RuleSet], *, generator: Random | None = None
    ) -> Self:
        save = Save(path)
        try:
            rules, map = save.contents(rule_sets)
            campaign = cls(rules, map, save, generator)
            save.settle_in()
        except BaseException:
            save.close()
            raise
        return campaign

    def save_as(self, path: Path) -> None:
        """Write a campaign that has no file to a new one, and keep it there from now on."""
        if not isinstance(self.journal, MemoryJournal):
            raise SaveError("This campaign has a file already.")
        self.journal = self._state.journal = Save.create(path, self.rules, self.map, self.journal)

    @property
    def rules(self) -> RuleSet:
        return self._state.rules

    @property
    def path(self) -> Path | None:
        return self.journal.path if isinstance(self.journal, Save) else None

    @property
    def damage(self) -> str:
        """Why its file can be looked at but not played on, if it is damaged."""
        return self.journal.damage if isinstance(self.journal, Save) else ""

    def close(self) -> None:
        self.backups.wait()
        self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def refresh(self) -> bool:
        """Catch up with another writer. Says whether there was anything new.

        It raises `Displaced` if the file has lost any of this history.
        """
        stale = isinstance(self.journal, Save) and self.journal.refresh()
        stale = stale or self.journal.head() != self.head
        if stale:
            self._load()
        return stale

    def keep_trying(self, write: Callable[[], object]) -> None:
        """Whenever another writer gets in first, catch up and write again."""
        for tries_left in reversed(range(_TRIES)):
            try:
                write()
                return
            except SaveError:
                if not (tries_left and self.refresh()):
                    raise

    def view(self, seat: str = PUBLIC) -> View:
        return self._public if seat == PUBLIC else View(self._state, seat)

    def view_of_turn(self, turn: int, seat: str = PUBLIC) -> View:
        """The campaign as that turn ended. Turn 0 is the set-up."""
        now = self._umpire.turn
        if not 0 <= turn <= now:
            raise Refusal(f"There is no turn {turn} to show: the campaign is in turn {now}.")
        past = State(self.rules, self.map, self.journal, self._state.records(), last_turn=turn)
        for count, entry in enumerate(self.journal.entries(), 1):
            if count % 50 == 0:
                report()
            past.revert(change for change in entry.changes if change.turn > turn)
            if entry.turn <= turn:
                break
        return View(past, seat)

    def prompts(self, seat: str = PUBLIC) -> list[Asked]:
        return [asked.seen_from(seat) for asked in self.open_prompts() if asked.is_known_to(seat)]

    def open_prompts(self) -> OpenPrompts:
        """As the umpire sees them."""
        if self._asked is None:
            self._asked = OpenPrompts(self._umpire, self._queue(), self.head)
        return self._asked

    @contextmanager
    def listening(self) -> Iterator[list[Fact]]:
        """All that this block's entries file, secret or not, with no need to read it back."""
        self._heard = []
        try:
            yield self._heard
        finally:
            self._heard = None

    def still_to_act(self) -> list[Note]:
        return list(still_to_act(self._umpire))

    def answer(self, prompt_id: str, answer: Answer, dice: Iterable[int] = ()) -> None:
        """Answer an open prompt. `dice` are real dice, for the rolls that follow, in order."""
        asked = self.open_prompts().find(prompt_id)
        if asked is None or asked.prompt is None:
            raise Refusal(NOT_OPEN)
        self.respond(asked, answer, dice)

    def respond(
        self,
        asked: Asked,
        answer: Answer,
        dice: Iterable[int] = (),
        *,
        terms: Terms | None = None,
        undoable: bool = True,
    ) -> None:
        """As `answer`, to a prompt that has just been looked up."""
        faces = [Face(value, typed=True) for value in dice] if dice else []
        old_answers = self._umpire.all(OldAnswer)
        if type(asked.prompt) is RollDice:
            self._answer_roll(asked, asked.prompt, answer, faces)
        else:
            spent = superseded(old_answers, self._umpire.turn, asked) if old_answers else None
            self.resolve(asked, answer, faces, terms=terms, spent=spent, undoable=undoable)
        if old_answers:
            self.replay(self)

    def resolve(
        self,
        asked: Asked,
        answer: Answer,
        faces: Iterable[Face] = (),
        *,
        terms: Terms | None = None,
        spent: OldAnswer | None = None,
        replaying: bool = False,
        undoable: bool = True,
    ) -> None:
        """Make the entry for an answer to a question or an act. It uses up an old one, `spent`."""
        assert asked.step and asked.prompt
        step, checked = asked.step, asked.prompt.check(answer)
        given = asked.slot.order_for(checked, terms or Terms()) if asked.slot else None
        if given:
            terms = Terms(given.answers[1:], given.condition)
        else:
            terms = self._sealing(step.actor, terms) if type(step) is Seal else None

        def work(runner: Runner) -> None:
            runner.tx.replaying = replaying
            if spent:
                runner.tx.delete(spent)
            if given:
                give(runner.tx, step, given)
                return
            runner.step_aside()
            if asked.aside:
                runner.tx.close(step)
            elif not (asked.unqueued or isinstance(step, Act)):
                runner.take_head()
            runner.perform(step, checked)

        undoable = undoable and not replaying
        self._enter_answer(asked, checked, work, self._cup(faces), terms, undoable)

    def _enter_answer(
        self,
        asked: Asked,
        answer: Answer,
        work: Work,
        cup: Cup,
        terms: Terms | None,
        undoable: bool,
    ) -> None:
        assert asked.step
        step, view = asked.step, asked.slot.view if asked.slot else self.view(asked.seat)
        self.enter(
            tag_of(type(step)),
            step.actor,
            work,
            subject=step.subject,
            answer=answer,
            audience=_audience(asked),
            cup=cup,
            undoable=undoable,
            title=asked.title,
            meanings=step.meanings(view),
            terms=terms,
        )

    def _sealing(self, player: str, before: Terms | None) -> Terms:
        """An old seal does not cover an order that its player was never offered."""
        left_out = tuple(each.word for each in self.open_prompts().slots(player) if not each.given)
        if before and not set(left_out) <= set(before.left_out):
            raise Refusal("There is a new order to give.")
        return Terms(left_out=left_out)

    def _answer_roll(
        self, asked: Asked, prompt: RollDice, answer: Answer, spare: list[Face]
    ) -> None:
        rolling = asked.rolling
        assert rolling
        values = prompt.check(answer)
        if values is not None:
            thrown = [Face(value, typed=True) for value in values]
        elif spare:
            thrown = []
        else:
            thrown = [Face(value, typed=False) for value in prompt.random(self.generator)]
        self.enter(
            ROLL,
            asked.actor,
            lambda runner: runner.resume(rolling),
            subject=roll_subject(rolling),
            answer=values,
            audience=_audience(asked),
            cup=self._cup([*rolling.faces, *thrown, *spare]),
            title=asked.title,
        )

    def act_prompt(self, id: str, seat: str = PUBLIC) -> Asked:
        """One of the `ACTS` on offer, by its id."""
        if self._queue().rolling:
            raise Refusal("Dice are waiting to be entered. Enter them first.")
        return open_act(self._umpire, id).seen_from(seat)

    def act(self, id: str, answer: Answer, dice: Iterable[int] = ()) -> None:
        """Do one of the organiser's acts. Whatever is being asked then carries on."""
        faces = [Face(value, typed=True) for value in dice]
        self.resolve(self.act_prompt(id, UMPIRE), answer, faces)
        self.replay(self)

    def undoable(self) -> Entry[Record] | None:
        """The entry that `undo` would take back."""
        return undoing.latest(self.journal, self.head)

    def undoable_by(self, player: str) -> Entry[Record] | None:
        return undoing.latest_of(player, self.journal, self.head)

    def undo(self, *, by: str = "") -> None:
        """Given a player, it is theirs, and the ids of everyone else's prompts stay as they are."""
        entry = self.undoable_by(by) if by else self.undoable()
        if entry is None:
            raise Refusal(undoing.NOTHING_TO_UNDO)
        head = undoing.after_undo(self.head, by)
        self.journal.abandon(head, [entry])
        self._state.revert(entry.changes)
        self.head, self._asked = head, None

    def has_pin(self, player: str) -> bool:
        return self._umpire.find(Pin, player) is not None

    def take_seat(self, player: str, pin: str = "") -> View:
        """Lift the curtain for a player. This is a hand-over, so others can no longer undo."""
        guard = self._umpire.find(Pin, player)
        if guard and not guard.opens_with(pin):
            raise Refusal("That is not the PIN.")
        if (latest := self.undoable()) and {latest.actor, self.head.actor} != {player}:
            head = undoing.after_hand_over(self.head)
            self.journal.move_head(head)
            self.head = head
        return self.view(player)

    def keep_photo(self, id: str, jpeg: bytes) -> None:
        head = replace(self.head, serial=self.head.serial + 1)
        self.journal.keep_photo(head, id, jpeg)
        self.head = head

    def set_pin(self, player: str, pin: str) -> None:
        """Set a player's PIN, or clear it with ""."""

        def write(runner: Runner) -> None:
            if pin:
                runner.tx.put(new_pin(player, pin))
            else:
                runner.tx.clear_pin(player)

        self.enter("pin", player, write, subject=player, audience=NOBODY)

    def look(self, what: str, seat: str = UMPIRE) -> View:
        """The organiser looks at secrets, and everyone is told: "… looked at `what`"."""
        self.tell_of_look(f"The organiser looked at {what}.")
        return self.view(seat)

    def tell_of_look(self, text: str) -> None:
        self.enter("look", ORGANISER, lambda runner: runner.tx.give_notice(text), answer=text)

    def enter(
        self,
        step: str,
        actor: str,
        work: Work,
        *,
        subject: str = "",
        answer: Answer = None,
        audience: Audience = EVERYONE,
        cup: Cup | None = None,
        undoable: bool = False,
        title: str = "",
        meanings: Mapping[str, str] = {},
        terms: Terms | None = None,
    ) -> None:
        """Make one entry. It is in the file before this returns, or nothing has changed."""
        turn = self._state.turn

        def commit(runner: Runner) -> Head:
            tx = runner.tx
            entry = Entry(
                number=tx.number,
                time=_timestamp(int(time())),
                rules_version=self._state.rules.version,
                turn=turn,
                step=step,
                actor=actor,
                subject=subject,
                answer=answer,
                audience=audience,
                changes=tuple(tx.changes),
                title=title,
                meanings=dict(meanings),
                terms=terms,
            )
            settled = tx.cup.used or runner.rolling or tx.revealing
            head = undoing.after_entry(self.head, actor, undoable=undoable and not settled)
            if undoing.only_orders(entry) and not (tx.replaying or open_sitting(self._umpire)):
                # Were it a hand-over, a rival's Undo would tell them of it.
                head = replace(self.head, serial=tx.number)
            self.journal.append(head, entry, tx.filing)
            if self._heard is not None:
                self._heard += (each.fact for each in tx.filing)
            return head

        tx = self._transact(actor, work, cup or self._cup([]), commit)
        # A replay's turns would push out the backup that was made before its amendment.
        if isinstance(self.journal, Save) and not tx.replaying and _ends_a_turn(tx.changes):
            why = f"end of turn {turn}" if turn else "end of the set-up"
            self.backups.make(self.journal.snapshot(), why)

    def _transact(
        self, actor: str, work: Work, cup: Cup, commit: Callable[[Runner], Head]
    ) -> Transaction:
        """Do the work and run on to the next prompt. If any part fails, nothing has changed."""
        tx = Transaction(self._state, self.head.serial + 1, actor, cup, self._public)
        try:
            runner = Runner(tx, self._queue())
            self._state.running = lambda: runner.line
            work(runner)
            queue = runner.finish(self.before_step)
            self.head = commit(runner)
        except BaseException:
            self._state.revert(tx.changes)
            raise
        finally:
            self._state.running = None
        self._asked = OpenPrompts(self._umpire, queue, self.head, runner.waiting_on)
        return tx

    def before_step(self, runner: Runner) -> None:
        """A rehearsal can look in between the steps of one entry."""

    def _queue(self) -> Queue[Pending]:
        return self._state.tables[Queue].get("") or Queue(id="", audience=NOBODY)

    def _cup(self, faces: Iterable[Face], *, typed: bool | None = None) -> Cup:
        if typed is None:
            typed = DICE(self._umpire) == "typed"
        return Cup(faces, None if typed else self.generator)

    def _load(self) -> None:
        self.head = self.journal.head()
        self._state.replace_records(self.journal.records())
        self._asked = None


@lru_cache(maxsize=1)  # a replay makes thousands of entries in each second
def _timestamp(second: int) -> str:
    return datetime.fromtimestamp(second, UTC).isoformat()


def _ends_a_turn(changes: Iterable[Change[Record]]) -> bool:
    return any(
        (change.before.turn, change.before.finished) < (change.after.turn, change.after.finished)
        for change in changes
        if isinstance(change.before, Clock) and isinstance(change.after, Clock)
    )


def _audience(asked: Asked) -> Audience:
    return NOBODY if asked.seat == UMPIRE else (asked.seat,)
