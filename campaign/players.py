"""Who is playing, and the PINs that guard their seats."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Sequence
from typing import Final, Literal

from msgspec import Struct

from forlorn.campaign.colours import COLOURS
from forlorn.campaign.crests import EMBLEMS, Crest, check_crest, usual_crest
from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import EVERYONE, NOBODY, ORGANISER, Record
from forlorn.map.direction import OVERRIDES, undirected

MAX_PLAYERS: Final = 32
MAX_NAME: Final = 60


class Player(Record, frozen=True, kw_only=True, tag="player"):
    name: str  # their faction's, by which the map, the story and scripts know them
    seat: int
    colour: str
    emblem: str
    gone: Literal["", "neutral", "frozen"] = ""  # if they have left: what became of their holdings
    holder: str = ""  # tells apart those who have had this seat, for their links. A rename keeps it
    person: str = ""  # their own name, if it is another
    crest: Crest = Crest()

    @property
    def called(self) -> str:
        """What to call out across a room."""
        return self.person or self.name


class Character(Record, frozen=True, kw_only=True, tag="character"):
    """Someone whom the organiser plays. They can be a side in a battle, but have no seat."""

    name: str


class Entrant(Struct, frozen=True):
    """A player as the organiser enters them. A blank colour, emblem or crest is chosen for them."""

    name: str
    colour: str = ""
    emblem: str = ""
    pin: str = ""
    person: str = ""
    crest: Crest | None = None
    picture: bytes = b""  # the one that the crest names, if the campaign has yet to keep it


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
    crest = entrant.crest or usual_crest(seat)
    check_crest(colour, emblem, crest)
    person = clean_name(entrant.person, "A person") if entrant.person.strip() else ""
    for other in others:
        if (other.colour.upper(), other.emblem) == (colour.upper(), emblem):
            raise Refusal(f"{other.name} and {name} have the same colour and emblem. Change one.")
    return Player(
        id=f"p{seat + 1}",
        audience=EVERYONE,
        name=name,
        seat=seat,
        colour=colour,
        emblem=emblem,
        person=person,
        crest=crest,
    )
