"""The effects that put a choice to a player."""

from forlorn.campaign.orders.kinds import Policy, StandingOrder, ordered
from forlorn.campaign.prompts import Answer, Choice, Choose, Form, Number, PickTerritory
from forlorn.campaign.records import EVERYONE, Audience
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.schema import effects as do
from forlorn.rules.custom.sentences.amounts import holds, worth
from forlorn.rules.custom.sentences.effects import Rest, branches, perform
from forlorn.rules.custom.sentences.scene import Scene, said, territories, whom
from forlorn.rules.mechanics.display.hooks import PROSPECTS
from forlorn.rules.mechanics.territory.control import explaining, in_map_order
from forlorn.rules.mechanics.turns.attendance import is_absent


class Choosing(Question, frozen=True):
    name: str
    scene: Scene
    rest: Rest

    @property
    def subject(self) -> str:
        return f"{self.name}/{self.scene.here}" if self.scene.here else self.name

    def put(self, tx: Transaction) -> None:
        """The table does not wait for an absent player, who makes the plainest choice."""
        if not is_absent(tx, self.actor):
            tx.then(self)
        elif prompt := self.ask(tx.public()):
            self.resolve(tx, prompt.check(prompt.blind_example()))

    def go_on(self, tx: Transaction, chose: str, scene: Scene, first: Rest = ()) -> None:
        tx.log(EVERYONE, f"{self.name}: {tx.name(self.actor)} chose {chose}.", player=self.actor)
        perform(tx, (*first, *self.rest), scene, self.name)


class PickPlayer(Choosing, frozen=True, tag="custom.choose_player"):
    effect: do.ChoosePlayer

    def ask(self, view: View) -> Choose | None:
        players = whom(view, self.effect.among, self.scene)
        choices = [Choice(player, view.name(player), player=player) for player in players]
        return Choose(title=f"{self.name}: choose a player", choices=choices) if choices else None

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        self.go_on(tx, tx.name(answer), self.scene.but(chosen=answer))


class PickPlace(Choosing, frozen=True, tag="custom.choose_territory"):
    effect: do.ChooseTerritory

    def ask(self, view: View) -> PickTerritory | None:
        if not (legal := _open_to(view, self.effect, self.scene)):
            return None
        return PickTerritory(
            title=f"{self.name}: {said(view, 'choose a <territory>')}",
            legal=legal,
            why_not=explaining(view, lambda _: f"{self.name} does not apply there."),
            decline="None" if self.effect.how == "optionally" else "",
            preview=lambda territory: PROSPECTS(view, territory) if territory else (),
        )

    def why_skipped(self, view: View) -> str:
        return f"{self.name}: {view.name(self.actor)} had {said(view, 'no <territory>')} to choose."

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer:
            self.go_on(tx, tx.map.called(answer), self.scene.but(here=answer))


class PickNumber(Choosing, frozen=True, tag="custom.choose_number"):
    effect: do.ChooseNumber

    def ask(self, view: View) -> Form:
        low = worth(view, self.effect.at_least, self.scene)
        high = max(low, worth(view, self.effect.at_most, self.scene))
        field = Number(key="number", label=self.name, low=low, high=high, default=low)
        return Form(title=f"{self.name}: choose a number", fields=[field])

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        self.go_on(tx, f"{answer['number']:,}", self.scene.but(number=answer["number"]))


class PickOne(Choosing, frozen=True, tag="custom.choose"):
    effect: do.ChooseOne

    def ask(self, view: View) -> Choose | None:
        choices = [
            Choice(str(number), each.name)
            for number, each in enumerate(self.effect.between, 1)
            if holds(view, each.only_if, self.scene)
        ]
        return Choose(title=self.name, choices=choices) if choices else None

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        chosen = self.effect.between[int(answer) - 1]
        self.go_on(tx, f"“{chosen.name}”", self.scene, chosen.then)


def _open_to(view: View, it: do.ChooseTerritory, scene: Scene) -> list[str]:
    found = territories(view, scene, of=it.of, without=it.without, whose=it.whose, within=it.within)
    return in_map_order(view, (t for t in found if holds(view, it.where, scene.but(here=t))))


def draw_lot(
    tx: Transaction, lots: int, player: str, purpose: str, audience: Audience = EVERYONE
) -> int:
    """One of so many, counting from 0. More than a D100 holds are narrowed down in runs."""
    if lots < 2:
        return 0
    run = -(-lots // 100)
    start = run * (
        tx.roll(audience, f"D{-(-lots // run)}", purpose, by=player, subject=purpose) - 1
    )
    return start + draw_lot(tx, min(run, lots - start), player, purpose, audience)


@branches(do.ChooseTerritory)
def _place(tx: Transaction, it: do.ChooseTerritory, scene: Scene, name: str, rest: Rest) -> None:
    if it.how in ("by_choice", "optionally"):
        PickPlace(scene.you, name, scene, rest, it).put(tx)
        return
    found = _open_to(tx, it, scene)
    if found and it.how == "at_random":
        found = [found[draw_lot(tx, len(found), scene.you, name)]]
        tx.log(EVERYONE, f"{name}: the lot fell on {tx.map.called(found[0])}.", territory=found[0])
    for territory in found:
        perform(tx, rest, scene.but(here=territory), name)


@branches(do.ChoosePlayer)
def _player(tx: Transaction, effect: do.ChoosePlayer, scene: Scene, name: str, rest: Rest) -> None:
    if effect.how == "by_choice":
        PickPlayer(scene.you, name, scene, rest, effect).put(tx)
    elif players := whom(tx, effect.among, scene):
        chosen = players[draw_lot(tx, len(players), scene.you, name)]
        tx.log(EVERYONE, f"{name}: the lot fell on {tx.name(chosen)}.", player=chosen)
        perform(tx, rest, scene.but(chosen=chosen), name)


@branches(do.ChooseNumber)
def _number(tx: Transaction, effect: do.ChooseNumber, scene: Scene, name: str, rest: Rest) -> None:
    PickNumber(scene.you, name, scene, rest, effect).put(tx)


@branches(do.ChooseOne)
def _one(tx: Transaction, effect: do.ChooseOne, scene: Scene, name: str, rest: Rest) -> None:
    PickOne(scene.you, name, scene, rest, effect).put(tx)


CHOICES = StandingOrder(
    "choices",
    "Choices that a rule gives me",
    (PickPlayer, PickPlace, PickNumber, PickOne),
    (Policy("first", "Choose for me"),),
)
module = ordered(CHOICES)
