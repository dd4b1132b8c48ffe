"""A list's text, sorted line by line into headings, priced entries and the rest."""

import re
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from forlorn.rules.mechanics.units.lists.army import Line, lines_of
from forlorn.rules.mechanics.units.lists.costs import (
    COST,
    Priced,
    Sureness,
    mentions_a_cost,
    priced,
)
from forlorn.rules.mechanics.units.lists.words import CURRENCY, NUMBER, POINTS, TOTAL, whole_number
from forlorn.rules.mechanics.units.roster import ROLES, usual_role

REGIMENT: Final = re.compile(
    r"(?:general.?s? ?|roster )?r[eé]gg?imi?ent[os]?(?: [0-9]+| d\w+ g[eé]n[eé]ral\w?)?", re.I
)
NO_UNITS: Final = re.compile(
    r"(?:faction |fraktions-?)?(?:terrain|terreno|scenery|scenari\w*|gelände|escenografía|décor)"
    r"(?: d[ei] (?:la )?fa\w+)?|(?:warscroll )?battalions",
    re.I,
)
REMARK: Final = re.compile(
    r"(?:enhancements?|e|attached as|categories|(?:special )?rules|battle size|wounds"
    r"|drops|(?:points )?limit|remaining|sub-?total)\b ?(?::|$)",
    re.I,
)
_ROLE_OR_UNIT: Final = re.compile(r"lord|hero|character|leader|behemoth|artillery", re.I)
_ROLE: Final = re.compile(
    r"(?:character|lord|hero|heroe|leader|battleline|behemoth|artillery|other|unit|allie"
    r"|mercenarie|core|special|rare|auxiliary|core battalion)s?(?: units)?"
    r"|endless spells?\b.*|regiments? of renown",
    re.I,
)
# A chat's bold type and quotation, or the numbers of a numbered list.
_DRESSING: Final = re.compile(r"\*\*|^> ?|^ *[0-9]{1,2}[.)] ")
_BULLET: Final = re.compile(r"(?P<indent>\s*)(?P<mark>[•◦▪·*+–-]#?|(?:\. ?)+)\s*(?P<text>.*)")
# "(Spears, Shields)", "[General]" or a stat line: "M(4) WS(3) BS(3) S(3)".
_GEAR: Final = re.compile(
    r"\((?![^()]*\) )(?P<round>.*)\)$|\[(?P<square>[^\]]*)\]$|(?:.*?\w\([^()]{0,4}\)){4}"
)
_FOLLOWER: Final = re.compile(r"- [0-9]+ [x×] .*\)$")  # Listbot bullets units under their leader
_MARKED: Final = re.compile(r"#{1,4} .*|(\+{1,3}|={2,3}) ?[^\s+=].*?(?:\1$| \1 .*)")
_TOTAL: Final = re.compile(rf"[+#= ]*{TOTAL} ?[:=(\[\d-]", re.I)
# "Name 1990/2000 pts". A space parts thousands only if it does so in the limit too.
_OUT_OF: Final = re.compile(
    r"(?P<name>.*?)[(\[]?(?<![0-9])(?P<points>[0-9] [0-9]{3}(?= ?/ ?[0-9] [0-9])"
    rf"|[0-9][,.][0-9]{{3}}|[0-9]{{1,5}}) ?/ ?{NUMBER}(?<=[0-9][05])"
    rf"(?P<worded> ?{CURRENCY})?[)\]]?",
    re.I,
)
_FIELD: Final = re.compile(r"(?:(?:list|army) name|(?P<role>battlefield role)) ?:(?P<is>.*)", re.I)
_SURCHARGE: Final = re.compile(rf"(?P<name>[^:]+: [0-9]+) \(\+{COST}\)", re.I)
_COST_ALONE: Final = re.compile(rf"(?:{POINTS} ?)?(?:cost)?", re.I)
_SMALL_PRINT: Final = re.compile(
    r"versi[oó]n|(?:created|exported|generated) (?:with|by)|^app ?:|://|old world builder", re.I
)


class Bullet(NamedTuple):
    line: Line
    depth: int
    mark: str
    text: str


class Heading(NamedTuple):
    line: Line
    name: str
    points: int | None
    marked: bool  # as "## Core" and "++ Core ++" are
    start: int  # how many entries came before it


@dataclass(eq=False)
class Entry:
    line: Line
    name: str
    points: int
    sureness: Sureness
    role: str | None  # None above the first heading
    depth: int  # of its own bullet, or -1
    bullets: list[Bullet] = field(default_factory=list)


@dataclass
class Page:
    name: str = ""
    stated: int | None = None
    headings: list[Heading] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    extras: list[tuple[str, int]] = field(default_factory=list)
    unclear: list[Line] = field(default_factory=list)
    unpriced: list[Line] = field(default_factory=list)


def page_of(text: str) -> Page:
    sorter = _Sorter()
    for number, raw in lines_of(text):
        raw = _DRESSING.sub("", raw)
        several = re.split(r"(?<=[)\]])[,;](?= )", raw)  # "Marshal (105), Rangers (140)"
        if len(several) == 1 or re.search(r"^\W|[:|]| - ", raw) or not all(map(priced, several)):
            several = [raw]
        for text in several:
            if re.search(r"\w", text):
                sorter.take(Line(number, text))
    return sorter.page


