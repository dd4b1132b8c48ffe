"""Rules and tables that set each other off with nothing to stop them."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from forlorn.rules.custom.checks.problem import Path, Problem, quoted
from forlorn.rules.custom.checks.walk import Visit
from forlorn.rules.custom.schema import effects as do
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.fields import MAX_DEPTH

Cause = tuple[str, str]  # a moment, and what narrows it
_GROUND = ("territory_gained", "territory_claimed", "territory_captured", "territory_lost")


def loops(it: Definition, _: Sequence[Visit]) -> Iterator[Problem]:
    """A condition, or a row that leads elsewhere, is taken to be a way out."""
    links: dict[Path, tuple[str, Cause, set[Cause]]] = {
        ("rules", index): (rule.name, (rule.when, rule.of), _causes(rule.then))
        for index, rule in enumerate(it.rules)
        if not rule.only_if
    }
    for id, table in it.tables.items():
        rows = [_causes(row.then) for row in table.rows] or [set()]
        links["tables", id] = table.name, ("table", id), set.intersection(*rows)
    before = {
        path: [
            other
            for other, (_, _, causes) in links.items()
            if any(moment == when and of in ("", narrowed) for moment, narrowed in causes)
        ]
        for path, (_, (when, of), _) in links.items()
    }
    while True:
        try:
            TopologicalSorter(before).prepare()
            return
        except CycleError as error:
            ring: list[Path] = error.args[1]
        names = [quoted(links[path][0]) for path in ring]
        text = f"{names[0]} sets off {', which sets off '.join(names[1:])} again."
        fix = f"Give one an “if” that ends it. As it is, play cuts it short {MAX_DEPTH} deep."
        yield Problem(ring[0], text, fix, blocks=False)
        before.update({path: [] for path in ring})


def _causes(effects: Sequence[do.AnyEffect]) -> set[Cause]:
    causes: set[Cause] = set()
    chosen = False  # ground that is already yours, or a state that already holds, sets nothing off
    for effect in (each for each in effects if not each.only_if):
        match effect:
            case do.ChooseTerritory():
                chosen = effect.how != "optionally" and effect.whose != "you"
            case do.Take() if chosen or effect.who == "opponent":
                causes.update((moment, "") for moment in _GROUND)
            case do.SetState():
                causes.add(("state_begins", effect.state))
            case do.EndState():
                causes.add(("state_ends", effect.state))
            case do.RollOn():
                causes.add(("table", effect.table))
            case do.RaiseArmy():
                causes.add(("army_raised", ""))
    return causes
