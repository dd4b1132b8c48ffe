"""Each player may place one flag, the player with fewest flags first."""

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.ruleset import Option
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.expansion.hooks import FREE_PASSAGE
from forlorn.rules.mechanics.expansion.placing import place_flag
from forlorn.rules.mechanics.expansion.reach import Span, within_reach
from forlorn.rules.mechanics.territory.control import (
    control,
    empty_ground,
    flags_of,
    raise_flag,
)
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.turns.calendar import lowest_first

SPACEPORT_FLAG = Option(
    "spaceport_flag",
    "A spaceport's flag",
    "instead",
    {"instead": "Frees the expansion flag to go anywhere", "extra": "Is a second flag, anywhere"},
)

module = Module(options=[SPACEPORT_FLAG])


class CallExpansion(Step, frozen=True, tag="flags.expansion"):
    def run(self, tx: Transaction) -> None:
        if not control(tx).empty:
            tx.log(EVERYONE, "Nobody can expand: every territory is held.")
            return
        order = lowest_first(
            tx,
            present(tx),
            lambda player: (len(flags_of(tx, player)), tx.total(player, "vp")),
            "Roll-off for the order of expansion",
        )
        for player in order:
            tx.then(Expand(player))
            if SPACEPORT_FLAG(tx) == "extra" and FREE_PASSAGE(tx, player):
                tx.then(Expand(player, extra=True))


class Expand(Question, frozen=True, tag="flags.expand"):
    extra: bool = False

    def ask(self, view: View) -> PickTerritory | None:
        span: Span = "anywhere"
        if not flags_of(view, self.actor):
            text = "You have no flag left, so you may land on any empty territory."
        elif self.extra or (SPACEPORT_FLAG(view) == "instead" and FREE_PASSAGE(view, self.actor)):
            text = "Your spaceport lets you place this flag on any empty territory."
        else:
            text = "Place a flag on an empty territory beside one of yours."
            span = "adjacent"
        within = within_reach(view, self.actor, span)
        return place_flag(
            view,
            self.actor,
            list(filter(within.__contains__, empty_ground(view, self.actor))),
            title="Place your spaceport's flag" if self.extra else "Expand",
            text=text,
            topic="Expansion",
            otherwise="Too far: this flag must touch one of yours.",
            decline="Pass",
        )

    def why_skipped(self, view: View) -> str:
        where = " beside their flags" if empty_ground(view, self.actor) else ""
        what = "spaceport's flag" if self.extra else "expansion"
        return f"No {what} for {view.name(self.actor)}: no territory is free{where}."

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer is None:
            tx.log(EVERYONE, f"{tx.name(self.actor)} did not expand.", player=self.actor)
        else:
            raise_flag(tx, self.actor, answer, "expanded to")

    def in_line(self, view: View) -> Note:
        return Note("Spaceport's flag" if self.extra else "Expand", icon="flag")
