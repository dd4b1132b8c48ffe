"""Once all have moved: who takes ground, who fights whom, and who supports them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.armies.army import (
    ARMIES,
    COLLISION,
    HOLD,
    SUPPORT,
    Army,
    Meeting,
    army_note,
    army_rules,
    battle_of,
    can_fight,
    enemies_in,
    existing,
    in_battle,
    report,
    rival_at,
    scene_for,
    standing_in,
    title,
    whose,
)
from forlorn.rules.custom.blocks.armies.marching import claim
from forlorn.rules.custom.sentences.amounts import banned, has_bans
from forlorn.rules.custom.sentences.effects import barred, fire
from forlorn.rules.custom.sentences.scene import defined, said, scene_of
from forlorn.rules.mechanics.battles.battle import (
    Battle,
    Result,
    announce,
    numbered,
    summary,
    unsettled,
)
from forlorn.rules.mechanics.battles.entry import make_final
from forlorn.rules.mechanics.battles.terms import arrange, draft_battle
from forlorn.rules.mechanics.fixtures.dice import SettleByDice, show_odds
from forlorn.rules.mechanics.teams.friends import is_friend
from forlorn.rules.mechanics.territory.control import in_map_order, owner
from forlorn.rules.mechanics.turns.attendance import is_absent

Parties = dict[str, list[Army]]  # the armies of each side, under the player who plays it


def parties(view: View, territory: str, armies: Sequence[Army]) -> Parties:
    """Given in order of arrival. The defender comes first: the holder's side, or the earliest."""
    holder, found = owner(view, territory), Parties()
    for army in sorted(armies, key=lambda a: not is_friend(view, a.owner, holder)):
        side = next((p for p in found if is_friend(view, p, army.owner)), army.owner)
        found.setdefault(side, []).append(army)
    if army_rules(view).rival_ground == "defended" and found:
        first = next(iter(found))
        protected = barred(view, first, territory)
        if rival_at(view, first, territory) and not (protected or is_absent(view, holder)):
            found = {holder: [], **found}
    if army_rules(view).crowds == "two_at_a_time":
        ready = sorted(found, key=lambda side: not can_fight(view, found[side]))[:2]
        found = {side: there for side, there in found.items() if side in ready}
    return found


def draft(view: View, territory: str, there: Parties) -> Battle:
    defender, attacker, *others = there
    battle = draft_battle(view, COLLISION, "Battle", territory, attacker, defender, *others)
    return numbered(
        view,
        replace(
            battle,
            id=f"{battle.id}/{view.clock.phase}",
            origin=next((army.came_from for army in there[attacker] if army.origin), ""),
            seize={},
        ),
    )


class SettleMoves(Step, frozen=True, tag="custom.settle_moves"):
    def run(self, tx: Transaction) -> None:
        disputed = {battle.territory for battle in unsettled(tx)}
        held = [each for each in in_map_order(tx, ARMIES.positions(tx)) if each not in disputed]
        tx.then(*map(Contest, held), CallSupport())


class Contest(Step, frozen=True, tag="custom.contest"):
    territory: str

    def run(self, tx: Transaction) -> None:
        armies = [a for a in standing_in(tx, self.territory) if not is_absent(tx, a.owner)]
        there = parties(tx, self.territory, armies)
        if len(there) == 1 and army_rules(tx).claims != "nothing":
            claim(tx, armies[0].owner, self.territory)
        elif len(there) > 1:
            battle = draft(tx, self.territory, there)
            ready = {
                side: sorted(party, key=lambda army: not can_fight(tx, [army]))
                for side, party in there.items()
            }
            fighting = {side: tuple(army.id for army in party) for side, party in ready.items()}
            tx.put(Meeting(id=battle.id, audience=EVERYONE, fighting=fighting))
            where = tx.map.called(self.territory)
            announce(
                tx, battle, lambda: f"Battle {battle.number} is at {where}: {summary(tx, battle)}."
            )
            arrange(tx, battle)


def _fresh(view: View) -> Iterator[Battle]:
    """The battles that this phase has made."""
    for battle in unsettled(view):
        made_now = battle.id.endswith(f"/{view.clock.phase}") and not battle.carried
        if battle.kind == COLLISION and made_now:
            yield battle


class CallSupport(Step, frozen=True, tag="custom.call_support"):
    def run(self, tx: Transaction) -> None:
        for army in tx.all(Army):
            if army.order == SUPPORT:
                tx.then(Support(army.owner, army.id))
            elif army.order == HOLD and army.territory and not battle_of(tx, army):
                fire(tx, "army_rests", scene_for(army))
        tx.then(*(Weigh(battle.id) for battle in _fresh(tx)))


