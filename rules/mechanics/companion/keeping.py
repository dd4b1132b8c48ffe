"""The companion's one question, which is asked again until the result is in."""

from collections.abc import Iterator
from dataclasses import replace as changed

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Select, Toggle
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import EnterResult, open_battles
from forlorn.rules.mechanics.battles.hooks import (
    BATTLE_ARRANGED,
    BATTLE_SETTLED,
    BATTLES_OPENED,
    RESULT_ENTERED,
)
from forlorn.rules.mechanics.battles.script import Script
from forlorn.rules.mechanics.battles.terms import script_of
from forlorn.rules.mechanics.companion import rounds
from forlorn.rules.mechanics.companion.pools import overdrawn, unclaimed
from forlorn.rules.mechanics.companion.scoreboard import length_in_words, scoreboard_notes
from forlorn.rules.mechanics.companion.scorecard import (
    AT_THE_END,
    Box,
    Scorecard,
    boxes,
    scorecard,
    stage_name,
    totals,
)
from forlorn.rules.mechanics.companion.scores import HIGHEST, leader
from forlorn.rules.mechanics.words import signed

TOPIC = "The table companion"

module = Module()


@module.on(BATTLES_OPENED)
def _offer_to_all(tx: Transaction) -> None:
    # Whether or not it has a script, since its mission may be chosen later.
    for battle in open_battles(tx):
        tx.offer(KeepScore(ORGANISER, battle.id), optional=True)


@module.on(BATTLE_ARRANGED)
def _offer_to_a_late_one(tx: Transaction, battle: Battle) -> None:
    if tx.clock.phase == "battles":
        tx.offer(KeepScore(ORGANISER, battle.id), optional=True)


def in_progress(view: View, battle: Battle) -> str:
    """How far the companion has got, if it has begun: "round 3, Ann: 4 · Bob: 2"."""
    script = script_of(view, battle)
    if script is None or (card := scorecard(view, battle, script)).stage == "waiting":
        return ""
    return f"{stage_name(card).lower()}, {_running_score(view, battle, script, card)}"


def set_aside(tx: Transaction, battle: Battle, why: str) -> None:
    """Say so, if a game in the companion is to count for nothing."""
    if so_far := in_progress(tx, battle):
        text = f"Battle {battle.number} {why}, so the companion’s score is set aside ({so_far})."
        tx.log(EVERYONE, text, territory=battle.territory)


@module.on(RESULT_ENTERED)
def _overruled(tx: Transaction, battle: Battle, answer: Answer) -> None:
    if script := script_of(tx, battle):
        counted = totals(script, scorecard(tx, battle, script))
        if any(counted.values()) and counted != {r: answer[f"{r}_score"] for r in counted}:
            set_aside(tx, battle, "has a result with another score")


@module.on(BATTLE_SETTLED)
def _put_away(tx: Transaction, battle: Battle) -> None:
    if not battle.played:
        set_aside(tx, battle, "was closed with no result")
    if card := tx.find(Scorecard, battle.id):
        tx.delete(card)


class KeepScore(Question, frozen=True, tag="companion.keep_score"):
    battle: str

    def ask(self, view: View) -> Form | None:
        battle = view.find(Battle, self.battle)
        script = script_of(view, battle) if battle and not battle.result else None
        if battle is None or script is None:
            return None
        card = scorecard(view, battle, script)
        if card.stage == "waiting":
            form = Form(
                title=f"Keep score of battle {battle.number}",
                text=(
                    f"{script.title}. {length_in_words(script.length)} The companion rolls the "
                    "tables and adds up the score. You can still type the result at any time."
                ),
                confirm="Begin the game",
            )
        elif card.stage == "over":
            form = _result_form(view, battle, script, card)
        else:
            form = _round_form(view, battle, script, card)
        return form.but(topic=TOPIC, players=battle.sides, territory=battle.territory)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle = tx.get(Battle, self.battle)
        script = script_of(tx, battle)
        assert script
        card = scorecard(tx, battle, script)
        tx.offer(self, optional=True)
        if card.stage == "waiting":
            tx.put(card)
            rounds.begin(tx, battle, script)
        elif card.stage != "over":
            _go_on(tx, battle, script, _counted(script, card, answer), answer["then"])
        elif answer["winner"] == "back":
            tx.update(card, stage="counting" if rounds.has_final_count(script) else "playing")
        else:
            EnterResult(ORGANISER, battle.id).resolve(tx, answer)
        now = scorecard(tx, battle, script)
        if stage_name(now) != stage_name(card):
            text = f"Battle {battle.number}, {stage_name(now).lower()}."
            if any(totals(script, now).values()):
                text += f" {_running_score(tx, battle, script, now)}."
            tx.log(EVERYONE, text, territory=battle.territory)


