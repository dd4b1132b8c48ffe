"""After a game: who fell, who recovers, and what each unit has earned."""

from collections.abc import Iterator, Mapping
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Grid, GridRow, Number, Toggle
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.missions.levels import LevelUp
from forlorn.rules.games.missions.progression import PROGRESSION_RULES, army
from forlorn.rules.mechanics.battles import hooks
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.hooks import UNITS_LISTED
from forlorn.rules.mechanics.units.service import Action, Fate, Service, Veteran, put_service
from forlorn.rules.mechanics.words import count

_MOST_KILLS: Final = 30

module = Module()


class Showing(Struct, frozen=True):
    """How one unit did."""

    lost: int = 0  # models
    kills: int = 0  # of units other than heroes
    heroes: int = 0
    out: bool = False  # it was not in the game
    casualty: bool = False  # judged as the result is entered, since the list may then change


class Showings(Record, frozen=True, kw_only=True, tag="unit_showings"):
    """Its id is the battle."""

    units: dict[str, dict[str, Showing]]  # by player, then by unit


def _earnings(view: View, showing: Showing) -> int:
    rules = PROGRESSION_RULES(view)
    survival = 0 if showing.out or showing.casualty else rules.survival_xp
    return survival + showing.kills * rules.unit_xp + showing.heroes * rules.hero_xp


def _entered(view: View, battle: Battle, player: str) -> Mapping[str, Showing]:
    showings = view.find(Showings, battle.id)
    return showings.units.get(player, {}) if showings and battle.played else {}


def in_waiting_results(view: View, player: str) -> set[str]:
    """The units that will earn XP from a result that has been entered, and has yet to apply."""
    entered = (_entered(view, battle, player) for battle in view.all(Battle))
    return {id for each in entered for id, showing in each.items() if _earnings(view, showing)}


def _given(view: View, battle: Battle, answer: Answer) -> dict[str, dict[str, Showing]]:
    """For each player who has a list."""
    given = {}
    for role, player in battle.roles.items():
        if veterans := army(view, player):
            given[player] = {
                id: Showing(**cells, casualty=2 * cells["lost"] > veterans[id].unit.models)
                for id, cells in answer[f"{role}_units"].items()
            }
    return given


def _row(veteran: Veteran, so_far: Showing) -> GridRow:
    models = veteran.unit.models
    return GridRow(
        id=veteran.unit.id,
        label=veteran.name,
        detail=count(models, "model"),
        cells=[
            # The list may have been changed since the result was entered.
            Number(key="lost", label="Models lost", high=models, default=min(so_far.lost, models)),
            Number(key="heroes", label="Heroes killed", high=_MOST_KILLS, default=so_far.heroes),
            Number(key="kills", label="Others killed", high=_MOST_KILLS, default=so_far.kills),
            Toggle(key="out", label="Sat out", default=so_far.out),
        ],
    )


@module.adds(hooks.RESULT_FIELDS)
def _grids(view: View, battle: Battle) -> Iterator[Grid]:
    for role, player in battle.roles.items():
        entered = _entered(view, battle, player)
        rows = [_row(each, entered.get(id, Showing())) for id, each in army(view, player).items()]
        if rows:
            yield Grid(
                key=f"{role}_units",
                label=view.name(player),
                group="Casualties and kills",
                rows=rows,
            )


