"""A list as text, from an app or a pen: which of its priced lines are units.

The apps' layouts differ, and are translated. So a line is judged by its shape, and where it could
be read in two ways, the list's own total decides.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final

from forlorn.rules.mechanics.units.lists.army import ArmyList, ListError, army_list, clean, lines_of
from forlorn.rules.mechanics.units.lists.costs import COST, Sureness, priced
from forlorn.rules.mechanics.units.lists.page import (
    NO_UNITS,
    REGIMENT,
    REMARK,
    Bullet,
    Entry,
    Heading,
    Page,
    page_of,
)
from forlorn.rules.mechanics.units.lists.words import whole_number
from forlorn.rules.mechanics.units.roster import ROLES, Unit, usual_role

_NEEDS: Final = (
    "Each unit needs a line with its cost, such as “Rangers (90 pts)”, or a row under a "
    "spreadsheet’s headings “Name” and “Points”."
)
_UNCLOSED: Final = re.compile(r"[(\[][0-9][0-9,. ]*(?:p[a-z]*)?$", re.I)
_LABEL: Final = re.compile(r"(?P<role>[a-z ]{2,14}?) ?(?P<number>[0-9]*): (?P<name>.+)", re.I)
# "10x Rangers", "10 Rangers", "Rangers x10", "Rangers (10)" or "Rangers (10 models)".
_COUNT: Final = re.compile(
    r"^([0-9]{1,4}) ?[x×] |^([1-9][0-9]?) | [x×] ?([0-9]{1,3})\b"
    r"| [(\[]([0-9]{1,2})(?: (?:mod[eè]l|figur|miniatur)\w*)?[)\]]"
)
_ARMED: Final = re.compile(r"[0-9]+x? .* (?:with|avec|mit|con) ")
_BATTLE_SIZE: Final = re.compile(
    r"combat patrol|incursion|strike force|onslaught|force de frappe", re.I
)
_LORE_OR_FORMATION: Final = re.compile(
    r"(?:\w+ lores?|battle formation|battle tactics?(?: cards?)?) ?[-–:]|grand alliance .*\|", re.I
)
_DEAREST_LORE: Final = 50
_SMALLEST_ARMY: Final = 500
_MOST_LINES: Final = 10_000  # fewer than a sheet may have, as each is tried in many ways


def read(text: str) -> ArmyList:
    if any(islice(lines_of(text), _MOST_LINES, None)):
        raise ListError(f"It is over the limit of {_MOST_LINES:,} lines for a list in plain text.")
    page = page_of(text)
    if _UNCLOSED.search(last := text.rstrip().splitlines()[-1][-80:]):
        raise ListError(f"It is cut short, at “{clean(last)}”. Copy the whole list again.")
    if not page.stated and [each.sureness for each in page.entries] in ([], [Sureness.LOOSE]):
        raise ListError(f"It is not an army list that Forlorn knows. {_NEEDS}")
    _lift_bulleted_units(page)
    remarks = _take_title(page)
    _take_subtotals(page)
    _set_extras_aside(page)
    _reconcile(page)
    if not page.entries:
        raise ListError(f"It has no units, or is cut short. {_NEEDS}")
    if len(page.entries) > 1:  # then what comes before them is a title, a faction and the like
        start = page.entries[0].line.number
        page.unpriced = [n for n in page.unpriced if n.number > start or _COUNT.search(n.text)]
    lists_gear = bool(re.search(r"old world|\A\W*.*\[[0-9]+ \S+\]", text[:2000], re.I))
    return army_list(
        page.name,
        (_unit(entry, lists_gear) for entry in page.entries),
        page.stated,
        extras=page.extras,
        unclear=sorted(page.unclear),
        unpriced=sorted(page.unpriced),
        remarks=remarks,
    )


def _priced_bullets(entry: Entry) -> Iterator[Entry]:
    outermost = min((each.depth for each in entry.bullets), default=0)
    for bullet in entry.bullets:
        if bullet.depth == outermost and (cost := priced(bullet.text)) and cost.sureness:
            yield Entry(bullet.line, *cost, entry.role, bullet.depth)


def _lift_bulleted_units(page: Page) -> None:
    """One entry over several priced bullets is a title over its units."""
    if len(page.entries) == 1 and (only := page.entries[0]).role is None:
        below = list(_priced_bullets(only))
        if len(below) > 1 and sum(each.points for each in below) * 2 > only.points:
            page.name, page.stated = page.name or only.name, page.stated or only.points
            page.entries = below
            page.unpriced += [each.line for each in only.bullets if not priced(each.text)]


def _take_title(page: Page) -> list[str]:
    """The army's own line, and its battle size, look like units' but come first."""
    if not page.entries:
        return []
    first, *rest = page.entries
    headed = any(each.role is not None or each.bullets for each in rest) or bool(page.headings)
    sizes = [each for each in page.entries[:4] if _is_battle_size(each, page, headed)]
    page.entries = [each for each in page.entries if each not in sizes]
    rest = [each for each in rest if each not in sizes]
    in_regiments = any(REGIMENT.fullmatch(each.name) for each in page.headings)
    if first in sizes or first.role is not None or (first.bullets and not in_regiments):
        return []
    total = sum(each.points for each in rest)
    if page.stated and first.points + total <= page.stated:
        return []
    is_their_sum = (len(rest) > 1 or headed) and first.points in _totals(rest)
    unlike = bool(rest) and all(each.sureness < first.sureness for each in rest)
    dearest = max((each.points for each in rest), default=0 if headed else first.points)
    dwarfs_them = first.points >= max(_SMALLEST_ARMY, dearest * (1 if headed else 2))
    leads = (in_regiments and first.points >= dearest) or (unlike and first.points > total)
    if not (sizes or is_their_sum or dwarfs_them or leads):
        return []
    page.entries = rest
    page.name, page.stated = page.name or first.name, page.stated or first.points
    if headed or unlike or dwarfs_them or not rest or rest[0].line.number > first.line.number + 1:
        return []
    return [f"“{clean(first.name)}” costs as much as all the rest, and is taken as the title."]


def _is_battle_size(entry: Entry, page: Page, headed: bool) -> bool:
    """In any language it is a round figure under the title, which has the army's own total."""
    if _BATTLE_SIZE.fullmatch(entry.name):
        return True
    title, *rest = page.entries
    if entry is title or entry.bullets or title.bullets or title.role is not None:
        return False
    others = sum(each.points for each in rest if each is not entry)
    fits = title.points == others or (headed and entry.role is None and title.points > others)
    is_round = entry.points >= _SMALLEST_ARMY and entry.points % _SMALLEST_ARMY == 0
    return is_round and fits and title.points != others + entry.points


