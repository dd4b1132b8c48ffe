"""The Army size block, and whatever else is settled before a battle is played."""

from collections.abc import Iterator

from msgspec import field

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.orders.kinds import Policy, StandingOrder
from forlorn.campaign.prompts import Answer, Form, Number
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.assembly import Assembly, standing_if
from forlorn.rules.custom.blocks.spending.items import Commit
from forlorn.rules.custom.schema.fields import MAX_NUMBER
from forlorn.rules.custom.sentences.amounts import bases, modifiers, worth
from forlorn.rules.custom.sentences.scene import Scene, defined, said, scene_of
from forlorn.rules.mechanics.battles.battle import (
    FRIENDLY,
    Battle,
    Bonus,
    SideRecord,
    summary,
    unsettled,
)
from forlorn.rules.mechanics.battles.entry import unplayed_battles
from forlorn.rules.mechanics.battles.hooks import FIELDED, POINTS
from forlorn.rules.mechanics.display.hooks import BRIEFING_SECTIONS
from forlorn.rules.mechanics.words import signed
from forlorn.rules.tools.judgement import Bot, Mind

module = Module()
bot = Bot()


class Muster(SideRecord, frozen=True, kw_only=True, tag="custom.muster"):
    """It stands from the start of the battles phase, so that a printed sheet stays true."""

    agreed: int | None = None
    parts: dict[str, tuple[Bonus, ...]] = field(default_factory=dict)  # by side


def _muster(view: View, battle: str) -> Muster:
    return view.find(Muster, battle) or Muster(id=battle, audience=EVERYONE)


@bases("army_size")
def _base(view: View, scene: Scene) -> int:
    rules, agreed = defined(view).army_size, _muster(view, scene.battle).agreed
    return agreed if agreed is not None else worth(view, rules.base, scene) if rules else 0


def _parts(view: View, scene: Scene, base: int | None = None) -> tuple[Bonus, ...]:
    if not (rules := defined(view).army_size):
        return ()
    base = _base(view, scene) if base is None else base
    parts = [Bonus(base, "Base"), *modifiers(view, "army_size", scene)]
    total = sum(part.amount for part in parts)
    if total < rules.at_least:
        parts.append(Bonus(rules.at_least - total, f"At least {rules.at_least:,}"))
    elif rules.at_most is not None and total > rules.at_most:
        parts.append(Bonus(rules.at_most - total, f"At most {rules.at_most:,}"))
    return tuple(parts)


def size_parts(view: View, battle: Battle, side: str) -> tuple[Bonus, ...]:
    """What a side fields, each part with its reason."""
    if battle.kind == FRIENDLY:
        return ()
    fixed = view.find(Muster, battle.id)
    return (fixed and fixed.parts.get(side)) or _parts(view, scene_of(battle, side, view))


def _note(view: View, title: str, parts: tuple[Bonus, ...]) -> Note:
    base, *rest = parts
    lines = [f"{base.amount:,} {base.reason}", *(f"{signed(p.amount)} {p.reason}" for p in rest)]
    aside = f"{sum(part.amount for part in parts):,} {defined(view).words.points}"
    return Note(title, "\n".join(lines) if rest else "", aside=aside, icon="scale-balance")


def sizes_foreseen(view: View, battle: Battle) -> Iterator[Note]:
    for side, whose in zip(battle.sides, ("Your", "Their"), strict=False):
        if parts := size_parts(view, battle, side):
            yield _note(view, said(view, f"{whose} <army>"), parts)


@module.adds(POINTS)
def _points(view: View, battle: Battle, side: str) -> list[int]:
    parts = size_parts(view, battle, side)
    return [sum([part.amount for part in parts])] if parts else []


@module.adds(FIELDED)
def _on_the_sheet(view: View, battle: Battle, side: str) -> Iterator[Note]:
    if parts := size_parts(view, battle, side):
        yield _note(view, said(view, "<Army> size"), parts)


@module.adds(BRIEFING_SECTIONS)
def _on_the_briefing(view: View) -> Iterator[Section]:
    own = [battle for battle in unsettled(view) if view.seat in battle.sides]
    sizes = {f"Battle {b.number}": size_parts(view, b, view.seat) for b in own}
    if not sizes and defined(view).armies is None and not view.clock.finished:
        sizes = {"Before a battle's own modifiers": _parts(view, Scene(view.seat))}
    notes = (_note(view, title, parts) for title, parts in sizes.items() if parts)
    yield Section(said(view, "<Army> size"), tuple(notes))


class CallMusters(Step, frozen=True, tag="custom.call_musters"):
    def run(self, tx: Transaction) -> None:
        rules = defined(tx).army_size
        due = [battle for battle in unplayed_battles(tx) if not tx.find(Muster, battle.id)]
        for battle in due:
            if rules and rules.agreed:
                tx.then(AgreeSize(battle.attacker, battle.id))
            tx.then(*(Commit(side, battle.id) for side in battle.sides), FixMuster(battle.id))


class AgreeSize(Question, frozen=True, tag="custom.agree_size"):
    battle: str

    def ask(self, view: View) -> Form:
        battle = view.get(Battle, self.battle)
        usual = min(max(0, _base(view, scene_of(battle, self.actor, view))), MAX_NUMBER)
        unit = defined(view).words.points

        def preview(answer: Answer) -> Iterator[Note]:
            for side in battle.sides:
                parts = _parts(view, scene_of(battle, side, view), answer["base"])
                yield _note(view, view.name(side), parts)

        return Form(
            title=f"What size have you agreed for battle {battle.number}?",
            topic="Battles",
            about=[Note(battle.title, summary(view, battle), icon="sword-cross")],
            fields=[
                Number(key="base", label="Base", high=MAX_NUMBER, default=usual, step=50, unit=unit)
            ],
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        tx.update(_muster(tx, self.battle), agreed=answer["base"])


class FixMuster(Step, frozen=True, tag="custom.fix_muster"):
    battle: str

    def run(self, tx: Transaction) -> None:
        battle = tx.get(Battle, self.battle)
        parts = {side: size_parts(tx, battle, side) for side in battle.sides}
        tx.update(_muster(tx, battle.id), parts=parts)


@bot.answers(AgreeSize)
def _as_usual(step: AgreeSize, prompt: Form, mind: Mind) -> Answer:
    return {}


_AGREE = StandingOrder("size", "The size of my games", (AgreeSize,), (Policy("usual", "As usual"),))

BLOCK = Assembly(
    modules=(module, standing_if(lambda it: bool(it.army_size and it.army_size.agreed), _AGREE)),
    phases={"battles": lambda _: (CallMusters(),)},
    bot=bot,
)
