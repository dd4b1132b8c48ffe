"""Who is playing, and the PINs that guard their seats."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Sequence
from typing import Final, Literal

from msgspec import Struct

from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import EVERYONE, NOBODY, ORGANISER, Record
from forlorn.map.direction import OVERRIDES, undirected

MAX_PLAYERS: Final = 32
MAX_NAME: Final = 60

# The first seven come from the Okabe-Ito set, which colour-blind eyes can tell apart.
COLOURS: Final = (
    *("#56B4E9", "#F07E3C", "#F0E442", "#E08CC4", "#1FC39B", "#E6B04F", "#5B7FF0"),
    *("#E8EAED", "#EF5B6B", "#A7D957", "#A985F2", "#B58B6B", "#7FE3E0"),
)
EMBLEMS: Final = (
    *("shield", "triangle", "diamond", "circle", "cross", "square", "star", "crescent"),
    *("chevron", "bolt", "hourglass", "ring", "saltire", "drop", "bars", "crown"),
)


class Player(Record, frozen=True, kw_only=True, tag="player"):
    name: str
    seat: int
    colour: str
    emblem: str
    gone: Literal["", "neutral", "frozen"] = ""  # if they have left: what became of their holdings
    holder: str = ""  # tells apart those who have had this seat, for their links. A rename keeps it


class Character(Record, frozen=True, kw_only=True, tag="character"):
    """Someone whom the organiser plays. They can be a side in a battle, but have no seat."""

    name: str


class Entrant(Struct, frozen=True):
    """A player as the organiser enters them. A blank colour or emblem is chosen for them."""

    name: str
    colour: str = ""
    emblem: str = ""
    pin: str = ""


class Pin(Record, frozen=True, kw_only=True, tag="pin"):
    salt: str
    digest: str

    def opens_with(self, pin: str) -> bool:
        return _digest(pin, self.salt) == self.digest


def new_pin(player: str, pin: str) -> Pin:
    if not re.fullmatch("[0-9]{4,8}", pin):
        raise Refusal("A PIN is 4 to 8 digits.")
    salt = secrets.token_hex(8)
    return Pin(id=player, audience=NOBODY, salt=salt, digest=_digest(pin, salt))


def _digest(pin: str, salt: str) -> str:
    # Hashed only because people reuse PINs. Whoever has the file can read its secrets.
    return hashlib.pbkdf2_hmac("sha256", pin.encode(), salt.encode(), 20_000).hex()


def usual_form(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(undirected(name).split()))


def has_control_characters(text: str) -> bool:
    """Other than spaces, tabs and line ends. Half a surrogate pair counts: no file can hold it."""
    if text.isprintable():
        return False
    letters = "".join(text.split())
    return any(unicodedata.category(each) in ("Cc", "Cs") or each in OVERRIDES for each in letters)


def clean_name(name: str, whose: str) -> str:
    if has_control_characters(name):
        raise Refusal(f"{whose} needs a name without control characters or direction overrides.")
    name = usual_form(name)
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):  # nothing shows
        raise Refusal(f"{whose} needs a name.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name has at most {MAX_NAME} characters; “{name[:20]}…” has {len(name)}.")
    return name


def new_player(entrant: Entrant, others: Sequence[Player], seat: int | None = None) -> Player:
    """Seat an entrant after the players who are there already, unless a seat is given."""
    name = clean_name(entrant.name, "Every player")
    if name.casefold() == ORGANISER:
        raise Refusal("“Organiser” is what the log calls the organiser. Choose another name.")
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refusal(f"Two players are called “{name}”. Give each a name of their own.")
    seat = len(others) if seat is None else seat
    colour = entrant.colour or COLOURS[seat % len(COLOURS)]
    emblem = entrant.emblem or EMBLEMS[seat % len(EMBLEMS)]
    if not re.fullmatch("#[0-9A-Fa-f]{6}", colour):
        raise Refusal(f"“{colour}” is not a colour. Write it like #56B4E9.")
    if emblem not in EMBLEMS:
        raise Refusal(f"There is no emblem “{emblem}”. Choose from: {', '.join(EMBLEMS)}.")
    for other in others:
        if (other.colour.upper(), other.emblem) == (colour.upper(), emblem):
            raise Refusal(f"{other.name} and {name} have the same colour and emblem. Change one.")
    return Player(
        id=f"p{seat + 1}", audience=EVERYONE, name=name, seat=seat, colour=colour, emblem=emblem
    )
