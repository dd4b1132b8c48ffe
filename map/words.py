"""Counts and lists, for messages about maps."""

from collections.abc import Sequence

from forlorn.map.model import Map


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def some(names: Sequence[str], most: int = 4) -> str:
    """A few names, and how many more there are."""
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else names
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def size_of(map: Map) -> str:
    territories = counted(len(map.territories), "territory", "territories")
    return f"{territories}, {counted(map.graph.number_of_edges(), 'border')}"
