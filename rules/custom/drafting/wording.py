"""The words around and inside a sentence's drop-down lists."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from forlorn.rules.custom.book.english import English
from forlorn.rules.custom.checks.problem import Path, Problem
from forlorn.rules.custom.drafting.names import all_names, kinds_named, names_of
from forlorn.rules.custom.drafting.offers import ENTRIES
from forlorn.rules.custom.drafting.spots import Spot, top
from forlorn.rules.custom.schema.calendar import Precedence, Stage
from forlorn.rules.custom.schema.counts import Count, Sum
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.economy import Row
from forlorn.rules.custom.schema.fields import WHO, Block, Part
from forlorn.rules.custom.schema.ground import Border, Site
from forlorn.rules.custom.schema.sentences import Ban, Modifier, Rule
from forlorn.rules.mechanics.words import capitalised, listed

# For the fields that a part's own wording leaves out.
_AFTER: Final = {
    "plus": "plus",
    "per": "divided by",
    "round": "rounded",
    "each": "times",
    "at_least": "but at least",
    "at_most": "but at most",
}
_FILE_TALK: Final = (
    (r"There is no (.*?) “new_[0-9]+”\.", r"The \1 that it names has been removed."),
    (r'\{ *\w+ = "(\w+)"[^}]*}', r"“\1”"),
    (r"Or use .*", "Or choose another."),
    (r"the “rolls” of ", ""),
    (r"say (\w+) = true", r"tick “\1”"),
    (r'Set (\w+) = "(\w+)"', r"Set “\1” to “\2”"),
    (r'(\w+) = "?(\w+)"?', r"“\1” as “\2”"),
    (r"(?<![\w“\[.])([a-z]+_[a-z_0-9]+)", r"“\1”"),
)
_CHOICES: Final = {"leader": "the leader", "next_battle": "your next battle sheet"}


class Phrase(NamedTuple):
    pieces: list[str | Spot]
    optional: bool  # left out while its fields have their defaults

    @property
    def spots(self) -> list[Spot]:
        return [each for each in self.pieces if isinstance(each, Spot)]

    @property
    def shown(self) -> bool:
        return not self.optional or any(each.is_set for each in self.spots)


def phrases(definition: Definition, part: Spot) -> Iterator[Phrase]:
    """Between them they hold every field of the part."""
    fields = {str(each.key): each for each in part.inside()}
    if negated := fields.pop("not", None):
        yield Phrase(["it is not true that", negated], True)
    says = "the total of {of}" if isinstance(part.value, Sum) else part.value.says
    for segment in re.findall(r"\[[^]]*]|[^[]+", own_words(definition, says)):
        pieces = enumerate(re.split(r"\{(\w+)}", segment.strip("[]")))
        found = [fields.pop(each) if n % 2 else each.strip() for n, each in pieces]
        yield Phrase([each for each in found if each], segment.startswith("["))
    for key, spot in fields.items():
        lead = "only if" if key == "if" else _AFTER.get(key) or spot.mark("title").lower()
        yield Phrase([lead, spot], True)


def own_words(definition: Definition, text: str) -> str:
    return re.sub(r"<(\w+)>", lambda mark: getattr(definition.words, mark[1], mark[1]), text)


def choice_words(definition: Definition, spot: Spot, value: str) -> str:
    if not (kinds := kinds_named(spot)):
        about_players = isinstance(spot.owner, Part) and value in WHO
        words = WHO[value][0] if about_players else _CHOICES.get(value, value.replace("_", " "))
        return own_words(definition, re.sub(r"\b(this|last|a) turn$", r"\1 <turn>", words))
    name = names_of(definition, *kinds).get(value)
    if name is None:
        return value if "place" in kinds else "(missing)"
    is_ours = value in ENTRIES.get(kinds[0], ())
    return own_words(definition, re.sub(r"\[[^]]*]", "", name)) if is_ours else name or "(unnamed)"


def choice_help(spot: Spot, value: str) -> str:
    entries = ENTRIES.get(next(iter(kinds_named(spot)), ""), {})
    return entries[value].help if value in entries else ""


def part_words(definition: Definition, part: Spot) -> str:
    """A line for a list of the parts on offer."""

    def words(piece: str | Spot) -> str:
        if isinstance(piece, str):
            return piece
        if isinstance(piece.value, Count):
            return "an amount"
        if isinstance(piece.value, str) and piece.value and not piece.mark("dice"):
            is_figure = piece.key == "figure"
            return "a named figure" if is_figure else choice_words(definition, piece, piece.value)
        return "…" if piece.value in ("", ()) else str(piece.value)

    shown = (phrase for phrase in phrases(definition, part) if phrase.shown)
    spaced = " ".join(words(piece) for phrase in shown for piece in phrase.pieces)
    return re.sub(r"(?<=“) | (?=[:,”])", "", spaced)


def phrase_words(phrase: Phrase) -> str:
    """A line for a list of what a part could also say."""
    pieces = (each if isinstance(each, str) else "…" for each in phrase.pieces)
    text = " ".join(pieces).strip(", ")
    return capitalised(f"{phrase.spots[0].mark('title')} …" if text == "…" else text)


def title_of(field: Spot) -> str:
    """Lists of conditions and effects share a title, and their key tells them apart."""
    shared = field.mark("title") in ("If", "Then")
    return capitalised(str(field.key).replace("_", " ")) if shared else str(field.mark("title"))


def summary(definition: Definition, item: Spot) -> tuple[str, str]:
    """A heading for one of a list, and a line about it."""
    english, block = English(definition), item.value
    match block:
        case Rule() | Modifier() | Ban():
            return block.name, english.sentence(block)
        case Stage():
            return block.title, capitalised(block.does.replace("_", " ")) * bool(block.name)
        case Precedence():
            return f"{capitalised(block.first)} first", capitalised(english.amount(block.by))
        case Row():
            totals = " to ".join(map(str, block.rolls))
            about = block.text or capitalised(english.effects(block.then))
            return f"{totals}: {block.name}" if totals else block.name, about
        case Site():
            return block.name, f"Linked to {listed(block.links)}" if block.links else ""
        case Border():
            return definition.names("edge").get(block.edge, "Edge"), ", ".join(block.along)
    if hasattr(block, "name"):
        return block.name, getattr(block, "text", "")
    return ", ".join(f"{each.mark('title')} {each.value}" for each in item.inside()), ""


def trail(definition: Definition, path: Path) -> list[str]:
    """The way to a spot, in the words on its page."""
    return [
        title_of(each) if each.mark("title") else summary(definition, each)[0]
        for each in top(definition).along(path)
        if each.mark("title")
        or (isinstance(each.value, Block) and not isinstance(each.value, Part))
    ]


def in_plain_words(definition: Definition, problem: Problem) -> str:
    """The checker speaks of a file's keys and ids, which the designer never shows."""
    whole = top(definition)
    here = [whole, *whole.along(problem.path)]
    fields = (each for spot in here for each in spot.inside() if each.mark("title"))
    words = {str(each.key): title_of(each) for each in fields} | all_names(definition)
    text = f"{problem.text} {problem.fix}"
    for pattern, plain in _FILE_TALK:
        text = re.sub(pattern, plain, text)

    def section(mark: re.Match[str]) -> str:
        return " › ".join(trail(definition, tuple(mark[1].split(".")))) or mark[0]

    text = re.sub(r"\[+([a-z_.]+)]+", section, text)
    return re.sub(r"“(\w+)”", lambda id: f"“{words.get(id[1], id[1].replace('_', ' '))}”", text)
