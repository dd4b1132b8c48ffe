"""Set-up: each player makes three detachments, from points or a roster, and places them."""

from collections.abc import Iterator
from typing import Any

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Select, Toggle
from forlorn.campaign.records import EVERYONE, ORGANISER, Record, only
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.builder import builder_field, failed_checks, units_by_slot
from forlorn.rules.mechanics.armies.composition import CHECKS, Inspector
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT, DETACHMENT_RULES
from forlorn.rules.mechanics.armies.landing import (
    SLOTS,
    kinds_in,
    land,
    name_fields,
    place_field,
    third_kind_field,
)
from forlorn.rules.mechanics.armies.waivers import reason_field, waive
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.mechanics.units.roster import Roster
from forlorn.rules.mechanics.units.roster_field import roster_field, units_from

BY_POINTS, BY_ROSTER = "points", "roster"


class Proposal(Record, frozen=True, kw_only=True, tag="proposal"):
    """A player's detachments, as they wait for the organiser's waiver."""

    answer: dict[str, Any]


class CallDeployment(Step, frozen=True, tag="detachments.deployment"):
    def run(self, tx: Transaction) -> None:
        tx.then(*(Deploy(player.id) for player in tx.players))


class Deploy(Question, frozen=True, tag="detachments.deploy"):
    private = True

    def ask(self, view: View) -> Form | None:
        if not flags_of(view, self.actor):
            return None
        rules, roster = DETACHMENT_RULES(view), view.find(Roster, self.actor)

        def total(answer: Answer) -> int:
            return sum(int(answer[f"{slot}_points"]) for slot in SLOTS)

        def fault(answer: Answer) -> str:
            if answer["army"] == BY_ROSTER:
                enough = len(answer["roster"]) >= len(SLOTS)
                return (
                    "" if enough else "Type or import three units or more, or choose points only."
                )
            points, limit = total(answer), rules.roster_points
            if points > limit:
                return f"The three come to {points:,} points, and the roster allows {limit:,}."
            return ""

        def preview(answer: Answer) -> Iterator[Note]:
            if answer["army"] == BY_ROSTER:
                text = "Rivals learn that you keep a roster, but not what is on it."
                yield Note("Next, you build three detachments from it", text, icon="sigma")
            else:
                used = f"{total(answer):,} of {rules.roster_points:,} points"
                text = "Rivals see where detachments stand, but not their points."
                yield Note(used, text, icon="sigma")

        ways = [
            Choice(BY_POINTS, "Points only", icon="sigma"),
            Choice(BY_ROSTER, "Unit by unit", icon="format-list-bulleted"),
        ]
        table = roster_field(
            "roster",
            "Master roster",
            roster.units if roster else (),
            points=rules.roster_points,
            faults=lambda units: (f.text for f in Inspector(view, self.actor).roster_faults(units)),
            strict=False,
        )
        return Form(
            title="Deploy your detachments",
            text=(
                f"Split up to {rules.roster_points:,} points into three detachments of "
                f"{rules.smallest:,} to {rules.largest:,}, and put each on your own ground."
            ),
            topic="Deployment",
            fields=[
                Select(
                    key="army",
                    label="Keep track of my army",
                    choices=ways,
                    default=BY_ROSTER if roster else BY_POINTS,
                ),
                table.but(when=("army", [BY_ROSTER])),
                *(each.but(when=("army", [BY_POINTS])) for each in self._by_points(view)),
            ],
            fault=fault,
            confirm="Deploy",
            preview=preview,
        )

    def _by_points(self, view: View) -> Iterator[Field]:
        rules = DETACHMENT_RULES(view)
        share, rest = rules.even_split
        for slot in SLOTS:
            name = rules.kinds[slot].name
            places = [*place_field(view, self.actor, slot, "Territory", name)]
            yield from places
            yield Number(
                key=f"{slot}_points",
                label="Points" if places else name,
                group=name if places else "Points",
                low=rules.smallest,
                high=rules.largest,
                step=25,
                unit="pts",
                default=rest if slot == COMBAT else share,
            )
        yield from place_field(view, self.actor, "craft", "Territory", "Landing craft")
        yield from name_fields(view, "Names and army")
        yield third_kind_field(view).but(group="Names and army", folded=True)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player = self.actor
        for old in filter(None, (tx.find(Roster, player), tx.find(Proposal, player))):
            tx.delete(old)
        if answer["army"] == BY_ROSTER:
            tx.put(Roster(id=player, audience=only(player), units=units_from(answer["roster"])))
            tx.then(BuildDetachments(player))
        else:
            land(tx, player, answer, [answer[f"{slot}_points"] for slot in SLOTS])

    def why_skipped(self, view: View) -> str:
        return _nowhere_to_deploy(view, self.actor)

    def in_line(self, view: View) -> Note:
        return Note("Deploy", icon="tank")


