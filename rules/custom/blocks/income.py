"""Income, upkeep, and what is left of a currency as the turn ends."""

from collections.abc import Iterator

from msgspec import Struct

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import EVERYONE, Record, RuleData
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common_for
from forlorn.rules.custom.blocks.assembly import Assembly
from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.custom.schema.economy import Building
from forlorn.rules.custom.schema.ground import Tile
from forlorn.rules.custom.sentences.amounts import banned, figure, modifiers, rolled, worth
from forlorn.rules.custom.sentences.effects import fire
from forlorn.rules.custom.sentences.scene import Scene, defined, in_season, said, standing_on
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import BATTLE_SETTLED
from forlorn.rules.mechanics.corrections.hooks import JOINED
from forlorn.rules.mechanics.display.hooks import BRIEFING_SECTIONS, PROSPECTS, TERRITORY_NOTES
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.turns.hooks import TURN_ENDED
from forlorn.rules.mechanics.words import listed, signed

module = Module()


class Source(Struct, frozen=True):
    currency: str
    amount: Amount
    reason: str
    here: str = ""


class Collected(Record, frozen=True, kw_only=True, tag="custom.collected"):
    """A player has been through one income or upkeep phase of this turn."""


def money(view: View, amounts: dict[str, int]) -> str:
    """ "2 Gold and 1 Food"."""
    return _money(view, tuple(amounts.items()))


@common_for(RuleData)  # every form words the same few prices
def _money(view: View, amounts: tuple[tuple[str, int], ...]) -> str:
    currencies = defined(view).currencies
    return listed([f"{n:,} {currencies[id].name}" for id, n in amounts if n])


def pays(view: View, thing: Tile | Building) -> str:
    """ "Pays D3 Gold", or "" if it has no income."""
    currencies = defined(view).currencies
    parts = (
        f"{amount if isinstance(amount, int | str) else 'some'} {currencies[id].name}"
        for id, amount in thing.income.items()
    )
    return f"Pays {listed(parts)}" if thing.income else ""


@module.adds(PROSPECTS)
@module.adds(TERRITORY_NOTES)
def _yields(view: View, territory: str) -> Iterator[Note]:
    for thing in (defined(view).features[id] for id in standing_on(view, territory)):
        if thing.income:
            yield Note(pays(view, thing), thing.name, label="Income", icon="cash-plus")


def sources(view: View, player: str) -> Iterator[Source]:
    """All that would pay the player now."""
    definition, scene = defined(view), Scene(player)
    kinds = definition.features
    for id, currency in definition.currencies.items():
        if not banned(view, "collect", scene, id):
            if currency.income:
                yield Source(id, currency.income, "Income")
            for bonus in modifiers(view, "income", scene, id):
                yield Source(id, bonus.amount, bonus.reason)
    for here in flags_of(view, player):
        for kind in (kinds[id] for id in standing_on(view, here)):
            for id, amount in kind.income.items():
                if not banned(view, "collect", Scene(player, here), id):
                    yield Source(id, amount, f"{kind.name} at {view.map.called(here)}", here)


def expected(view: View, player: str) -> dict[str, int]:
    """One collection, with dice at their average."""
    totals: dict[str, int] = {}
    for source in sources(view, player):
        amount = worth(view, source.amount, Scene(player, source.here))
        totals[source.currency] = totals.get(source.currency, 0) + amount
    return totals


def upkeep(view: View, player: str) -> dict[str, int]:
    scene = Scene(player)
    return {
        id: due
        for id, currency in defined(view).currencies.items()
        if (due := figure(view, "upkeep", scene, worth(view, currency.upkeep, scene), id)) > 0
    }


def upkeep_to_come(view: View, player: str) -> dict[str, int]:
    stages = [s for s in defined(view).calendar.phases if s.does == "upkeep"]
    due = (s for s in stages if not view.find(Collected, f"{view.turn}/{player}/{s.key}"))
    return upkeep(view, player) if any(in_season(view, s.seasons) for s in due) else {}


def _has_collected(tx: Transaction, player: str, phase: str) -> bool:
    """From this call on, they have."""
    before = tx.find(Collected, id := f"{tx.turn}/{player}/{phase}")
    tx.put(Collected(id=id, audience=EVERYONE))
    return before is not None


def expect_income(tx: Transaction, player: str) -> None:
    """While they plan: what this turn's earlier phases are still likely to bring, and cost."""
    definition = defined(tx)
    for stage in definition.calendar.phases:
        if stage.key == tx.clock.phase:
            return
        if not in_season(tx, stage.seasons) or _has_collected(tx, player, stage.key):
            continue
        if stage.does == "income" and definition.economy.collected == "in_its_phase":
            for id, amount in expected(tx, player).items():
                tx.award(player, id, amount, "income", "Expected")
        elif stage.does == "upkeep":
            for id, due in upkeep(tx, player).items():
                tx.award(player, id, -min(due, tx.total(player, id)), "upkeep", "Expected")