def _calls_for(view: View, army: Army) -> Iterator[tuple[Battle, str]]:
    """The battles beside it, each with the side that it would help."""
    allied = defined(view).teams.support
    for battle in _fresh(view) if army.territory else ():
        if battle.territory in view.map.neighbours(army.territory):
            for side in battle.sides:
                if side == army.owner or (allied and is_friend(view, army.owner, side)):
                    yield battle, side


class Support(Question, frozen=True, tag="custom.support"):
    army: str

    def ask(self, view: View) -> Choose | None:
        army = view.find(Army, self.army)
        if not army or battle_of(view, army) or enemies_in(view, army.owner, army.territory):
            return None
        choices = [
            Choice(
                b.territory, view.map.called(b.territory), summary(view, b), territory=b.territory
            )
            for b, _ in sorted(_calls_for(view, army), key=lambda call: call[1] != army.owner)
        ]
        text = f"{title(view, army)} can support one battle beside it."
        about = [army_note(view, army)]
        prompt = Choose(
            title="Give support", text=text, topic="Battles", about=about, choices=choices
        )
        return prompt if choices else None

    def why_skipped(self, view: View) -> str:
        army = view.find(Army, self.army)
        attacked = army and battle_of(view, army)
        return (
            f"{whose(view, army)} was attacked, and gave no support." if army and attacked else ""
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        army = tx.get(Army, self.army)
        battle, side = next(call for call in _calls_for(tx, army) if call[0].territory == answer)
        meeting = tx.get(Meeting, battle.id)
        helpers = (*meeting.supporting.get(side, ()), army.id)
        tx.update(meeting, supporting=meeting.supporting | {side: helpers})
        report(tx, army, f"supported battle {battle.number}, at {tx.map.called(answer)}")


class Weigh(Step, frozen=True, tag="custom.weigh"):
    """Whether a battle needs a game at all."""

    battle: str

    def run(self, tx: Transaction) -> None:
        battle, meeting = tx.get(Battle, self.battle), tx.get(Meeting, self.battle)
        by_numbers = army_rules(tx).support == "outnumbers"
        able = [s for s in battle.sides if can_fight(tx, existing(tx, meeting.fighting[s]))]
        why = "The other side cannot fight" if able else "Nobody can fight"
        if by_numbers and able[1:]:
            strength = {side: max(1, len(existing(tx, meeting.of(side)))) for side in able}
            able = [side for side in able if strength[side] == max(strength.values())]
            why = "The other side is outnumbered"
        if not able[1:]:
            battle = make_final(
                tx, battle, Result(able[0], "forfeit") if able else Result("", "void")
            )
            announce(tx, battle, f"{why}, so battle {battle.number} needs no game.")
            return
        if by_numbers:
            tx.then(*(PickFighter(side, battle.id) for side in battle.sides))
        tx.then(RollOffIfBanned(battle.id))


class PickFighter(Question, frozen=True, tag="custom.pick_fighter"):
    battle: str

    def ask(self, view: View) -> Choose | None:
        battle, meeting = view.get(Battle, self.battle), view.get(Meeting, self.battle)
        armies = [a for a in existing(view, meeting.of(self.actor)) if can_fight(view, [a])]
        armies.sort(
            key=lambda a: (banned(view, "play", in_battle(battle, self.actor, a)), a.losses)
        )
        if not armies[1:]:
            return None
        return Choose(
            title=said(view, "Pick the <army> that fights"),
            text=f"The sides of battle {battle.number} are equal in numbers, so each fields one.",
            topic="Battles",
            territory=battle.territory,
            choices=[
                Choice(a.id, whose(view, a), army_note(view, a).text, territory=a.territory)
                for a in armies
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        meeting = tx.get(Meeting, self.battle)
        tx.update(meeting, leaders=meeting.leaders | {self.actor: answer})
        report(tx, tx.get(Army, answer), f"will fight battle {tx.get(Battle, self.battle).number}")


class RollOffIfBanned(Step, frozen=True, tag="custom.roll_off"):
    battle: str

    def run(self, tx: Transaction) -> None:
        if not has_bans(tx, "play"):
            return
        battle = tx.get(Battle, self.battle)
        bans = (banned(tx, "play", scene_of(battle, side, tx)) for side in battle.sides)
        if len(battle.sides) == 2 and (ban := next(filter(None, bans), "")):
            announce(tx, battle, f"{ban}: dice settle battle {battle.number}.")
            show_odds(tx, battle)
            tx.then(SettleByDice(battle.id))
