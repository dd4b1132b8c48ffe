"""What a player can reach, and the roll that taking it may need."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.schema.battles import Attempt
from forlorn.rules.custom.sentences.amounts import handful, modifiers, throw, worth
from forlorn.rules.custom.sentences.scene import Scene, defined, friends, said
from forlorn.rules.mechanics.battles.battle import Bonus, unsettled
from forlorn.rules.mechanics.territory.control import flags_of, owner, touching
from forlorn.rules.mechanics.turns.attendance import away_reason, is_absent
from forlorn.rules.mechanics.words import signed


def out_of_reach(view: View, player: str, territory: str, reach: str) -> str:
    """Why, or "". One who holds nothing may try anywhere."""
    definition = defined(view)
    if reach == "anywhere" or definition.map.kind == "pool" or not flags_of(view, player):
        return ""
    bases = [player, *(friends(view, player) if definition.teams.passage else ())]
    near = any(touching(view, each, territory) for each in bases)
    return "" if near else said(view, "Out of reach: it must border a <territory> of yours.")


def spared(view: View, player: str, rival: str) -> str:
    """Why the player may not go for this rival, or ""."""
    if rival == player:
        return "It is yours already."
    if rival in friends(view, player):
        return f"{view.name(rival)} is on your side."
    return away_reason(view, rival) if is_absent(view, rival) else ""


def contested(view: View, territory: str) -> str:
    fought_over = any(battle.territory == territory for battle in unsettled(view))
    return f"{view.map.called(territory)} is already being fought over." if fought_over else ""


def taking(view: View, player: str, territory: str) -> Scene:
    return Scene(player, territory, owner(view, territory))


def in_parts(bonuses: list[Bonus]) -> str:
    return "; ".join(f"{signed(each.amount)} {each.reason}" for each in bonuses)


class Try:
    """One player's roll for one territory. With no `attempt`, it needs none."""

    def __init__(self, view: View, attempt: Attempt | None, figure: str, scene: Scene) -> None:
        self.scene, self.dice = scene, attempt.dice if attempt else ""
        self.bonuses, self.needs = [], 0
        if attempt:
            self.bonuses, dice = modifiers(view, figure, scene), handful(attempt.dice)
            needs = worth(view, attempt.needs, scene) - sum(each.amount for each in self.bonuses)
            self.needs = needs if needs > dice.dice * dice.times + dice.plus else 0

    @property
    def in_words(self) -> str:
        return f"{self.needs}+ on {self.dice}"

    def notes(self) -> Iterator[Note]:
        if self.dice:
            title = f"Needs {self.in_words}" if self.needs else "No roll is needed"
            yield Note(title, in_parts(self.bonuses), icon="dice-multiple")

    def succeeds(self, tx: Transaction) -> bool:
        if not self.needs:
            return True
        player, territory = self.scene.you, self.scene.here
        purpose = f"Roll for {tx.map.called(territory)}"
        total, _ = throw(tx, self.dice, 1, self.scene, purpose, [(f"{self.needs}+", "It is taken")])
        outcome = "" if total >= self.needs else ", and failed"
        place = tx.map.called(territory)
        text = f"{tx.name(player)} needed {self.in_words} for {place}, rolled {total}{outcome}."
        tx.log(EVERYONE, text, player=player, territory=territory, headline=bool(outcome))
        return not outcome
