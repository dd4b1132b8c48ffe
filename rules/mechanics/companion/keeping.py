"""The usual course of a battle: one question, which is asked again until the result is in."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Prompt, Select
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles import hooks
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import EnterResult, open_battles
from forlorn.rules.mechanics.companion.counting import (
    as_last_held,
    box_field,
    counted,
    marker_fields,
    miscounted,
    workings,
)
from forlorn.rules.mechanics.companion.course import CompanionQuestion, advance, put_away, roll
from forlorn.rules.mechanics.companion.play import Play, Playing, script_of
from forlorn.rules.mechanics.companion.pools import unclaimed
from forlorn.rules.mechanics.companion.scorecard import Scorecard
from forlorn.rules.mechanics.companion.scores import HIGHEST, leader
from forlorn.rules.mechanics.companion.script import Event

TOPIC = "The table companion"
_BACK = Choice("back", "Go back to the score", icon="arrow-left")

module = Module()


@module.on(hooks.BATTLES_OPENED)
def _offer_to_all(tx: Transaction) -> None:
    # Whether or not it has a script, since its mission may be chosen later.
    for battle in open_battles(tx):
        tx.offer(KeepScore(ORGANISER, battle.id), optional=True)


@module.on(hooks.BATTLE_ARRANGED)
def _offer_to_a_late_one(tx: Transaction, battle: Battle) -> None:
    if tx.clock.phase == "battles":
        tx.offer(KeepScore(ORGANISER, battle.id), optional=True)


def in_progress(view: View, battle: Battle) -> str:
    """How far the companion has got, if it has begun: "round 3, Ann: 4 · Bob: 2"."""
    kept = view.find(Scorecard, battle.id) and script_of(view, battle)
    if kept and (play := Play(view, battle.id)).begun:
        return f"{play.stage_name.lower()}, {_running_score(play)}"
    return ""


def set_aside(tx: Transaction, battle: Battle, why: str) -> None:
    """Say so, if a game in the companion is to count for nothing."""
    if so_far := in_progress(tx, battle):
        text = f"Battle {battle.number} {why}, so the companion’s score is set aside ({so_far})."
        tx.log(EVERYONE, text, territory=battle.territory)


@module.on(hooks.RESULT_ENTERED)
def _overruled(tx: Transaction, battle: Battle, answer: Answer) -> None:
    kept = tx.find(Scorecard, battle.id) and script_of(tx, battle)
    counted = _scores(Play(tx, battle.id)) if kept else {}
    if any(counted.values()) and counted != {key: answer[key] for key in counted}:
        set_aside(tx, battle, "has a result with another score")


@module.on(hooks.BATTLE_SETTLED)
def _put_away(tx: Transaction, battle: Battle) -> None:
    if not battle.played:
        set_aside(tx, battle, "was closed with no result")
    put_away(tx, battle)


class KeepScore(CompanionQuestion, frozen=True, tag="companion.keep_score"):
    @property
    def result(self) -> EnterResult:
        return EnterResult(ORGANISER, self.battle)

    def ask(self, view: View) -> Form | None:
        battle = view.find(Battle, self.battle)
        if battle is None or battle.result or not script_of(view, battle):
            return None
        play = Play(view, battle.id)
        if not play.begun:
            form = Form(
                title=f"Keep score of battle {battle.number}",
                text=(
                    f"{play.script.title}. {play.script.length.in_words} The companion rolls the "
                    "tables and adds up the score. You can still type the result at any time."
                ),
                confirm="Begin the game",
            )
        elif play.card.stage == "over":
            form = _result_form(play, self.result.ask(view))
        else:
            form = _round_form(play)
        return form.but(topic=TOPIC, players=battle.sides, territory=battle.territory)

    def delegated(self, view: View, prompt: Prompt) -> Prompt:
        """A result is never one side's to hand in. They report it."""
        if Play(view, self.battle).card.stage != "over":
            return prompt
        back = Select(
            key="winner", label="If the score is wrong", choices=[_BACK], default=_BACK.id
        )
        return Form(title="The game is over", fields=[back], confirm="Go back")

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        play = Playing(tx, self.battle)
        before = play.stage_name
        tx.offer(self, optional=True)
        if not play.begun:
            _go_on(play, "next")
        elif play.card.stage != "over":
            tx.put(counted(play, answer).card)
            _go_on(play, answer["then"])
        elif answer["winner"] == "back":
            play.update(stage="counting" if play.script.has_final_count else "playing")
        else:
            self.result.resolve(tx, answer)
        if play.stage_name != before:
            text = f"Battle {play.battle.number}, {play.stage_name.lower()}."
            if any(play.totals.values()):
                text += f" {_running_score(play)}."
            tx.log(EVERYONE, text, territory=play.battle.territory)


