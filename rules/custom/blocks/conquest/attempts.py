"""What a player can reach, and the roll that taking it may need."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.schema.battles import Attempt
from forlorn.rules.custom.sentences.amounts import handful, modifiers, throw, worth
from forlorn.rules.custom.sentences.scene import Scene, defined, friends
from forlorn.rules.mechanics.battles.battle import Bonus
from forlorn.rules.mechanics.challenges.reach import Reach
from forlorn.rules.mechanics.expansion.reach import Span
from forlorn.rules.mechanics.territory.control import owner
from forlorn.rules.mechanics.words import signed


def reach_of(view: View, player: str, span: Span) -> Reach:
    definition = defined(view)
    through = friends(view, player) if definition.teams.passage else ()
    return Reach(view, player, "anywhere" if definition.map.kind == "pool" else span, through)


def open_ground(reach: Reach) -> list[str]:
    """In map order, all that is near enough and is not the player's own."""
    within, player = reach.within, reach.player
    return [each for each, holder in reach.holders.items() if holder != player and each in within]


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
            lowest = dice.dice * dice.lowest_face * dice.times + dice.plus
            self.needs = needs if needs > lowest else 0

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
