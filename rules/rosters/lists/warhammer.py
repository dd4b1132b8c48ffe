"""Warhammer 40,000 lists as text: from the official app, New Recruit, BattleScribe or a pen."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final

from forlorn.rules.rosters.lists.army import (
    NUMBER,
    ArmyList,
    ListError,
    army_list,
    clean,
    lines_of,
    whole_number,
)
from forlorn.rules.rosters.units import ROLES, Unit, usual_role

_COST: Final = rf"(?P<points>{NUMBER}) ?(?:pts?|points?)\b\.?"
# "(140 pts)", "[7 PL, 140pts, 1CP]", or " - 140 pts" to end the line.
_IN_BRACKETS: Final = re.compile(rf"[(\[](?:[^()\[\],]+, )*{_COST}(?:, [^()\[\],]+)*[)\]]", re.I)
_AT_THE_END: Final = re.compile(rf"(?<=[ :]){_COST}$", re.I)
_ANY_COST: Final = re.compile(r"[0-9] ?(?:pts?|points?)\b", re.I)
_UNCLOSED: Final = re.compile(r"[(\[][0-9][0-9,. ]*(?:p[a-z]*)?$", re.I)
_SET_OFF: Final = re.compile(rf"(?: [-–—=]|:) {_COST}$", re.I)
_LABEL: Final = re.compile(r"(?P<role>[a-z ]{2,14}?) ?(?P<number>[0-9]*): (?P<name>.+)", re.I)
# "10x Rangers", "10 Rangers", "Rangers x10" or "Rangers (10)".
_COUNT: Final = re.compile(r"^([0-9]{1,4})x |^([1-9][0-9]?) | x([0-9]{1,3})\b| \(([0-9]{1,2})\)")
_BULLET: Final = re.compile(r"(?P<indent>\s*)(?P<mark>[•◦▪·*–-]|(?:\. ?)+)\s*(?P<text>.*)")
_TOTAL: Final = re.compile(
    r"[+# ]*(?:(?:army |grand )?total(?: army)?(?: points| cost)?|army points) ?[:(\[\d-]", re.I
)
_LIST_NAME: Final = re.compile(r"\+? ?list name:(?P<name>.*)", re.I)
_MARKED_HEADING: Final = re.compile(r"(?:##|\+(?=.*\+$)) (?P<role>[^+\[(:]+)")
_BATTLE_SIZE: Final = re.compile(r"combat patrol|incursion|strike force|onslaught", re.I)
_REMARK: Final = re.compile(
    r"(?:enhancements?|e|attached as|categories|rules|warlord|battle size|points limit)\b ?:", re.I
)
_SMALLEST_ARMY: Final = 500


@dataclass
class _Entry:
    """A line with a cost, and the bullets under it with how deep each is."""

    name: str
    points: int
    role: str | None  # None above the first heading
    depth: int  # of its own bullet, or -1
    bullets: list[tuple[int, str]] = field(default_factory=list)


@dataclass
class _Page:
    name: str = ""
    stated: int | None = None
    role: str | None = None
    entries: list[_Entry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def recognises(text: str) -> bool:
    return bool(_ANY_COST.search(text))


def read(text: str) -> ArmyList:
    page, last = _Page(), ""
    for number, last in lines_of(text):
        _read_line(page, number, last)
    if _UNCLOSED.search(last):
        raise ListError(f"It is cut short, at “{clean(last)}”. Copy the whole list again.")
    _take_title(page)
    units = [_unit(entry) for entry in page.entries if _is_unit(entry)]
    if not units:
        raise ListError(
            "It has no units, or is cut short. Each needs a line such as “Rangers (90 pts)”, or "
            "a row under a spreadsheet’s headings “Name” and “Points”."
        )
    return army_list(page.name, units, page.stated, page.warnings)


def _read_line(page: _Page, number: int, raw: str) -> None:
    raw, depth = raw.replace("**", ""), -1  # a chat's bold type
    if bullet := _BULLET.match(raw):
        raw = bullet["text"]
        depth = len(bullet["indent"]) + bullet["mark"].count(".") + (bullet["mark"] == "◦")
    line = " ".join(raw.split())
    # Straight under a heading, a bullet is not wargear but a unit.
    above = page.entries[-1] if page.entries and page.entries[-1].role == page.role else None
    if above and depth > above.depth:
        above.bullets.append((depth, line))
    elif _TOTAL.match(line):
        total = re.search(_COST, line, re.I) or re.search(rf"(?P<points>{NUMBER})", line)
        page.stated = whole_number(total["points"]) if total else page.stated
    elif named := _LIST_NAME.match(line):
        page.name = named["name"]
    elif heading := _MARKED_HEADING.match(line):
        page.role = heading["role"]
    elif line.startswith(("+", "#")) or _REMARK.match(line):
        pass
    elif cost := _IN_BRACKETS.search(line) or _bare_cost(raw, line):
        name = line[: cost.start()].rstrip(" -–—=:")
        page.entries.append(_Entry(name, whole_number(cost["points"]), page.role, depth))
    elif not bullet and _is_heading(line):
        page.role = line.title() if line.isupper() else line
    elif _ANY_COST.search(line) and "(+" not in line and not _is_set_up(page.role):
        page.warnings.append(f"Line {number} is left out, as its cost is unclear: “{clean(line)}”.")


def _bare_cost(raw: str, line: str) -> re.Match[str] | None:
    """Not in what may be a spreadsheet's row, whose other cells would become the name."""
    separators = r"[\t;]" if _SET_OFF.search(line) else r"[\t;]|,(?![0-9]{3})"
    return None if re.search(separators, raw) else _AT_THE_END.search(line)


