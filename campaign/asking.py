"""What is being asked, as each seat may see it."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Prompt, RollDice
from forlorn.campaign.records import EVERYONE, ORGANISER, PUBLIC, UMPIRE
from forlorn.campaign.runner import seat_for
from forlorn.campaign.steps import Question, Queue, Rolling, Step
from forlorn.campaign.view import View


@dataclass(frozen=True, kw_only=True)
class Asked:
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


def open_prompts(umpire: View, undone_at: int) -> list[Asked]:
    """Most pressing first: asides that are due, the head of the line, then optional asides."""
    queue: Queue[Step] = umpire.get(Queue, "")

    def fresh(id: str) -> str:
        # A prompt that an undo brings back is a new prompt.
        return f"{id}u{undone_at}" if undone_at > int(id.partition(".")[0]) else id

    if queue.rolling:
        return [_roll(fresh(queue.head_id), queue.rolling)]
    steps = [
        *((aside.step, aside.id, True, False) for aside in queue.asides if not aside.optional),
        *((step, queue.head_id, False, False) for step in queue.line[:1]),
        *((aside.step, aside.id, True, True) for aside in queue.asides if aside.optional),
    ]
    return [
        Asked(
            id=fresh(id),
            actor=step.actor,
            seat=seat_for(step),
            kind=prompt.kind,
            title=prompt.title,
            aside=aside,
            optional=optional,
            step=step,
            prompt=prompt,
        )
        for step, id, aside, optional in steps
        if isinstance(step, Question) and (prompt := step.ask(umpire.as_seat(seat_for(step))))
    ]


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
