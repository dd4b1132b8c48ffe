"""Features that, each turn, either pay VP or help in battle."""

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.territory.control import owner
from forlorn.rules.mechanics.territory.features import FEATURE_RULES, working
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.turns.hooks import TURN_ENDED

module = Module()


class BattleUse(Record, frozen=True, kw_only=True, tag="battle_use"):
    """This turn, a feature serves that player in battle and pays them nothing."""

    player: str


def in_battle_use(view: View, territory: str, feature: str) -> bool:
    use = view.find(BattleUse, f"{territory}/{feature}")
    return use is not None and use.player == owner(view, territory)


def with_a_choice(view: View, player: str) -> list[tuple[str, str]]:
    kinds, theirs = FEATURE_RULES(view).features, working(view, player)
    return [(territory, id) for id in theirs if kinds[id].vp_or_battle for territory in theirs[id]]


class CallStandingChoices(Step, frozen=True, tag="features.standing_choices"):
    def run(self, tx: Transaction) -> None:
        for player in present(tx):
            for territory, feature in with_a_choice(tx, player):
                tx.then(ChooseUse(player, territory, feature))


class ChooseUse(Question, frozen=True, tag="features.choose_use"):
    territory: str
    feature: str

    def ask(self, view: View) -> Choose:
        feature = FEATURE_RULES(view).features[self.feature]
        take = f"Take {feature.vp_or_battle} VP"
        place = view.map.called(self.territory)
        return Choose(
            title=f"Use your {feature.name.lower()}",
            text=f"This turn, {place} gives VP or helps in your battles, but not both.",
            topic="Standing choices",
            territory=self.territory,
            choices=[
                Choice("vp", take, "Rolled as the turn ends", icon="trophy"),
                Choice("battle", "Use it in battle", feature.reminder, icon=feature.icon),
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer == "battle":
            id = f"{self.territory}/{self.feature}"
            tx.put(BattleUse(id=id, audience=EVERYONE, player=self.actor))
        name = FEATURE_RULES(tx).features[self.feature].name.lower()
        use = "in battle" if answer == "battle" else "for VP"
        text = (
            f"{tx.name(self.actor)} will use the {name} at {tx.map.called(self.territory)} {use}."
        )
        tx.log(EVERYONE, text, player=self.actor, territory=self.territory)


def roll_for_vp(tx: Transaction, player: str, dice: str, territory: str, feature: str) -> int:
    reason = f"{FEATURE_RULES(tx).features[feature].name} at {tx.map.called(territory)}"
    if dice.isdecimal():
        vp = int(dice)
    else:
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
        dice = FEATURE_RULES(tx).features[self.feature].vp_or_battle
        roll_for_vp(tx, self.player, dice, self.territory, self.feature)


@module.on(TURN_ENDED)
def _forget_uses(tx: Transaction) -> None:
    tx.clear(BattleUse)
