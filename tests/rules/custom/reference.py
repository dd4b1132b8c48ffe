"""docs/definition-reference.md, from the schema that the checker reads.

`python -m tests.rules.custom.reference` writes it again.
"""

import json
import tomllib

import msgspec
from msgspec import inspect as kinds

from forlorn.rules.custom.book.english import English
from forlorn.rules.custom.book.settings import MEANINGS
from forlorn.rules.custom.checks.parts import KINDS
from forlorn.rules.custom.files import parse_definition
from forlorn.rules.custom.schema import fields
from forlorn.rules.custom.schema.conditions import Condition
from forlorn.rules.custom.schema.counts import Count
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.effects import Effect
from forlorn.rules.custom.schema.moments import DEEDS, FIGURES, MOMENTS
from forlorn.rules.custom.schema.outline import blocks, marks, members, names_in
from forlorn.rules.custom.schema.sentences import CONDITIONS, COUNTS, EFFECTS
from forlorn.rules.mechanics.words import capitalised, listed
from tests import ROOT

PAGE = ROOT / "docs" / "definition-reference.md"
SAMPLE = """
format = "forlorn-campaign"
title = "Sample"
calendar = { phases = [{ does = "income" }], seasons = { winter = { name = "Winter" } } }
tiles = { mine = { name = "Mine", icon = "pickaxe" } }
edges = { river = { name = "River" } }
buildings = { fort = { name = "Fort" }, castle = { name = "Castle" } }
currencies = { gold = { name = "Gold" } }
shop = { cannon = { name = "Cannon" } }
states = { razed = { name = "Razed" }, cursed = { name = "Cursed", on = "player" } }
tables = { omens = { name = "Omens", dice = "D6", rows = [] } }
teams = { sides = { north = { name = "The North" } } }
"""
# The keys of each part's example. One that is not here needs none.
EXAMPLES = {
    "count": {
        "territories": 'of = "mine", each = 2',
        "distance": 'of = "castle"',
        "armies": 'whose = "rivals", within = 1',
        "players": 'state = "cursed"',
        "battles": 'outcome = "won", during = "this_turn"',
        "currency": 'currency = "gold", per = 2',
        "items": 'item = "cannon", committed = true, each = 100',
        "figure": 'figure = "score", whose = "opponent"',
        "times": 'moment = "territory_captured"',
        "roll": "showing = 6",
        "sum": 'of = [2, { count = "regions" }], at_most = 4',
        "behind": 'of = { count = "territories" }, whom = "opponent", each = 50',
        "place": 'of = { count = "territories" }',
    },
    "is": {
        "amount": 'of = { count = "territories" }, at_least = 5',
        "holding": 'of = "mine"',
        "here": 'of = "castle", not = true',
        "held": 'by = "nobody"',
        "beside": 'of = "mine", edge = "river"',
        "cut_off": 'of = "castle"',
        "state": 'state = "cursed", who = "opponent"',
        "season": 'season = "winter"',
        "phase": 'phase = "income"',
        "team": 'team = "north"',
        "result": 'outcome = "lost", how = "on_the_table"',
        "absent": 'who = "opponent"',
        "any": 'of = [{ is = "defending" }, { is = "home" }]',
    },
    "do": {
        "gain": 'currency = "gold", amount = "D3"',
        "lose": 'currency = "gold", amount = 2, who = "opponent", to = "you"',
        "set": 'currency = "gold", amount = 0',
        "take": 'who = "nobody"',
        "place": 'what = "castle", replacing = "fort"',
        "remove": 'what = "fort"',
        "set_state": 'state = "razed"',
        "end_state": 'state = "cursed"',
        "roll": 'dice = "2D6"',
        "table": 'table = "omens"',
        "choose_territory": 'whose = "nobody", where = [{ is = "beside" }]',
        "choose_number": "at_least = 1, at_most = 3",
        "choose": 'between = [{ name = "Burn it", then = [{ do = "set_state", state = "razed" }] }'
        ', { name = "Spare it" }]',
        "gain_item": 'item = "cannon"',
        "choose_army": 'whose = "rivals"',
        "remind": 'to = "next_battle", text = "You choose the table edge."',
    },
}
WHO = {
    "you": "The player whom the sentence is about",
    "opponent": "Their opponent",
    "holder": "Whoever holds the territory in question",
    "chosen": "The player picked by `choose_player`",
    "team": "You and your allies",
    "allies": "Your allies, without you",
    "rivals": "Everyone who is not on your team",
    "everyone": "All players",
    "nobody": "No player. Of territories, the unheld ones",
    "any": "Any player. Of territories, all of them, held or not",
}
ENGLISH = English(parse_definition(SAMPLE))
FAMILIES = {"count": Count, "is": Condition, "do": Effect}


