"""Tables of events, rolled or picked."""

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.orders.kinds import ORDERINGS, Ordering, Policy, StandingOrder
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.prompts.base import open_choices
from forlorn.campaign.records import EVERYONE, ORGANISER, Record
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.appeal import appeal
from forlorn.rules.custom.blocks.assembly import Assembly, standing_if
from forlorn.rules.custom.blocks.order import order_of_play
from forlorn.rules.custom.schema.calendar import Stage
from forlorn.rules.custom.schema.economy import EventTable, Row
from forlorn.rules.custom.schema.effects import RollOn
from forlorn.rules.custom.sentences.amounts import figure, throw
from forlorn.rules.custom.sentences.effects import does, set_off
from forlorn.rules.custom.sentences.scene import Scene, defined, in_season, said, whom
from forlorn.rules.mechanics.turns.attendance import is_absent, present
from forlorn.rules.mechanics.turns.hooks import TURN_ENDED
from forlorn.rules.mechanics.words import signed
from forlorn.rules.tools.judgement import Bot, Mind

module = Module()
bot = Bot()


class Drawn(Record, frozen=True, kw_only=True, tag="custom.drawn"):
    """A row that has been picked this turn. Its id is the table and the row's number."""

    by: str


def _due(view: View, used: str) -> dict[str, EventTable]:
    tables = defined(view).tables.items()
    return {id: each for id, each in tables if each.used == used and in_season(view, each.seasons)}


class CallEvents(Step, frozen=True, tag="custom.call_events"):
    def run(self, tx: Transaction) -> None:
        for used in ("once_for_all", "by_each_player"):
            for id, table in _due(tx, used).items():
                for actor in [ORGANISER] if used == "once_for_all" else order_of_play(tx):
                    pick = PickEvent(actor, id, tx.clock.phase)
                    tx.then(RollRow(id, Scene(actor)) if table.dice else pick)


@does(RollOn)
def _use(tx: Transaction, effect: RollOn, scene: Scene, name: str) -> None:
    for player in whom(tx, effect.who, scene):
        theirs = scene.but(you=player)
        rolled = defined(tx).tables[effect.table].dice
        tx.then(RollRow(effect.table, theirs) if rolled else PickRow(player, effect.table, theirs))


def _happen(tx: Transaction, table: EventTable, row: Row, scene: Scene, how: str) -> None:
    """The organiser's row is for everyone."""
    players = tuple(present(tx)) if scene.you == ORGANISER else (scene.you,)
    text = f"{table.name}: {tx.name(scene.you)} {how} {row.name}. {row.text}".strip()
    player = "" if scene.you == ORGANISER else scene.you
    tx.log(EVERYONE, text, player=player, news_for=players, territory=scene.here, headline=True)
    for each in players:
        set_off(tx, row.then, scene.but(you=each), row.name)


def _span(row: Row) -> str:
    return "–".join(map(str, dict.fromkeys(row.rolls)))


class RollRow(Step, frozen=True, tag="custom.roll_row"):
    table: str
    scene: Scene

    def run(self, tx: Transaction) -> None:
        table, scene = defined(tx).tables[self.table], self.scene
        rows = [row for row in table.rows if row.rolls]
        bonus = 0 if scene.you == ORGANISER else figure(tx, "table_roll", scene, 0, self.table)
        key = [(_span(row), row.name) for row in rows]
        key += [(signed(bonus), "to the roll")] if bonus else []
        total, faces = throw(tx, table.dice or "", 1, scene, table.name, key)
        total += bonus
        # A modifier can take the total off either end of the table.
        row = min(rows, key=lambda row: max(min(row.rolls) - total, total - max(row.rolls), 0))
        _happen(tx, table, row, scene.but(faces=faces, roll=total), f"rolled {total}:")


class Pick(Question, frozen=True):
    table: str

    def situation(self) -> Scene:
        return Scene(self.actor)

    def row(self, view: View, answer: Answer) -> Row:
        return defined(view).tables[self.table].rows[int(answer) - 1]

    def ask(self, view: View) -> Choose | None:
        table, choices = defined(view).tables[self.table], []
        for number, row in enumerate(table.rows, 1):
            drawn = view.find(Drawn, f"{self.table}/{number}")
            taken = said(view, " has picked it this <turn>.")
            blocked = view.name(drawn.by) + taken if drawn else ""
            choices.append(Choice(str(number), row.name, row.text, blocked))
        if is_absent(view, self.actor) or all(choice.blocked for choice in choices):
            return None
        return Choose(
            title=f"{table.name}: pick one",
            text="No two players may pick the same." if table.exclusive else "",
            topic="Events",
            choices=choices,
            preview=lambda answer: [Note((row := self.row(view, answer)).name, row.text)],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        table = defined(tx).tables[self.table]
        if table.exclusive:
            tx.put(Drawn(id=f"{self.table}/{answer}", audience=EVERYONE, by=self.actor))
        _happen(tx, table, self.row(tx, answer), self.situation(), "picked")


class PickEvent(Pick, frozen=True, tag="custom.pick_event"):
    phase: str

    def in_line(self, view: View) -> Note:
        return Note(defined(view).tables[self.table].name, icon="cards-outline")


class PickRow(Pick, frozen=True, tag="custom.pick_row"):
    """When a rule calls on a table."""

    scene: Scene

    def situation(self) -> Scene:
        return self.scene

    @property
    def subject(self) -> str:
        return f"{self.table}/{self.scene.here}"


class PickAhead(Ordering[PickEvent]):
    question, icon = PickEvent, "cards-outline"

    def __init__(self, stage: Stage) -> None:
        self.phase, self.seasons = stage.key, stage.seasons

    def due(self, public: View, player: str) -> list[PickEvent]:
        tables = _due(public, "by_each_player") if in_season(public, self.seasons) else {}
        return [PickEvent(player, id, self.phase) for id, each in tables.items() if not each.dice]

    def word(self, view: View, step: PickEvent) -> str:
        return step.table if step.phase == "events" else f"{step.table}_{step.phase}"

    def summary(self, view: View, step: PickEvent, answer: Answer) -> str:
        return f"Pick {step.row(view, answer).name}"


@module.adds(ORDERINGS)
def _orders(view: View) -> list[PickAhead]:
    return [PickAhead(stage) for stage in defined(view).calendar.phases if stage.does == "events"]


@module.on(TURN_ENDED)
def _shuffle(tx: Transaction) -> None:
    tx.clear(Drawn)


@bot.answers(PickEvent, PickRow)
def _pick(step: Pick, prompt: Choose, mind: Mind) -> Answer:
    def promise(id: str) -> float:
        return min(appeal(mind.view, step.row(mind.view, id).then, step.situation()), 0.5)

    return mind.best(open_choices(prompt.choices), promise)


_PICK = StandingOrder(
    "events",
    "Events, where I have no order that works",
    (PickEvent, PickRow),
    (Policy("first", "Pick the first that is left"),),
)

BLOCK = Assembly(
    modules=(module, standing_if(lambda it: not all(t.dice for t in it.tables.values()), _PICK)),
    phases={"events": lambda _: (CallEvents(),)},
    bot=bot,
)