class _Sorter:
    def __init__(self) -> None:
        self.page = Page()
        self._role: str | None = None
        self._own_role = ""  # of the unit whose cost is still to come
        self._above: Entry | None = None  # under this heading
        self._margin = 0  # of the first entry there

    def take(self, line: Line) -> None:
        text, depth, mark = line.text.strip(), -1, ""
        marked = bool(_MARKED.fullmatch(text))
        if not marked and (bullet := _BULLET.match(line.text)):
            text, mark = bullet["text"], bullet["mark"]
            depth = len(bullet["indent"]) + mark.count(".") + (mark == "◦")
        text = re.sub(r"[^\S\t]+", " ", text)
        cost = priced(text)
        if self._is_wargear(Bullet(line, depth, mark, text), cost) or self._is_fact(text):
            return
        if surcharge := _SURCHARGE.match(text):
            self.page.extras.append((surcharge["name"], whole_number(surcharge["points"])))
            return
        if REMARK.match(text) or (mark == "+" and re.match("[^a-z]+:", text)):
            return
        if _SMALL_PRINT.search(text) and not (cost and cost.sureness == Sureness.WORDED):
            return
        name = cost.name if cost else text
        is_role = _is_role(name) and not (cost and _ROLE_OR_UNIT.fullmatch(name))
        if marked or is_role or (not cost and not mark and _looks_like_a_heading(text)):
            self._head(line, name, cost, marked)
        elif cost and _COST_ALONE.fullmatch(cost.name):
            self._price_what_came_before(line, cost)
        elif cost:
            if not self._above:
                self._margin = _indent(line)
            elif not mark and _indent(line) > self._margin:  # it may be wargear
                cost = cost._replace(sureness=Sureness.LOOSE)
            self._enter(Entry(line, *cost, self._role, depth))
        elif not _is_set_up(self._role):
            (self.page.unclear if mentions_a_cost(text) else self.page.unpriced).append(line)

    def _is_wargear(self, bullet: Bullet, cost: Priced | None) -> bool:
        above = self._above
        if (gear := _GEAR.match(bullet.text)) and not (cost and not cost.name):
            within = gear["round"] or gear["square"] or ""
            if above:
                above.bullets.append(
                    Bullet(bullet.line, max(bullet.depth, above.depth + 1), "", within)
                )
            elif extra := priced(within):
                self.page.extras.append((extra.name, extra.points))
            return True
        if not above or bullet.depth <= above.depth:
            return False
        if (
            cost
            and cost.sureness
            and (cost.points > above.points or _FOLLOWER.match(bullet.line.text))
        ):
            return False
        above.bullets.append(bullet)
        return True

    def _is_fact(self, text: str) -> bool:
        """Takes what the list says of itself."""
        page, out_of = self.page, _OUT_OF.match(text)
        if _TOTAL.match(text):
            found = (
                out_of or re.search(COST, text, re.I) or re.search(rf"(?P<points>{NUMBER})", text)
            )
            page.stated = whole_number(found["points"]) if found else page.stated
        elif out_of and out_of["worded"] and not (out_of["name"] and (page.entries or page.stated)):
            page.name = page.name or re.sub("^#+ ", "", out_of["name"]).rstrip(" -–—:")
            page.stated = whole_number(out_of["points"])
        elif (fact := _FIELD.match(text)) and fact["role"]:
            self._own_role = fact["is"]
        elif fact:
            page.name = fact["is"]
        else:
            return False
        return True

    def _head(self, line: Line, name: str, cost: Priced | None, marked: bool) -> None:
        name = re.split(r"[+\[(:]|==", name.lstrip("#+= "))[0].strip()
        name = name.title() if name.isupper() else name
        points = cost.points if cost and cost.sureness else None
        self.page.headings.append(Heading(line, name, points, marked, len(self.page.entries)))
        self._role, self._above = name, None

    def _price_what_came_before(self, line: Line, cost: Priced) -> None:
        """The name is the last line that is further out, or else the last that is no label."""
        page, own_role, self._own_role = self.page, self._own_role, ""
        since = page.entries[-1].line.number if page.entries else 0
        lines = [each for each in page.unpriced[-20:] if each.number > since]
        names = [each for each in lines if _indent(each) < _indent(line)]
        names = names or [each for each in lines if ":" not in each.text]
        if names:
            name = names[-1].text.strip().removesuffix(" (General)")
            del page.unpriced[len(page.unpriced) - len(lines) + lines.index(names[-1]) :]
            self._enter(Entry(line, name, cost.points, Sureness.WORDED, own_role or self._role, -1))
        elif page.entries or page.stated:
            page.unclear.append(line)
        else:
            page.stated = cost.points

    def _enter(self, entry: Entry) -> None:
        if not _is_set_up(self._role):
            self.page.entries.append(entry)
            self._above = entry


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _is_role(name: str) -> bool:
    name = usual_role(name)
    return name in ROLES or any(each.fullmatch(name) for each in (_ROLE, REGIMENT, NO_UNITS))


def _looks_like_a_heading(text: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d][^\d:,]{1,30}:?", text)) and (text.isupper() or ":" in text)


def _is_set_up(role: str | None) -> bool:
    return "configuration" in (role or "").casefold()