def _running_score(view: View, battle: Battle, script: Script, card: Scorecard) -> str:
    points = totals(script, card)
    return " · ".join(f"{view.name(side)}: {points[role]}" for role, side in battle.roles.items())


def _go_on(tx: Transaction, battle: Battle, script: Script, card: Scorecard, then: str) -> None:
    tx.put(card)
    if card.stage == "counting":
        tx.update(card, stage="playing" if then == "back" else "over")
    elif then == "back":
        tx.update(card, round=card.round - 1)
    elif then == "next":
        rounds.end_round(tx, battle, script)
    elif then == "stop":
        rounds.end_game(tx, battle, script)
    elif then != "stay":
        rounds.roll(tx, battle, rounds.on_call(script, card)[then])


def _tally(card: Scorecard) -> int:
    return AT_THE_END if card.stage == "counting" else card.round


def _counted(script: Script, card: Scorecard, answer: Answer) -> Scorecard:
    counts = {box.key: int(answer[box.key]) for box in boxes(script, card, _tally(card))}
    return replace(card, counts={**card.counts, _tally(card): counts})


def _round_form(view: View, battle: Battle, script: Script, card: Scorecard) -> Form:
    ways = list(_ways_on(script, card))

    def preview(answer: Answer) -> Iterator[Note]:
        if fields:
            counted = _counted(script, card, answer)
            score = _running_score(view, battle, script, counted)
            then = next(way.label for way in ways if way.id == answer["then"])
            yield Note(score, f"{then}.", icon="scoreboard-outline")
            for box in unclaimed(script, counted, _tally(card)):
                yield Note(
                    "Still to tick", box.line.text, player=battle.roles[box.role], tone="bad"
                )

    def fault(answer: Answer) -> str:
        # What has been counted already stands, so that there is always a way back to correct it.
        if all(answer[field.key] == field.default for field in fields):
            return ""
        return next(overdrawn(view, battle, script, _counted(script, card, answer)), "")

    counts = card.counts.get(_tally(card), {})
    fields = [
        _field(box, view.name(battle.roles[box.role]), counts.get(box.key, 0))
        for box in boxes(script, card, _tally(card))
    ]
    return Form(
        title=f"{stage_name(card)} of battle {battle.number}",
        about=scoreboard_notes(card),
        fields=[*fields, Select(key="then", label="Then", choices=ways, default="next")],
        fault=fault,
        confirm="Go on",
        preview=preview,
    )


def _field(box: Box, name: str, count: int) -> Field:
    line, points = box.line, signed(box.line.points)
    if line.most == 1:
        label = f"{line.text} ({points})"
        return Toggle(key=box.key, label=label, group=name, default=bool(count))
    label = f"{line.text} ({points}\N{NO-BREAK SPACE}each)"
    return Number(key=box.key, label=label, group=name, high=line.most, default=count)


def _ways_on(script: Script, card: Scorecard) -> Iterator[Choice]:
    if card.stage == "counting":
        yield Choice("next", "Go to the result")
        yield Choice("back", f"Back to round {card.round}")
        return
    yield Choice("next", _onward(script, card))
    for key, event in rounds.on_call(script, card).items():
        yield Choice(key, f"Roll: {event.table.title}")
    if any(boxes(script, card, card.round)):
        yield Choice("stay", "Save the score and play on")
    if card.round:
        yield Choice("stop", "End the game early")
    if card.round > 1:
        yield Choice("back", f"Back to round {card.round - 1}")


def _onward(script: Script, card: Scorecard) -> str:
    needed = script.length.needed_after(card.round)
    if card.round < card.opened or needed == 1:
        return f"Begin round {card.round + 1}"
    if needed is None or card.round <= card.closed:
        return "End the last round"
    return f"Roll {needed}+ for round {card.round + 1}"


def _result_form(view: View, battle: Battle, script: Script, card: Scorecard) -> Form:
    """The battle's own, which may ask for more than the score."""
    points = {role: min(max(total, 0), HIGHEST) for role, total in totals(script, card).items()}
    scores = {f"{role}_score": total for role, total in points.items()}
    form = EnterResult(ORGANISER, battle.id).ask(view)
    winner, *rest = form.filled_in({"winner": leader(points), **scores}).fields
    assert isinstance(winner, Select)
    played = ("winner", [choice.id for choice in winner.choices])
    back = Choice("back", "Go back to the score", icon="arrow-left")
    return form.but(
        title=f"Result of battle {battle.number}",
        fields=[
            changed(winner, choices=[*winner.choices, back]),
            *(changed(field, when=field.when or played) for field in rest),
        ],
        confirm="Hand it in",
    )
