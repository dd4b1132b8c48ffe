"""The API's results as lines for a person to read."""

import json
import shlex
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, Final

from forlorn.rules.mechanics.words import capitalised, count

Plain = dict[str, Any]
Worded = Callable[[str], str]  # puts a text in the club's own words

_WIDTH: Final = 100
_MOST_LISTED: Final = 120  # a map can have thousands of territories


def standings(worded: Worded, state: Plain) -> Iterator[str]:
    winners = " and ".join(state["winners"]) or "nobody"
    when = f"over, and won by {winners}" if state["finished"] else _when(worded, state)
    yield f"{state['name']}: {when}"
    yield ""
    if "league" in state:
        yield from _league(state)
        return
    if own := state.get("standings"):
        names = [each["name"] for each in sorted(state["players"], key=lambda each: each["rank"])]
        yield from _table(["Player", *own[names[0]]], [[x, *own[x].values()] for x in names])
        return
    currencies = list(state["players"][0]["totals"])
    holdings = _holdings(state)
    counted = any(holdings.values())  # an empty column is left out
    rows = [
        [
            player["name"],
            *player["totals"].values(),
            len(holdings[player["name"]]) if counted else None,
        ]
        for player in sorted(state["players"], key=lambda player: player["rank"])
    ]
    yield from _table(["Player", *map(str.upper, currencies), worded("Territories")], rows)


def _league(state: Plain) -> Iterator[str]:
    """Its points are the first of each player's totals, and any others come last."""
    rows = []
    for player, line in zip(state["players"], state["league"], strict=True):
        record = {key.capitalize(): line[key] for key in ("points", "won", "drawn", "lost")}
        _, *totals = player["totals"].items()
        rest = {id.replace("_", " ").upper(): n for id, n in (*line["tie_breaks"].items(), *totals)}
        rows.append({"Place": player["rank"], "Player": player["name"]} | record | rest)
    rows.sort(key=lambda row: row["Place"])
    yield from _table(list(rows[0]), [list(row.values()) for row in rows])


def status(worded: Worded, state: Plain) -> Iterator[str]:
    yield from standings(worded, state)
    yield from _section("Sides", _sides(state))
    yield from _section(worded("Territories"), _by_player(_holdings(state)))
    forces = [
        [force["owner"], force["kind"], force["territory"] or "off the map", force["points"]]
        for force in state["detachments"]
    ]
    yield from _section("Detachments", _table(["Player", "Kind", "At", "Points"], forces))
    columns = ["turn", "kind", "territory", "mission", "attacker", "defender", "players", "winner"]
    battles = [
        [(battle | {"players": _at_one_table(battle)})[column] for column in columns]
        for battle in state["battles"]
        if battle["turn"] >= state["turn"] - 1
    ]
    titles = [worded(column.capitalize()) for column in columns]
    yield from _section("Recent battles", _table(titles, battles))
    secrets = {player["name"]: player["secrets"] for player in state["players"]}
    yield from _section("Secrets", _by_player(secrets))


def _at_one_table(battle: Plain) -> str | None:
    return None if battle["attacker"] else ", ".join(battle["players"])


def log(worded: Worded, lines: list[Plain]) -> Iterator[str]:
    if not lines:
        yield "Nothing has happened yet."
    for number, (when, group) in enumerate(groupby(lines, partial(_when, worded))):
        if number:
            yield ""
        yield capitalised(when)
        yield from (f"  {log_line(line)}" for line in group)


def log_line(line: Plain) -> str:
    dice = f" [dice: {', '.join(map(str, line['dice']))}]" if line["dice"] else ""
    return f"{line['text']}{dice}{' (private)' if line['private'] else ''}"


def prompts(asked: list[Plain]) -> Iterator[str]:
    if not asked:
        yield "Nothing is being asked: the campaign is over."
    for number, prompt in enumerate(asked):
        if number:
            yield ""
        optional = " (optional)" if prompt["optional"] else ""
        yield f"Prompt {prompt['id']} for {prompt['actor']}{optional}: {prompt['title']}"
        for line in (prompt["text"], *_legal(prompt)):
            yield from _wrapped(line)
        yield f"  Example: {shlex.quote(_json(prompt['example']))}"


def roster(army: Plain) -> Iterator[str]:
    units = army["units"]
    yield f"{army['name']}: {count(len(units), 'unit')}, {count(army['points'], 'point')}"
    rows = [
        [
            unit["name"],
            unit["role"] or None,
            unit["points"],
            unit["models"],
            unit["save"] and f"{unit['save']}+",
            unit["armour"] and "/".join(map(str, unit["armour"])),
            "yes" if unit["vehicle"] else None,
        ]
        for unit in units
    ]
    titles = ["Unit", "Role", "Points", "Models", "Save", "Armour", "Vehicle"]
    yield from _section("Units", _table(titles, rows))
    yield from _section("Warnings", (line for each in army["warnings"] for line in _wrapped(each)))


