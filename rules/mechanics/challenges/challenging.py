"""Each player may challenge for one territory, the player with fewest VP first."""

from collections.abc import Iterator

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.orders.carrying import cancel
from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import CHALLENGE, Battle, Bonus
from forlorn.rules.mechanics.battles.hooks import SEIZE
from forlorn.rules.mechanics.battles.terms import arrange, draft_battle, foresee
from forlorn.rules.mechanics.challenges import hooks
from forlorn.rules.mechanics.challenges.reach import Reach
from forlorn.rules.mechanics.display.hooks import BRIEFING_SECTIONS, PROSPECTS
from forlorn.rules.mechanics.territory.control import (
    explaining,
    flags_of,
    owner,
    place_name,
    touching,
)
from forlorn.rules.mechanics.territory.hooks import CLOSED
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.turns.calendar import lowest_first
from forlorn.rules.mechanics.words import count, in_ranges, listed

_MOST_NAMED = 3

module = Module()


def _draft(view: View, player: str, territory: str) -> Battle:
    battle = draft_battle(view, CHALLENGE, "Challenge", territory, player, owner(view, territory))
    # A player who has lost every flag challenges as if touching.
    return battle if flags_of(view, player) else replace(battle, in_reach=True)


class CallChallenges(Step, frozen=True, tag="flags.challenges"):
    def run(self, tx: Transaction) -> None:
        able = []
        for player in present(tx):
            if hooks.CANNOT_CHALLENGE(tx.public(), player):
                tx.then(Excuse(player))  # and spare them a roll-off
            else:
                able.append(player)
        order = lowest_first(
            tx,
            able,
            lambda player: (tx.total(player, "vp"), len(flags_of(tx, player))),
            "Roll-off for the order of challenges",
        )
        tx.then(*(step for player in order for step in (Excuse(player), Challenge(player))))


class Excuse(Step, frozen=True, tag="flags.excuse"):
    """Tells the table why a player is about to be skipped."""

    player: str

    def run(self, tx: Transaction) -> None:
        if reasons := hooks.CANNOT_CHALLENGE(tx.public(), self.player):
            text = f"No challenge for {tx.name(self.player)}: {reasons[0]}."
            tx.log(EVERYONE, text, player=self.player)
            cancel(tx, Challenge(self.player), text)


class Challenge(Question, frozen=True, tag="flags.challenge"):
    def ask(self, view: View) -> PickTerritory | None:
        if hooks.CANNOT_CHALLENGE(view, self.actor):
            return None
        reach = Reach(view, self.actor)

        def preview(territory: str | None) -> Iterator[Note]:
            if territory:
                battle = _draft(view, self.actor, territory)
                yield Note(
                    f"Challenge {view.name(battle.defender)}",
                    player=battle.defender,
                    territory=territory,
                    tone="battle",
                )
                yield from foresee(view, battle)
                yield from hooks.CHALLENGE_NOTES(view, battle)
                yield from PROSPECTS(view, territory)

        return PickTerritory(
            title="Make a challenge",
            text="Pick a rival's territory. You can take it only if one of your flags touches it.",
            topic="Challenges",
            legal=reach.targets(),
            why_not=explaining(view, reach.fault),
            decline="Pass",
            merit=lambda territory: len(touching(view, self.actor, territory)),
            confirm="Challenge",
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        name = tx.name(self.actor)
        if answer is None:
            had_one = Reach(tx.public(), self.actor).targets()
            why = "" if had_one else ": no rival's territory is both in reach and open to one"
            tx.log(EVERYONE, f"{name} made no challenge{why}.", player=self.actor)
            return
        battle = _draft(tx, self.actor, answer)
        tx.log(
            EVERYONE,
            lambda: f"{name} challenged {tx.name(battle.defender)} for {place_name(tx, answer)}.",
            player=self.actor,
            territory=answer,
        )
        arrange(tx, battle)
        hooks.CHALLENGE_MADE(tx, battle)

    def in_line(self, view: View) -> Note | None:
        return (
            None
            if hooks.CANNOT_CHALLENGE(view, self.actor)
            else Note("Challenge", icon="sword-cross")
        )


@module.adds(hooks.CANNOT_CHALLENGE)
def _carried_battle(view: View, player: str) -> Iterator[str]:
    for battle in view.all(Battle):
        if battle.carried and battle.attacker == player:
            yield "their carried-over battle takes its place"
            return


@module.adds(SEIZE)
def _touching_flags(view: View, player: str, territory: str, attacks: bool) -> Iterator[Bonus]:
    if attacks and (flags := touching(view, player, territory)):
        yield Bonus(
            len(flags), f"for {count(len(flags), 'flag')} touching {view.map.called(territory)}"
        )


@module.adds(BRIEFING_SECTIONS)
def _legal_targets(view: View) -> Iterator[Section]:
    if view.clock.finished:
        return
    reach = Reach(view, view.seat)
    reach.closed, reach.excused = dict(CLOSED(view, view.seat)), {}
    targets = reach.targets()
    notes = []
    for rival in view.players:
        if theirs := [target for target in targets if owner(view, target) == rival.id]:
            notes.append(Note(rival.name, _take_or_disrupt(view, theirs), player=rival.id))
    yield Section("Legal targets", tuple(notes), "No rival's territory is in your reach.")


def _take_or_disrupt(view: View, targets: list[str]) -> str:
    take, disrupt = [], []
    for target in targets:
        if flags := touching(view, view.seat, target):
            take.append(f"{view.map.labelled(target)} +{len(flags)}")
        elif flags_of(view, view.seat):
            disrupt.append(target)
        else:
            take.append(view.map.labelled(target))
    # With a spaceport nearly everything is in reach, and the names would fill the page.
    far = in_ranges(disrupt) if len(disrupt) > _MOST_NAMED else map(view.map.labelled, disrupt)
    groups = {"To take (seize bonus)": take, "To disrupt": list(far)}
    return " ".join(f"{aim}: {listed(group)}." for aim, group in groups.items() if group)