def _totals(entries: Sequence[Entry]) -> list[int]:
    """Of every entry, then of ever surer ones."""
    return [sum(each.points for each in entries if each.sureness >= least) for least in Sureness]


def _take_subtotals(page: Page) -> None:
    """Headings may state the total between them. One with none under it is a force's or a title."""
    if not page.headings:
        return
    ends = [each.start for each in page.headings[1:]] + [None]
    forces: list[Heading] = []
    roles: list[Heading] = []
    for heading, end in zip(page.headings, ends, strict=True):
        if heading.points is not None:
            (forces if heading.marked and heading.start == end else roles).append(heading)
    under = defaultdict[str | None, int](int)
    for entry in page.entries:
        under[entry.role] += entry.points
    page.unclear += [
        each.line for each in roles if not each.marked and each.points != under[each.name]
    ]
    if page.stated is None:
        covered = {each.name for each in roles} >= {e.role for e in page.entries}
        subtotals = [each.points or 0 for each in forces or (roles if covered else [])]
        page.stated = sum(subtotals) or None
    first = page.headings[0]
    if first.marked and first.start == 0 and ends[0] == 0:
        page.name = page.name or first.name


def _set_extras_aside(page: Page) -> None:
    """Terrain, lores, formations, and anything as cheap above an army's first regiment."""
    regiments = (each.line.number for each in page.headings if REGIMENT.fullmatch(each.name))
    start, geared = next(regiments, 0), any(each.bullets for each in page.entries)
    units = []
    for entry in page.entries:
        comes_first = entry.role is None and entry.line.number < start
        if (
            (comes_first and entry.points <= _DEAREST_LORE)
            or NO_UNITS.fullmatch(entry.role or "")
            or _LORE_OR_FORMATION.match(entry.name)
        ):
            if entry.sureness:
                several = sum(map(whole_number, re.findall(COST, entry.line.text, re.I)))
                page.extras.append((entry.name.rpartition("|")[2], several or entry.points))
        elif geared and not (entry.points or entry.bullets) and entry.sureness == Sureness.WORDED:
            page.unpriced.append(entry.line)  # an app's page of rules
        else:
            units.append(entry)
    page.entries = units