class OpenPurses(Step, frozen=True, tag="custom.open_purses"):
    def run(self, tx: Transaction) -> None:
        for player in tx.players:
            _open_purse(tx, player.id, {})


@module.on(JOINED)
def _open_purse(tx: Transaction, player: str, _: Answer) -> None:
    for id, currency in defined(tx).currencies.items():
        tx.award(player, id, currency.start, "start", "To begin with")


class CallIncome(Step, frozen=True, tag="custom.call_income"):
    def run(self, tx: Transaction) -> None:
        for player in present(tx) if defined(tx).economy.collected == "in_its_phase" else ():
            _has_collected(tx, player, tx.clock.phase)
            tx.then(Collect(player))


@module.on(BATTLE_SETTLED)
def _after_a_battle(tx: Transaction, battle: Battle) -> None:
    if battle.fought and defined(tx).economy.collected == "after_each_battle":
        tx.then(*map(Collect, battle.sides))


class Collect(Step, frozen=True, tag="custom.collect"):
    player: str

    def run(self, tx: Transaction) -> None:
        player, name = self.player, tx.name(self.player)
        if ban := banned(tx, "collect", Scene(player)):
            text = f"{name} collected no income: {ban}."
            tx.log(EVERYONE, text, player=player, news_for=(player,))
            return
        before = {id: tx.total(player, id) for id in defined(tx).currencies}
        paid = [
            (rolled(tx, source.amount, Scene(player, source.here), source.reason), source)
            for source in sources(tx, player)
        ]
        # Penalties come last, and take no more than this collection has brought.
        for amount, source in sorted(paid, key=lambda pair: pair[0] < 0):
            id = source.currency
            if not banned(tx, "gain", Scene(player), id):
                amount = max(amount, before[id] - tx.total(player, id))
                tx.award(player, id, amount, "income", source.reason)
        if got := money(tx, {id: tx.total(player, id) - had for id, had in before.items()}):
            tx.log(EVERYONE, f"{name} collected {got}.", player=player)
        fire(tx, "income", Scene(player))


class CallUpkeep(Step, frozen=True, tag="custom.call_upkeep"):
    def run(self, tx: Transaction) -> None:
        tx.then(*map(PayUpkeep, present(tx)))


class PayUpkeep(Step, frozen=True, tag="custom.upkeep"):
    player: str

    def run(self, tx: Transaction) -> None:
        player, name = self.player, tx.name(self.player)
        _has_collected(tx, player, tx.clock.phase)
        for id, due in upkeep(tx, player).items():
            paid = max(0, min(due, tx.total(player, id)))
            tx.award(player, id, -paid, "upkeep", "Upkeep")
            if paid == due:
                tx.log(EVERYONE, f"{name} paid {money(tx, {id: due})} in upkeep.", player=player)
                continue
            text = f"{name} owed {money(tx, {id: due})} in upkeep, and was {due - paid:,} short."
            tx.log(EVERYONE, text, player=player, news_for=(player,))
            fire(tx, "unpaid", Scene(player, number=due - paid), id)


@module.on(TURN_ENDED)
def _carry_over(tx: Transaction) -> None:
    tx.clear(Collected)
    for id, currency in defined(tx).currencies.items():
        for player in tx.players if currency.carry_over is not None else ():
            over = tx.total(player.id, id) - (currency.carry_over or 0)
            if over > 0:
                tx.award(player.id, id, -over, "carry_over", "Not carried over")
                text = f"{player.name} lost {money(tx, {id: over})} that could not be kept."
                tx.log(EVERYONE, text, player=player.id)


@module.adds(BRIEFING_SECTIONS)
def _budget(view: View) -> Iterator[Section]:
    player, notes = view.seat, []
    income, costs = expected(view, player), upkeep(view, player)
    for id, currency in defined(view).currencies.items():
        parts = [
            f"{source.reason} {signed(amount)}"
            for source in sources(view, player)
            if source.currency == id
            and (amount := worth(view, source.amount, Scene(player, source.here)))
        ]
        parts += [f"Upkeep {signed(-costs[id])}"] if id in costs else []
        if parts and currency.carry_over is not None:
            parts.append(said(view, f"at most {currency.carry_over:,} is kept as a <turn> ends"))
        if parts:
            net = signed(income.get(id, 0) - costs.get(id, 0))
            notes.append(Note(currency.name, "; ".join(parts), aside=net, icon=currency.icon))
    yield Section("Income to expect", () if view.clock.finished else tuple(notes))


BLOCK = Assembly(
    modules=(module,),
    opening=lambda _: (OpenPurses(),),
    phases={"income": lambda _: (CallIncome(),), "upkeep": lambda _: (CallUpkeep(),)},
)
