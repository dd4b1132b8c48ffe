"""Random definitions that pass the checker, made from the schema itself, and a game of each.

`python -m tests.rules.custom.invented FIRST LAST` plays that range of seeds.
"""

import sys
import traceback
from contextlib import suppress
from random import Random
from typing import get_args

from msgspec import inspect as kinds

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import PUBLIC
from forlorn.rules.custom.book.rule_book import rule_book
from forlorn.rules.custom.checks.review import problems
from forlorn.rules.custom.checks.shape import misfits
from forlorn.rules.custom.compiling import compile_definition
from forlorn.rules.custom.files import check_limits, from_plain, template
from forlorn.rules.custom.schema.calendar import PhaseKind
from forlorn.rules.custom.schema.fields import DICE_PATTERN
from forlorn.rules.custom.schema.moments import DEEDS, FIGURES, MOMENTS
from forlorn.rules.custom.schema.outline import marks, members, outline
from tests.rules.random_play.player import at_each_prompt, everything_shown

# The ids that a definition may have, by the key of their table and by their kind of name.
TABLES = {
    "tiles": "tile",
    "edges": "edge",
    "currencies": "currency",
    "buildings": "building",
    "shop": "item",
    "actions": "action",
    "states": "state",
    "tables": "table",
    "figures": "figure",
    "seasons": "season",
    "grades": "grade",
    "sides": "team",
    "numbers": "number",
    "groups": "group",
}
IDS = {kind: [f"{kind}_{letter}" for letter in "ab"] for kind in TABLES.values()}
IDS["state"].append("state_c")
NAMES = IDS | {
    "moment": list(MOMENTS),
    "deed": list(DEEDS),
    "figure": [*FIGURES, *IDS["figure"] * 2],
    "phase": list(get_args(PhaseKind)),
    "region": ["North"],
}
SETTLED = {"format", "version", "fewest_players", "most_players", "words", "id", "letter", "colour"}
RARE = {"seasons", "only_if", "for_each", "choice", "sudden", "target", "at_most", "at_least"}
DEEPEST = 6


def any_value(kind, luck, key="", depth=0):
    choices = [each for each in members(kind) if not isinstance(each, kinds.NoneType)]
    simple = [each for each in choices if isinstance(each, kinds.IntType | kinds.StrType)]
    chosen = luck.choice(simple if simple and luck.random() < depth / DEEPEST else choices)
    if getattr(chosen, "tag", "") in ("win", "eliminate") and luck.random() < 0.8:
        return any_value(kind, luck, key, depth)  # or few campaigns would get far
    match chosen:
        case kinds.StructType(tag_field=mark, tag=tag, fields=fields):
            chance = 0.85 if depth == 0 else 0.6 if not mark else 0.25 * (depth < DEEPEST)
            return ({mark: tag} if mark else {}) | {
                field.encode_name: any_value(field.type, luck, field.name, depth + 1)
                for field in fields
                if field.required
                or (tag, field.name) == ("amount", "at_least")
                or (key, field.name) == ("bans", "only_if")
                or (
                    field.name not in SETTLED
                    and luck.random() < chance / (3 if field.name in RARE else 1)
                )
            }
        case kinds.DictType(value_type=values):
            ids = IDS[TABLES.get(key, "currency")]
            return {id: any_value(values, luck, depth=depth) for id in ids}
        case kinds.VarTupleType(item_type=items):
            length = luck.randint(1, {"rules": 40, "modifiers": 16, "bans": 5}.get(key, 2))
            return [any_value(items, luck, key, depth + (depth > 3)) for _ in range(length)]
        case kinds.TupleType(item_types=types):
            return [any_value(each, luck) for each in types]
        case kinds.LiteralType(values=values):
            return luck.choice(values)
        case kinds.BoolType():
            return luck.random() < 0.5
        case kinds.IntType(ge=low, le=high):
            wanted = luck.choice([-2, 0, 1, 1, 1, 2, 2, 3, 5] * 8 + [low, high])
            return min(max(wanted, low), high)
    if isinstance(chosen, kinds.AnyType):  # a mission’s keys
        return 0
    if chosen.pattern == DICE_PATTERN:
        return luck.choice(["D3", "D6", "2D6", "D6-3", "D3x2"])
    if names := marks(kind).get("names"):
        return luck.choice(NAMES[luck.choice(names)])
    if key == "of":
        return luck.choice(NAMES[luck.choice(["phase", "state", "currency", "grade", "building"])])
    if key == "groups":
        return luck.choice(IDS["group"])
    return "flag" if marks(kind).get("icon") else f"{key.title()} {luck.randrange(40)}"[-20:]


