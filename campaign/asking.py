"""What is being asked, as each seat may see it."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Prompt, RollDice
from forlorn.campaign.records import EVERYONE, ORGANISER, PUBLIC, UMPIRE
from forlorn.campaign.runner import seat_for
from forlorn.campaign.steps import Question, Queue, Rolling, Step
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

    def example(self) -> Answer:
        return self.prompt.example() if self.prompt else self.blind_example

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


class OpenPrompts:
    """Most pressing first: asides that are due, the head of the line, then optional asides.

    Each is built only once it is wanted: a bot answers one of the dozen that may be open.
    """

    def __init__(self, umpire: View, undone_at: int, head: Prompt | None = None) -> None:
        """`head` is the prompt for the head of the line, if it has just been built."""
        queue: Queue[Step] = umpire.get(Queue, "")
        self._umpire, self._head = umpire, head
        self._built: dict[str, Asked | None] = {}
        self._open: dict[str, tuple[Step, bool, bool]] = {}

        def fresh(id: str) -> str:
            # A prompt that an undo brings back is a new prompt.
            brought_back = undone_at and undone_at > int(id.partition(".")[0])
            return f"{id}u{undone_at}" if brought_back else id

        if queue.rolling:
            id = fresh(queue.head_id)
            self._open[id] = queue.rolling.step, False, False
            self._built[id] = _roll(id, queue.rolling)
            return
        for aside in queue.asides:
            if not aside.optional:
                self._open[fresh(aside.id)] = aside.step, True, False
        if queue.line:
            self._open[fresh(queue.head_id)] = queue.line[0], False, False
        for aside in queue.asides:
            if aside.optional:
                self._open[fresh(aside.id)] = aside.step, True, True

    def __iter__(self) -> Iterator[Asked]:
        return filter(None, map(self.find, self._open))

    def optional(self, wanted: Callable[[Question], bool]) -> Iterator[Asked]:
        for id, (step, _, optional) in self._open.items():
            if optional and isinstance(step, Question) and wanted(step) and (it := self.find(id)):
                yield it

    def find(self, id: str) -> Asked | None:
        if id in self._open and id not in self._built:
            self._built[id] = self._build(id, *self._open[id])
        return self._built.get(id)

    def _build(self, id: str, step: Step, aside: bool, optional: bool) -> Asked | None:
        if not isinstance(step, Question):
            return None
        seat = seat_for(step)
        prompt = (None if aside else self._head) or step.ask(self._umpire.as_seat(seat))
        if prompt is None:
            return None
        return Asked(
            id=id,
            actor=step.actor,
            seat=seat,
            kind=prompt.kind,
            title=prompt.title,
            aside=aside,
            optional=optional,
            step=step,
            prompt=prompt,
        )


def _roll(id: str, rolling: Rolling[Step]) -> Asked:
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
    )


def still_to_act(umpire: View) -> Iterator[Note]:
    """The questions in line that announce themselves, starting with the one being asked."""
    queue: Queue[Step] = umpire.get(Queue, "")
    public = umpire.public()
    for step in queue.line:
        if isinstance(step, Question) and (note := step.in_line(public)):
            yield replace(note, player=step.actor)


def line_of(view: View) -> tuple[Step, ...]:
    """The steps to come, first the question that play waits for. For rules, not for showing."""
    queue: Queue[Step] = view.unveiled().get(Queue, "")
    return queue.line


def awaited(view: View) -> list[Question]:
    """The head of the line, and what players owe beside it. Who is asked what is no secret."""
    queue: Queue[Step] = view.unveiled().get(Queue, "")
    due = [aside.step for aside in queue.asides if not aside.optional]
    owed = [step for step in due if isinstance(step, Question) and step.actor != ORGANISER]
    return [*(step for step in queue.line[:1] if isinstance(step, Question)), *owed]
