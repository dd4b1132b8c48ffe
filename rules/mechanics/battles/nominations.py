"""Naming the units that a battle's bonuses go to. It can also be done in pen, on the sheet."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select, Text
from forlorn.campaign.records import Record, only
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import open_battles
from forlorn.rules.mechanics.battles.hooks import BATTLE_SETTLED, BATTLES_OPENED, UNITS
from forlorn.rules.mechanics.events.edge import Edge

ON_THE_SHEET = ""

module = Module()


class Nomination(Record, frozen=True, kw_only=True, tag="nomination"):
    """Only the battle's two players know it. Its id is the battle, the player and the edge."""

    battle: str
    use: str
    units: tuple[str, ...]


def _open_edges(view: View, player: str) -> Iterator[tuple[Battle, Edge]]:
    for battle in open_battles(view):
        yield from ((battle, e) for e in battle.edges.get(player, ()) if e.units or e.uses)


def _key(battle: Battle, edge: Edge, box: int | str) -> str:
    return f"{battle.territory}/{edge.key}/{box}"


@module.on(BATTLES_OPENED)
def _offer(tx: Transaction) -> None:
    edges = (each for battle in open_battles(tx) for each in battle.edges.items())
    naming = {side for side, theirs in edges for edge in theirs if edge.units or edge.uses}
    for player in tx.players:
        if player.id in naming:
            tx.offer(Nominate(player.id), optional=True)


class Nominate(Question, frozen=True, tag="features.nominate"):
    private = True

    def ask(self, view: View) -> Form | None:
        wanted = [pair for pair in _open_edges(view, self.actor) if not pair[0].result]
        if not wanted:
            return None

        def fault(answer: Answer) -> str:
            for battle, edge in wanted:
                named = list(filter(None, _units(answer, battle, edge)))
                if UNITS(view, battle, self.actor) and len(set(named)) < len(named):
                    return f"{edge.name or edge.title} takes {edge.units} different units."
            return ""

        return Form(
            title="Nominate units",
            text="These are printed on the battle's sheet. Leave any blank to write it in there.",
            topic="Nominations",
            fields=[field for pair in wanted for field in self._fields(view, *pair)],
            fault=fault,
            confirm="Nominate",
        )

    def _fields(self, view: View, battle: Battle, edge: Edge) -> Iterator[Field]:
        made = view.find(Nomination, f"{battle.id}/{self.actor}/{edge.key}")
        group = f"Battle {battle.number}: {edge.name or edge.title}"
        later = Choice(ON_THE_SHEET, "Decide at the table")
        if edge.uses:
            yield Select(
                key=_key(battle, edge, "use"),
                label="Its use",
                group=group,
                choices=[later, *(Choice(use, use) for use in edge.uses)],
                default=made.use if made else ON_THE_SHEET,
            )
        fielded = _told_apart(UNITS(view, battle, self.actor))
        for place in range(edge.units):
            key, help = _key(battle, edge, place), "" if place or edge.uses else edge.text
            named = made.units[place] if made else ON_THE_SHEET
            if fielded:
                choices = [later, *(Choice(unit, unit) for unit in fielded)]
                named = named if named in fielded else ON_THE_SHEET
                yield Select(
                    key=key, label="Unit", help=help, group=group, choices=choices, default=named
                )
            else:
                yield Text(key=key, label="Unit", help=help, group=group, default=named)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        for battle, edge in _open_edges(tx, self.actor):
            if not battle.result:
                nomination = Nomination(
                    id=f"{battle.id}/{self.actor}/{edge.key}",
                    audience=only(*battle.sides),
                    battle=battle.id,
                    use=answer.get(_key(battle, edge, "use"), ON_THE_SHEET),
                    units=_units(answer, battle, edge),
                )
                tx.put(nomination)
        tx.offer(self, optional=True)


def _units(answer: Answer, battle: Battle, edge: Edge) -> tuple[str, ...]:
    return tuple(answer[_key(battle, edge, place)] for place in range(edge.units))


def _told_apart(names: list[str]) -> list[str]:
    return [
        f"{name} ({names[: place + 1].count(name)})" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]


def nominated(view: View, battle: Battle, player: str, edge: Edge) -> tuple[str, tuple[str, ...]]:
    """Its use and its units, which are blank until they have been named."""
    made = view.find(Nomination, f"{battle.id}/{player}/{edge.key}")
    return (made.use, made.units) if made else ("", ("",) * edge.units)


@module.on(BATTLE_SETTLED)
def _forget(tx: Transaction, battle: Battle) -> None:
    for nomination in tx.all(Nomination):
        if nomination.battle == battle.id:
            tx.delete(nomination)
