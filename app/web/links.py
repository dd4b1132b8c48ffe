"""The secret addresses: one for each seat, and one for the public board.

They lie in a file beside the campaign. So no copy, backup or export of it holds one, and no
rewind can bring back one that was revoked.
"""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Final

from sqlite_utils import Database

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal, SaveError
from forlorn.campaign.records import PUBLIC
from forlorn.campaign.storage.connection import plainly
from forlorn.campaign.storage.save import Save

_RANDOM_BYTES: Final = 16
TOKEN: Final = f"[0-9a-f]{{{2 * _RANDOM_BYTES}}}"

INVITED_TO: Final = "address"  # the setting: where the window last served the campaign


def invitations(campaign: Campaign) -> dict[str, str]:
    """Each seat's whole address, once the organiser has invited the players."""
    if campaign.path is None or not (address := Links(campaign).setting(INVITED_TO)):
        return {}
    return {seat: address + path for seat, path in Links(campaign).paths().items()}


class Links:
    def __init__(self, campaign: Campaign) -> None:
        if not isinstance(save := campaign.journal, Save):
            raise SaveError("Only a campaign that has a file can have links.")
        self._view, self._identity = campaign.view(), save.identity
        self.file = Path(f"{save.path}.links")
        if not self.file.exists():
            self._follow_a_rename()

    def paths(self) -> dict[str, str]:
        """By player, and last the board's under `PUBLIC`. Any that is missing is made."""
        holders = self._holders()
        fresh = ({"holder": each, "token": secrets.token_hex(_RANDOM_BYTES)} for each in holders)
        with self._opened() as db:
            db.table("links").insert_all(fresh, pk="holder", ignore=True)
        tokens = self._tokens()
        return {seat: f"/{tokens[holder]}/" for holder, seat in holders.items()}

    def revoke(self, seat: str) -> None:
        """The old link stops at once, and `paths` has a new one."""
        holder = next((holder for holder, each in self._holders().items() if each == seat), None)
        if holder is None:
            raise Refusal(f"{self._view.name(seat)} has left, so their link has stopped already.")
        with self._opened() as db:
            db.table("links").delete_where("holder = ?", [holder])

    def seat_of(self, token: str) -> str | None:
        for holder, known in self._tokens().items():
            if secrets.compare_digest(known.encode(), token.encode()):
                return self._holders().get(holder)
        return None

    def setting(self, name: str) -> str:
        """Such as a webhook, which is as secret as a link. Asking makes no file."""
        if not self.file.exists():
            return ""
        with self._opened() as db:
            rows = db.table("settings").rows_where("name = ?", [f"{self._identity}/{name}"])
            return next((str(row["value"]) for row in rows), "")

    def keep(self, name: str, value: str) -> None:
        with self._opened() as db:
            db.execute("PRAGMA secure_delete = ON")
            row = {"name": f"{self._identity}/{name}", "value": value}
            db.table("settings").insert(row, pk="name", replace=True)

    def _follow_a_rename(self) -> None:
        """Take over the one file of this campaign's links that has no campaign beside it."""
        left = (
            each for each in self.file.parent.glob("*.links") if not each.with_suffix("").exists()
        )
        with suppress(OSError):
            own = [each for each in left if f"{self._identity}/".encode() in each.read_bytes()]
            if len(own) == 1:
                own[0].rename(self.file)

    def _holders(self) -> dict[str, str]:
        """A link is one person's, in one campaign: it passes with no seat and no file name."""
        present = (player for player in self._view.players if not player.gone)
        seats = {f"{player.id}/{player.holder}": player.id for player in present}
        return {f"{self._identity}/{key}": seat for key, seat in (seats | {"": PUBLIC}).items()}

    def _tokens(self) -> dict[str, str]:
        with self._opened() as db:
            return {str(row["holder"]): str(row["token"]) for row in db.table("links").rows}

    @contextmanager
    def _opened(self) -> Iterator[Database]:
        try:
            if not self.file.exists():
                self.file.touch(mode=0o600)
        except OSError as error:
            raise SaveError(f"{self.file} cannot be made: {error.strerror}.") from error
        with plainly(self.file.name), closing(Database(self.file, execute_plugins=False)) as db:
            yield db
