"""The organiser's desk, for scripts."""

from collections.abc import Sequence
from typing import Any

from forlorn.app.api.errors import plain_errors
from forlorn.app.api.plain import plain_line, plain_prompt
from forlorn.campaign.acts import ACTS
from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import PUBLIC, UMPIRE, LogLine


class Desk:
    """The part of `CampaignFile` that is the organiser's."""

    @plain_errors()
    def acts(self, *, umpire: bool = False) -> list[dict[str, Any]]:
        """What the organiser can do outside the order of play, in the shape of `prompts`."""
        campaign = self._current()
        view = campaign.view(UMPIRE if umpire else PUBLIC)
        offered = (campaign.act_prompt(act.id, view.seat) for act in ACTS(view.public()))
        return [plain_prompt(asked, view) for asked in offered]

    @plain_errors()
    def act(self, id: str, answer: Any, *, dice: Sequence[int] = ()) -> list[dict[str, Any]]:
        """Do the act with this id. Returns the lines that it added to the public log."""
        campaign = self._current()
        view = campaign.view()
        turn = view.turn
        before = len(view.filed(LogLine, since=turn))
        campaign.act(id, answer, dice)
        return [plain_line(line, view) for line in view.filed(LogLine, since=turn)[before:]]

    def _current(self) -> Campaign:
        raise NotImplementedError
