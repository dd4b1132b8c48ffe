"""Pieces on ground that a rival wins for good go to any territory of their own."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.flags.hooks import EVICTED
from forlorn.rules.mechanics.armies.annihilation import annihilate
from forlorn.rules.mechanics.armies.forces import Detachment, LandingCraft, on_map
from forlorn.rules.mechanics.corrections.hooks import LAPSES, Lapse
from forlorn.rules.mechanics.fighting.retreats import withdraw
from forlorn.rules.mechanics.territory.control import explaining, flags_of
from forlorn.rules.mechanics.turns.attendance import is_absent

module = Module()


@module.on(EVICTED)
def _clear_the_ground(tx: Transaction, territories: Sequence[str], holder: str) -> None:
    for each in on_map(tx):
        if each.territory in territories and each.owner != holder:
            tx.then(Evict(each.id))
    for craft in tx.all(LandingCraft):
        if craft.territory in territories and craft.id != holder:
            tx.then(Evict(craft.id))


class Evict(Step, frozen=True, tag="combined.evict"):
    """A landing craft with nowhere to go waits for its landfall in the next Supply."""

    detachment: str  # or the player, for their landing craft

    def run(self, tx: Transaction) -> None:
        detachment = tx.find(Detachment, self.detachment)
        piece = detachment or tx.get(LandingCraft, self.detachment)
        player = detachment.owner if detachment else piece.id
        relocate = Relocate(player, detachment.id if detachment else "")
        flags = flags_of(tx, player)
        if flags and is_absent(tx, player):
            relocate.resolve(tx, min(flags, key=lambda f: tx.map.distance(piece.territory, f)))
        elif flags:
            tx.then(relocate)
        elif detachment:
            annihilate(tx, detachment, "it had no friendly territory to go to")


@module.adds(LAPSES)
def _moved_already(view: View, step: Step, changed: Sequence[Record]) -> Iterator[Lapse]:
    moved = {each.id for each in changed if isinstance(each, Detachment | LandingCraft)}
    if isinstance(step, Relocate) and (step.detachment or step.actor) in moved:
        yield Lapse(
            step.actor, f"{view.name(step.actor)} need not relocate a piece that was moved."
        )


class Relocate(Question, frozen=True, tag="combined.relocate"):
    detachment: str = ""  # or else the landing craft

    def ask(self, view: View) -> PickTerritory | None:
        if not (flags := flags_of(view, self.actor)):
            return None
        detachment = view.find(Detachment, self.detachment)
        here = (detachment or view.get(LandingCraft, self.actor)).territory
        return PickTerritory(
            title=f"Relocate your {detachment.name if detachment else 'landing craft'}",
            text=f"A rival has won {view.map.called(here)} for good. Go to any territory of yours.",
            topic="Retreats",
            territory=here,
            legal=flags,
            merit=lambda flag: -view.map.distance(here, flag),
            why_not=explaining(view, lambda _: "Not yours: it goes to a territory of your own."),
            confirm="Go there",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if detachment := tx.find(Detachment, self.detachment):
            withdraw(tx, detachment, answer, "was flown")
            return
        tx.update(tx.get(LandingCraft, self.actor), territory=answer)
        text = f"{tx.name(self.actor)} moved their landing craft to {tx.map.called(answer)}."
        tx.log(EVERYONE, text, player=self.actor, territory=answer)
