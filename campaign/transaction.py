"""What a step works with: it sees everything, and all it changes can be taken back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec.structs import replace

from forlorn.campaign.dice import Cup, Roll, Throw, parse_dice
from forlorn.campaign.journal import Change, Filed
from forlorn.campaign.records import (
    EVERYONE,
    ORGANISER,
    PUBLIC,
    UMPIRE,
    Audience,
    Clock,
    Fact,
    LedgerLine,
    LogLine,
    Record,
    Total,
    may_see,
)
from forlorn.campaign.state import State
from forlorn.campaign.steps import Aside, Question, Step
from forlorn.campaign.view import View

R = TypeVar("R", bound=Record)


class Transaction(View):
    def __init__(self, state: State, number: int, actor: str, cup: Cup) -> None:
        super().__init__(state, UMPIRE)
        self.number = number
        self.actor = actor
        self.cup = cup
        self.changes: list[Change[Record]] = []
        self.filing: list[Filed] = []
        self.next_steps: list[Step] = []
        self.asides: list[Aside[Step]] = []
        # Set once the outcome may have shown someone something hidden, which bars undo.
        self.revealing = False
        self._offers = 0
        self._unlogged: list[Roll] = []

    def find(self, kind: type[R], id: str) -> R | None:
        record = super().find(kind, id)
        if record and self.actor != ORGANISER and not may_see(self.actor, record.audience):
            self.revealing = True
        return record

    def all(self, kind: type[R]) -> Sequence[R]:
        records = super().all(kind)
        if self.actor != ORGANISER and len(records) != len(self._visible(kind, self.actor)):
            self.revealing = True
        return records

    def put(self, record: Record) -> None:
        self._write(type(record), record.id, record)

    def update(self, record: R, **fields: Any) -> R:
        changed = replace(record, **fields)
        self.put(changed)
        return changed

    def delete(self, record: Record) -> None:
        self._write(type(record), record.id, None)

    def file(self, fact: Fact) -> None:
        self.filing.append(Filed(self.turn, fact))

    def log(
        self,
        audience: Audience,
        text: str,
        *,
        player: str = "",
        news_for: tuple[str, ...] = (),
        territory: str = "",
        headline: bool = False,
    ) -> None:
        """Write a line, showing the dice that its audience has just seen rolled."""
        faces = [face for r in self._unlogged if r.audience == audience for face in r.faces]
        self._unlogged = [roll for roll in self._unlogged if roll.audience != audience]
        line = LogLine(
            audience=audience,
            turn=self.turn,
            phase=self.clock.phase,
            text=text,
            player=player,
            news_for=news_for,
            territory=territory,
            faces=tuple(faces),
            headline=headline,
        )
        self.file(line)

    def award(self, player: str, currency: str, amount: int, source: str, reason: str) -> None:
        """Change a public total, with its line in the ledger."""
        if not amount:
            return
        whose: dict[str, Any] = {"audience": EVERYONE, "player": player, "currency": currency}
        total = self.total(player, currency) + amount
        self.put(Total(id=f"{player}/{currency}", amount=total, **whose))
        self.file(LedgerLine(turn=self.turn, amount=amount, source=source, reason=reason, **whose))

    def roll(
        self,
        audience: Audience,
        dice: str,
        purpose: str,
        *,
        by: str,
        subject: str,
        key: Sequence[tuple[str, str]] = (),
    ) -> int:
        """`key` tells whoever throws real dice what the totals mean."""
        count, sides = parse_dice(dice)
        faces = self.cup.throw(
            Throw(purpose, subject, by, audience, sides, ("",) * count, tuple(key))
        )
        values = tuple(face.value for face in faces)
        self._rolled(audience, purpose, subject, by, sides, values, faces[0].typed)
        return sum(values)

    def roll_each(self, players: Sequence[str], purpose: str) -> dict[str, int]:
        """A public D6 for each player, thrown together."""
        labels = tuple(self.name(player) for player in players)
        faces = self.cup.throw(Throw(purpose, "/".join(players), ORGANISER, EVERYONE, 6, labels))
        for player, face in zip(players, faces, strict=True):
            self._rolled(EVERYONE, purpose, player, player, 6, (face.value,), face.typed)
        return {player: face.value for player, face in zip(players, faces, strict=True)}

    def then(self, *steps: Step) -> None:
        """Do these next, before anything that was already waiting."""
        self.next_steps.extend(steps)

    def offer(self, question: Question, *, optional: bool) -> None:
        """Open a question beside the main line, until it is answered or withdrawn."""
        self._offers += 1
        self.withdraw(lambda other: other == question)
        self.asides.append(Aside(question, f"{self.number}.{self._offers}", optional))

    def withdraw(self, which: Callable[[Step], bool]) -> None:
        self.asides = [aside for aside in self.asides if not which(aside.step)]

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Run one step. If it raises, it has changed nothing."""
        changes, filing, asides = len(self.changes), len(self.filing), list(self.asides)
        self.next_steps, self._unlogged = [], []
        try:
            yield
        except BaseException:
            self._state.revert(self.changes[changes:])
            del self.changes[changes:], self.filing[filing:]
            self.next_steps, self.asides = [], asides
            raise

    def _rolled(
        self,
        audience: Audience,
        purpose: str,
        subject: str,
        roller: str,
        sides: int,
        faces: tuple[int, ...],
        typed: bool,
    ) -> None:
        roll = Roll(
            audience=audience,
            turn=self.turn,
            purpose=purpose,
            subject=subject,
            roller=roller,
            sides=sides,
            faces=faces,
            typed=typed,
        )
        self.file(roll)
        self._unlogged.append(roll)

    def _write(self, kind: type[Record], id: str, after: Record | None) -> None:
        before: Record | None = View.find(self, kind, id)
        if before == after:
            return
        widened = before and after and not set(after.audience) <= set(before.audience)
        if widened and before and PUBLIC not in before.audience:
            self.revealing = True
        self._state.write(kind, id, after)
        clock = View.find(self, Clock, "")
        self.changes.append(Change(clock.turn if clock else 0, before, after))
