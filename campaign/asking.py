"""What is being asked, as each seat may see it."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import astuple, replace

from forlorn.campaign.errands import ERRANDS
from forlorn.campaign.journal import Head
from forlorn.campaign.notes import Note
from forlorn.campaign.orders.kinds import orderings
from forlorn.campaign.orders.planning import Slot, slots
from forlorn.campaign.orders.records import Sitting
from forlorn.campaign.orders.sitting import Seal, housekeeping, is_bound, yet_to_seal
from forlorn.campaign.pending import Aside, Pending, Queue, Rolling
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Answer, Prompt, RollDice
from forlorn.campaign.records import EVERYONE, ORGANISER, PUBLIC, UMPIRE, tag_of
from forlorn.campaign.runner import seat_for
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.view import View


class Asked(Struct, frozen=True, kw_only=True):
    """An open prompt. To other seats a private one shows only its outline."""

    id: str
    actor: str
    seat: str  # that it has to be answered from: `PUBLIC` needs no curtain
    kind: str
    title: str
    aside: bool = False  # open beside the main line
    optional: bool = False  # play can go on without it
    step: Question | None  # None for a roll, or in outline
    prompt: Prompt | None  # None in outline
    blind_example: Answer = None
    slot: Slot | None = None  # if the answer is an order, for later in the turn
    rolling: Rolling[Pending] | None = None  # if it is a roll
    unqueued: bool = False  # an order, or something else that a player does with their orders

    def example(self) -> Answer:
        return self.prompt.example() if self.prompt else self.blind_example

    def is_known_to(self, seat: str) -> bool:
        return seat in (self.seat, UMPIRE) or not self.slot or self.slot.foreseeable()

    def seen_from(self, seat: str) -> "Asked":
        if self.prompt is None or self.seat in (PUBLIC, seat) or seat == UMPIRE:
            return self
        return Asked(
            id=self.id,
            actor=self.actor,
            seat=self.seat,
            kind=self.kind,
            title=self.title if self.step else "Roll the dice",
            aside=self.aside,
            optional=self.optional,
            step=None,
            prompt=None,
            blind_example=self.prompt.blind_example(),
        )


_Which = Callable[[Pending], bool]


def _any(step: Pending) -> bool:
    return True


class OpenPrompts:
    """Most pressing first: dice, asides that are due, the head of the line, orders, the rest.

    Each is built only once it is wanted: a bot answers one of the dozen that may be open.
    """

    def __init__(
        self, umpire: View, queue: Queue[Pending], journal: Head, head: Prompt | None = None
    ) -> None:
        """`head` is the prompt for the head of the line, if it has just been built."""
        self._state, self._umpire, self._head = umpire._state, umpire, head
        self._journal = journal
        self._built: dict[str, Asked | None] = {}
        if journal.undone_at or journal.undone_for:
            queue = _renumbered(queue, journal)
        self._rolls: list[Asked] = []
        if queue.rolling or queue.beside:  # the line waits, as does any aside about the same thing
            self._rolls = [_roll(each.id, each.rolling) for each in queue.rolls]
            self._built.update((asked.id, asked) for asked in self._rolls)
            busy = {each for held in queue.rolls for each in _concerns(held.rolling)}
            asides = (aside for aside in queue.asides if busy.isdisjoint(_subjects(aside.step)))
            queue = replace(queue, line=(), asides=tuple(asides))
        self._queue = queue

    def __iter__(self) -> Iterator[Asked]:
        return self._listed(yet_to_seal(self._umpire))

    def queued(self, which: _Which = _any) -> Iterator[Asked]:
        """All but the orders. `which` picks among the questions before their prompts are built."""
        return self._listed((), which)

    def of(self, player: str) -> list[Asked]:
        planners = {player}.intersection(yet_to_seal(self._umpire))
        return [asked for asked in self._listed(planners) if asked.actor == player]

    def _listed(self, planners: Iterable[str], which: _Which = _any) -> Iterator[Asked]:
        queue = self._queue
        yield from self._rolls
        for aside in queue.asides:
            if not aside.optional and which(aside.step) and (asked := self._beside(aside)):
                yield asked
        if queue.line and which(queue.line[0]) and (asked := self._at_the_head()):
            yield asked
        for player in planners:
            yield from self._to_give(player)
        for aside in queue.asides:
            if aside.optional and which(aside.step) and (asked := self._beside(aside)):
                yield asked

    def first(self) -> Asked | None:
        if self._rolls:
            return self._rolls[0]
        for aside in self._queue.asides:
            if not aside.optional and (asked := self._beside(aside)):
                return asked
        return self._at_the_head() or next(iter(self), None)

    def offers(self, kinds: Container[type]) -> list[Aside[Pending]]:
        """The optional questions of these kinds. `find` says whether each has anything to ask."""
        return [each for each in self._queue.asides if type(each.step) in kinds and each.optional]

    def find(self, id: str) -> Asked | None:
        if id in self._built:
            return self._built[id]
        if id == self._queue.head_id:
            return self._at_the_head()
        aside = next((each for each in self._queue.asides if each.id == id), None)
        if aside:
            return self._beside(aside)
        planners = (each for each in yet_to_seal(self._umpire) if id.startswith(f"{each}."))
        return next((a for each in planners for a in self._to_give(each) if a.id == id), None)

    def slots(self, player: str) -> Iterator[Slot]:
        return slots(self._state, player)

    def ahead(self, tag: str, player: str, subject: str) -> Asked | None:
        """Any order that can be given or changed now, what goes with one, or an errand."""
        if self._umpire.find(Player, player) is None:
            return None
        view = self._umpire.as_seat(player)
        if tag not in map(tag_of, orderings(view)):
            sealing = [Seal(player)] if player in yet_to_seal(view) else []
            for step in (*sealing, *housekeeping(view, player)):
                if (tag_of(type(step)), step.subject) == (tag, subject):
                    prompt = step.ask(view)
                    return self._unqueued(step, prompt, tag, 0) if prompt else None
        elif not is_bound(view, player):
            for slot in self.slots(player):
                if tag_of(type(slot.step)) == tag and slot.step.subject == subject:
                    return self.order_prompt(slot)
        for asked in self.errands(player):
            if asked.step and (tag_of(type(asked.step)), asked.step.subject) == (tag, subject):
                return asked
        return None

    def errands(self, player: str) -> Iterator[Asked]:
        for step in ERRANDS(self._umpire.public(), player):
            if prompt := step.ask(self._umpire.as_seat(seat_for(step))):
                word = f"{tag_of(type(step))}/{step.subject}"
                yield replace(self._unqueued(step, prompt, word, 0), seat=seat_for(step))

    def delegated(self, player: str) -> Iterator[Asked]:
        """The organiser's public prompts that this player may answer, as they are put to them."""
        public = self._umpire.public()
        for asked in self.queued():
            step = asked.rolling.step if asked.rolling else asked.step
            assert isinstance(step, Step) and asked.prompt
            if (asked.actor, asked.seat) == (ORGANISER, PUBLIC) and player in step.delegates(
                public
            ):
                prompt = asked.step.delegated(public, asked.prompt) if asked.step else asked.prompt
                if prompt:
                    yield replace(asked, prompt=prompt)

    def order_prompt(self, slot: Slot) -> Asked:
        changes = slot.order.changes if slot.order else 0
        return replace(self._unqueued(slot.step, slot.prompt, slot.word, changes), slot=slot)

    def _to_give(self, player: str) -> Iterator[Asked]:
        for slot in self.slots(player):
            if not slot.given:
                asked = self.order_prompt(slot)
                yield self._built.setdefault(asked.id, asked) or asked
        seal, broken = Seal(player), self._umpire.get(Sitting, "").unsealed.count(player)
        asked = self._unqueued(seal, seal.ask(self._umpire.as_seat(player)), "seal", broken)
        yield self._built.setdefault(asked.id, asked) or asked

    def _unqueued(self, step: Question, prompt: Prompt, word: str, changes: int) -> Asked:
        """Its id rests on nothing that another player does."""
        id = f"0.{step.actor}.{word}.{self._umpire.turn}.{changes}"
        return Asked(
            id=_fresh(id, step.actor, self._journal).removeprefix("0."),
            actor=step.actor,
            seat=step.actor,
            kind=prompt.kind,
            title=prompt.title,
            step=step,
            prompt=prompt,
            unqueued=True,
        )

    def _beside(self, aside: Aside[Pending]) -> Asked | None:
        return self._ask(aside.id, aside.step, aside)

    def _at_the_head(self) -> Asked | None:
        queue = self._queue
        return self._ask(queue.head_id, queue.line[0], None) if queue.line else None

    def _ask(self, id: str, step: Pending, aside: Aside[Pending] | None) -> Asked | None:
        if id in self._built:
            return self._built[id]
        asked = None
        if isinstance(step, Question):
            seat = seat_for(step)
            if prompt := (None if aside else self._head) or step.ask(self._umpire.as_seat(seat)):
                asked = Asked(
                    id=id,
                    actor=step.actor,
                    seat=seat,
                    kind=prompt.kind,
                    title=prompt.title,
                    aside=aside is not None,
                    optional=aside is not None and aside.optional,
                    step=step,
                    prompt=prompt,
                )
        self._built[id] = asked
        return asked


