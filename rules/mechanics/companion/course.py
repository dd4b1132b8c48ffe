"""The course of a battle: its stages in order, each round's rolls, and whether there is another."""

from collections.abc import Sequence

from forlorn.campaign.asking import Asked
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.hooks import SPECIAL_ROLL, STAGE_BEGUN
from forlorn.rules.mechanics.companion.play import Playing
from forlorn.rules.mechanics.companion.scorecard import WAITING, Scorecard
from forlorn.rules.mechanics.companion.script import Event


class CompanionQuestion(Question, frozen=True):
    """Always an aside, so that no battle waits for another."""

    battle: str

    @property
    def result(self) -> Question:
        """The battle's own question for its result, through which the companion hands it in."""
        raise NotImplementedError

    def delegates(self, view: View) -> Sequence[str]:
        return view.get(Battle, self.battle).sides


def _is_at(step: object, battle: str) -> bool:
    return isinstance(step, CompanionQuestion) and step.battle == battle


def table_of(asked: Asked) -> str:
    """The battle, if this is a question or a roll of the companion's."""
    step = asked.rolling.step if asked.rolling else asked.step
    return step.battle if isinstance(step, CompanionQuestion | NextStage) else ""


def advance(play: Playing) -> None:
    """Begin the next stage."""
    card, course = play.card, play.script.course
    stages = [WAITING, *course.before, *course.each_round, *course.after]
    stage = card.stage if card.again else stages[stages.index(card.stage) + 1]
    if card.stage == WAITING:
        _roll_all(play, "before", 1)
    if stage == course.after[0] and not card.again and _goes_on(play):
        stage = course.each_round[0]
    play.update(stage=stage, again=False)
    if stage == course.each_round[0] and not card.again:
        coming = card.round + 1
        play.update(round=coming, opened=max(card.opened, coming))
        if coming > card.opened:
            _roll_all(play, "round", coming)
    STAGE_BEGUN(play.view, play.battle, stage)


def carry_on(tx: Transaction, battle: str) -> None:
    """Go from stage to stage, until one of them waits for an answer."""
    if any(_is_at(aside.step, battle) for aside in tx.asides):
        # The battle that was last heard from is the most pressing, so the screen stays with it.
        tx.asides = tuple(sorted(tx.asides, key=lambda aside: not _is_at(aside.step, battle)))
    elif tx.find(Scorecard, battle):
        tx.then(NextStage(battle))


class NextStage(Step, frozen=True, tag="companion.next_stage"):
    battle: str

    def delegates(self, view: View) -> Sequence[str]:
        return view.get(Battle, self.battle).sides

    def run(self, tx: Transaction) -> None:
        advance(Playing(tx, self.battle))
        carry_on(tx, self.battle)


def put_away(tx: Transaction, battle: Battle) -> None:
    tx.withdraw(lambda step: _is_at(step, battle.id))
    tx.discard(Scorecard, battle.id)


def roll(play: Playing, event: Event) -> None:
    tx, battle, table = play.view, play.battle, event.table
    if event.special:
        SPECIAL_ROLL(tx, battle, event)
        return
    rollers = [player for role, player in battle.roles.items() if event.who in ("both", role)]
    for roller in rollers or [ORGANISER]:
        title = f"{table.title} for {tx.name(roller)}" if rollers else table.title
        play.tell(title, table.roll(tx, EVERYONE, title, roller, f"{play.id}/{table.title}").text)


def _roll_all(play: Playing, when: str, round: int) -> None:
    for event in play.script.events:
        if event.falls(when, round):
            roll(play, event)


def _goes_on(play: Playing) -> bool:
    """End the round, and say whether there is another."""
    card = play.card
    if card.round <= card.closed:
        return card.round < card.opened
    _roll_all(play, "round_end", card.round)
    play.update(closed=card.round)
    needed = play.script.length.needed_after(card.round)
    if needed is None or needed <= 1:
        return needed is not None
    key = [(f"{needed}+", "the game goes on")]
    face = play.view.roll(EVERYONE, "D6", "Another round?", by=ORGANISER, subject=play.id, key=key)
    verdict = "the game goes on" if face >= needed else "the game is over"
    play.tell("Game length", f"Another round needs {needed}+: {verdict}.")
    return face >= needed
