"""Dice notation, and where faces come from: the table or a generator."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from random import Random
from typing import Final

from msgspec import Struct

from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import Audience, Fact, Record

MAX_DICE: Final = 100


class Roll(Fact, frozen=True, kw_only=True, tag="roll"):
    turn: int
    purpose: str
    subject: str
    roller: str
    sides: int
    faces: tuple[int, ...]
    typed: bool
    step: str = ""  # the tag of the step that rolled it


class KeptRolls(Record, frozen=True, kw_only=True, tag="kept_rolls"):
    """Dice from a history that was set aside. If the same roll comes again, it shows the same."""

    apart_from_plans = True

    rolls: tuple[Roll, ...]

    @staticmethod
    def id_for(turn: int, roller: str, subject: str) -> str:
        return f"{turn}/{roller}/{subject}"

    def matching(self, throw: "Throw", step: str) -> Roll | None:
        """By its purpose, or else by its step: a purpose may name a player or a bonus."""
        handful = throw.sides, len(throw.labels)
        alike = [roll for roll in self.rolls if (roll.sides, len(roll.faces)) == handful]
        same = [roll for roll in alike if roll.purpose == throw.purpose]
        return next(iter(same or [roll for roll in alike if roll.step == step]), None)


class Face(Struct, frozen=True, array_like=True):
    value: int
    typed: bool


class Throw(Struct, frozen=True):
    """A handful of dice that a step has asked for."""

    purpose: str
    subject: str
    actor: str
    audience: Audience
    sides: int
    labels: tuple[str, ...]  # one for each die: whose it is, or ""
    key: tuple[tuple[str, str], ...] = ()  # what the totals mean: ("2–4", "nothing")


class DiceNeeded(Exception):
    """Real dice must be thrown before the step can go on."""

    def __init__(self, throw: Throw) -> None:
        self.throw = throw


@cache
def parse_dice(notation: str) -> tuple[int, int]:
    """The count and sides of "D6", "2D6" or "d3"."""
    match = re.fullmatch(r"([1-9][0-9]{0,8})?[dD]([2-9]|[1-9][0-9]|100)", notation.strip())
    if not match:
        raise Refusal(f"“{notation}” is not a roll. Write it like D6 or 2D6.")
    count = int(match[1] or 1)
    if count > MAX_DICE:
        raise Refusal(f"One roll has at most {MAX_DICE} dice.")
    return count, int(match[2])


def check_face(value: object, sides: int) -> int:
    if type(value) is not int or not 1 <= value <= sides:
        raise Refusal(f"A D{sides} shows 1 to {sides}, not {value}.")
    return value


class Cup:
    """Deals the faces that were handed in, then rolls, or asks for real dice."""

    def __init__(self, faces: Iterable[Face], generator: Random | None) -> None:
        self.overrules = False  # the faces handed in correct a kept roll that was mistyped
        self.faces = list(faces)
        self.used = 0
        self.awaited: tuple[int, Throw] | None = None  # where the latest faces start, and for what
        self._generator = generator

    def throw(self, throw: Throw, kept: Sequence[Face] = ()) -> list[Face]:
        if self.awaited and throw.labels and self.used == self.awaited[0]:
            asked = self.awaited[1]
            if (asked.sides, len(asked.labels)) != (throw.sides, len(throw.labels)):
                del self.faces[self.used :]
        end = self.used + len(throw.labels)
        if kept or self.used < len(self.faces):
            self._deal(throw, kept, end)
        while len(self.faces) < end:
            if self._generator is None:
                raise DiceNeeded(throw)
            self.faces.append(Face(self._generator.randint(1, throw.sides), False))
        faces, self.used = self.faces[self.used : end], end
        return faces

    def _deal(self, throw: Throw, kept: Sequence[Face], end: int) -> None:
        """Check the faces that were handed in, or else take those that were kept."""
        given = [face.value for face in self.faces[self.used : end]]
        if not given:
            self.faces += kept
        elif kept and given != [face.value for face in kept] and not self.overrules:
            raise Refusal("That roll was made before the rewind, and stands. Give no dice for it.")
        if self.used < len(self.faces) < end:
            raise Refusal(f"{throw.purpose} takes {len(throw.labels)} dice: give them all.")
        for face in self.faces[self.used : end]:
            check_face(face.value, throw.sides)
