"""The findings in words, for the window and the command line alike."""

from collections.abc import Iterator
from heapq import nlargest
from textwrap import fill
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.rules.mechanics.own_words import in_words
from forlorn.rules.mechanics.words import count, listed
from forlorn.rules.tools.bots.table import DRAWS
from forlorn.rules.tools.lab.experiment import TURN_CAP
from forlorn.rules.tools.lab.findings import (
    CONFIDENCE,
    TOLERANCE,
    Findings,
    Rate,
    Spread,
    games_to_be_fair,
)

TABLE_MODEL: Final = (
    "Table battles are decided by points and luck: a side's chance is its share of the squared "
    f"points, and {DRAWS:.0%} are draws. Where more than two play, each is as likely to win. "
    "Skill and bonuses on the table count for nothing."
)
KEY: Final = (
    f"Whiskers show {CONFIDENCE:.0%} confidence. "
    f"The band is within {100 * TOLERANCE:.0f} points of an even share."
)
_HOTTEST: Final = 8


def in_full(found: Findings) -> Iterator[str]:
    """The whole report, as lines of plain text."""
    verdict, heat = headline(found), found.heat
    yield from (setting(found), "", fill(f"{verdict.title}. {verdict.text}", 80), "")
    yield f"Win rate by {found.seated_by}, with {CONFIDENCE:.0%} confidence:"
    yield from (*(f"  {line}" for line in win_rates(found)), "")
    yield from (f"{note.label}: {note.title}. {note.text}." for note in figures(found))
    if hottest := [each for each in nlargest(_HOTTEST, heat, heat.__getitem__) if heat[each]]:
        yield f"Winners most often held: {', '.join(f'{t} {heat[t]:.0%}' for t in hottest)}"
    yield from ("", fill(TABLE_MODEL, 80))


def win_rates(found: Findings) -> list[str]:
    width = max(len(place.name) for place in found.seats)
    return [f"{each.name:{width}}  {each.rate:6.1%}  ({_span(each)})" for each in found.seats]


def setting(found: Findings) -> str:
    changed = (f"{name}={found.options[name]}" for name in found.changed)
    counts = count(found.players, "player"), count(found.games, "game")
    names = dict.fromkeys(filter(None, (found.title, found.map)))
    return " · ".join((*names, *counts, *changed, f"seed {found.seed}"))


def _span(rate: Rate) -> str:
    return f"{100 * rate.low:.1f}–{rate.high:.1%}"


def headline(found: Findings) -> Note:
    even, points = found.even_share, f"{100 * TOLERANCE:.0f} points"
    furthest = max(found.seats, key=lambda place: abs(place.rate - even))
    gap = f"The furthest from an even {even:.1%} is {furthest.name}, with {furthest.rate:.1%}."
    if found.verdict == "fair":
        text = f"No {found.seated_by} is more than {points} out. {gap}"
        return Note("Fair", text, icon="scale-balance", tone="good")
    if found.verdict == "uneven":
        text = f"{gap} Luck is unlikely to explain that."
        return Note("Uneven", text, icon="scale-unbalanced", tone="bad")
    needed = games_to_be_fair(even)
    more = f": it takes {needed} to be called fair" * (found.games < needed)
    text = f"{gap} That may be luck. Play more games{more}."
    return Note("Not shown to be uneven", text, icon="help")


def figures(found: Findings) -> list[Note]:
    """Each has its name as `label`, and the figure as `title`."""
    halfway, battles = found.halfway_leader_wins, found.battles_per_player
    share, unused = found.table_vp_share, found.unused
    leads = f"{_span(halfway)}; by luck alone, {found.even_share:.0%}"
    return [
        Note(f"{halfway.rate:.0%}", leads, "Half-way leader wins"),
        *([] if share is None else [Note(f"{share:.0%}", "For games won", "VP from the table")]),
        *_filling(found),
        Note(f"{battles.mean:.1f}", _range(battles), "Battles per player"),
        _length(found),
        *([Note(str(len(unused)), listed(unused), "Rules never in play")] if unused else []),
    ]


def _filling(found: Findings) -> list[Note]:
    fills, label = found.map_fills, "The map fills"
    if fills is None:
        return []
    if fills.turn is None:
        return [Note("Never", f"{fills.held_by_turn[-1]:.0%} is held at the end", label)]
    when = in_words(found.words, f"Turn {fills.turn}") if fills.turn else "Set-up"
    games = count(found.games, "game")
    if 2 * fills.games < found.games:
        return [Note(when, f"But only in {fills.games:,} of {games}", label)]
    return [Note(when, f"The median, in {fills.games:,} of {games}", label)]


def _range(spread: Spread) -> str:
    return "Always" if spread.fewest == spread.most else f"From {spread.fewest} to {spread.most}"


def _length(found: Findings) -> Note:
    turns = found.turns
    text = _range(turns)
    if found.capped:
        text += in_words(found.words, f"; {found.capped:,} stopped at turn {TURN_CAP}")
    return Note(f"{round(turns.mean, 1):g}", text, in_words(found.words, "Turns"))
