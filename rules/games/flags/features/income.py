"""Features that pay VP: hive cities, and the mines and laboratories not put to battle use."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.ruleset import Module, Query
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.hooks import ORDERS
from forlorn.rules.mechanics.display.sheets import OrderLine
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.effects import give_effect
from forlorn.rules.mechanics.territory.control import owner
from forlorn.rules.mechanics.territory.features import FEATURE_RULES, working
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.turns.hooks import TURN_ENDED

CORRUPTION = Edge(
    key="corruption",
    title="Rumours of corruption",
    text="Your whole army has −1 Leadership.",
    icon="account-alert",
    tone="bad",
)
# Why no rumour can touch this player this turn.
ABOVE_SUSPICION: Query[[str], str] = Query()

module = Module()


class BattleUse(Record, frozen=True, kw_only=True, tag="battle_use"):
    """This turn, a feature serves that player in battle and pays them nothing."""

    player: str


def in_battle_use(view: View, territory: str, feature: str) -> bool:
    use = view.find(BattleUse, f"{territory}/{feature}")
    return use is not None and use.player == owner(view, territory)


def _paying(view: View, player: str) -> list[tuple[str, str]]:
    book, theirs = FEATURE_RULES(view).features, working(view, player)
    return [(territory, id) for id in theirs if book[id].income for territory in theirs[id]]


class CallStandingChoices(Step, frozen=True, tag="features.standing_choices"):
    def run(self, tx: Transaction) -> None:
        for player in present(tx):
            for territory, feature in _paying(tx, player):
                tx.then(ChooseUse(player, territory, feature))


class ChooseUse(Question, frozen=True, tag="features.choose_use"):
    territory: str
    feature: str

    def ask(self, view: View) -> Choose:
        feature = FEATURE_RULES(view).features[self.feature]
        return Choose(
            title=f"Use your {feature.name.lower()}",
            text=f"This turn, {self.territory} gives VP or helps in your battles, but not both.",
            topic="Standing choices",
            territory=self.territory,
            choices=[
                Choice("vp", f"Take {feature.income} VP", "Rolled as the turn ends", icon="trophy"),
                Choice("battle", "Use it in battle", feature.battle, icon=feature.icon),
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer == "battle":
            id = f"{self.territory}/{self.feature}"
            tx.put(BattleUse(id=id, audience=EVERYONE, player=self.actor))
        name = FEATURE_RULES(tx).features[self.feature].name.lower()
        use = "in battle" if answer == "battle" else "for VP"
        text = f"{tx.name(self.actor)} will use the {name} at {self.territory} {use}."
        tx.log(EVERYONE, text, player=self.actor, territory=self.territory)


class CallIncome(Step, frozen=True, tag="features.income"):
    def run(self, tx: Transaction) -> None:
        for player in present(tx):
            for territory, feature in _paying(tx, player):
                if not in_battle_use(tx, territory, feature):
                    tx.then(Collect(player, territory, feature))
            for hive in working(tx, player).get("hive_city", ()):
                tx.then(Tithe(player, hive))


def roll_for_vp(tx: Transaction, player: str, dice: str, territory: str, feature: str) -> int:
    reason = f"{FEATURE_RULES(tx).features[feature].name} at {territory}"
    vp = tx.roll(EVERYONE, dice, f"VP from {reason}", by=player, subject=territory)
    tx.award(player, "vp", vp, feature, reason)
    text = f"{reason} gave {tx.name(player)} {vp} VP."
    tx.log(EVERYONE, text, player=player, territory=territory, headline=True)
    return vp


class Collect(Step, frozen=True, tag="features.collect"):
    player: str
    territory: str
    feature: str

    def run(self, tx: Transaction) -> None:
        dice = FEATURE_RULES(tx).features[self.feature].income
        roll_for_vp(tx, self.player, dice, self.territory, self.feature)


class Tithe(Question, frozen=True, tag="features.tithe"):
    territory: str

    def ask(self, view: View) -> Choose:
        risk = "If a D6 then rolls under the D3, you have −1 Leadership in your next battle"
        if excuses := ABOVE_SUSPICION(view, self.actor):
            risk = f"{excuses[0]} spares you the roll for rumours"
        return Choose(
            title=f"Tax the hive city at {self.territory}?",
            text="A hive pays well, but word of it may reach your troops.",
            topic="Hive city",
            territory=self.territory,
            choices=[
                Choice("take", "Take D3 VP", risk, icon="trophy"),
                Choice("decline", "Take nothing", "No VP, and no risk", icon="hand-back-left"),
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, hive, name = self.actor, self.territory, tx.name(self.actor)
        if answer == "decline":
            tx.log(EVERYONE, f"{name} left the hive city at {hive} untaxed.", player=player)
            return
        vp = roll_for_vp(tx, player, "D3", hive, "hive_city")
        if ABOVE_SUSPICION(tx.public(), player):
            return
        key = [(f"Under {vp}", "−1 Leadership in your next battle")]
        if tx.roll(EVERYONE, "D6", f"Rumours at {hive}", by=player, subject=hive, key=key) < vp:
            give_effect(tx, player, CORRUPTION)
            text = f"Rumours of corruption spread: {name} has −1 Leadership in their next battle."
            tx.log(EVERYONE, text, player=player, territory=hive, headline=True)
        else:
            tx.log(EVERYONE, f"No rumours spread from {hive}.", player=player, territory=hive)

    def in_line(self, view: View) -> Note:
        return Note("Hive city", aside=self.territory, icon="city-variant")


@module.on(TURN_ENDED)
def _forget_uses(tx: Transaction) -> None:
    for use in tx.all(BattleUse):
        tx.delete(use)


@module.adds(ORDERS)
def _orders(view: View) -> Iterator[OrderLine]:
    for territory, id in _paying(view, view.seat):
        name = FEATURE_RULES(view).features[id].name
        yield OrderLine("attendance", f"{name} ({territory})", boxes=("VP", "Battle use"))
    if hives := working(view, view.seat).get("hive_city"):
        yield OrderLine(
            "scoring", f"Hive city ({', '.join(hives)})", boxes=("Take the VP", "Decline")
        )
