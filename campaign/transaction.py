"""What a step works with: it sees everything, and all it changes can be taken back."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from forlorn.campaign.dice import Cup, Face, KeptRolls, Roll, Throw, parse_dice
from forlorn.campaign.journal import Change, Filed
from forlorn.campaign.pending import Aside, Pending
from forlorn.campaign.players import Pin
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import (
    EVERYONE,
    ORGANISER,
    PUBLIC,
    UMPIRE,
    Audience,
    Fact,
    LedgerLine,
    LogLine,
    Notice,
    Record,
    Total,
    Upset,
    tag_of,
)
from forlorn.campaign.state import State
from forlorn.campaign.view import View

R = TypeVar("R", bound=Record)


class Transaction(View):
    def __init__(
        self, state: State, number: int, actor: str, cup: Cup, public: View | None = None
    ) -> None:
        super().__init__(state, UMPIRE)
        self._public = public or View(state, PUBLIC)
        self.number = number
        self.actor = actor
        self.cup = cup
        self.changes: list[Change[Record]] = []
        self.filing: list[Filed] = []
        self.next_steps: list[Pending] = []
        self.asides: tuple[Aside[Pending], ...] = ()
        # Set once the outcome may have shown someone something hidden, which bars undo.
        self.revealing = False
        self.skipped: dict[Pending, Answer] = {}  # questions that the organiser answers unasked
        self.superseded: dict[Pending, Pending | None] = {}  # waiting steps, and their stand-ins
        self.replaying = False  # an old answer is being played again
        self._step = Pending
        self._offers = 0
        self._unlogged: list[Roll] = []

    def public(self) -> View:
        return self._public

    def put(self, record: Record) -> None:
        self._write(type(record), record.id, record)

    def update(self, record: R, **fields: Any) -> R:
        changed = replace(record, **fields)
        self._write(type(changed), changed.id, changed)
        return changed

    def delete(self, record: Record) -> None:
        self._write(type(record), record.id, None)

    def discard(self, kind: type[Record], id: str) -> None:
        """Delete it, if it is there."""
        if record := self.find(kind, id):
            self.delete(record)

    def clear(self, kind: type[Record]) -> None:
        for record in self.all(kind):
            self.delete(record)

    def file(self, fact: Fact) -> None:
        self.filing.append(Filed(self._state.turn, fact))

    def log(
        self,
        audience: Audience,
        text: str | Callable[[], str],
        *,
        player: str = "",
        news_for: tuple[str, ...] = (),
        territory: str = "",
        headline: bool = False,
    ) -> tuple[int, ...]:
        """Write a line, showing the dice that its audience has just seen rolled. It returns those.

        A line that takes work to word can be a function, which a simulation does not call.
        """
        faces: tuple[int, ...] = ()
        if rolls := self._unlogged:
            faces = tuple([face for r in rolls if r.audience == audience for face in r.faces])
            self._unlogged = [roll for roll in rolls if roll.audience != audience]
        if self._state.keeps_log:
            clock = self.clock
            line = LogLine(
                audience=audience,
                turn=clock.turn,
                phase=clock.phase,
                text=text if isinstance(text, str) else text(),
                player=player,
                news_for=news_for,
                territory=territory,
                faces=faces,
                headline=headline,
            )
            self.filing.append(Filed(clock.turn, line))
        return faces

    def give_notice(self, text: str, *, is_news: bool = False) -> None:
        """Write a public line that neither undo nor a rewind can remove."""
        id = str(self.number)
        self.put(Notice(id=id, audience=EVERYONE, turn=self.turn, text=text, is_news=is_news))
        self.log(EVERYONE, text)
        self.revealing = True

    def clear_pin(self, player: str) -> None:
        # PINs stand outside history: a replay must not clear one that was set since.
        if not self.replaying and (pin := self.find(Pin, player)):
            self.delete(pin)

    def upset(self) -> None:
        """Say that waiting steps may have lost their subject. Any that has will lapse."""
        self.put(Upset(id="", audience=EVERYONE, turn=self.turn))

    def award(self, player: str, currency: str, amount: int, source: str, reason: str) -> None:
        """Change a public total, with its line in the ledger."""
        if not amount:
            return
        total = Total(
            id=f"{player}/{currency}",
            audience=EVERYONE,
            player=player,
            currency=currency,
            amount=self.total(player, currency) + amount,
        )
        line = LedgerLine(
            audience=EVERYONE,
            turn=self.turn,
            player=player,
            currency=currency,
            amount=amount,
            source=source,
            reason=reason,
        )
        self.put(total)
        self.file(line)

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
        return sum(self.throw(audience, dice, purpose, by=by, subject=subject, key=key))

    def throw(
        self,
        audience: Audience,
        dice: str,
        purpose: str,
        *,
        by: str,
        subject: str,
        key: Sequence[tuple[str, str]] = (),
    ) -> tuple[int, ...]:
        """Each face. `key` tells whoever throws real dice what they mean."""
        count, sides = parse_dice(dice)
        throw = Throw(purpose, subject, by, audience, sides, ("",) * count, tuple(key))
        faces = self.cup.throw(throw, self._take_kept(throw))
        values = tuple([face.value for face in faces])
        self._rolled(audience, purpose, subject, by, sides, values, faces[0].typed)
        return values

    def roll_each(self, players: Sequence[str], purpose: str) -> dict[str, int]:
        """A public D6 for each player, thrown together."""
        kept = {p: self._take_kept(Throw(purpose, p, p, EVERYONE, 6, ("",))) for p in players}
        faces: dict[str, Face] = {}
        groups = [p for p in players if kept[p]], [p for p in players if not kept[p]]
        for group in filter(None, groups):
            labels = tuple(map(self.name, group))
            throw = Throw(purpose, "/".join(group), ORGANISER, EVERYONE, 6, labels)
            thrown = self.cup.throw(throw, [face for player in group for face in kept[player]])
            faces.update(zip(group, thrown, strict=True))
        for player in players:
            face = faces[player]
            self._rolled(EVERYONE, purpose, player, player, 6, (face.value,), face.typed)
        return {player: faces[player].value for player in players}

    def then(self, *steps: Pending) -> None:
        """Do these next, before anything that was already waiting."""
        self.next_steps.extend(steps)

    def offer(self, question: Pending, *, optional: bool) -> None:
        """Open a question beside the main line, until it is answered or withdrawn."""
        self._offers += 1
        self.close(question)
        self.asides += (Aside(question, f"{self.number}.{self._offers}", optional),)

    def close(self, question: Pending) -> None:
        kind = type(question)  # steps of different kinds are slow to compare
        others = [a for a in self.asides if type(a.step) is not kind or a.step != question]
        self.asides = tuple(others)

    def withdraw(self, which: Callable[[Pending], bool]) -> None:
        self.asides = tuple([aside for aside in self.asides if not which(aside.step)])

    def begin(self, step: Pending) -> None:
        self.next_steps, self._unlogged, self._step = [], [], type(step)
        self._begun = len(self.changes), len(self.filing), self.asides

    def drop_step(self) -> None:
        """Take back all that the step has done since it was begun."""
        changes, filing, self.asides = self._begun
        self._state.revert(self.changes[changes:])
        del self.changes[changes:], self.filing[filing:]
        self.next_steps = []

    def _admits(self, secret: Record) -> bool:
        """A step may read anything, but its outcome could then give the secret away."""
        if self.actor != ORGANISER and self.actor not in secret.audience:
            self.revealing = True
        return True

    def _visible(self, kind: type[R]) -> Sequence[R]:
        records = self._every(kind)
        if self.actor != ORGANISER and not self.revealing:
            self.revealing = len(records) != len(View(self._state, self.actor).all(kind))
        return records

    def _take_kept(self, throw: Throw) -> list[Face]:
        """The faces that this roll showed before a rewind, if it was made then."""
        if not (table := self._state.tables[KeptRolls]):  # not `find`, which would bar undo
            return []
        kept = table.get(KeptRolls.id_for(self.turn, throw.actor, throw.subject))
        if kept is None or (roll := kept.matching(throw, tag_of(self._step))) is None:
            return []
        rest = list(kept.rolls)
        rest.remove(roll)
        self._write(KeptRolls, kept.id, replace(kept, rolls=tuple(rest)) if rest else None)
        return [Face(value, roll.typed) for value in roll.faces]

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
            step=tag_of(self._step),
        )
        if self._state.keeps_log:
            self.file(roll)
        self._unlogged.append(roll)

    def _write(self, kind: type[Record], id: str, after: Record | None) -> None:
        state = self._state
        before = state.tables[kind].get(id)
        if before == after:
            return
        if before and after and before.audience != after.audience and PUBLIC not in before.audience:
            self.revealing |= not set(after.audience) <= set(before.audience)
        state.write(kind, id, after)
        self.changes.append(Change(state.turn, before, after))
