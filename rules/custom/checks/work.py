"""A few lines can ask for more sums than a computer could do. These are refused."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import astuple

from forlorn.rules.custom.checks.problem import Problem
from forlorn.rules.custom.checks.walk import Visit
from forlorn.rules.custom.schema.counts import Figure, Gap, Place
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.fields import MAX_REPEATS, MAX_WORK, Block

_EFFECTS: Final = ("then", "winner", "loser")


def overwork(it: Definition, seen: Sequence[Visit]) -> Iterator[Problem]:
    workings: dict[str, list[object]] = {id: [each.amount] for id, each in it.figures.items()}
    workings |= {
        "score": [it.end.score],
        "army_size": [it.army_size],
        "challenges": [it.battles.challenges],
        "expansions": [it.expansion.claims],
        "army_limit": [it.armies and it.armies.limit],
        "speed": [it.armies and it.armies.speed],
    }
    for modifier in it.modifiers:
        workings.setdefault(modifier.to, []).append(modifier)
    counts = {x.block: x for x in seen if isinstance(x.block, Figure | Gap | Place)}
    for part, visit in counts.items():
        if _too_much(part, workings, it.most_players):
            text = f"Working this out could take over {MAX_WORK:,} sums."
            yield visit.problem("", text, "Put fewer figures and places inside each other.")
            break
    repeats: dict[object, int] = {}
    for visit in seen:
        if getattr(visit.block, "how", "") == "each_in_turn":
            sentence = visit.path[: next(n for n, x in enumerate(visit.path) if x in _EFFECTS)]
            repeats[sentence] = repeats.get(sentence, 0) + 1
            if repeats[sentence] == MAX_REPEATS + 1:
                text = f"One sentence may use each_in_turn at most {MAX_REPEATS} times."
                yield visit.problem("how", text, "Make the rest a rule of its own.")


def _too_much(part: Block, workings: dict[str, list[object]], players: int) -> bool:
    waiting: list[tuple[object, int, frozenset[str]]] = [(part, 1, frozenset())]
    work = 0
    while waiting and work <= MAX_WORK:
        value, times, reading = waiting.pop()
        inside = list(value) if isinstance(value, tuple) else []
        if isinstance(value, Block):
            work += times
            inside = [each for each in astuple(value) if isinstance(each, Block | tuple)]
        if isinstance(value, Gap | Place):
            times *= 2 if getattr(value, "whom", "") == "opponent" else players + 1
        elif isinstance(value, Figure) and value.figure not in reading:
            times *= 1 if value.whose in ("you", "opponent", "holder", "chosen") else players
            inside, reading = workings.get(value.figure, []), reading | {value.figure}
            work += len(reading) ** 2 // 10  # so that no chain of figures is too deep for Python
        waiting += ((each, times, reading) for each in inside)
    return work > MAX_WORK
