"""The effects on currencies, territories and dice."""

from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.rules.custom.schema import effects as do
from forlorn.rules.custom.sentences.amounts import rolled, throw
from forlorn.rules.custom.sentences.effects import does, fire, gain, take
from forlorn.rules.custom.sentences.scene import Scene, defined, whom
from forlorn.rules.custom.sentences.states import end_state
from forlorn.rules.mechanics.battles.battle import CHALLENGE, Battle
from forlorn.rules.mechanics.territory.control import Flag, features, set_features, touching
from forlorn.rules.mechanics.words import listed


@does(do.Gain)
def _gain(tx: Transaction, effect: do.Gain, scene: Scene, name: str) -> None:
    amount = rolled(tx, effect.amount, scene, name)
    for player in whom(tx, effect.who, scene):
        gain(tx, player, effect.currency, amount, name)


@does(do.Lose)
def _lose(tx: Transaction, effect: do.Lose, scene: Scene, name: str) -> None:
    amount = max(0, rolled(tx, effect.amount, scene, name))
    lost = -sum(gain(tx, p, effect.currency, -amount, name) for p in whom(tx, effect.who, scene))
    for player in (heirs := whom(tx, effect.to, scene)):
        gain(tx, player, effect.currency, lost // len(heirs), name)


@does(do.SetTo)
def _set(tx: Transaction, effect: do.SetTo, scene: Scene, name: str) -> None:
    amount = rolled(tx, effect.amount, scene, name)
    for player in whom(tx, effect.who, scene):
        gain(tx, player, effect.currency, amount - tx.total(player, effect.currency), name)


@does(do.Take)
def _take(tx: Transaction, effect: do.Take, scene: Scene, name: str) -> None:
    if effect.who == "nobody" and (flag := tx.find(Flag, scene.here)):
        tx.delete(flag)
        text = f"{name}: {tx.name(flag.owner)} lost {tx.map.called(flag.id)}."
        tx.log(EVERYONE, text, player=flag.owner, territory=flag.id, headline=True)
        fire(tx, "territory_lost", Scene(flag.owner, flag.id))
    for player in whom(tx, effect.who, scene)[:1]:
        take(tx, player, scene.here, "took")


@does(do.Restake)
def _restake(tx: Transaction, effect: do.Restake, scene: Scene, name: str) -> None:
    battle, here = tx.find(Battle, scene.battle), scene.here
    if not (battle and here) or battle.kind != CHALLENGE or battle.result:
        return
    site = tx.map.called(here)
    if any(each.territory == here and not each.result for each in tx.all(Battle)):
        text = f"{name}: {site} is at stake already, so battle {battle.number} is unchanged."
    else:
        beside = touching(tx, battle.attacker, here)
        tx.update(battle, territory=here, site=site, touching=beside, in_reach=bool(beside))
        text = f"{name}: battle {battle.number} is for {site} instead."
    tx.log(EVERYONE, text, player=scene.you, territory=here, news_for=battle.sides)


@does(do.Build)
def _place(tx: Transaction, effect: do.Build, scene: Scene, name: str) -> None:
    if scene.here and effect.what not in (there := features(tx, scene.here)):
        set_features(tx, scene.here, [*(id for id in there if id != effect.replacing), effect.what])
        text = (
            f"{name}: {tx.map.called(scene.here)} gained {defined(tx).features[effect.what].name}."
        )
        tx.log(EVERYONE, text, player=scene.you, territory=scene.here, headline=True)


@does(do.Remove)
def _remove(tx: Transaction, effect: do.Remove, scene: Scene, name: str) -> None:
    known, there = defined(tx).features, features(tx, scene.here) if scene.here else ()
    if gone := [id for id in there if id in known and effect.what in (id, *known[id].groups)]:
        set_features(tx, scene.here, [id for id in there if id not in gone])
        text = (
            f"{name}: {tx.map.called(scene.here)} lost its {listed(known[id].name for id in gone)}."
        )
        tx.log(EVERYONE, text, player=scene.you, territory=scene.here, headline=True)
    end_state(tx, effect.what, scene.here)


@does(do.Roll)
def _roll(tx: Transaction, effect: do.Roll, scene: Scene, name: str) -> Scene:
    total, faces = throw(tx, effect.dice, rolled(tx, effect.times, scene, name), scene, name)
    where = f" for {tx.map.called(scene.here)}" if scene.here else ""
    tx.log(EVERYONE, f"{name}: {tx.name(scene.you)} rolled {total}{where}.", player=scene.you)
    return scene.but(roll=total, faces=faces)
