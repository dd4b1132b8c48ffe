"""Markdown from plain text, so that nothing a club writes becomes markup."""

import re
from collections.abc import Iterable, Sequence

from forlorn.rules.mechanics.words import capitalised


def plain(text: str) -> str:
    marks = r"[\\`*_\[\]<>|&~#@]|^[-+=]|(?<=www)\.|:(?=//)"
    text = re.sub(marks, r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def heading(level: int, title: str) -> str:
    return f"{'#' * level} {plain(capitalised(title))}"


def paragraph(*sentences: str) -> str:
    return plain(joined(*sentences))


def bullets(items: Iterable[tuple[str, str]], numbered: bool = False) -> str:
    """Each is a name, which is set in bold, and its text."""

    def item(name: str, text: str) -> str:
        stop = "." * (not name.endswith((".", "!", "?")))
        return joined(f"**{plain(capitalised(name))}{stop}**" * bool(name.strip()), plain(text))

    return "\n".join(f"{f'{n}.' if numbered else '-'} {item(*x)}" for n, x in enumerate(items, 1))


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A column with nothing in it is left out."""
    body = list(rows)
    kept = [column for column in range(len(head)) if any(row[column] for row in body)]
    first, *rest = (
        f"| {' | '.join(plain(capitalised(row[column])) for column in kept)} |"
        for row in (head, *body)
    )
    return "\n".join([first, "|---" * len(kept) + "|", *rest]) if kept else ""