def _nowhere_to_deploy(view: View, player: str) -> str:
    return f"{view.name(player)} holds no territory, and deploys in Supply once they do."


class BuildDetachments(Question, frozen=True, tag="detachments.build"):
    private = True

    def ask(self, view: View) -> Form | None:
        if not flags_of(view, self.actor):  # they deploy in Supply, once they hold ground again
            return None
        player, rules, builder = self.actor, DETACHMENT_RULES(view), builder_field(view, self.actor)

        def fault(answer: Answer) -> str:
            if answer["back"]:
                return ""
            for slot, kind in zip(SLOTS, kinds_in(answer), strict=True):
                if not answer["detachments"][slot]:
                    return f"The {rules.kinds[kind].name} needs at least one unit."
            faults = builder.given(answer).faults(answer["detachments"])
            if faults and not answer["waiver"]:
                return f"{faults[0]} Mend that, or ask the organiser for a waiver."
            return ""

        def preview(answer: Answer) -> Iterator[Note]:
            if answer["back"]:
                yield Note("You go back to your roster", icon="arrow-left")
            elif failed := failed_checks(view, player, answer):
                text = "; ".join(CHECKS[check] for check in failed)
                yield Note("Everyone will see what you ask to have waived", f"{text}.", tone="bad")

        places = [*((slot, rules.kinds[slot].name) for slot in SLOTS), ("craft", "Landing craft")]
        form = Form(
            title="Build your detachments",
            text=f"Share out your units: each has {rules.smallest:,} to {rules.largest:,} pts.",
            topic="Building detachments",
            fields=[
                third_kind_field(view),
                builder,
                Toggle(
                    key="waiver",
                    label="Ask the organiser to waive any broken rule",
                    default=bool(builder.faults(builder.default)),
                ),
                Toggle(
                    key="back",
                    label="Go back and change the roster",
                ),
                *(
                    field
                    for piece, label in places
                    for field in place_field(view, player, piece, label, "Where they start")
                ),
                *name_fields(view, "Names and strategy rating"),
            ],
            fault=fault,
            confirm="Deploy",
            preview=preview,
        )
        refused = view.find(Proposal, player)
        return form.filled_in(refused.answer) if refused else form

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player = self.actor
        if answer["back"]:
            tx.then(Deploy(player))
        elif failed := failed_checks(tx, player, answer):
            tx.put(Proposal(id=player, audience=only(player), answer=answer))
            tx.then(JudgeWaiver(ORGANISER, player, failed))
        else:
            _land_units(tx, player, answer)

    def why_skipped(self, view: View) -> str:
        return _nowhere_to_deploy(view, self.actor)

    def in_line(self, view: View) -> Note:
        return Note("Build detachments", icon="tank")


def _land_units(tx: Transaction, player: str, answer: Answer) -> None:
    tx.discard(Proposal, player)
    if flags_of(tx, player):  # they may have left while a waiver was being judged
        land(tx, player, answer, units_by_slot(tx, player, answer["detachments"]))


class JudgeWaiver(Question, frozen=True, tag="detachments.judge_waiver"):
    """It is public, so it names the checks that failed and nothing of the list."""

    player: str
    checks: tuple[str, ...]

    def ask(self, view: View) -> Form:
        verdicts = [
            Choice("waive", "Waive them", icon="check"),
            Choice("refuse", "Send the list back", icon="undo"),
        ]
        # Another edition explains odd roles, but not more points than the rivals have.
        usual = None if "roster_points" in self.checks else "waive"
        return Form(
            title="A waiver is asked for",
            text=f"The army of {view.name(self.player)} fails these checks. A waiver is for good.",
            topic="Waivers",
            about=[Note(CHECKS[check], icon="alert", tone="bad") for check in self.checks],
            fields=[
                Select(key="verdict", label="Your ruling", choices=verdicts, default=usual),
                reason_field().but(when=("verdict", ["waive"])),
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer["verdict"] == "waive":
            waive(tx, self.player, self.checks, answer["reason"])
            _land_units(tx, self.player, tx.get(Proposal, self.player).answer)
        else:
            text = f"The organiser refused {tx.name(self.player)} a waiver."
            tx.log(EVERYONE, text, player=self.player)
            tx.then(BuildDetachments(self.player))
