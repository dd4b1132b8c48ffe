"""Set-up: flags are placed one at a time, in snake order."""

from collections.abc import Iterator
from itertools import filterfalse
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.ruleset import Option
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.map.model import Map
from forlorn.rules.mechanics.expansion.dealing import deal
from forlorn.rules.mechanics.expansion.hooks import FIRST_TO_LAND
from forlorn.rules.mechanics.expansion.placing import place_flag
from forlorn.rules.mechanics.territory.control import body_of, empty_ground, flags_of, raise_flag
from forlorn.rules.mechanics.turns.calendar import roll_off
from forlorn.rules.mechanics.words import listed

FLAGS_EACH: Final = 4
START: Final = Option(
    "start",
    "The first flags are",
    "draft",
    {"draft": "Drafted, one at a time", "dealt": "Dealt at once, evenly and at random"},
    set_up_only=True,
)

FIRST_FLAGS: Final = Option(
    "first_flags", "First flags for each", FLAGS_EACH, low=1, high=12, set_up_only=True
)

module = Module(options=[START, FIRST_FLAGS])


def too_small(map: Map, players: int) -> Iterator[str]:
    if len(map.territories) < players * FLAGS_EACH:
        yield (
            f"{players} players need {players * FLAGS_EACH} territories for their first flags, "
            f"and this map has {len(map.territories)}. Choose a larger map, or fewer players."
        )


class Draft(Step, frozen=True, tag="flags.draft"):
    def run(self, tx: Transaction) -> None:
        flags_each = int(FIRST_FLAGS(tx))
        if START(tx) == "dealt":
            deal(tx, flags_each)
            return
        first = FIRST_TO_LAND(tx)
        rest = [player.id for player in tx.players if player.id not in first]
        order = [*first, *roll_off(tx, rest, "Roll-off for the draft")]
        tx.log(EVERYONE, f"The draft runs {listed(map(tx.name, order))}, then back again.")
        for number in range(1, flags_each + 1):
            tx.then(*(DraftFlag(player, number) for player in order))
            order.reverse()


class DraftFlag(Question, frozen=True, tag="flags.draft_flag"):
    number: int

    def ask(self, view: View) -> PickTerritory | None:
        flags = flags_of(view, self.actor)
        landed = map(view.map.on_body, {body_of(view, flag) for flag in flags})
        too_far = set().union(*landed).difference(*map(view.map.neighbours, flags))
        empty = empty_ground(view, self.actor)
        legal = list(filterfalse(too_far.__contains__, empty))
        return place_flag(
            view,
            self.actor,
            legal or empty,
            title=f"Place flag {self.number} of {FIRST_FLAGS(view)}",
            text="Land on any world. On a world where you have a flag, the next must touch one.",
            topic="The flag draft",
            otherwise="Not beside your flags: a second flag on a world must touch one of them.",
        )

    def why_skipped(self, view: View) -> str:
        return f"{view.name(self.actor)} placed no flag {self.number}: no territory is free."

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        raise_flag(tx, self.actor, answer, "placed a flag on")

    def in_line(self, view: View) -> Note:
        return Note(f"Flag {self.number}", icon="flag")
