"""Who did most of each thing that is worth remembering, and the units that made a name."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.units.forces import history_of
from forlorn.rules.mechanics.units.service import Service, army_of, retired_from
from forlorn.rules.mechanics.words import capitalised, listed
from forlorn.rules.reports.story.events import Event, Story
from forlorn.rules.reports.story.rivalries import times
from forlorn.rules.reports.story.turning_points import contenders
from forlorn.rules.reports.story.wording import spelt

_SHARERS: Final = 2  # an award that more would share tells nobody apart
_MOST_UNITS: Final = 6


def awards(view: View, stories: Sequence[Story], battles: Sequence[Battle]) -> Iterator[Note]:
    """Each has its name as the label, and who won it as the title."""
    events = [event for story in stories[1:] for event in story.events]
    played = [battle for battle in battles if battle.played]

    def tally(amount: Callable[[Event], int]) -> Counter[str]:
        return Counter(e.players[0].id for e in events if e.players for _ in range(amount(e)))

    # The least that earns it, each player's figure, and what is said of the best.
    contests: dict[str, tuple[int, Mapping[str, int], str]] = {
        "The warlord": (2, Counter(b.winner for b in played), "Won {n} games on the table."),
        "The unstoppable": (3, _longest_runs(played), "Won {n} games in a row."),
        "The conqueror": (
            2,
            tally(lambda e: len(e.places) * (e.kind == "taken")),
            "Took {n} territories from rivals.",
        ),
        "The wall": (2, tally(lambda e: e.kind == "held"), "Threw back {n} attacks."),
        "The giant-killer": (1, tally(lambda e: e.is_upset), "Beat a larger army {times}."),
        "The pioneer": (
            2,
            tally(lambda e: len(e.places) * (e.kind == "claimed")),
            "Claimed {n} territories that nobody held.",
        ),
        "The pace-setter": (
            2,
            tally(lambda e: e.kind in ("lead", "ahead", "victory") and not e.players[1:]),
            "Ended {n} turns on top.",
        ),
        "The comeback": (2, _comebacks(stories), "Rose {n} places from their lowest."),
        "The stalwart": (2, Counter(s for b in played for s in b.sides), "Played {n} games."),
        "Never say die": (
            3,
            Counter(s for b in played if b.winner for s in b.rivals(b.winner)),
            "Soldiered on through {n} defeats.",
        ),
    }
    names = {each.banner.id: each.banner.name for story in stories for each in story.table}
    for award, (least, figures, words) in contests.items():
        best = max((figures.get(id, 0) for id in names), default=0)
        winners = [id for id in names if figures.get(id) == best]
        if best >= least and len(winners) <= _SHARERS and len(winners) < len(names):
            text = worded(view, words).format(n=spelt(best), times=times(best))
            title = listed(names[id] for id in winners)
            yield Note(title, text, label=award, player="" if winners[1:] else winners[0])


def _longest_runs(played: Sequence[Battle]) -> dict[str, int]:
    def longest(player: str) -> int:
        results = (b.winner == player for b in played if player in b.sides)
        return max(len([*run]) for won, run in groupby(results) if won)

    return {player: longest(player) for player in {b.winner for b in played if b.winner}}


def _comebacks(stories: Sequence[Story]) -> dict[str, int]:
    ranks: dict[str, list[int]] = {}
    for story in stories[1:]:
        for place in contenders(story):
            ranks.setdefault(place.banner.id, []).append(place.rank)
    return {id: max(each) - each[-1] for id, each in ranks.items()}


def famous_units(view: View, battles: Sequence[Battle]) -> Iterator[Note]:
    """Of the rosters that the view sees, whether they still serve or not."""
    units = [
        (player, name, service)
        for player in view.players
        for name, service in (
            *((each.name, each.service) for each in army_of(view, player.id).values()),
            *((left.unit.name, service) for left, service in retired_from(view, player.id)),
        )
        if service.kills or service.honours
    ]
    units.sort(key=lambda each: (-each[2].kills - 2 * len(each[2].honours), -each[2].xp))
    fought = {battle.id: battle for battle in battles}
    for n, (player, name, service) in enumerate(units[:_MOST_UNITS]):
        text = " ".join(_deeds(view, service, fought, n))
        yield Note(name, text, label=player.name, player=player.id)


def _deeds(view: View, service: Service, fought: Mapping[str, Battle], n: int) -> Iterator[str]:
    battles, kills = _some(service.played, "battle"), _some(service.kills, "unit")
    if service.kills:
        ways = (
            f"Destroyed {kills} in {battles}.",
            f"Fought {battles}, and accounted for {kills}.",
            f"{capitalised(kills)} fell to it, over {battles}.",
        )
        yield ways[n % len(ways)]
    best = max(service.battles, key=lambda action: action.kills, default=None)
    if best and 1 < best.kills < service.kills and best.battle in fought:
        when = _when(view, fought[best.battle])
        ways = (
            f"Its best day came {when}, with {spelt(best.kills)}.",
            f"{spelt(best.kills).capitalize()} of them came {when}.",
            f"It claimed {spelt(best.kills)} {when} alone.",
        )
        yield ways[n % len(ways)]
    if service.survived == service.played > 2:
        yield ("It was never wiped out.", "It came through them all.")[n % 2]
    if service.honours:
        yield f"Honours: {listed(service.titles)}."


def famous_forces(
    view: View, names: Mapping[str, str], battles: Sequence[Battle]
) -> Iterator[Note]:
    """What a force holds may be secret, but not where it fought. `names` has the fallen too."""
    fought = {battle.id: battle for battle in battles}
    records = []
    for force in names:
        its = {id: side for id, side in history_of(view, force).items() if id in fought}
        won = [fought[id] for id, side in its.items() if fought[id].winner == side]
        if won:
            records.append((force, len(its), sorted(won, key=lambda battle: battle.turn)))
    records.sort(key=lambda each: (-len(each[2]), each[1]))
    for n, (force, battles_in, won) in enumerate(records[:_MOST_UNITS]):
        last, wins = _when(view, won[-1]), spelt(len(won))
        if battles_in == 1:
            ways = (f"Fought once, {last}, and won.", f"Won its only battle, {last}.")
        elif battles_in == len(won):
            ways = (
                f"Unbeaten in {wins} battles, the last of them {last}.",
                f"Fought {times(len(won))} and never lost, most lately {last}.",
            )
        elif len(won) == 1:
            ways = (
                f"Fought {times(battles_in)}, and had its day {last}.",
                f"Won one of its {spelt(battles_in)} battles, {last}.",
            )
        else:
            ways = (
                f"Won {wins} of its {spelt(battles_in)} battles, the latest win coming {last}.",
                f"Fought {times(battles_in)} for {wins} victories, most lately {last}.",
            )
        player = force.partition("/")[0]
        yield Note(names[force], ways[n % 2], label=view.name(player), player=player)


def _when(view: View, battle: Battle) -> str:
    turn = f"in {turn_name(battle.turn, view.rules.turn_word).lower()}"
    return f"at {view.map.called(battle.territory)} {turn}" if battle.territory else turn


def _some(number: int, noun: str) -> str:
    return f"{spelt(number)} {noun}{'s' * (number != 1)}"
