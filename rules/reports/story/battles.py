"""What a turn's battles add to its story, and the games to come."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, Final

from msgspec.structs import replace

from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.display.board import Banner, Board
from forlorn.rules.mechanics.display.naming import banner_of
from forlorn.rules.mechanics.units.service import army_of
from forlorn.rules.reports.status_json import battle_rows
from forlorn.rules.reports.story.events import Event, Fixture, Kind

_WEIGHTS: Final = {"taken": 45, "held": 36, "won": 34, "drawn": 26}
_UNPLAYED: Final = {"played": 0, "dice": 14, "forfeit": 20}  # a game on the table counts for more
_STREAK: Final = 3


def battle_events(end: View, before: Board, after: Board, led: Sequence[Banner]) -> Iterator[Event]:
    ids = (battle.id for battle in battles_since(end, end.turn))
    rows = dict(zip(ids, battle_rows(end, end.turn), strict=True))
    history = [b for b in battles_since(end) if b.result and b.result.how != "void"]
    for n, battle in enumerate(history):
        if battle.turn == end.turn:
            event = _outcome(end, battle, rows[battle.id], before, after)
            if event.kind == "taken":
                event = replace(event, run=_attempts(battle, history[:n]))
            toppled = len(led) == 1 and battle.played and led[0] in event.rivals
            yield replace(event, weight=event.weight + 6 * toppled)
    yield from _streaks(end, [battle for battle in history if battle.played])


def _outcome(
    end: View, battle: Battle, row: Mapping[str, Any], before: Board, after: Board
) -> Event:
    assert battle.result
    winner, how, scores = battle.winner, battle.result.how, battle.scores
    first = [winner] if winner else battle.result.leaders or battle.sides
    rest = sorted((s for s in battle.sides if s not in first), key=lambda s: -scores.get(s, 0))
    was, now = (each.owners.get(battle.territory, "") for each in (before, after))
    side = winner, after.teams.get(winner)
    kind: Kind = "won" if winner else "drawn"
    if winner and now in side and was != now:
        kind = "taken"
    elif winner and was in side and was == now and battle.defends(winner):
        kind = "held"
    sizes = [row.get("fielded", {}).get(end.name(each), 0) for each in (*first, *rest)]
    event = Event(
        kind=kind,
        turn=end.turn,
        weight=_WEIGHTS[kind] - _UNPLAYED[how],
        players=tuple(banner_of(end, each) for each in first),
        rivals=tuple(banner_of(end, each) for each in rest),
        places=(battle.territory,) if battle.territory else (),
        battle=battle.id,
        how=how,
        scores=tuple(scores[each] for each in (*first, *rest) if scores),
        armies=tuple(sizes) if winner and battle.fought and len(sizes) == 2 and all(sizes) else (),
        origin=battle.origin if winner == battle.attacker else "",
        name=row["mission"] or (row["title"] if battle.way and not battle.territory else ""),
    )
    odds = min(25, round(40 * (sizes[1] / sizes[0] - 1))) + 6 if event.is_upset else 0
    drama = 3 * event.is_a_rout + 2 * event.is_close + 4 * len(battle.sides[2:6])
    return replace(event, weight=event.weight + odds + drama)


def _attempts(battle: Battle, earlier: Sequence[Battle]) -> int:
    """This one, and the winner's failures there since they last won there."""
    there = (b for b in earlier[::-1] if b.territory == battle.territory)
    tries = (b for b in there if b.attacker == battle.winner and b.fought)
    return 1 + sum(1 for _ in takewhile(lambda b: b.winner != battle.winner, tries))


def _streaks(end: View, played: Sequence[Battle]) -> Iterator[Event]:
    for player in end.players:
        run, stopped, me = 0, None, (banner_of(end, player.id),)
        games = [battle for battle in played if player.id in battle.sides]
        for battle in games:
            if battle.winner not in ("", player.id) and battle.turn == end.turn and run >= _STREAK:
                stopped = (banner_of(end, battle.winner),), run
            run = run + 1 if battle.winner == player.id else 0
        if run >= _STREAK and games[-1].turn == end.turn:
            yield Event(kind="streak", turn=end.turn, weight=22 + 4 * run, players=me, run=run)
        elif stopped:
            by, run = stopped
            weight = 20 + 4 * run
            yield Event(kind="halted", turn=end.turn, weight=weight, players=by, rivals=me, run=run)


def unit_events(start: View, end: View) -> Iterator[Event]:
    """Only where rosters are public, since the views are."""
    fought = {battle.id: battle for battle in battles_since(end, end.turn)}
    for player in end.players:
        were = army_of(start, player.id)
        for id, veteran in army_of(end, player.id).items():
            actions = [each for each in veteran.service.battles if each.battle in fought]
            kills = sum(action.kills for action in actions)
            had = were[id].service.titles if id in were else []
            honours = [title for title in veteran.service.titles if title not in had]
            if actions and (kills > 1 or honours):
                best = fought[max(actions, key=lambda action: action.kills).battle]
                yield Event(
                    kind="unit",
                    turn=end.turn,
                    weight=min(38, 12 + 4 * kills + 4 * bool(honours)),
                    players=(banner_of(end, player.id),),
                    battle=best.id,
                    amount=kills,
                    name=veteran.name,
                    text=honours[-1] if honours else "",
                )


def fixtures(view: View) -> tuple[Fixture, ...]:
    """Who plays whom next: every game that has been arranged and has no result."""
    view = view.public()
    rows = zip(battles_since(view, view.turn), battle_rows(view, view.turn), strict=True)
    return tuple(
        Fixture(
            tuple(banner_of(view, side) for side in battle.sides),
            battle.territory,
            row["mission"] or (row["title"] if battle.way else ""),
        )
        for battle, row in rows
        if not battle.result and not view.clock.finished
    )