def any_map(luck):
    places = [
        {
            "name": f"P{n}",
            "links": [f"P{luck.randrange(n)}"] if n else [],
            "region": "North" * (n < 3),
        }
        for n in range(12)
    ]
    rivers = [{"edge": id, "along": ["A1", "B1", "C1"]} for id in IDS["edge"]]
    return luck.choice(
        [
            {"per_player": 4, "plain": "tile_a"},
            {"rows": ["....", "..-.", "...."], "borders": rivers},
            {"radius": 2},
            {"kind": "places", "places": places},
            {"kind": "regions", "per_player": 4},
            {"kind": "pool", "per_player": 4},
        ]
    )


def invented(seed):
    """Whatever the checker would stop is taken out, until it stops nothing."""
    luck = Random(seed)
    plain = any_value(outline(), luck) | {"most_players": 4, "map": any_map(luck)}
    plain["start"] = plain.get("start", {}) | {"territories": luck.randint(0, 3)}
    if "written" in plain.get("missions", {}):
        plain["missions"]["written"] = template("kingdoms").missions.written
    plain["end"] = plain.get("end", {}) | {"turns": 3}
    order = [kind for kind in get_args(PhaseKind) if luck.random() < 0.75]
    order = [kind for kind in order if kind not in ("battles", "results")]
    luck.shuffle(order)
    after = [order.pop()] if order and order[-1] not in ("challenges", "movement") else []
    seasonal = [{}] * 5 + [{"seasons": ["season_a"]}]
    plain["calendar"]["phases"] = [
        *({"does": kind} | luck.choice(seasonal) for kind in order),
        *({"does": kind} for kind in ("battles", "results", *after)),
    ]
    if plain.setdefault("teams", {}).get("kind") == "fixed":
        plain["teams"]["sides"] = {id: {"name": id} for id in IDS["team"]}
    for table in plain.get("tables", {}).values():
        spans = ([-9, 3], [4, 99]) if len(table["rows"]) > 1 else ([-9, 99],)
        for row, span in zip(table["rows"], spans, strict=True):
            row["rolls"] = span if table.get("dice") else []
    try:
        check_limits(plain)
    except Refusal:
        return invented(seed + 1_000_000)
    while True:
        definition = from_plain(plain)
        if not (wrong := [each.path for each in problems(definition) if each.blocks]):
            return definition
        for path in sorted(set(wrong), key=lambda path: [str(x).zfill(4) for x in path])[::-1]:
            with suppress(LookupError):  # it went with an earlier one
                take_out(plain, path)


def take_out(plain, path):
    """Or else whatever holds it, if that cannot do without it."""
    holder = plain
    for step in path[:-1]:
        holder = holder[step]
    if isinstance(holder, dict) and path[-1] not in holder:
        take_out(plain, path[:-1])
        return
    removed = holder.pop(path[-1])
    if any(misfits(plain)):
        (holder.insert if isinstance(holder, list) else holder.__setitem__)(path[-1], removed)
        take_out(plain, path[:-1])


def play(seed, orders):
    definition, luck = invented(seed), Random(seed)
    rule_book(definition)
    rules, players = compile_definition(definition), luck.randint(2, 4)
    founding = Founding(
        name="Invented",
        rules=rules,
        map=rules.usual_map(players),
        entrants=[Entrant(name) for name in "ABCD"[:players]],
        options={"orders": orders, "dice": luck.choice(["app", "app", "typed"])},
    )
    campaign = Campaign.found(founding, generator=luck)
    for answers, _ in enumerate(at_each_prompt(campaign, seed)):
        if answers % 60 == 20:
            everything_shown(campaign, "p1")
    everything_shown(campaign, PUBLIC)
    return campaign


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        try:
            play(seed, ("sealed", "in_turn")[seed % 2])
        except BaseException as error:  # pytest's own failures are no Exception
            if isinstance(error, KeyboardInterrupt):
                raise
            print(f"Seed {seed}", *traceback.format_exception(error, limit=-3)[1:], flush=True)
