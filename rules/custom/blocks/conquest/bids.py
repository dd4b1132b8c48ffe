"""A player has gone for a territory or a rival: that becomes a claim or a battle."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.rules.custom.blocks.conquest.attempts import Try, taking
from forlorn.rules.custom.blocks.spending.offers import short_of
from forlorn.rules.custom.sentences.amounts import figure, worth
from forlorn.rules.custom.sentences.effects import fire, take
from forlorn.rules.custom.sentences.scene import defined
from forlorn.rules.mechanics.battles.battle import CHALLENGE, RIVAL_CLAIMS, Battle
from forlorn.rules.mechanics.battles.terms import arrange, draft_battle, stakes
from forlorn.rules.mechanics.challenges.reach import excuse
from forlorn.rules.mechanics.territory.control import owner
from forlorn.rules.mechanics.turns.attendance import is_absent
from forlorn.rules.mechanics.words import listed


class Bid(Record, frozen=True, kw_only=True, tag="custom.bid"):
    player: str
    territory: str = ""
    rival: str = ""  # whom they would have to beat; with none, it is a claim
    origin: str = ""


def bid_by(view: View, player: str, territory: str, rival: str = "", origin: str = "") -> Bid:
    id = f"{len(view.all(Bid)):05}"  # so that they are listed as they were made
    return Bid(
        id=id, audience=EVERYONE, player=player, territory=territory, rival=rival, origin=origin
    )


def has_bid(view: View, player: str, territory: str) -> bool:
    return (player, territory) in _bids(view)


@common(Bid)
def _bids(view: View) -> set[tuple[str, str]]:
    return {(bid.player, bid.territory) for bid in view.all(Bid)}


def claim_price(view: View, player: str, territory: str) -> dict[str, int]:
    if not (rules := defined(view).expansion).currency:
        return {}
    scene = taking(view, player, territory)
    price = figure(view, "claim_price", scene, worth(view, rules.price, scene))
    return {rules.currency: price} if price > 0 else {}


def claim_roll(view: View, player: str, territory: str) -> Try:
    return Try(view, defined(view).expansion.roll, "claim_roll", taking(view, player, territory))


def cannot_pay(view: View, player: str, territory: str) -> str:
    return short_of(view, player, claim_price(view, player, territory))


def pay_for(tx: Transaction, player: str, territory: str) -> None:
    for currency, price in claim_price(tx, player, territory).items():
        tx.award(player, currency, -price, "claim", tx.map.called(territory))


def battle_for(view: View, bids: Sequence[Bid]) -> Battle:
    """Of all who want one territory, and of whoever defends it."""
    first, players = bids[0], [bid.player for bid in bids]
    defender = [first.rival] if first.rival else []
    sides = dict.fromkeys([first.player, *defender, *players])
    kind, label = (CHALLENGE, "Challenge") if defender else (RIVAL_CLAIMS, "Rival claims")
    battle = draft_battle(view, kind, label, first.territory, *sides)
    ids = (f"{battle.id}/{again}" if again else battle.id for again in count())
    id = next(id for id in ids if not view.find(Battle, id))
    return replace(battle, id=id, origin=first.origin, seize={})


def place(tx: Transaction, bid: Bid) -> None:
    if bid.territory and defined(tx).battles.rival_claims == "battle":
        tx.put(bid)
    else:
        _follow(tx, [bid])


def _follow(tx: Transaction, bids: Sequence[Bid]) -> None:
    bid = bids[0]
    if bids[1:]:
        names = listed(tx.name(each.player) for each in bids)
        text = f"{names} all went for {tx.map.called(bid.territory)}, and meet in one battle."
        tx.log(EVERYONE, text, territory=bid.territory, headline=True)
        arrange(tx, battle_for(tx, bids))
    elif not bid.rival:
        tx.then(Claim(bid.player, bid.territory))
    elif defined(tx).battles.decline:
        tx.then(AnswerChallenge(bid.rival, bid.player, bid.territory, bid.origin))
    else:
        arrange(tx, battle_for(tx, bids))


class SettleBids(Step, frozen=True, tag="custom.settle_bids"):
    """Once everyone has had their goes, one territory at a time."""

    def run(self, tx: Transaction) -> None:
        if waiting := tx.all(Bid):
            bids = [bid for bid in waiting if bid.territory == waiting[0].territory]
            for bid in bids:
                tx.delete(bid)
            if bids := [bid for bid in bids if not is_absent(tx, bid.player)]:
                _follow(tx, bids)
            tx.then(self)


class Claim(Step, frozen=True, tag="custom.claim"):
    player: str
    territory: str

    def run(self, tx: Transaction) -> None:
        player, territory = self.player, self.territory
        if not owner(tx, territory):
            succeeded = claim_roll(tx, player, territory).succeeds(tx)
            fire(tx, "claim_tried", taking(tx, player, territory))
            if succeeded:
                take(tx, player, territory, "claimed")


class AnswerChallenge(Question, frozen=True, tag="custom.answer_challenge"):
    challenger: str
    stake: str
    origin: str

    def _battle(self, view: View) -> Battle:
        return battle_for(
            view, [bid_by(view, self.challenger, self.stake, self.actor, self.origin)]
        )

    def ask(self, view: View) -> Choose | None:
        if is_absent(view, self.challenger) or excuse(view, self.challenger, self.actor):
            return None
        name = view.name(self.challenger)
        stake = view.map.called(self.stake) if self.stake else ""
        forfeit = f"{name} takes {stake}" if stake else "There is no battle"

        def preview(answer: Answer) -> list[Note]:
            battle = self._battle(view)
            outcomes = {"If you win": self.actor, "If you lose": self.challenger}.items()
            notes = [Note(t, stakes(view, battle, who, reader=self.actor)) for t, who in outcomes]
            return notes if answer == "accept" else [Note(forfeit, tone="bad")]

        return Choose(
            title=f"{name} challenges you{f' for {stake}' * bool(stake)}",
            topic="Challenges",
            territory=self.stake,
            choices=[
                Choice("accept", "Accept", "Play for it", icon="sword-cross"),
                Choice("decline", "Decline", forfeit, icon="flag-off"),
            ],
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer == "accept":
            arrange(tx, self._battle(tx))
            return
        text = f"{tx.name(self.actor)} declined the challenge of {tx.name(self.challenger)}."
        tx.log(EVERYONE, text, player=self.actor, news_for=(self.challenger,), headline=True)
        take(tx, self.challenger, self.stake, "was handed")
