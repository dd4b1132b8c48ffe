"""The status command's JSON. Outside scripts rely on these keys: add, but never rename."""

from typing import Any

from forlorn.campaign.records import LedgerLine
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.movement.display import detachment_rows
from forlorn.rules.mechanics.teams.standings import team_standings
from forlorn.rules.mechanics.territory.control import features, flags_of, owner
from forlorn.rules.mechanics.turns.calendar import last_turn, ranking


def _named(view: View, player: str) -> str | None:
    return view.name(player) if player else None


def _battle_row(view: View, battle: Battle) -> dict[str, Any]:
    return {
        "id": battle.id,
        "turn": battle.turn,
        "number": battle.number,
        "kind": battle.kind,
        "territory": battle.territory or None,
        "attacker": None if battle.way else view.name(battle.attacker),
        "defender": None if battle.way else view.name(battle.defender),
        "winner": _named(view, battle.winner),
        "result": battle.result.how if battle.result else None,
        "players": [view.name(side) for side in battle.sides],
        "title": battle.title,
        **({"report": battle.report} if battle.way else {}),
        "mission": None,
        "scores": {view.name(side): score for side, score in battle.scores.items()},
    }


def battle_rows(view: View, since: int = 0) -> list[dict[str, Any]]:
    """Every battle from that turn on, oldest first."""
    facts: dict[str, dict[str, Any]] = {}
    for id, key, value in hooks.BATTLE_FACTS(view):
        facts.setdefault(id, {})[key] = value
    return [_battle_row(view, b) | facts.get(b.id, {}) for b in battles_since(view, since)]


def status(view: View) -> dict[str, Any]:
    places = ranking(view)
    return {
        "name": view.charter.name,
        "rules": view.rules.id,
        "options": dict(view.charter.options),
        "turn": view.turn,
        "turns": last_turn(view),
        "phase": view.clock.phase,
        "finished": view.clock.finished,
        "winners": [view.name(winner) for winner in view.clock.winners],
        "players": [
            {
                "id": player.id,
                "name": player.name,
                "person": player.called,
                "rank": places[player.id],
                "flags": len(flags_of(view, player.id)),
                "totals": {unit: view.total(player.id, unit) for unit in view.rules.currencies},
                "secrets": hooks.SECRET_TITLES(view, player.id),
            }
            for player in view.players
        ],
        "sides": [
            {
                "name": team.banner.name,
                "players": [view.name(player) for player in team.players],
                "leads": list(team.holds),
                "control_points": team.points,
            }
            for team in team_standings(view)
        ],
        "territories": [
            {
                "id": id,
                "body": territory.body,
                "neighbours": list(view.map.neighbours(id)),
                "owner": _named(view, owner(view, id)),
                "features": list(features(view, id)),
            }
            for id, territory in view.map.territories.items()
        ],
        "detachments": list(detachment_rows(view)),
        **dict(hooks.STATUS(view)),
        "battles": battle_rows(view),
        "ledger": [
            {
                "turn": line.turn,
                "player": _named(view, line.player),
                "currency": line.currency,
                "amount": line.amount,
                "source": line.source,
                "reason": line.reason,
            }
            for line in view.filed(LedgerLine)
        ],
    }
