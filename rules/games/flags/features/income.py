"""The turn's VP from mines and laboratories, and from taxing hive cities."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.ruleset import Option
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.flags.agendas.turn_end import above_suspicion
from forlorn.rules.mechanics.corrections.hooks import LAPSES, Lapse
from forlorn.rules.mechanics.display.hooks import STANDING_NOTES
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.effects import give_effect
from forlorn.rules.mechanics.features.lapses import lapses_at
from forlorn.rules.mechanics.features.uses import Collect, in_battle_use, roll_for_vp, with_a_choice
from forlorn.rules.mechanics.territory.features import working
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.words import listed

CORRUPTION = Edge(
    key="corruption",
    title="Rumours of corruption",
    text="Your whole army has −1 Leadership.",
    icon="account-alert",
    tone="bad",
)
HIVE_VP = Option(
    "hive_vp", "VP for taxing a hive", "d3", {"d3": "D3", "1": "1", "2": "2", "3": "3", "d6": "D6"}
)

module = Module(options=[HIVE_VP])


def _tax(view: View) -> str:
    return str(HIVE_VP(view)).upper()


class CallIncome(Step, frozen=True, tag="features.income"):
    def run(self, tx: Transaction) -> None:
        for player in present(tx):
            for territory, feature in with_a_choice(tx, player):
                if not in_battle_use(tx, territory, feature):
                    tx.then(Collect(player, territory, feature))
            for hive in working(tx, player).get("hive_city", ()):
                tx.then(Tithe(player, hive))


class Tithe(Question, frozen=True, tag="features.tithe"):
    territory: str

    def ask(self, view: View) -> Choose:
        risk = "If a D6 then rolls under that, you have −1 Leadership in your next battle"
        tax = _tax(view)
        if excuse := above_suspicion(view, self.actor):
            risk = f"{excuse} spares you the roll for rumours"
        elif tax == "1":
            risk = "Too little to start a rumour"
        return Choose(
            title=f"Tax the hive city at {view.map.called(self.territory)}?",
            text="A hive pays well, but word of it may reach your troops.",
            topic="Hive city",
            territory=self.territory,
            choices=[
                Choice("take", f"Take {tax} VP", risk, icon="trophy"),
                Choice("decline", "Take nothing", "No VP, and no risk", icon="hand-back-left"),
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, hive, name = self.actor, self.territory, tx.name(self.actor)
        if answer == "decline":
            tx.log(
                EVERYONE,
                f"{name} left the hive city at {tx.map.called(hive)} untaxed.",
                player=player,
            )
            return
        vp = roll_for_vp(tx, player, _tax(tx), hive, "hive_city")
        if _tax(tx) == "1" or above_suspicion(tx.public(), player):  # no D6 is under 1
            return
        key = [(f"Under {vp}", "−1 Leadership in your next battle")]
        if (
            tx.roll(
                EVERYONE,
                "D6",
                f"Rumours at {tx.map.called(hive)}",
                by=player,
                subject=hive,
                key=key,
            )
            < vp
        ):
            give_effect(tx, player, CORRUPTION)
            text = f"Rumours of corruption spread: {name} has −1 Leadership in their next battle."
            tx.log(EVERYONE, text, player=player, territory=hive, headline=True)
        else:
            tx.log(
                EVERYONE,
                f"No rumours spread from {tx.map.called(hive)}.",
                player=player,
                territory=hive,
            )

    def in_line(self, view: View) -> Note:
        return Note("Hive city", aside=view.map.labelled(self.territory), icon="city-variant")


@module.adds(STANDING_NOTES)
def _taxes(view: View) -> Iterator[Note]:
    if hives := working(view, view.seat).get("hive_city"):
        text = f"{_tax(view)} VP each, at the risk of rumours."
        yield Note(
            f"Hive taxes ({listed(map(view.map.called, hives))})",
            text,
            aside="While held",
            icon="city-variant",
            tone="good",
        )


@module.adds(LAPSES)
def _lapses(view: View, step: Step, changed: Sequence[Record]) -> Iterator[Lapse]:
    if isinstance(step, Tithe):
        yield from lapses_at(view, changed, step.actor, step.territory, "hive_city", "income")
