"""Who sits with whom, so that everyone meets everyone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from forlorn.rules.games.treachery.battle import FEWEST_AT_A_TABLE, MOST_AT_A_TABLE


def rotate(
    players: Sequence[str], past: Iterable[Sequence[str]], rested: Counter[str]
) -> list[list[str]]:
    """As few tables as will do, with few repeated meetings. Of five players, one is left out."""
    seated = list(players)
    number = -(-len(seated) // MOST_AT_A_TABLE)
    if len(seated) < FEWEST_AT_A_TABLE:
        return []
    if len(seated) < number * FEWEST_AT_A_TABLE:
        seated.remove(min(reversed(seated), key=rested.__getitem__))
        number -= 1
    met = Counter(frozenset(pair) for table in past for pair in combinations(table, 2))

    def staleness(table: Sequence[str]) -> int:
        # Squared, since a third meeting is worse than two second ones.
        return sum(met[frozenset(pair)] ** 2 for pair in combinations(table, 2))

    tables = [seated[first::number] for first in range(number)]
    improved = True
    while improved:
        improved = False
        for here, there in combinations(tables, 2):
            for mine, yours in product(range(len(here)), range(len(there))):
                before = staleness(here) + staleness(there)
                here[mine], there[yours] = there[yours], here[mine]
                if staleness(here) + staleness(there) < before:
                    improved = True
                else:
                    here[mine], there[yours] = there[yours], here[mine]
    return tables
