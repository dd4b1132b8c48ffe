"""The part of a form that says who holds each marker and who did each deed."""

from collections.abc import Iterator, Mapping
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Number, Select, Toggle
from forlorn.rules.mechanics.companion.play import Box, Play
from forlorn.rules.mechanics.companion.pools import overdrawn
from forlorn.rules.mechanics.companion.scorecard import AT_THE_END
from forlorn.rules.mechanics.words import signed

_NOBODY: Final = Choice("nobody", "Nobody")


def _key(marker: str) -> str:
    return f"marker_{marker}"


def marker_fields(play: Play) -> Iterator[Select]:
    """None, unless something is worked out from them at this count."""
    if any(play.is_worked_out(box.line) for box in play.boxes(play.counting)):
        held = play.card.held.get(play.counting, {})
        sides = [_NOBODY, *(Choice(each, play.view.name(each)) for each in play.battle.sides)]
        for site in play.sites:
            yield Select(
                key=_key(site.name),
                label=site.title,
                group="Who has each marker",
                choices=sides,
                default=held.get(site.name, _NOBODY.id),
            )


def as_last_held(play: Play) -> dict[str, str]:
    """Markers seldom all change hands, so a count starts from the one before."""
    card = play.card
    before = card.round if play.counting == AT_THE_END else card.round - 1
    if play.counting in card.held or not any(marker_fields(play)):
        return {}
    return {_key(marker): player for marker, player in card.held.get(before, {}).items()}


def box_field(play: Play, box: Box, label: str, group: str, *, folded: bool = False) -> Field:
    count = play.card.counts.get(play.counting, {}).get(box.key, 0)
    if box.line.most == 1:
        return Toggle(key=box.key, label=label, group=group, folded=folded, default=bool(count))
    most = box.line.most
    return Number(key=box.key, label=label, group=group, folded=folded, high=most, default=count)


def counted(play: Play, answer: Mapping[str, Answer]) -> Play:
    """As it would stand with this answer to the count in hand."""
    card, now = play.card, play.counting
    counts = {box.key: int(answer[box.key]) for box in play.boxes(now) if box.key in answer}
    card = replace(card, counts={**card.counts, now: counts})
    holders = {s.name: answer[_key(s.name)] for s in play.sites if _key(s.name) in answer}
    held = {marker: player for marker, player in holders.items() if player != _NOBODY.id}
    if held or (holders and (now in card.held or as_last_held(play))):
        card = replace(card, held={**card.held, now: held})
    return Play(play.view, play.id, card)


def miscounted(play: Play, answer: Mapping[str, Answer]) -> str:
    """What has been counted already stands, so that there is always a way back to correct it."""
    then = counted(play, answer)
    claims = [
        ({key: n for key, n in each.counts.get(play.counting, {}).items() if n}, each.held)
        for each in (play.card, then.card)
    ]
    return "" if claims[0] == claims[1] else next(overdrawn(then), "")


def workings(play: Play) -> Iterator[Note]:
    """Each side's points at the count in hand, line by line."""
    now, totals = play.counting, play.totals
    for player, points in play.scored(now).items():
        parts = [
            box.line.worked(times)
            for box in play.boxes(now)
            if box.player == player and (times := play.count(box, now))
        ]
        title = f"{play.view.name(player)}: {totals[player]}"
        yield Note(title, "\n".join(parts), aside=signed(points) if parts else "", player=player)
