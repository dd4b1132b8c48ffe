"""The status command's JSON. Outside scripts rely on these keys: add, but never rename."""

from typing import Any

from forlorn.campaign.records import LedgerLine
from forlorn.campaign.view import View
from forlorn.rules.battles.battle import Battle, battles
from forlorn.rules.core.ground import features, flags_of, owner
from forlorn.rules.core.turns import last_turn, ranking
from forlorn.rules.reports import questions


def status(view: View) -> dict[str, Any]:
    def named(player: str) -> str | None:
        return view.name(player) if player else None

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
                "rank": places[player.id],
                "flags": len(flags_of(view, player.id)),
                "totals": {unit: view.total(player.id, unit) for unit in view.rules.currencies},
                "secrets": questions.SECRET_TITLES(view, player.id),
            }
            for player in view.players
        ],
        "territories": [
            {
                "id": id,
                "body": territory.body,
                "neighbours": list(view.map.neighbours(id)),
                "owner": named(owner(view, id)),
                "features": list(features(view, id)),
            }
            for id, territory in view.map.territories.items()
        ],
        "detachments": questions.DETACHMENTS(view),
        "battles": [
            {
                "id": battle.id,
                "turn": battle.turn,
                "number": battle.number,
                "kind": battle.kind,
                "territory": battle.territory or None,
                "attacker": named(battle.attacker),
                "defender": named(battle.defender),
                "winner": named(battle.winner),
                "result": battle.result.how if battle.result else None,
            }
            for battle in (*view.filed(Battle), *battles(view))
        ],
        "ledger": [
            {
                "turn": line.turn,
                "player": named(line.player),
                "currency": line.currency,
                "amount": line.amount,
                "source": line.source,
                "reason": line.reason,
            }
            for line in view.filed(LedgerLine)
        ],
    }
