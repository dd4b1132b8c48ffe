"""What the organiser does outside the queue: a correction, a join, a change of rules."""

from typing import Final

from forlorn.campaign.asking import Asked
from forlorn.campaign.errors import Refusal
from forlorn.campaign.modules import Query
from forlorn.campaign.notes import Note
from forlorn.campaign.records import tag_of
from forlorn.campaign.runner import seat_for
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View


class Act(Question, frozen=True):
    """A question that the organiser puts to themselves, at any time. Its actor is `ORGANISER`.

    It makes an entry of its own, which replays in its place when the past is amended.
    """

    def listing(self, view: View) -> Note | None:
        """Its line in the menu, under the note's `label` if any. None if it has its own dialog."""
        return None

    @property
    def id(self) -> str:
        return act_id(tag_of(type(self)), self.subject)


def act_id(tag: str, subject: str) -> str:
    return f"{tag}/{subject}" if subject else tag


# What the organiser could do now. It is asked of the public view.
ACTS: Final[Query[[], Act]] = Query()


def open_act(umpire: View, id: str) -> Asked:
    """An act with its prompt, or a `Refusal`."""
    for act in ACTS(umpire.public()):
        if act.id == id and (prompt := act.ask(umpire.as_seat(seat_for(act)))):
            return Asked(
                id=id,
                actor=act.actor,
                seat=seat_for(act),
                kind=prompt.kind,
                title=prompt.title,
                optional=True,
                step=act,
                prompt=prompt,
            )
    raise Refusal(f"The organiser has no act “{id[:60]}” at present.")