def _fresh(id: str, actor: str, head: Head) -> str:
    """A prompt that an undo brings back is a new prompt."""
    undone_at = max(head.undone_at, head.undone_for.get(actor, 0))
    return f"{id}u{undone_at}" if undone_at > int(id.partition(".")[0]) else id


def _renumbered(queue: Queue[Pending], head: Head) -> Queue[Pending]:
    def fresh(id: str, steps: Sequence[Pending]) -> str:
        return _fresh(id, steps[0].actor if steps and isinstance(steps[0], Question) else "", head)

    asides = tuple(replace(aside, id=fresh(aside.id, [aside.step])) for aside in queue.asides)
    return replace(queue, head_id=fresh(queue.head_id, queue.line), asides=asides)


def _subjects(step: Pending) -> list[str]:
    return [each for each in astuple(step) if isinstance(each, str) and each not in ("", ORGANISER)]


def _concerns(rolling: Rolling[Pending]) -> Iterator[str]:
    """An answer can name its subject too, as part of a longer id."""
    yield from _subjects(rolling.step)
    if isinstance(rolling.answer, str):
        yield from accumulate(rolling.answer.split("/"), "{}/{}".format)


def roll_subject(rolling: Rolling[Pending]) -> str:
    return f"{tag_of(type(rolling.step))}/{rolling.throw.subject}"


