"""All that a page is given, and the one way in which it changes the campaign."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from operator import call
from typing import Final

from flask import request

from forlorn.app.printing.phone_art import PhoneArt
from forlorn.campaign.errors import Refusal
from forlorn.campaign.seat import Seat
from forlorn.campaign.view import View
from forlorn.rules.reports.reveal import Reveal

VISIT: Final = "forlorn.visit"


class Stale(Refusal):
    """The form was sent twice, or was made before the campaign moved on."""


class Tickets:
    """A form carries a ticket, which is good for one change and which no other site can guess.

    Prompts' own ids count everyone's entries, rivals' unsealed orders too, so none is ever sent.
    """

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._numbers: dict[str, int] = {}
        self._changes = 0
        self.last_spent = ""

    def ticket(self, purpose: str) -> str:
        number = self._numbers.setdefault(purpose, len(self._numbers))
        return hmac.new(self._secret, f"{self._changes} {number}".encode(), "sha256").hexdigest()

    def spend(self, ticket: str) -> None:
        self._changes += 1
        self.last_spent = ticket


@dataclass(frozen=True)
class Visit:
    view: View  # a player's, or the public's
    art: PhoneArt
    _seat: Seat | None = None
    _tickets: Tickets | None = None
    _keep_trying: Callable[[Callable[[], object]], object] = call
    reveal: Reveal | None = None  # the latest, for the board

    @property
    def seat(self) -> Seat:
        assert self._seat, "the public board has no seat"
        return self._seat

    def ticket(self, purpose: str) -> str:
        """For a form's `ticket` box. `purpose` is a prompt's id, or any other name for the form."""
        assert self._tickets
        return self._tickets.ticket(f"{self.view.turn} {purpose}")

    def refuse_a_repeat(self) -> None:
        assert self._tickets
        if (sent := request.form.get("ticket")) and sent == self._tickets.last_spent:
            raise Stale("That was sent twice. It was taken the first time, and only then.")

    def change(self, purpose: str, work: Callable[[Seat], object]) -> None:
        """Do what a posted form asks, once. Any fault is a `CampaignError`."""
        assert self._tickets
        self.refuse_a_repeat()
        sent = request.form.get("ticket", "")

        def write() -> None:
            if not hmac.compare_digest(sent.encode(), self.ticket(purpose).encode()):
                raise Stale("That page was out of date, so nothing has changed. Look again.")
            work(self.seat)

        self._keep_trying(write)
        self._tickets.spend(sent)


def visit() -> Visit:
    """That of the request in hand."""
    current: Visit = request.environ[VISIT]
    return current
