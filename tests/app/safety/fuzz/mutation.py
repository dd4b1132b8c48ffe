"""Seeded ways to spoil a text."""

import re
import tomllib
from copy import deepcopy

import tomli_w

SCRAPS = [
    *"0159-+.,:;=/|<>()[]{}%#*~&\\\"'“”’ dDx×•\0\t\r\n\x85\xa0\u2028\u202e\ufeff²٣éßİ\U0001f3b2",
    *("", "", "\udc80", "\\ud800", "\\u0000", "e\u0301", "```", "{0}", "%s", "&#0;", "<b>"),
    *("null", "true", "nan", "inf", "1e999", "0x", "00", "1,000", "9" * 19, "9" * 5000),
    *("0x" + "f" * 5000, "a." * 5000, "[" * 5000),
]
NUMBERS = [-(10**6), -1, 0, 1, 2, 3, 7, 20, 21, 100, 200, 201, 2000, 10**6, 2**31, 2**63, 10**400]
VALUES = [*NUMBERS, 0.5, -0.0, 1e308, 1e-300, float("nan"), float("inf"), True, False, [], {}]
VALUES += [[[]], [{}], [0, 0], "", " ", "D6", "20D100x9999", "{x}", "<a>", "a.b", "x" * 2001]
VALUES += tomllib.loads("day = 2027-01-08\ntime = 19:30:00").values()
_WORD = re.compile(r'"[^"\n]*"|\w+|\W')


def with_words_spoilt(text, others, luck, longest):
    """A run that is repeated up to `longest` finds whatever takes quadratic time."""
    for _ in range(luck.choice([1, 1, 2, 3, 6])):
        split = luck.choice([list, _WORD.findall, _WORD.findall, lambda t: t.splitlines(True)])
        pieces, spare = split(text) or [""], split(luck.choice(others))
        at, size = luck.randrange(len(pieces)), luck.choice([0, 1, 1, 1, 2, 4])
        old, start = "".join(pieces[at : at + size]), luck.randrange(len(spare))
        borrowed = "".join(spare[start : start + luck.randint(1, 3)])
        number = str(luck.choice(NUMBERS))
        new = luck.choice(["", old * 2, old.upper(), borrowed, number, *luck.sample(SCRAPS, 2)])
        if luck.random() < 0.06:
            run = luck.choice([old, new, old + new]) or " "
            new = run * ((luck.choice([300, 5000, longest]) - len(text)) // len(run))
        text = "".join([*pieces[:at], new, *pieces[at + size :]])
        if len(text) > longest // 2:
            break
    return text


def slots(tree):
    """Each value's holder and key."""
    for key in list(tree) if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from slots(tree[key])


def with_values_spoilt(tree, spare, luck):
    """Valid TOML, which reaches the checks behind the syntax. `spare` is keys with their values."""
    tree = deepcopy(tree)
    for _ in range(luck.choice([1, 1, 1, 2, 4])):
        holder, key = luck.choice(list(slots(tree)))
        old, (other_key, other) = holder[key], luck.choice(spare)
        match luck.randrange(8), old:
            case 0, _:
                del holder[key]
            case 1, _ if isinstance(holder, dict):
                holder[str(luck.choice([other_key, *SCRAPS]))] = holder.pop(key)
            case 2, _:
                holder[key] = deepcopy(luck.choice([other, *luck.sample(VALUES, 3)]))
            case 3, list():
                holder[key] = (old * luck.choice([2, 20, 200]))[: luck.choice([2, 20, 200])]
            case 3, dict():
                old[str(other_key)] = deepcopy(other)
            case 3 | 4 | 5, int() | float():
                holder[key] = not old if isinstance(old, bool) else luck.choice(NUMBERS)
            case 3 | 4, str():
                holder[key] = with_words_spoilt(old, ["D6"], luck, 2000)
            case _:
                holder[key] = deepcopy(luck.choice([x for k, x in spare if k == key] or [other]))
    return tomli_w.dumps(tree)