def _legal(prompt: Plain) -> Iterator[str]:
    legal = prompt["legal"]
    if legal is None:
        flag = (
            "--umpire" if prompt["actor"] == "organiser" else f"--as {shlex.quote(prompt['actor'])}"
        )
        yield f"This is private. To see what is legal, run forlorn prompts with {flag}"
        return
    match prompt["kind"]:
        case "territory":
            yield f"One of: {_listed(legal['territories'])}"
            if legal["decline"]:
                yield f"  null  {legal['decline']}"
        case "path":
            routes = [_json(route).replace(", ", ",") for route in legal["routes"].values()]
            yield f"Paths from {legal['origin']}: {_listed(routes, ' ')}"
            yield f"  []  {legal['stay']}"
        case "roll":
            whose = f" ({', '.join(legal['dice'])})" if any(legal["dice"]) else ""
            dice = f"{len(legal['dice'])}D{legal['sides']}{whose}"
            yield f"Give the faces of {dice}, or null to have Forlorn roll."
        case "form":
            for field in legal["fields"]:
                yield f"  {_field(field)}"
                yield from (f"    {part}" for part in _parts(field))
    yield from (f"  {_json(id)}  {label}" for id, label in legal.get("choices", {}).items())


def _field(field: Plain) -> str:
    choices = [f"{_json(id)} ({label})" for id, label in field.get("choices", {}).items()]
    match field["kind"]:
        case "number":
            takes = f"{field['low']} to {field['high']}"
        case "text":
            takes = f"text of up to {field['longest']} characters"
        case "select":
            takes = f"one of {_listed(choices)}"
        case "several":
            takes = f"a list of {field['fewest']} to {field['most']} of {_listed(choices)}"
        case "territory":
            takes = f"one of {_listed(field['territories'])}"
        case "table":
            takes = f"a list of {field['fewest']} to {field['most']} objects with these keys"
        case "grid":
            takes = "an object that holds, for any of these rows, an object of its boxes"
        case "allocation":
            bins = _listed([f"{_json(id)} ({label})" for id, label in field["bins"].items()])
            which = "any" if field["leave_out"] else "all"
            takes = f"an object that lists, under {bins}, {which} of these"
        case _:
            takes = "true or false"
    parts = [f"{_json(field['key'])}  {field['label']}: {takes}"]
    if field["default"] is None:
        parts.append("required")
    elif field["kind"] in ("table", "grid", "allocation"):
        parts.append("default as in the example")
    else:
        parts.append(f"default {_json(field['default'])}")
    for key, values in (field["when"] or {}).items():
        parts.append(f"only if {key} is {' or '.join(map(_json, values))}")
    return "; ".join(parts)


def _parts(field: Plain) -> Iterator[str]:
    """The columns, rows or items of a field that has them."""
    yield from map(_field, field.get("columns", ()))
    for row in field.get("rows", ()):
        yield f"{_json(row['id'])}  {row['label']}"
        yield from (f"  {_field(cell)}" for cell in row["cells"])
    for item in field.get("items", ()):
        fixed = f"; cannot move: {item['fixed']}" if item["fixed"] else ""
        cost = f", {item['points']:,} pts" if item["points"] else ""
        yield f"{_json(item['id'])}  {item['label']}{cost}{fixed}"


def _sides(state: Plain) -> Iterator[str]:
    places = [each["id"] for each in state["territories"]]
    rows = [
        [
            side["name"],
            len(side["leads"]),
            *(side["control_points"].get(place) for place in places),
            ", ".join(side["players"]),
        ]
        for side in state["sides"]
    ]
    return _table(["Side", "Leads", *places, "Players"], rows)


def _when(worded: Worded, moment: Plain) -> str:
    return f"{worded('turn')} {moment['turn']}, {moment['phase']}" if moment["turn"] else "set-up"


def _holdings(state: Plain) -> dict[str, list[str]]:
    held: dict[str, list[str]] = {player["name"]: [] for player in state["players"]}
    for territory in state["territories"]:
        if territory["owner"] in held:
            held[territory["owner"]].append(territory["id"])
    return held


def _by_player(things: dict[str, list[str]]) -> Iterator[str]:
    for name, theirs in things.items():
        if theirs:
            yield from _wrapped(f"{name}: {_listed(theirs)}")


def _section(title: str, lines: Iterable[str]) -> list[str]:
    body = list(lines)
    return ["", title, *body] if body else []


def _table(titles: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    if not rows:
        return
    columns = []
    for title, *values in zip(titles, *rows, strict=True):
        if all(value is None for value in values):
            continue
        cells = [str(title), *("-" if value is None else str(value) for value in values)]
        align = str.rjust if any(isinstance(value, int) for value in values) else str.ljust
        width = max(map(len, cells))
        columns.append([align(cell, width) for cell in cells])
    for row in zip(*columns, strict=True):
        yield f"  {'  '.join(row)}".rstrip()


def _listed(items: Sequence[str], between: str = ", ") -> str:
    more = len(items) - _MOST_LISTED
    rest = f" and {more:,} more (--json lists them all)" if more > 0 else ""
    return (between.join(items[:_MOST_LISTED]) or "none") + rest


def _wrapped(text: str) -> list[str]:
    hanging = " " * (len(text) - len(text.lstrip()) + 4 if text.startswith(" ") else 2)
    return textwrap.wrap(
        text, _WIDTH, initial_indent="  ", subsequent_indent=hanging, break_on_hyphens=False
    )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def state_of_orders(plan: Plain, *, sealing: bool) -> Iterator[str]:
    for order in plan["orders"]:
        if order["fault"]:
            yield f"“{order['line']}” no longer fits. {order['fault']}"
    if plan["waiting"]:
        state = "sealed" if plan["sealed"] else "not sealed"
        yield f"{plan['player']} has {state}. Yet to seal: {', '.join(plan['waiting'])}."
    elif sealing:
        yield "Everyone has sealed, and the orders are carried out."
    elif not plan["orders"]:
        yield f"{plan['player']} has no orders to give at present."
