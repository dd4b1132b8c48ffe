"""What players own from the shop, and which of it they bring to a battle."""

from collections.abc import Iterator

from msgspec import field

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Select
from forlorn.campaign.records import EVERYONE, ORGANISER, Record, RuleData
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.rules.custom.schema.counts import Items
from forlorn.rules.custom.schema.economy import Ware
from forlorn.rules.custom.schema.effects import GainItem
from forlorn.rules.custom.schema.fields import MAX_NUMBER
from forlorn.rules.custom.sentences.amounts import counts, rolled
from forlorn.rules.custom.sentences.effects import does
from forlorn.rules.custom.sentences.scene import Scene, defined, whom
from forlorn.rules.mechanics.battles.battle import Battle, SideRecord, summary, unsettled
from forlorn.rules.mechanics.battles.hooks import (
    BATTLE_FOUGHT,
    FIELDED,
    RESULT_ENTERED,
    RESULT_FIELDS,
)
from forlorn.rules.mechanics.corrections.correction import Correction, player_field
from forlorn.rules.mechanics.display.hooks import BRIEFING_SECTIONS
from forlorn.rules.mechanics.words import listed

module = Module()


class Stock(Record, frozen=True, kw_only=True, tag="custom.stock"):
    """Its id is the player and the ware."""

    number: int


class Brought(SideRecord, frozen=True, kw_only=True, tag="custom.brought"):
    """Both are keyed by the player and the ware."""

    committed: dict[str, int] = field(default_factory=dict)
    lost: dict[str, int] = field(default_factory=dict)


def owned(view: View, player: str, item: str) -> int:
    stock = view.find(Stock, f"{player}/{item}")
    return stock.number if stock else 0


def add_items(tx: Transaction, player: str, item: str, more: int) -> None:
    number = max(0, owned(tx, player, item) + more)
    tx.put(Stock(id=f"{player}/{item}", audience=EVERYONE, number=number))


def _brought(view: View, battle: str) -> Brought:
    return view.find(Brought, battle) or Brought(id=battle, audience=EVERYONE)


def committed(view: View, battle: str, player: str, item: str) -> int:
    brought = view.find(Brought, battle)
    return brought.committed.get(f"{player}/{item}", 0) if brought else 0


def _at_battle(view: View, battle: Battle, side: str) -> Iterator[tuple[str, Ware, int]]:
    brought = view.find(Brought, battle.id)
    taken = brought.committed if brought else {}
    for id, ware in defined(view).shop.items():
        number = taken.get(f"{side}/{id}") if ware.committed else owned(view, side, id)
        if number:
            yield id, ware, number


def _times(ware: Ware, number: int) -> str:
    return ware.name if number == 1 else f"{ware.name} × {number:,}"


@counts(Items)
def _items(view: View, count: Items, scene: Scene) -> int:
    return sum(
        committed(view, scene.battle, each, count.item)
        if count.committed
        else owned(view, each, count.item)
        for each in whom(view, count.whose, scene)
    )


@does(GainItem)
def _gain_item(tx: Transaction, effect: GainItem, scene: Scene, name: str) -> None:
    ware, amount = defined(tx).shop[effect.item], rolled(tx, effect.amount, scene, name)
    for player in whom(tx, effect.who, scene):
        has = owned(tx, player, effect.item)
        room = max(0, ware.limit - has) if ware.limit else amount
        if change := max(-has, min(amount, room)):
            add_items(tx, player, effect.item, change)
            text = f"{'gained' if change > 0 else 'lost'} {_times(ware, abs(change))} ({name})"
            tx.log(EVERYONE, f"{tx.name(player)} {text}.", player=player, news_for=(player,))


