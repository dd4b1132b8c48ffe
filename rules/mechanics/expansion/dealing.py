"""Set-up without a draft: several starts are dealt at random, and the most even is played."""

from random import Random
from typing import Final

from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.territory.control import body_of, control, features, raise_flag
from forlorn.rules.mechanics.turns.attendance import remaining

Deal = dict[str, list[str]]  # each player's territories

_DEALS_TRIED: Final = 30
_MOST_LOOKED_AT: Final = 100  # places for one flag, so that a huge map is dealt as quickly


def deal(tx: Transaction, flags_each: int) -> None:
    # The dice settle the shuffle, so that a rewind or an amendment deals the same again.
    faces = tx.throw(EVERYONE, "6D6", "Shuffle for the deal", by=ORGANISER, subject="deal")
    generator = Random("".join(map(str, faces)))
    deals = [_one_deal(tx, flags_each, generator) for _ in range(_DEALS_TRIED)]
    tx.log(EVERYONE, "The first flags are dealt.")
    for player, flags in sorted(min(deals, key=lambda each: _unevenness(tx, each)).items()):
        for territory in flags:
            raise_flag(tx, player, territory, "was dealt")


def _one_deal(view: View, flags_each: int, generator: Random) -> Deal:
    free, players = list(control(view).empty), remaining(view)
    generator.shuffle(free)
    generator.shuffle(players)
    dealt: Deal = {player: [] for player in players}
    for held in range(0, flags_each, 2):
        for player in players:  # a pair at a time, or a rival could take the place of its second
            for _ in range(min(2, flags_each - held, len(free))):
                dealt[player].append(_next_flag(view, dealt[player], free))
                free.remove(dealt[player][-1])
        players.reverse()
    return dealt


def _next_flag(view: View, own: list[str], free: list[str]) -> str:
    """Flags go in pairs, each pair on another world, and on ground with no feature."""
    neighbours, empty = view.map.neighbours, set(free)
    plain = {each for each in free if not features(view, each)}
    beside = {each for flag in own for each in neighbours(flag)} & empty
    if len(own) % 2 and (partners := [each for each in neighbours(own[-1]) if each in plain]):
        return min(partners, key=free.index)
    worlds = {body_of(view, flag) for flag in own}

    def faults(territory: str) -> tuple[bool, ...]:
        landed = body_of(view, territory) in worlds
        alone = plain.isdisjoint(neighbours(territory))
        return territory not in plain, landed and territory not in beside, alone, landed

    return min([*free[:_MOST_LOOKED_AT], *sorted(beside)], key=faults)


def _unevenness(view: View, dealt: Deal) -> int:
    """In what the players hold, and in the ground and features beside it."""
    empty = set(control(view).empty).difference(*dealt.values())
    worths = []
    for flags in dealt.values():
        beside = {each for flag in flags for each in view.map.neighbours(flag)} & empty
        held = sum(view.map.territories[flag].yields + len(features(view, flag)) for flag in flags)
        worths.append(4 * held + len(beside) + 2 * sum(len(features(view, t)) for t in beside))
    return max(worths) - min(worths)