@module.adds(hooks.RESULT_FAULTS)
def _absent_but_busy(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    for player, showings in _given(view, battle, answer).items():
        for unit, showing in showings.items():
            if showing.out and showing != Showing(out=True):
                name = f"{view.name(player)}, {army(view, player)[unit].name}"
                yield f"{name}: a unit that sat out can have no losses or kills."


def _surplus(battle: Battle, player: str, units: Mapping[str, Mapping[str, Showing]]) -> int:
    """A player's kills beyond what the enemy fielded, if both have a list."""
    kills = sum(each.kills + each.heroes for each in units.get(player, {}).values())
    enemies = units.get(battle.opponent(player))
    return max(0, kills - sum(not each.out for each in enemies.values())) if enemies else 0


@module.adds(hooks.RESULT_FAULTS)
def _too_many_kills(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    given = _given(view, battle, answer)
    # What was entered stands, though a list may have shrunk since.
    kept = {
        player: {id: _entered(view, battle, player).get(id, Showing()) for id in units}
        for player, units in given.items()
    }
    for player in given:
        if _surplus(battle, player, given) > _surplus(battle, player, kept):
            enemy = battle.opponent(player)
            fielded = count(sum(not each.out for each in given[enemy].values()), "unit")
            yield f"{view.name(enemy)} fielded {fielded}, and {view.name(player)} has more kills."


@module.adds(UNITS_LISTED)
def _listed(view: View, battle: Battle, player: str) -> Iterator[int]:
    if veterans := army(view, player):
        yield len(veterans)


@module.adds(hooks.RESULT_DETAILS)
def _in_words(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    fallen = [
        f"{view.name(player)} {sum(each.casualty for each in showings.values())}"
        for player, showings in _given(view, battle, answer).items()
    ]
    if fallen:
        yield f"Casualties: {', '.join(fallen)}."


@module.on(hooks.RESULT_ENTERED)
def _keep(tx: Transaction, battle: Battle, answer: Answer) -> None:
    tx.put(Showings(id=battle.id, audience=EVERYONE, units=_given(tx, battle, answer)))


@module.on(hooks.BATTLE_FOUGHT)
def _count_the_cost(tx: Transaction, battle: Battle) -> None:
    if not battle.played:
        return
    for player in battle.sides:
        entered, earned, recoveries = _entered(tx, battle, player), [], []
        for unit, veteran in army(tx, player).items():
            # A unit that joined the list after the result was entered took no part.
            showing = entered.get(unit, Showing(out=True))
            service, due = replace(veteran.service, injured=False), _earnings(tx, showing)
            if not showing.out:
                fate: Fate = "casualty" if showing.casualty else "survived"
                kills = showing.kills + showing.heroes
                service = service.after(Action(battle.id, kills, showing.lost, fate))
            gain = _earn(tx, player, unit, service, due)
            if due:
                earned.append(f"{veteran.name}: +{gain} XP{_full(tx) * (gain < due)}")
            if showing.casualty:
                recoveries.append(Recover(player, unit))
        if earned:
            tx.log(EVERYONE, f"XP for {tx.name(player)}. {'; '.join(earned)}.", player=player)
        tx.then(*recoveries, *(LevelUp(player, unit) for unit in army(tx, player)))


def _earn(tx: Transaction, player: str, unit: str, service: Service, xp: int) -> int:
    """How much of it there was room for."""
    after = service.earning(xp, PROGRESSION_RULES(tx).most_xp)
    put_service(tx, player, unit, after)
    return after.xp - service.xp


def _full(view: View) -> str:
    return f" (a unit holds at most {PROGRESSION_RULES(view).most_xp})"


class Recover(Step, frozen=True, tag="missions.recover"):
    player: str
    unit: str

    def run(self, tx: Transaction) -> None:
        if (veteran := army(tx, self.player).get(self.unit)) is None:
            return
        table = PROGRESSION_RULES(tx).recovery
        purpose = f"{table.title} for {veteran.name}"
        row = table.roll(tx, EVERYONE, purpose, self.player, f"{self.player}/{self.unit}")
        injured = row.effect == "injured"
        service = replace(veteran.service, injured=injured)
        full = _full(tx) * (_earn(tx, self.player, self.unit, service, row.amount) < row.amount)
        text = f"{veteran.name} of {tx.name(self.player)} was a casualty. {row.text}{full}."
        news_for = (self.player,) if injured or row.amount else ()
        tx.log(EVERYONE, text, player=self.player, news_for=news_for)


@module.on(hooks.BATTLE_SETTLED)
def _forget(tx: Transaction, battle: Battle) -> None:
    tx.discard(Showings, battle.id)
