"""The old history, halted where an amended one has stopped, so that the two can be compared.

One answer can run on through a whole turn's scoring, while the amended history waits in its midst.
"""

from collections.abc import Sequence

from forlorn.campaign.amending.answers import old_answers
from forlorn.campaign.amending.replay import carry_on
from forlorn.campaign.amending.rewriting import Rehearsal
from forlorn.campaign.asking import line_of
from forlorn.campaign.engine import Campaign
from forlorn.campaign.journal import Page
from forlorn.campaign.records import PUBLIC
from forlorn.campaign.runner import Runner
from forlorn.campaign.state import State
from forlorn.campaign.view import View


class _Reached(Exception):
    def __init__(self, view: View | None) -> None:
        self.view = view


class _Halting(Rehearsal):
    amended: View | None = None

    def before_step(self, runner: Runner) -> None:
        if self.amended is None:
            return
        now, goal, to_come = runner.tx.clock, self.amended.clock, line_of(self.amended)
        if now.turn > goal.turn:
            raise _Reached(None)
        # It has caught up once all that it has left to do is also left in the amended history.
        if now == goal and tuple(runner.line) == to_come[len(to_come) - len(runner.line) :]:
            state = State(self.rules, self.map, self.journal, self._state.records())
            raise _Reached(View(state, PUBLIC))


def abreast(campaign: Campaign, pages: Sequence[Page], start: int, amended: View) -> View | None:
    """Replay from that page as far as `amended` has come. None if it never passes that way."""
    old = _Halting(campaign, pages, start)
    old.begin(list(old_answers(pages, start)))
    old.amended = amended
    try:
        carry_on(old)
    except _Reached as reached:
        return reached.view
    return None
