"""Rules are steps: plain data that can wait in a file, with the code that resolves it."""

from collections.abc import Sequence
from typing import Any, ClassVar, Final

from msgspec import structs

from forlorn.campaign.notes import Note
from forlorn.campaign.pending import Pending
from forlorn.campaign.prompts import Answer, Prompt
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View

STEP_KINDS: Final[list[type["Step"]]] = []


class Step(Pending, frozen=True):
    """A subclass's `tag` is its id, and part of the file format."""

    asks: ClassVar[bool] = False  # whether it is a `Question`, sooner than `isinstance` can say

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        STEP_KINDS.append(cls)

    def run(self, tx: Transaction) -> None:
        """Do the work of a step that asks nothing."""

    def waits(self, view: View) -> bool:
        """Whether a step that asks nothing holds the line for now. The view is the public one."""
        return False

    def delegates(self, view: View) -> Sequence[str]:
        """Players who may answer it, or throw its dice, in the organiser's place."""
        return ()


class Question(Step, frozen=True):
    """A step that waits for an answer from its actor: a player's id, or `ORGANISER`."""

    asks = True
    # A private prompt is built from its actor's view and needs their seat. Any other is built
    # from the public view, so it cannot leak.
    private: ClassVar[bool] = False
    # It is never skipped and never has just one answer, so its prompt need not be built to see.
    # That is worth saying of a long form that waits while many asides are answered.
    always_waits: ClassVar[bool] = False

    actor: str

    def ask(self, view: View) -> Prompt | None:
        """The prompt, or None to skip the step. Whether it is skipped must not be a secret."""
        return None

    def delegated(self, view: View, prompt: Prompt) -> Prompt | None:
        """As much of its prompt as is put to those players."""
        return prompt

    def why_skipped(self, view: View) -> str:
        """For the log, when there is no prompt. The view is the public one."""
        return ""

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        """Act on an answer that the prompt has checked. Refuse, if at all, before any roll."""

    def in_line(self, view: View) -> Note | None:
        """How the step shows in the public list of who is still to act."""
        return None

    def meanings(self, view: View) -> dict[str, str]:
        """What a form's keys stand for, where another history could number them differently."""
        return {}

    @property
    def subject(self) -> str:
        """What it is about, so that an old answer can be matched to it."""
        return "/".join(map(str, structs.astuple(self)[1:]))
