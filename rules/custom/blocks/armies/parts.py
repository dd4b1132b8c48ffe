"""What sentences can count of armies, and do to them."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.armies.army import (
    Army,
    Meeting,
    armies_of,
    army_note,
    army_rules,
    enemies_in,
    existing,
    fielded,
    is_full,
    put_in,
    report,
    scene_for,
    whose,
)
from forlorn.rules.custom.blocks.armies.mustering import (
    Deploy,
    army_limit,
    deploy,
    destroy,
    enlist,
    recall,
)
from forlorn.rules.custom.schema import counts as count
from forlorn.rules.custom.schema import effects as do
from forlorn.rules.custom.sentences.amounts import bases, counts, holds, rolled, worth
from forlorn.rules.custom.sentences.choosing import Choosing
from forlorn.rules.custom.sentences.effects import Rest, branches, does, perform
from forlorn.rules.custom.sentences.hooks import ARMY_IN, BONUSES
from forlorn.rules.custom.sentences.scene import Scene, has_kind, has_state, said, whom
from forlorn.rules.mechanics.battles.battle import Battle, Bonus
from forlorn.rules.mechanics.teams.friends import is_friend

module = Module()


def _among(view: View, whose: str, within: int | None, scene: Scene) -> list[Army]:
    armies = [army for player in whom(view, whose, scene) for army in armies_of(view, player)]
    if within is None:
        return armies
    near = view.map.steps(scene.here, limit=within) if scene.here else {}
    return [army for army in armies if army.territory in near]


@counts(count.Armies)
def _armies(view: View, part: count.Armies, scene: Scene) -> int:
    armies = _among(view, part.whose, part.within, scene)
    if part.role != "any":
        engaged = _engaged(view, scene, supporting=part.role == "supporting")
        armies = [army for army in armies if army.id in engaged]
    return sum(
        (not part.state or has_state(view, part.state, army.id))
        and (not part.on or has_kind(view, army.territory, part.on))
        for army in armies
    )


def _engaged(view: View, scene: Scene, *, supporting: bool) -> set[str]:
    if not (meeting := view.find(Meeting, scene.battle)):
        return set()
    if supporting:
        return {id for armies in meeting.supporting.values() for id in armies}
    return {army.id for side in meeting.fighting for army in fielded(view, meeting, side)}


@counts(count.ArmyNumber)
def _number(view: View, part: count.ArmyNumber, scene: Scene) -> int:
    return sum(army.number for army in existing(view, [scene.army]))


@counts(count.ArmyLosses)
def _losses(view: View, part: count.ArmyLosses, scene: Scene) -> int:
    return sum(army.losses for army in existing(view, [scene.army]))


@bases("army_limit")
def _bare_limit(view: View, scene: Scene) -> int:
    return worth(view, army_rules(view).limit, Scene(scene.you))


@bases("speed")
def _bare_speed(view: View, scene: Scene) -> int:
    return worth(view, army_rules(view).speed, scene)


@module.adds(ARMY_IN)
def _leader(view: View, battle: Battle, side: str) -> list[str]:
    meeting = view.find(Meeting, battle.id)
    return [meeting.leader(side)] if meeting else []


@module.adds(BONUSES)
def _losses_and_support(view: View, figure: str, player: str, battle: str) -> Iterator[Bonus]:
    if figure != "army_size" or not (meeting := view.find(Meeting, battle)):
        return
    rules = army_rules(view)
    for side in (side for side in meeting.fighting if is_friend(view, player, side)):
        for army in fielded(view, meeting, side):
            if army.losses:
                yield Bonus(-army.losses, f"Losses of {whose(view, army)}")
        helpers = meeting.supporting.get(side, ()) if rules.support == "adds_points" else ()
        for army in existing(view, helpers):
            points = worth(view, rules.support_points, scene_for(army))
            yield Bonus(points, f"Support from {whose(view, army)}")


@does(do.RaiseArmy)
def _raise(tx: Transaction, effect: do.RaiseArmy, scene: Scene, name: str) -> None:
    for player in whom(tx, effect.who, scene):
        if len(armies_of(tx, player)) >= army_limit(tx, player):
            text = f"{name}: {tx.name(player)} {said(tx, 'may have no more <armies>')}."
            tx.log(EVERYONE, text, player=player, news_for=(player,))
            continue
        army = enlist(tx, player, early=True)
        if scene.here and _has_room(tx, army, scene.here):
            deploy(tx, army, scene.here, scene.depth)
        else:
            tx.then(Deploy(player, army.id, scene.depth))


def _has_room(view: View, army: Army, territory: str) -> bool:
    return not (is_full(view, army, territory) or enemies_in(view, army.owner, territory))


@does(do.DestroyArmy)
def _destroy(tx: Transaction, effect: do.DestroyArmy, scene: Scene, name: str) -> None:
    for army in existing(tx, [scene.army]):
        foes = (p for p in (scene.you, scene.opponent) if p and not is_friend(tx, army.owner, p))
        destroy(tx, army, f"was destroyed: {name}", next(foes, ""))


@does(do.SendHome)
def _recall(tx: Transaction, effect: do.SendHome, scene: Scene, name: str) -> None:
    for army in existing(tx, [scene.army]):
        if army.territory:
            recall(tx, army, f"left the map: {name}")


@does(do.MoveArmy)
def _move(tx: Transaction, effect: do.MoveArmy, scene: Scene, name: str) -> None:
    for army in existing(tx, [scene.army]):
        if scene.here not in ("", army.territory) and _has_room(tx, army, scene.here):
            moved = tx.update(put_in(tx, army, scene.here), path=(), bound_for="")
            report(tx, moved, f"went to {tx.map.called(scene.here)}: {name}")


@does(do.WeakenArmy)
def _weaken(tx: Transaction, effect: do.WeakenArmy, scene: Scene, name: str) -> None:
    for army in existing(tx, [scene.army]):
        if change := max(rolled(tx, effect.amount, scene, name), -army.losses):
            deed = said(tx, f"{'lost' if change > 0 else 'regained'} {abs(change):,} <points>")
            report(tx, tx.update(army, losses=army.losses + change), f"{deed}: {name}")


def _about(scene: Scene, army: Army) -> Scene:
    return scene.but(army=army.id, here=army.territory)


def _open_to(view: View, effect: do.ChooseArmy, scene: Scene) -> list[Army]:
    armies = _among(view, effect.whose, effect.within, scene)
    return [army for army in armies if holds(view, effect.where, _about(scene, army))]


class PickArmy(Choosing, frozen=True, tag="custom.choose_army"):
    effect: do.ChooseArmy

    def ask(self, view: View) -> Choose | None:
        choices = [
            Choice(a.id, whose(view, a), army_note(view, a).text, territory=a.territory)
            for a in _open_to(view, self.effect, self.scene)
        ]
        title = f"{self.name}: {said(view, 'choose one <army>')}"
        return Choose(title=title, choices=choices) if choices else None

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        army = tx.get(Army, answer)
        self.go_on(tx, whose(tx, army), _about(self.scene, army))


class CallForArmy(Step, frozen=True, tag="custom.call_for_army"):
    """Each choice waits for the effects of the last, even when it is made for an absent player."""

    question: PickArmy

    def run(self, tx: Transaction) -> None:
        self.question.put(tx)


@branches(do.ChooseArmy)
def _choose(tx: Transaction, effect: do.ChooseArmy, scene: Scene, name: str, rest: Rest) -> None:
    if effect.how == "by_choice":
        times = min(worth(tx, effect.times, scene), len(_open_to(tx, effect, scene)))
        tx.then(*[CallForArmy(PickArmy(scene.you, name, scene, rest, effect))] * times)
    for army in _open_to(tx, effect, scene) if effect.how == "each_in_turn" else ():
        perform(tx, rest, _about(scene, army), name)
