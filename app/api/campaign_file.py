"""An open campaign, in plain lists and dicts."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from forlorn.app.api import output
from forlorn.app.api.desk import Desk
from forlorn.app.api.errors import ForlornError, plain_errors
from forlorn.app.api.plain import plain_line, plain_plan, plain_prompt
from forlorn.app.web.address import THIS_MACHINE, USUAL_PORT
from forlorn.app.web.links import Links
from forlorn.campaign.audit import faults
from forlorn.campaign.order_text.loading import Loading
from forlorn.campaign.records import PUBLIC, UMPIRE, LogLine
from forlorn.campaign.seat import Seat
from forlorn.campaign.view import View
from forlorn.rules import reports
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.reports.army import army_json

if TYPE_CHECKING:
    from forlorn.app.web.server import Server

StrPath = str | Path


class CampaignFile(Desk):
    """Made by `open`, `new` or `demo`. Every call sees the file as it is now.

    Without `player` (a name, in any case) or `umpire`, a result holds only what is public.
    """

    @plain_errors()
    def status(
        self, *, player: str | None = None, umpire: bool = False, turn: int | None = None
    ) -> dict[str, Any]:
        """The state now, or as a turn ended. Turn 0 is the set-up."""
        view = self._view(player, umpire)
        if turn is not None:
            view = self._current().view_of_turn(turn, view.seat)
        return reports.status(view)

    @plain_errors()
    def army(self, of: str, *, player: str | None = None, umpire: bool = False) -> dict[str, Any]:
        """That player's forces and units, with the battles that each has fought."""
        view = self._view(player, umpire)
        return army_json(view, view.player_named(of).id)

    @plain_errors()
    def worded(self, text: str) -> str:
        """With the club's own word for each "turn", "territory" and "army" in the text."""
        return worded(self._view(None, False), text)

    @plain_errors()
    def log(self, *, player: str | None = None, umpire: bool = False) -> list[dict[str, Any]]:
        """What has happened, oldest first."""
        view = self._view(player, umpire)
        return [plain_line(line, view) for line in view.filed(LogLine)]

    @plain_errors()
    def prompts(self, *, player: str | None = None, umpire: bool = False) -> list[dict[str, Any]]:
        """What is being asked, most pressing first."""
        view = self._view(player, umpire)
        return [plain_prompt(asked, view) for asked in self._current().prompts(view.seat)]

    @plain_errors()
    def answer(
        self, prompt: str | int, answer: Any, *, dice: Sequence[int] = ()
    ) -> list[dict[str, Any]]:
        """Answer the prompt with this id. Returns the lines that it added to the public log."""
        return self._logged(lambda campaign: campaign.answer(str(prompt), answer, dice))

    @plain_errors()
    def orders(
        self, player: str, *, load: str | None = None, seal: bool = False, unseal: bool = False
    ) -> dict[str, Any]:
        """A player's orders, once they are unsealed, or loaded from these lines and sealed."""
        if seal and unseal:
            raise ForlornError("Seal the orders or unseal them, not both.")
        campaign = self._current(to_change=seal or unseal or load is not None)
        seat = Seat(campaign, campaign.view().player_named(player).id)
        if load is not None:
            loading = Loading(campaign, seat.player, load, unseal=unseal)
            if not seal or seat.plan().can_seal:  # or else sealing refuses, and nothing is taken
                loading.commit()
        elif unseal:
            seat.unseal()
        if seal:
            seat.seal()
        return plain_plan(seat.plan(), seat.view)

    @plain_errors()
    def undo(self) -> None:
        """Take back the latest answer, if no roll, hand-over or secret stands in the way."""
        self._current(to_change=True).undo()

    @plain_errors()
    def print(
        self,
        folder: StrPath,
        *,
        paper: str = "a4",
        public: bool = False,
        colour: bool = False,
        sheets: int = 0,
    ) -> list[Path]:
        """Write the turn pack, or only what everyone may see of it. Returns its files.

        `sheets` is the most for the wall map: by default, as many as it needs to be read.
        """
        if not str(folder).strip():
            raise ForlornError("Name a folder for the turn pack. For this one, write a full stop.")
        return output.write_pack(
            self._current(), Path(folder), paper, public=public, colour=colour, sheets=sheets
        )

    @plain_errors()
    def export(
        self,
        path: StrPath,
        *,
        player: str | None = None,
        width: int = 1600,
        chronicle: bool = False,
        bulletin: bool = False,
        paper: str = "a4",
    ) -> None:
        """Write a map (png, svg, pdf), chronicle (html), bulletin (md), time-lapse (gif) or csv.

        With `chronicle`, a pdf is the chronicle. With `bulletin`, a png is the bulletin's picture.
        """
        seat = self._view(player, umpire=False).seat
        if chronicle and bulletin:
            raise ForlornError("A file is either the chronicle or the bulletin. Choose one.")
        if bulletin:
            output.write_bulletin(self._current(), Path(path))
        elif chronicle:
            output.write_chronicle(self._current(), Path(path), paper)
        else:
            output.write(self._current(), seat, Path(path), width, paper)

    @plain_errors()
    def links(
        self, *, revoke: str | None = None, revoke_board: bool = False
    ) -> list[dict[str, Any]]:
        """Each player's secret path, then the board's. One that is revoked is replaced."""
        links, view = Links(self._current()), self._view(None, umpire=False)
        if revoke is not None:
            links.revoke(view.player_named(revoke).id)
        if revoke_board:
            links.revoke(PUBLIC)
        return [
            {"player": None if seat == PUBLIC else view.name(seat), "path": path}
            for seat, path in links.paths().items()
        ]

    @plain_errors()
    def serve(self, *, host: str = THIS_MACHINE, port: int = USUAL_PORT) -> "Server":
        """Serve the links in the background. The result has a `url`, and stops on `close()`."""
        output.start_qt()
        from forlorn.app.web.server import Server

        return Server(self._current(), host, port)

    @plain_errors()
    def check(self) -> list[str]:
        """What is wrong with the file. The list is empty if it is whole."""
        return faults(self._current())

    def close(self) -> None:
        """Let go of the file. There is nothing to save: each answer is in it already."""
        if self._campaign:
            self._campaign.close()
            self._campaign = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _view(self, player: str | None, umpire: bool) -> View:
        campaign = self._current()
        if player is None:
            return campaign.view(UMPIRE if umpire else PUBLIC)
        if umpire:
            raise ForlornError("Look as a player or as the umpire, not as both.")
        return campaign.view(campaign.view().player_named(player).id)
