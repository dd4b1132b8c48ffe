"""The old history, halted where an amended one has stopped, so that the two can be compared.

One answer can run on through a whole turn's scoring, while the amended history waits in its midst.
"""

from collections.abc import Container, Sequence

from forlorn.campaign.amending.rewriting import Rehearsal
from forlorn.campaign.engine import Campaign
from forlorn.campaign.journal import Page
from forlorn.campaign.pending import Queue
from forlorn.campaign.records import PUBLIC, UMPIRE
from forlorn.campaign.replay.answers import OldAnswer, key_of
from forlorn.campaign.replay.replaying import carry_on
from forlorn.campaign.runner import Runner
from forlorn.campaign.state import State
from forlorn.campaign.steps import Step
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.campaign.view import View


class _Reached(Exception):
    def __init__(self, view: View | None) -> None:
        self.view = view


class _Halting(Rehearsal):
    amended: View
    unplayed: Container[int]

    def before_step(self, runner: Runner) -> None:
        if runner.tx.turn < self.amended.turn:
            return
        tx, amended = runner.tx, self.amended
        if tx.turn > amended.turn:
            raise _Reached(None)
        if tx.clock != amended.clock:
            return
        # Whatever the amended history has yet to do is left undone, in whichever order it comes.
        to_come = _to_come(amended)
        if any(step not in to_come for step in runner.line):
            while runner.line[0] in to_come:
                runner.take_head()
            return
        if all(old.number in self.unplayed for old in tx.all(OldAnswer)):
            pages = self.journal.history()
            journal = MemoryJournal([*pages, (pages[-1][0], tx.filing)])
            state = State(self.rules, self.map, journal, self._state.records())
            raise _Reached(View(state, PUBLIC))


def _to_come(umpire: View) -> list[Step]:
    queue: Queue[Step] = umpire.get(Queue, "")
    return [*([queue.rolling.step] if queue.rolling else []), *queue.line]


def unplayed(answers: Sequence[OldAnswer], amended: View) -> set[int]:
    """The numbers of those that have yet to take effect there, even if only for want of dice."""
    waiting = {old.number for old in amended.all(OldAnswer)}
    rolling = amended.get(Queue, "").rolling
    key = rolling and key_of(amended.turn, rolling.step)
    given = [old.number for old in answers if old.key == key and old.number not in waiting]
    return waiting.union(given[-1:])


def level_with(
    old: Campaign,
    pages: Sequence[Page],
    start: int,
    answers: Sequence[OldAnswer],
    amended: Campaign,
) -> View | None:
    """Replay from that page as far as `amended` has come. None if it never passes that way."""
    halting = _Halting(old, pages, start)
    halting.amended = amended.view(UMPIRE)
    halting.unplayed = unplayed(answers, halting.amended)
    try:
        halting.begin(answers)
        halting.roll_on()
        carry_on(halting)
    except _Reached as reached:
        return reached.view
    return None