class Commit(Question, frozen=True, tag="custom.commit"):
    battle: str

    def ask(self, view: View) -> Form | None:
        battle, player, fields = view.get(Battle, self.battle), self.actor, []
        for id, ware in defined(view).shop.items():
            if not (ware.committed and (has := owned(view, player, id))):
                continue
            engaged = sum([committed(view, each.id, player, id) for each in unsettled(view)])
            if (free := has - engaged) > 0:
                risk = {"may_be_lost": " Any may be lost.", "used_up": " They are used up."}
                help = f"You have {free:,} to spare.{risk.get(ware.after_battle, '')}"
                fields.append(Number(key=id, label=ware.name, high=free, help=help))
        if not fields:
            return None
        return Form(
            title=f"What do you bring to battle {battle.number}?",
            text="Each can be in only one battle at a time.",
            topic="Buying",
            about=[Note(battle.title, summary(view, battle), icon="sword-cross")],
            territory=battle.territory,
            fields=fields,
            suggested={box.key: box.high for box in fields},
            blind={box.key: 0 for box in fields},
            confirm="Bring them",
            preview=lambda answer: [Note(_listed(view, answer) or "Nothing is brought")],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle, brought = tx.get(Battle, self.battle), _brought(tx, self.battle)
        more = {f"{self.actor}/{id}": number for id, number in answer.items()}
        tx.update(brought, committed=brought.committed | more)
        if things := _listed(tx, answer):
            text = f"{tx.name(self.actor)} brought {things} to battle {battle.number}."
            tx.log(EVERYONE, text, player=self.actor)


def _listed(view: View, numbers: dict[str, int]) -> str:
    return listed(_times(defined(view).shop[id], n) for id, n in numbers.items() if n)


@module.adds(FIELDED)
def _on_the_sheet(view: View, battle: Battle, side: str) -> Iterator[Note]:
    for _, ware, number in _at_battle(view, battle, side):
        if ware.committed or ware.reminder:
            yield Note(_times(ware, number), ware.reminder, icon=ware.icon)


@common(RuleData)
def _any_may_be_lost(view: View) -> bool:
    return any(ware.after_battle == "may_be_lost" for ware in defined(view).shop.values())


def at_risk(view: View, battle: Battle) -> Iterator[tuple[str, Number]]:
    if not _any_may_be_lost(view):
        return
    lost = _brought(view, battle.id).lost
    for role, side in battle.roles.items():
        for id, ware, number in _at_battle(view, battle, side):
            if ware.after_battle == "may_be_lost":
                key, label = f"{side}/{id}", f"{ware.name} lost"
                box = f"{role}_{id}_lost"
                so_far = min(lost.get(key, 0), number)
                yield (
                    key,
                    Number(
                        key=box, label=label, group=view.name(side), high=number, default=so_far
                    ),
                )


@module.adds(RESULT_FIELDS)
def _ask_for_losses(view: View, battle: Battle) -> list[Field]:
    return [box for _, box in at_risk(view, battle)]


@module.on(RESULT_ENTERED)
def _note_losses(tx: Transaction, battle: Battle, answer: Answer) -> None:
    if lost := {key: answer[box.key] for key, box in at_risk(tx, battle)}:
        tx.update(_brought(tx, battle.id), lost=lost)


@module.on(BATTLE_FOUGHT)
def _lose(tx: Transaction, battle: Battle) -> None:
    reported = _brought(tx, battle.id).lost if battle.played else {}
    for side in battle.sides if battle.fought else ():
        gone = {
            id: number if ware.after_battle == "used_up" else reported.get(f"{side}/{id}", 0)
            for id, ware, number in _at_battle(tx, battle, side)
        }
        for id, number in gone.items():
            add_items(tx, side, id, -number)
        if things := _listed(tx, gone):
            tx.log(EVERYONE, f"Battle {battle.number} cost {tx.name(side)} {things}.", player=side)


@module.adds(BRIEFING_SECTIONS)
def _belongings(view: View) -> Iterator[Section]:
    notes = [
        Note(_times(ware, number), ware.text or ware.reminder, icon=ware.icon)
        for id, ware in defined(view).shop.items()
        # One that does its work as it is bought leaves nothing to own.
        if (number := owned(view, view.seat, id))
        and (ware.committed or ware.reminder or not ware.then)
    ]
    yield Section("What you own", tuple(notes))


class CorrectStock(Correction, frozen=True, tag="custom.correct_stock"):
    noun = "What a player owns"

    def form(self, view: View) -> Form:
        wares = [Choice(id, ware.name, icon=ware.icon) for id, ware in defined(view).shop.items()]
        change = Number(key="change", label="More, or fewer", low=-MAX_NUMBER, high=MAX_NUMBER)
        return Form(
            title="Correct what a player owns",
            fields=[player_field(view), Select(key="item", label="Item", choices=wares), change],
        )

    def effect(self, view: View, answer: Answer) -> str:
        has = owned(view, answer["player"], answer["item"])
        name, ware = view.name(answer["player"]), defined(view).shop[answer["item"]].name
        return f"{name} has {ware} × {max(0, has + answer['change']):,}, not {has:,}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        add_items(tx, answer["player"], answer["item"], answer["change"])


@module.adds(ACTS)
def _acts(view: View) -> list[Act]:
    return [CorrectStock(ORGANISER)] if defined(view).shop else []