def _reconcile(page: Page) -> None:
    """Take the reading that comes to the list's total: doubtful lines in or out, and costs on
    bullets counted in their unit's or added to it."""
    if page.stated is None:
        return
    wanted = (page.stated, page.stated - sum(points for _, points in page.extras))
    for least in Sureness:
        entries = [each for each in page.entries if each.sureness >= least]
        points = sum(each.points for each in entries)
        gear = [sum(bullet.points for bullet in _priced_bullets(each)) for each in entries]
        if points not in wanted and points + sum(gear) in wanted:
            for entry, added in zip(entries, gear, strict=True):
                entry.points += added
        if sum(each.points for each in entries) in wanted:
            page.entries = entries
            return
    if _totals(page.entries)[0] > page.stated and any(each.sureness for each in page.entries):
        page.unclear += [each.line for each in page.entries if not each.sureness]
        page.entries = [each for each in page.entries if each.sureness]


def _unit(entry: Entry, lists_gear: bool) -> Unit:
    name, role = entry.name, usual_role(entry.role or "")
    if label := _LABEL.fullmatch(name):  # "HQ: Marshal", or a tournament's "Char1: Marshal"
        if usual_role(label["role"]) in ROLES:
            name, role = label["name"], usual_role(label["role"])
        elif label["number"] and " " not in name.partition(":")[0]:
            name = label["name"]
    if lists_gear and entry.sureness == Sureness.SET_OFF:  # "20 Spearmen, Shields - 200"
        name = re.split(r", (?!the )", name, flags=re.I)[0]
    counted = _COUNT.search(name)
    return Unit(
        name=_COUNT.sub("", name, count=1),
        role=role,
        points=entry.points,
        models=max(1, int("".join(counted.groups(""))) if counted else _models(entry.bullets)),
        vehicle=role.casefold().removesuffix("s") in ("vehicle", "dedicated transport"),
    )


def _models(bullets: Sequence[Bullet]) -> int:
    """An outermost bullet is models if wargear follows it: deeper, after a colon, or “with”."""
    squads = {each.depth for each in bullets if re.match("[0-9]+x .*: ", each.text)}

    def is_label(bullet: Bullet) -> bool:
        """“Spells: Fireball”, and not “Sergeant: Rifle”."""
        names_a_model = bullet.depth in squads or bullet.mark.startswith(".")
        return bool(REMARK.match(bullet.text)) or (": " in bullet.text and not names_a_model)

    bullets = [each for each in bullets if not is_label(each)]
    outermost, models = min((each.depth for each in bullets), default=0), 0
    armed = any(_ARMED.match(each.text) for each in bullets if each.mark == "•")
    for bullet, below in zip(bullets, [*(each.depth for each in bullets[1:]), -1], strict=False):
        counted = re.match(r"([0-9]{1,4})(x?) ", bullet.text)
        is_listed = armed and counted and not counted[2]
        if bullet.depth == outermost and (below > outermost or ": " in bullet.text or is_listed):
            models += int(counted[1]) if counted else 1
    return models