def _running_score(play: Play) -> str:
    return " · ".join(f"{play.view.name(side)}: {total}" for side, total in play.totals.items())


def _scores(play: Play) -> dict[str, int]:
    """The totals, as the result's boxes."""
    return {f"{role}_score": play.totals[side] for role, side in play.battle.roles.items()}


def _go_on(play: Playing, then: str) -> None:
    card, script = play.card, play.script
    if then == "next":
        advance(play)
    elif then == "back":
        play.update(stage="playing", round=card.round - (card.stage == "playing"))
    elif then == "stop":
        play.update(stage="counting")
    elif then != "stay":
        roll(play, _on_call(play)[then])
    needed = {"deployment": script.has_deployment, "counting": script.has_final_count}
    if not needed.get(play.card.stage, True):
        advance(play)


def _on_call(play: Play) -> dict[str, Event]:
    """The rolls that the players may call for now."""
    card = play.card
    return {
        f"roll_{number}": event
        for number, event in enumerate(play.script.events, 1)
        if event.table.title not in card.spent
        and (event.falls("any", card.round) if card.round else event.when == "deployment")
    }


def _round_form(play: Play) -> Form:
    card, ways = play.card, list(_ways_on(play))

    def preview(answer: Answer) -> Iterator[Note]:
        if fields:
            then = counted(play, answer)
            yield from workings(then)
            for box in unclaimed(then):
                yield Note("Still to tick", box.line.text, player=box.player, tone="bad")

    fields = [*marker_fields(play), *_box_fields(play)]
    # For a prompt that is read with no scoreboard beside it.
    latest = [each for each in card.happenings[-1:] if each.round == card.round]
    return Form(
        title=f"{play.stage_name} of battle {play.battle.number}",
        about=[Note(each.title, each.text, icon="dice-multiple") for each in latest],
        fields=[*fields, Select(key="then", label="Then", choices=ways, default="next")],
        suggested=as_last_held(play),
        fault=lambda answer: miscounted(play, answer),
        confirm="Go on",
        preview=preview,
    )


def _box_fields(play: Play) -> Iterator[Field]:
    boxes, name = list(play.boxes(play.counting)), play.view.name
    for box in boxes:
        if not play.is_worked_out(box.line):
            yield box_field(play, box, box.line.in_words, name(box.player))
    for box in boxes:
        if play.is_worked_out(box.line):
            label = f"{name(box.player)}: {box.line.in_words}"
            yield box_field(play, box, label, "Or give only how many", folded=True)


def _ways_on(play: Play) -> Iterator[Choice]:
    card = play.card
    if card.stage == "counting":
        yield Choice("next", "Go to the result")
        yield Choice("back", f"Back to round {card.round}")
        return
    needed = play.script.length.needed_after(card.round)
    if card.round < card.opened or needed == 1:
        yield Choice("next", f"Begin round {card.round + 1}")
    elif needed is None or card.round <= card.closed:
        yield Choice("next", "End the last round")
    else:
        yield Choice("next", f"Roll {needed}+ for round {card.round + 1}")
    for key, event in _on_call(play).items():
        yield Choice(key, f"Roll: {event.table.title}")
    if any(play.boxes(card.round)):
        yield Choice("stay", "Save the score and play on")
    if card.round:
        yield Choice("stop", "End the game early")
    if card.round > 1:
        yield Choice("back", f"Back to round {card.round - 1}")


def final_score(view: View, battle: Battle) -> dict[str, Answer]:
    """As the result's boxes, once a game that the companion has followed is over."""
    play = Play(view, battle.id)
    if not script_of(view, battle) or battle.way or play.card.stage != "over":
        return {}
    scores = {key: min(max(total, 0), HIGHEST) for key, total in _scores(play).items()}
    return {"winner": leader(scores).removesuffix("_score"), **scores}


def _result_form(play: Play, form: Form) -> Form:
    """The battle's own, which may ask for more than the score."""
    winner, *rest = form.filled_in(final_score(play.view, play.battle)).fields
    assert isinstance(winner, Select)
    played = ("winner", [choice.id for choice in winner.choices])
    return form.but(
        title=f"Result of battle {play.battle.number}",
        fields=[
            winner.but(choices=[*winner.choices, _BACK]),
            *(field.but(when=field.when or played) for field in rest),
        ],
        confirm="Hand it in",
    )
