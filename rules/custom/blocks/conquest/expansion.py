"""The expansion phase: taking ground without a battle."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.conquest.attempts import open_ground, reach_of
from forlorn.rules.custom.blocks.conquest.bids import (
    bid_by,
    cannot_pay,
    claim_price,
    claim_roll,
    has_bid,
    pay_for,
    place,
)
from forlorn.rules.custom.blocks.goes import Go
from forlorn.rules.custom.blocks.income import money
from forlorn.rules.custom.blocks.spending.offers import price_notes
from forlorn.rules.custom.sentences.amounts import bases, figure, worth
from forlorn.rules.custom.sentences.effects import barred, take
from forlorn.rules.custom.sentences.scene import Scene, defined, said
from forlorn.rules.mechanics.battles.battle import battles
from forlorn.rules.mechanics.expansion.placing import pick_ground
from forlorn.rules.mechanics.territory.control import Flag, owner, place_name


@bases("expansions")
def _expansions(view: View, scene: Scene) -> int:
    return worth(view, defined(view).expansion.claims, scene)


def _beaten(view: View, player: str) -> set[str]:
    won = (b for b in battles(view) if b.winner == player and b.stage == "settled")
    return {rival for battle in won for rival in battle.rivals(player)}


class Expand(Go, frozen=True, tag="custom.expand"):
    does, word, label, icon = "expansion", "expand", "Expand", "flag"
    topic = "Expansion"

    def allowed(self, view: View) -> int:
        return figure(view, "expansions", self.scene)

    def prompt(self, view: View, *, ahead: bool) -> PickTerritory | None:
        player, rules = self.actor, defined(view).expansion
        beaten = _beaten(view, player) if rules.from_beaten else set()
        reach = reach_of(view, player, rules.reach)

        def fault(territory: str) -> str:
            if (holder := reach.holders[territory]) and holder not in reach.excused:
                if not rules.from_beaten:
                    return f"{view.name(holder)} holds it."
                if holder not in beaten and not ahead:
                    return f"You have not beaten {view.name(holder)}{said(view, ' this <turn>')}."
            if why := reach.shut(territory):
                return why
            if has_bid(view, player, territory):
                return "You have gone for it already."
            if ban := barred(view, player, territory):
                return f"Not allowed: {ban}."
            return "" if ahead else cannot_pay(view, player, territory)

        def is_hopeful(territory: str) -> bool:
            return owner(view, territory) not in ("", *beaten)

        def terms(territory: str) -> Iterator[Note]:
            if is_hopeful(territory):
                yield Note("It fails unless you beat them first", icon="sword-cross")
            elif not owner(view, territory):
                yield from claim_roll(view, player, territory).notes()
            yield from price_notes(view, player, claim_price(view, player, territory))

        if not (legal := [each for each in open_ground(reach) if not fault(each)]):
            return None
        which = "an unheld <territory>" + ", or one of a rival you beat," * rules.from_beaten
        text = said(view, f"Pick {which} within your reach.")
        if rules.currency:
            purse = money(view, {rules.currency: view.total(player, rules.currency)})
            text += f" You have {purse or 'nothing to spend yet'}."
        return pick_ground(
            view,
            legal,
            fault,
            title="Expand" if self.number == 1 else "Expand again",
            text=text,
            topic=self.topic,
            confirm="Claim it",
            decline="Pass",
            terms=terms,
            drawback=lambda territory: 9 * is_hopeful(territory),
        )

    def summary(self, view: View, answer: Answer) -> str:
        return f"Expand to {place_name(view, answer)}" if answer else "Do not expand"

    def carry_out(self, tx: Transaction, answer: Answer) -> bool:
        if answer:
            pay_for(tx, self.actor, answer)
            if owner(tx, answer):
                take(tx, self.actor, answer, "took")
            else:
                place(tx, bid_by(tx, self.actor, answer))
        elif self.number == 1:
            tx.log(EVERYONE, f"{tx.name(self.actor)} did not expand.", player=self.actor)
        return bool(answer)

    def assume(self, tx: Transaction, answer: Answer) -> bool:
        if answer:
            pay_for(tx, self.actor, answer)
            tx.put(Flag(id=answer, audience=EVERYONE, owner=self.actor, since=tx.turn))
        return bool(answer)
