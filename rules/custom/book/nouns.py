"""The club's own words and names, with the grammar that they need."""

import re
from typing import Final

from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.fields import WHO
from forlorn.rules.custom.schema.moments import FIGURES, Entry
from forlorn.rules.mechanics.words import capitalised

_MANY: Final = ("you", "allies", "rivals", "everyone")  # whose verbs take no s
_SINGULAR: Final = {"are": "is", "have": "has"}
_UNCOUNTED: Final = (
    r"(?i)(s(?<!ss)|ground|(?<!is)land|water|\bice|sand|cover|terrain|space|wilderness)$"
)


def a(noun: str) -> str:
    vowel = re.match(r"(?i)(?!uni|use|eu|one\b)[aeiou]|hono|hour|heir|8|1[18]\b", noun)
    return f"{'an' if vowel else 'a'} {noun}"


def one(name: str) -> str:
    """A Mine, but Ruins, Open ground and The Keep."""
    return name if re.search(_UNCOUNTED, name) or re.match("(?i)(the|an?) ", name) else a(name)


def plural(name: str) -> str:
    head, of, tail = name.partition(" of ")
    if not re.search(_UNCOUNTED, head):
        head = re.sub("(?<=[^aeiou])y$", "ie", head)
        head += "es" if head.endswith(("ss", "x", "ch", "sh")) else "s"
    return head + of + tail


def number(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def sentence(text: str) -> str:
    return capitalised(text) + "." * bool(text and not re.search("[.!?]”?$", text))


class Nouns:
    def __init__(self, definition: Definition) -> None:
        self.definition, self.words = definition, (words := definition.words)
        own = {
            words.armies: words.army,
            words.territories: words.territory,
            words.turns: words.turn,
        }
        self.singulars = {
            f"{before}{many}": f"{before}{single}"
            for many, single in own.items()
            for before in ("", "unheld ", "more ")
        }

    def say(self, text: str) -> str:
        """With the club's word for each <army> or <Turn>, and the article that suits it."""

        def word(mark: re.Match[str]) -> str:
            own: str = getattr(self.words, mark[2].lower())
            own = own if mark[2].islower() else capitalised(own)
            return (capitalised(a(own)) if mark[1] == "A " else a(own)) if mark[1] else own

        return re.sub(r"(\b[aA] )?<([A-Za-z]+)>", word, text)

    def name(self, id: str, *kinds: str) -> str:
        """One that the definition lacks stays as it was typed."""
        if kinds == ("figure",) and id in FIGURES:
            return self.entry(FIGURES[id])
        return self.definition.names(*kinds).get(id) or id.replace("_", " ") or "…"

    def entry(self, entry: Entry, of: str = "") -> str:
        says = entry.says.replace("'", "’").replace("one <", "a <").replace("one enemy", "an enemy")
        says = self.say(says.replace("score", "<score>").replace("how many", "the number of"))
        if not (of and entry.of):
            return re.sub(r"\[.*?\]", "", says).replace("the phase", "any phase")
        name = self.name(of, *entry.of)
        # The name stands in for the general word.
        general = (
            r"(a season|an edge|a state|any currency|(some|any)thing|an action|a table)\[.*?\]"
        )
        shown = one(name) if {"edge", "building"} & {*entry.of} else name
        says = re.sub(general, "{of}", says).replace("[", "").replace("]", "")
        return says.replace("a {of}", a(name)).replace("{of}", shown)

    def who(self, who: str) -> str:
        return {"everyone": "all players", "any": "anyone"}.get(who, WHO[who][0])

    def whose(self, who: str) -> str:
        name = self.who(who)
        return "your" if who == "you" else name + ("’" if name.endswith("s") else "’s")

    def own(self, who: str, name: str) -> str:
        """Your Size, but not your This turn's takings."""
        whole = re.match(r"(?i)(the|this|an?|your|how|what) ", name)
        return f"{self.whose(who)} {f'figure “{name}”' if whole else name}"

    def does(self, who: str, verb: str, no: bool = False) -> str:
        """Such as: you hold, or your opponent does not hold."""
        many, (first, space, rest) = who in _MANY, verb.partition(" ")
        if first in ("are", "have", "can") and (rest or first == "are"):
            first = (first if many else _SINGULAR.get(first, first)) + " not" * no
        elif no:
            first = f"{'do' if many else 'does'} not {first}"
        elif not many:
            first = _SINGULAR.get(first) or first + ("es" if first.endswith("ss") else "s")
        return f"{self.who(who)} {first}{space}{rest}"

    def ground(self, kind: str, many: bool = False) -> str:
        """Such as: Castles, Forest hex, or hexes in the North."""
        it, word = self.definition, self.words.territories if many else self.words.territory
        name = self.kind(kind)
        # A tile with an icon is a thing, such as a Village; one without may be only Rough.
        tile = it.tiles.get(kind)
        if kind in it.buildings or (tile and tile.icon and plural(name) != name):
            return plural(name) if many else name
        if kind in it.names("region"):
            return f"{word} in {name}"
        return f"{name} {word}" if kind else word

    def kind(self, id: str) -> str:
        return self.name(id, "tile", "building", "group", "state", "region")

    def being(self, kind: str, no: bool = False) -> str:
        """Such as: is a Forest, or has no Castle."""
        it, name, verb = self.definition, self.kind(kind), "is not" if no else "is"
        if kind in it.buildings:
            return f"has no {name}" if no else f"has {one(name)}"
        if kind in it.names("group"):
            return f"{'does not count' if no else 'counts'} as {one(name)}"
        where = "in " * (kind in it.names("region"))
        return f"{verb} {one(name) if kind in it.tiles else where + name}"

    def near(self, within: int | None) -> str:
        steps = {None: "", 0: " there", 1: " within a step of it"}
        return steps.get(within, f" within {within} steps of it")