def _roll(id: str, rolling: Rolling[Pending]) -> Asked:
    throw = rolling.throw
    halved = " For a D3, halve a D6 and round up." if throw.sides == 3 else ""
    prompt = RollDice(
        title=throw.purpose,
        text=f"Throw the dice and enter what they show.{halved}",
        about=[Note(f"{totals}: {meaning}") for totals, meaning in throw.key],
        sides=throw.sides,
        labels=throw.labels,
        thrown=len(rolling.faces),
    )
    seat = PUBLIC if throw.audience == EVERYONE else throw.actor
    return Asked(
        id=id,
        actor=throw.actor,
        seat=seat,
        kind=prompt.kind,
        title=prompt.title,
        step=None,
        prompt=prompt,
        rolling=rolling,
    )


def still_to_act(umpire: View) -> Iterator[Note]:
    """The questions in line that announce themselves, starting with the one being asked."""
    queue: Queue[Pending] = umpire.get(Queue, "")
    public = umpire.public()
    for step in queue.line:
        if isinstance(step, Question) and (note := step.in_line(public)):
            yield replace(note, player=step.actor)
    for player in yet_to_seal(public):
        yield Note("Orders", icon="email-lock", player=player)


def line_of(view: View) -> tuple[Step, ...]:
    """The steps to come, first the question that play waits for. For rules, not for showing."""
    running = view._state.running
    line = running() if running else view.unveiled().get(Queue, "").line
    return tuple(step for step in line if isinstance(step, Step))


def asides_of(view: View) -> list[Step]:
    """The questions that are open beside the line. Like `line_of`, it is for rules."""
    queue: Queue[Step] = view.unveiled().get(Queue, "")
    return [aside.step for aside in queue.asides]


def awaited(view: View) -> list[Question]:
    """The head of the line, and what players owe beside it. Who is asked what is no secret."""
    queue: Queue[Pending] | None = view.unveiled().find(Queue, "")
    if queue is None:  # the campaign is being founded
        return []
    due = [aside.step for aside in queue.asides if not aside.optional]
    owed = [step for step in due if isinstance(step, Question) and step.actor != ORGANISER]
    return [*(step for step in queue.line[:1] if isinstance(step, Question)), *owed]