def code(values, joiner="or"):
    return listed((f"`{json.dumps(x) if isinstance(x, bool) else x}`" for x in values), joiner)


def table(head, rows):
    lines = [f"| {' | '.join(row)} |" for row in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def places():
    """Where each block is first met in a file, as its heading."""
    found = {Definition: ""}
    for block, info in blocks().items():
        for field in info.fields:
            for kind in members(field.type):
                step = {kinds.DictType: ".ID", kinds.VarTupleType: "[]"}.get(type(kind), "")
                held = getattr(kind, "value_type", getattr(kind, "item_type", kind))
                for each in members(held):
                    if isinstance(each, kinds.StructType) and not each.tag:
                        outer = found.get(block, "").removesuffix("[]")
                        found.setdefault(each.cls, f"{outer}.{field.encode_name}{step}".lstrip("."))
    return found


PLACES = places()


def title(block):
    place = PLACES[block]
    return f"[[{place[:-2]}]]" if place.endswith("[]") else f"[{place}]"


def anchor(block):
    return "".join(x for x in title(block).lower() if x.isalnum() or x == "_")


def takes(kind):
    every = [each for each in members(kind) if not isinstance(each, kinds.NoneType)]
    if mark := next((each.tag_field for each in every if getattr(each, "tag", None)), ""):
        return {"count": "amount", "is": "condition", "do": "effect"}[mark]
    return " or ".join(_takes(each, names_in(kind)) for each in every)


def _takes(kind, names):
    match kind:
        case kinds.StructType(cls=block):
            return f"[`{title(block)}`](#{anchor(block)})"
        case kinds.VarTupleType(item_type=items):
            return f"list: {takes(items)}"
        case kinds.DictType(value_type=kinds.AnyType() as keys):
            return takes(keys)
        case kinds.DictType(value_type=values):
            return f"by {'currency' if names else 'id'}: {takes(values)}"
        case kinds.AnyType():
            return "[a mission's keys](missions.md#in-a-file)"
        case kinds.TupleType():
            return "two numbers"
        case kinds.LiteralType(values=values):
            return "[who](#who)" if set(values) == set(WHO) else code(values)
        case kinds.BoolType():
            return "`true` or `false`"
        case kinds.IntType(ge=low, le=high) if high and high < fields.MAX_NUMBER:
            return f"{low} to {high}"
        case kinds.IntType(ge=low):
            return "number" if low < 0 else f"{low} or more"
    if names:
        return listed((KINDS.get(name, (name,))[0] for name in names), "or")
    return "dice" if kind.pattern == fields.DICE_PATTERN else "text"


def default(field):
    value = field.default
    if field.required:
        return "required"
    if isinstance(value, Count):
        return f'`{{ count = "{value.__struct_config__.tag}" }}`'
    plain = isinstance(value, int | str) and value != ""
    return code([value]) if plain else ""


def keys(block, leaving=()):
    def means(field):
        told = marks(field.type).get("description", "")
        values = MEANINGS.get((block, field.name), {}).items()
        each = (f"<br>{code([value])}: {ENGLISH.say(text)}" for value, text in values if text)
        return told + "".join(each)

    own = [field for field in blocks()[block].fields if field.encode_name not in leaving]
    rows = [(code([x.encode_name]), takes(x.type), default(x), means(x)) for x in own]
    return table(("Key", "Takes", "Default", "Means"), rows) if rows else ""


def example(mark, tag):
    more = EXAMPLES[mark].get(tag)
    return f'{{ {mark} = "{tag}"{f", {more}" if more else ""} }}'


def parts(heading, mark, known, word):
    shared = FAMILIES[mark].__struct_encode_fields__
    first = next(iter(known.values()))
    yield f"## {heading}"
    yield f"Each begins `{{ {mark} = … }}`, and may also have these keys."
    yield keys(first, [key for key in first.__struct_encode_fields__ if key not in shared])
    for tag, part in known.items():
        text = example(mark, tag)
        made = msgspec.convert(tomllib.loads(f"it = {text}")["it"], part)
        needs = f" It needs {code(part.needs, 'and')}." * bool(part.needs)
        gives = f" It gives {code(part.gives, 'and')}." * bool(part.gives)
        yield f'### `{mark} = "{tag}"`'
        yield " ".join(part.__doc__.split()) + needs + gives
        yield f"`{text}` reads: *{word(made)}*"
        yield keys(part, shared)


def entries(heading, key, known):
    yield f"## {heading}"
    yield table(
        (f"`{key}`", "Reads", "Notes", "Knows", "`of` takes"),
        (
            (
                code([id]),
                capitalised(ENGLISH.entry(each)),
                each.help,
                ", ".join(each.knows),
                listed(each.of, "or"),
            )
            for id, each in known.items()
        ),
    )


def sections():
    yield "# The reference of definitions"
    yield (
        "Every block and sentence of [a definition](definitions.md). This page is made from the "
        "schema that the checker reads, by `python -m tests.rules.custom.reference`."
    )
    yield (
        "[Blocks](#blocks) · [Moments](#moments) · [Figures](#figures) · [Deeds](#deeds) · "
        "[Counts](#counts) · [Conditions](#conditions) · [Effects](#effects) · [Who](#who) · "
        "[Limits](#limits)"
    )
    yield "## Blocks"
    yield (
        "`ID` is an id of your own, and double brackets mark one of a list. Any block may also be "
        "written in `{ }`. An *amount* is [a number, dice, a count or a list of those]"
        "(definitions.md#amounts). A key with no default is empty unless given. These keys stand "
        "at the top of the file:"
    )
    yield keys(Definition)
    for block in (each for each in PLACES if each is not Definition):
        yield from (f"### `{title(block)}`", " ".join(block.__doc__.split()), keys(block))
    yield from entries("Moments", "when", MOMENTS)
    yield from entries("Figures", "to", FIGURES)
    yield from entries("Deeds", "cannot", DEEDS)
    yield from parts("Counts", "count", COUNTS, ENGLISH.amount)
    yield from parts("Conditions", "is", CONDITIONS, ENGLISH.condition)
    yield from parts("Effects", "do", EFFECTS, ENGLISH.effect)
    yield "## Who"
    rows = ((code([who]), WHO[who], code(needs)) for who, (_, needs) in fields.WHO.items())
    yield table(("Value", "Is", "Needs"), rows)
    yield "## Limits"
    limits = {
        "Bytes in the file": fields.MAX_BYTES,
        "Items in one list or table": fields.MAX_ITEMS,
        "Lists and tables inside each other": fields.MAX_NESTING,
        "A number, either side of 0": fields.MAX_NUMBER,
        "What an amount or a currency can come to": fields.MAX_TOTAL,
        "Territories": fields.MAX_TERRITORIES,
        "Depth of rules that set each other off": fields.MAX_DEPTH,
        "Rules set off by other rules, in one turn": fields.MAX_CHAIN,
        "Sums behind one count, with the figures and places inside it": fields.MAX_WORK,
        "Uses of `each_in_turn` in one sentence": fields.MAX_REPEATS,
    }
    yield table(("Of", "At most"), ((what, f"{most:,}") for what, most in limits.items()))
    yield "Dice are 1 to 20 of them, with 2 to 100 sides. A name has at most 80 letters."


def reference():
    return "\n\n".join(filter(None, sections())) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
