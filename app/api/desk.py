"""The organiser's desk, for scripts."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from forlorn.app.api.errors import ForlornError, plain_errors
from forlorn.app.api.plain import plain_line, plain_prompt
from forlorn.app.api.rescue import with_a_way_back
from forlorn.campaign.acts import ACTS
from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.amending.restoring import restore, restore_points
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Displaced, SaveError
from forlorn.campaign.notes import Note
from forlorn.campaign.records import PUBLIC, UMPIRE, LogLine
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.tools.desk.preview import answers_given, carry_out, preview
from forlorn.rules.tools.desk.styling import colour_answer, restyle

_log = logging.getLogger(__name__)


class Desk:
    """The part of `CampaignFile` that is the organiser's."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign: Campaign | None = campaign
        self._warned: Campaign | None = None
        self.displaced: Path | None = None  # the copy that was kept when the file was replaced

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
    def crest(
        self, player: str, *, picture: str | Path | None = None, **changes: str
    ) -> list[dict[str, Any]]:
        """Change a player's `name`, `person`, `colour`, `emblem`, `shape`, `division` or `second`.

        `picture` is a file, or "" for none. Returns the lines that it added to the public log.
        """
        from forlorn.campaign.photos import crest_from  # only now: it loads Pillow

        answer: dict[str, Any] = changes | ({"keep_picture": False} if picture == "" else {})
        for key in ("colour", "second"):
            if key in changes:
                answer |= colour_answer(key, changes[key])
        png = crest_from(Path(picture)) if picture else b""
        id = self._current().view().player_named(player).id
        return self._logged(lambda campaign: restyle(campaign, id, answer, png))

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
        amendment = Amendment(OldQuestion(self._current(to_change=apply), number), answer)
        if apply:
            carry_out(amendment, reason)
        return {
            section.title: [_in_words(note) for note in section.notes] or [section.empty]
            for section in preview(amendment)
        }

    @plain_errors()
    def rewind(self, number: int, *, reason: str = "") -> None:
        """Take back that answer and all since. A roll that comes again shows the same dice."""
        rewind(self._current(to_change=True), number, reason)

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
        restore(self._current(to_change=True), id)

    def _current(self, *, to_change: bool = False) -> Campaign:
        """The file as it is now. What would stop a change is only a warning to a reader."""
        if self._campaign is None:
            raise ForlornError("This campaign has been closed. Open it again.")
        campaign, path = self._campaign, self._campaign.path
        assert path
        try:
            campaign.refresh()
        except Displaced as error:
            self.displaced = error.copy
            try:
                self._campaign = Campaign.open(path, RULE_SETS)
            except SaveError:
                raise error from None
            campaign.close()
            campaign = self._campaign
            if to_change:  # the same prompt id may mean another question now
                raise
            _log.warning("%s", error)
        if campaign.damage and (to_change or self._warned is not campaign):
            fault = with_a_way_back(path, SaveError(campaign.damage))
            if to_change:
                raise fault
            _log.warning("%s", fault)
            self._warned = campaign
        return campaign

    def _logged(self, work: Callable[[Campaign], None]) -> list[dict[str, Any]]:
        """Do the work, and return the lines that it added to the public log."""
        campaign = self._current(to_change=True)
        view = campaign.view()
        turn = view.turn
        before = len(view.filed(LogLine, since=turn))
        work(campaign)
        return [plain_line(line, view) for line in view.filed(LogLine, since=turn)[before:]]


def _in_words(note: Note) -> str:
    title = note.title if note.title.endswith("?") else f"{note.title}."
    return " ".join(filter(None, (title, note.text, note.aside and f"({note.aside})")))
