"""How a battle runs on the table, round by round, for whatever keeps its score."""

from typing import Literal

from msgspec import Struct

from forlorn.campaign.notes import Note
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.display.diagram import Diagram
from forlorn.rules.mechanics.words import count, listed, signed

Role = Literal["both", "attacker", "defender"]

MARKERS = "Markers"
IN_EACH_ZONE = "zones"  # for a script's `markers`: the players place one in each
UNLETTERED = "-"  # for a line's `marker`
_EACH = "\N{NO-BREAK SPACE}each"


class ScoringLine(Struct, frozen=True, forbid_unknown_fields=True):
    text: str  # what is counted: "Objectives held"
    points: int  # for each
    when: Literal["round", "deed", "end"] = "end"  # a deed scores at once
    who: Role = "both"
    most: int = 99  # times that one player can count it at one tally
    once: bool = False  # it counts in only one round of the battle
    from_round: int = 1
    # The lines of a pool count the same things, for both sides together. It has one unless it is
    # "markers"; "enemies", which each side has its own of; or "most", for holding most markers.
    pool: str = ""
    spends: bool = False  # what it counts is out of the pool for later rounds
    # A line of the "markers" pool is worked out from who holds each. These narrow it.
    marker: str = ""  # the letter or name of those that count
    zone: Literal["", "own", "rival"] = ""  # that they stand in
    needs: tuple[str, ...] = ()  # letters, of each of which the side must hold one too
    at_least: int = 1
    role: str = ""  # it is for players whose secret role turns out to be this

    @property
    def in_words(self) -> str:
        """Its text is a heading, as above, or goes on from the points: "if you hold the gate"."""
        if self.text[:1].islower():
            return f"{self.points} VP {self.text}"
        return f"{self.text} ({signed(self.points)}{'' if self.most == 1 else _EACH})"

    def worked(self, times: int) -> str:
        return f"{times} × {self.in_words}" if self.most > 1 else self.in_words


# For points that the players work out themselves. It needs no explaining on a scoreboard.
OTHER = ScoringLine("Other VP", 1, "round", most=999)


class Event(Struct, frozen=True, forbid_unknown_fields=True):
    """A table that is rolled during the battle."""

    table: Table
    # As the battle or a round begins, or a round ends. The players call for the other two, as often
    # as they like: while they deploy, or in any round.
    when: Literal["before", "round", "round_end", "deployment", "any"] = "round"
    who: Role | None = None  # None: one roll for the whole table
    from_round: int = 1
    special: str = ""  # names a roll that is more than a table, for `SPECIAL_ROLL` to make

    def falls(self, when: str, round: int) -> bool:
        return self.when == when and round >= self.from_round


class Length(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: int  # that are always played
    goes_on: tuple[int, ...] = ()  # the D6 that each further round needs
    open_ended: bool = False  # the last of those serves for every round after

    def needed_after(self, round: int) -> int | None:
        """The D6 that another round takes: 1 if it is certain, None if there is none."""
        rolls = [*[1] * self.rounds, *self.goes_on]
        if round < len(rolls):
            return rolls[round]
        return self.goes_on[-1] if self.open_ended else None

    @property
    def in_words(self) -> str:
        further = [f"round {self.rounds + n} on a {d6}+" for n, d6 in enumerate(self.goes_on, 1)]
        if self.open_ended:
            further[-1] = f"one more for as long as a D6 rolls {self.goes_on[-1]}+"
        return f"{count(self.rounds, 'round')}{', then ' if further else ''}{listed(further)}."


class Course(Struct, frozen=True):
    """A battle's stages, by names that are part of the file format. `KeepScore` asks these."""

    title: str = "Deployment"  # of all that comes before round 1
    before: tuple[str, ...] = ("deployment",)
    each_round: tuple[str, ...] = ("playing",)
    after: tuple[str, ...] = ("counting", "over")


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    length: Length
    course: Course = Course()
    heading: str = ""  # of its scoreboard, if not the battle's number and that title
    diagram: Diagram | None = None
    deployment: tuple[Note, ...] = ()  # the steps before round 1, in order
    reminders: tuple[Note, ...] = ()
    events: tuple[Event, ...] = ()
    scoring: tuple[ScoringLine, ...] = ()
    markers: str = ""  # how many are placed: "6", or "D3+2" for the event called `MARKERS`
    roles: dict[str, str] = {}  # the players' secret roles, once they are revealed

    @property
    def has_deployment(self) -> bool:
        return bool(self.deployment) or any(e.when in ("before", "deployment") for e in self.events)

    @property
    def has_final_count(self) -> bool:
        return any(line.when == "end" for line in self.scoring)
