"""What a result says besides who won: its grade, and figures that only the table knows."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Select
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.assembly import Assembly
from forlorn.rules.custom.blocks.income import money
from forlorn.rules.custom.schema.effects import AnyEffect, Gain
from forlorn.rules.custom.schema.fields import MAX_NUMBER
from forlorn.rules.custom.sentences.amounts import occasions
from forlorn.rules.custom.sentences.effects import gain, set_off
from forlorn.rules.custom.sentences.scene import Graded, defined, scene_of
from forlorn.rules.mechanics.battles.battle import Battle, SideRecord, Stake
from forlorn.rules.mechanics.battles.hooks import (
    BATTLE_FOUGHT,
    RESULT_DETAILS,
    RESULT_ENTERED,
    RESULT_FIELDS,
    STAKES,
)
from forlorn.rules.mechanics.words import listed
from forlorn.rules.tools.judgement import Bot, Mind

module = Module()
bot = Bot()


class Reported(SideRecord, frozen=True, kw_only=True, tag="custom.reported"):
    figures: dict[str, int]  # by the key of their box


def _boxes(view: View, battle: Battle) -> Iterator[tuple[str, str, Number]]:
    """Each with its player and currency."""
    reported, currencies = view.find(Reported, battle.id), defined(view).currencies.items()
    asked = [(id, currency) for id, currency in currencies if currency.reported != "never"]
    for role, side in battle.roles.items() if asked else ():
        for id, currency in asked:
            key, sets = f"{role}_{id}", currency.reported == "set_after_battle"
            usual = min(max(0, view.total(side, id)), MAX_NUMBER) if sets else 0
            box = Number(
                key=key,
                label=f"{currency.name} afterwards" if sets else currency.name,
                group=view.name(side),
                high=MAX_NUMBER,
                default=reported.figures.get(key, usual) if reported else usual,
            )
            yield side, id, box


@module.adds(RESULT_FIELDS)
def _fields(view: View, battle: Battle) -> Iterator[Field]:
    if grades := defined(view).results.grades:
        graded = view.find(Graded, battle.id)
        yield Select(
            key="grade",
            label="How well?",
            choices=[Choice(id, grade.name) for id, grade in grades.items()],
            default=graded.grade if graded else next(iter(grades)),
            when=("winner", tuple(battle.roles)),
        )
    yield from (box for _, _, box in _boxes(view, battle))


@module.adds(RESULT_DETAILS)
def _details(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    grade = defined(view).results.grades.get(answer.get("grade", ""))
    if grade and answer["winner"] in battle.roles:
        yield f"{grade.name}."


@module.on(RESULT_ENTERED)
def _store(tx: Transaction, battle: Battle, answer: Answer) -> None:
    if "grade" in answer:
        tx.put(Graded(id=battle.id, audience=EVERYONE, grade=answer["grade"]))
    # A figure that is left as it stood must not undo another battle's change to it.
    tx.discard(Reported, battle.id)
    boxes = (box for _, _, box in _boxes(tx, battle))
    if figures := {box.key: answer[box.key] for box in boxes if answer[box.key] != box.default}:
        tx.put(Reported(id=battle.id, audience=EVERYONE, figures=figures))


@module.on(BATTLE_FOUGHT)
def _apply(tx: Transaction, battle: Battle) -> None:
    definition = defined(tx)
    for side, id, box in list(_boxes(tx, battle)) if battle.played else ():
        had = tx.total(side, id) if definition.currencies[id].reported == "set_after_battle" else 0
        gain(tx, side, id, (box.default or 0) - had, f"Battle {battle.number}")
    graded, grades = tx.find(Graded, battle.id), definition.results.grades
    if not (battle.winner and grades):
        tx.discard(Graded, battle.id)
        return
    id = graded.grade if graded and battle.played else next(iter(grades))
    tx.put(Graded(id=battle.id, audience=EVERYONE, grade=id))
    for side in battle.sides:
        effects = grades[id].winner if side == battle.winner else grades[id].loser
        set_off(tx, effects, scene_of(battle, side, tx), grades[id].name)


@module.adds(STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    """A plain gain is given in figures, and any other rule by its name."""
    definition = defined(view)
    for side in battle.sides:
        outcome = "drawn" if not winner else "won" if side == winner else "lost"
        scene, moments = scene_of(battle, side, view), (f"battle_{outcome}", "battle_ends")
        for rule in definition.rules:
            if rule.when in moments and occasions(view, rule, scene, ""):
                gained = _plain_gain(view, rule.then)
                yield Stake(side, *(("gain", gained) if gained else ("trigger", f"“{rule.name}”")))
        grades = definition.results.grades.values() if winner else ()
        due = [(each.name, each.winner if side == winner else each.loser) for each in grades]
        if gains := [
            f"{_plain_gain(view, then) or 'what is due'} ({n})" for n, then in due if then
        ]:
            yield Stake(side, "get", listed(gains, "or"))


def _plain_gain(view: View, effects: Sequence[AnyEffect]) -> str:
    match effects:
        case [Gain(amount=int(amount), currency=currency, who="you", only_if=())] if amount > 0:
            return money(view, {currency: amount})
    return ""


@bot.after_battle
def _report(battle: Battle, outcome: str, prompt: Form, mind: Mind) -> dict[str, Answer]:
    """Any grade. A side adds a few to a tally, and up to a tenth to a figure that it sets."""
    luck, answer = mind.generator, dict[str, Answer]()
    if grades := list(defined(mind.view).results.grades):
        answer["grade"] = luck.choice(grades)
    for _, _, box in _boxes(mind.view, battle):
        usual = box.default or 0
        answer[box.key] = min(usual + luck.randint(0, max(4, usual // 10)), box.high)
    return answer


BLOCK = Assembly(modules=(module,), bot=bot)
