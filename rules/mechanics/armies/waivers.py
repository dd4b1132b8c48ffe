"""The organiser may excuse a list from a check, with a reason that everyone sees."""

from collections.abc import Iterable, Iterator

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, Select, Several, Text
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.composition import CHECKS, Waiver
from forlorn.rules.mechanics.armies.forces import keeps_a_roster
from forlorn.rules.mechanics.armies.roster_rules import ARMIES
from forlorn.rules.mechanics.words import listed

module = Module(data=[ARMIES])


def reason_field() -> Text:
    return Text(
        key="reason",
        label="Reason, for the log",
        longest=200,
        pattern=".+",
        help="Give a reason: everyone sees it.",
        default="The list is from another edition",
    )


def waive(tx: Transaction, player: str, checks: Iterable[str], reason: str) -> None:
    earlier = tx.find(Waiver, player)
    waived = {*checks, *(earlier.checks if earlier else ())}
    tx.put(Waiver(id=player, audience=EVERYONE, checks=tuple(sorted(waived))))
    what = listed(f"“{CHECKS[check]}”" for check in checks)
    text = f"The organiser waived {what} for {tx.name(player)}: {reason.rstrip('.')}."
    tx.log(EVERYONE, text, player=player, headline=True)


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if not view.clock.finished and any(keeps_a_roster(view, each.id) for each in view.players):
        yield WaiveChecks(ORGANISER)


class WaiveChecks(Act, frozen=True, tag="detachments.waive"):
    """For a redistribution or a further detachment. At set-up, the player asks instead."""

    def listing(self, view: View) -> Note:
        return Note("Waive an army rule", icon="check-decagram-outline")

    def ask(self, view: View) -> Form:
        players = [
            Choice(player.id, player.name, player=player.id)
            for player in view.players
            if keeps_a_roster(view, player.id)
        ]
        checks = [Choice(id, CHECKS[id]) for id in ("size", "core", "light")]
        return Form(
            title="Waive an army rule",
            text="From now on, that player’s detachments need not pass these checks.",
            topic="Waivers",
            fields=[
                Select(key="player", label="Player", choices=players),
                Several(key="checks", label="Checks", choices=checks, fewest=1),
                reason_field(),
            ],
            confirm="Waive",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        waive(tx, answer["player"], answer["checks"], answer["reason"])
