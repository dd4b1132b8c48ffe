"""The organiser's desk, for scripts."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import asdict

from forlorn.app.api.errors import ForlornError, plain_errors
from forlorn.app.api.plain import plain_line, plain_prompt
from forlorn.campaign.acts import ACTS
from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.amending.restoring import restore, restore_points
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.engine import Campaign
from forlorn.campaign.notes import Note
from forlorn.campaign.records import PUBLIC, UMPIRE, LogLine
from forlorn.rules.desk.preview import answers_given, preview


class Desk:
    """The part of `CampaignFile` that is the organiser's."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign: Campaign | None = campaign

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
        return self._logged(lambda campaign: campaign.act(id, answer, dice))

    @plain_errors()
    def answers(self) -> list[dict[str, Any]]:
        """The answers that can be amended or rewound to, oldest first."""
        campaign = self._current()
        names = {player.id: player.name for player in campaign.view().players}
        return [
            {**asdict(given), "actor": names.get(given.actor, given.actor)}
            for given in answers_given(campaign)
        ]

    @plain_errors()
    def amend(
        self, number: int, answer: Any, *, reason: str = "", apply: bool = False
    ) -> dict[str, list[str]]:
        """What changing the keys that `answer` names would do. With `apply`, what it has done."""
        amendment = Amendment(OldQuestion(self._current(), number), answer)
        if apply:
            amendment.commit(reason)
        return {
            section.title: [_in_words(note) for note in section.notes] or [section.empty]
            for section in preview(amendment)
        }

    @plain_errors()
    def rewind(self, number: int, *, reason: str = "") -> None:
        """Take back that answer and all since. A roll that comes again shows the same dice."""
        rewind(self._current(), number, reason)

    @plain_errors()
    def backups(self) -> list[dict[str, Any]]:
        """The backups and old histories that can be restored, newest first."""
        return [
            {"id": point.id, "title": point.title, "time": point.time.isoformat("T", "seconds")}
            for point in restore_points(self._current())
        ]

    @plain_errors()
    def restore(self, id: str) -> None:
        """Take up one of the `backups`. The present history is kept as another."""
        restore(self._current(), id)

    def _current(self) -> Campaign:
        if self._campaign is None:
            raise ForlornError("This campaign has been closed. Open it again.")
        self._campaign.refresh()
        return self._campaign

    def _logged(self, work: Callable[[Campaign], None]) -> list[dict[str, Any]]:
        """Do the work, and return the lines that it added to the public log."""
        campaign = self._current()
        view = campaign.view()
        turn = view.turn
        before = len(view.filed(LogLine, since=turn))
        work(campaign)
        return [plain_line(line, view) for line in view.filed(LogLine, since=turn)[before:]]


def _in_words(note: Note) -> str:
    title = note.title if note.title.endswith("?") else f"{note.title}."
    return " ".join(filter(None, (title, note.text, note.aside and f"({note.aside})")))
