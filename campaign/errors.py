"""Errors whose message is meant for the user, word for word."""

from pathlib import Path


class CampaignError(Exception):
    """Something could not be done, and nothing has changed."""


class Refusal(CampaignError):
    """The rules forbid this. The message says which rule."""


class SaveError(CampaignError):
    """The campaign file cannot be read or written."""


class Unavailable(SaveError):
    """The file is busy, read-only or short of room, and may be perfectly whole."""


class Displaced(SaveError):
    """An open file was replaced or spoilt. What it held is in `copy`. Open it again to go on."""

    def __init__(self, message: str, copy: Path) -> None:
        super().__init__(message)
        self.copy = copy
