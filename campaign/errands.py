"""What a player may do unasked, such as report a result. No list of prompts holds one."""

import hashlib
from typing import Final

from forlorn.campaign.modules import Query
from forlorn.campaign.prompts import Answer, Text
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View

# An answer holds only a photo's id, so that no entry carries the picture.
PHOTO: Final = Text(key="photo", label="Photo", longest=32, pattern="([0-9a-f]{32})?")


def photo_id(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[: PHOTO.longest] if picture else ""


class Errand(Question, frozen=True):
    """It makes an entry of its own, which replays in its place when the past is amended."""

    def settles(self, view: View) -> tuple[Question, Answer] | None:
        """Once it is done: a question of the organiser's that the players have agreed on."""
        return None


# What that player could do now. It is asked of the public view.
ERRANDS: Final[Query[[str], Errand]] = Query()