def _is_heading(line: str) -> bool:
    if not re.fullmatch(r"[^\W\d][^\d:,]{1,30}:?", line):
        return False
    return line.isupper() or line.endswith(":") or usual_role(line) in ROLES


def _take_title(page: _Page) -> None:
    """The army's own line looks like a unit's, but comes first and has no wargear."""
    sizes = [each for each in page.entries[1:4] if _BATTLE_SIZE.fullmatch(each.name)]
    if not page.entries or page.entries[0].role is not None or page.entries[0].bullets:
        return
    first, *rest = page.entries
    costs = [each.points for each in rest]
    is_their_sum = first.points == sum(costs) and (len(rest) > 1 or page.role is not None)
    # Headings, or wargear under the others, set it apart. Without them only its size can.
    stands_apart = page.role is not None or any(each.bullets for each in rest)
    dearest = max(costs, default=0 if stands_apart else first.points)
    dwarfs_them = first.points >= max(_SMALLEST_ARMY, dearest * (1 if stands_apart else 2))
    if sizes or is_their_sum or dwarfs_them:
        page.entries = rest
        if not _BATTLE_SIZE.fullmatch(first.name):
            page.name, page.stated = page.name or first.name, page.stated or first.points


def _is_set_up(role: str | None) -> bool:
    return "configuration" in (role or "").casefold()


def _is_unit(entry: _Entry) -> bool:
    setting = _BATTLE_SIZE.fullmatch(entry.name) or _is_set_up(entry.role)
    return not setting and bool(entry.points or entry.bullets)


def _unit(entry: _Entry) -> Unit:
    name, role = entry.name, usual_role(entry.role or "")
    if label := _LABEL.fullmatch(name):  # "HQ: Marshal", or a tournament's "Char1: Marshal"
        if usual_role(label["role"]) in ROLES:
            name, role = label["name"], usual_role(label["role"])
        elif label["number"] and " " not in name.partition(":")[0]:
            name = label["name"]
    counted = _COUNT.search(name)
    return Unit(
        name=_COUNT.sub("", name, count=1),
        role=role,
        points=entry.points,
        models=max(1, int("".join(counted.groups(""))) if counted else _models(entry.bullets)),
        vehicle=role.casefold().removesuffix("s") in ("vehicle", "dedicated transport"),
    )


def _models(bullets: list[tuple[int, str]]) -> int:
    """An outermost bullet is models if wargear follows it, on deeper bullets or after a colon."""
    bullets = [(depth, text) for depth, text in bullets if not _REMARK.match(text)]
    outermost, models = min((depth for depth, _ in bullets), default=0), 0
    for (depth, text), (next_depth, _) in pairwise([*bullets, (outermost, "")]):
        if depth == outermost and (next_depth > depth or ": " in text):
            counted = re.match(r"([0-9]{1,4})x ", text)
            models += int(counted[1]) if counted else 1
    return models
