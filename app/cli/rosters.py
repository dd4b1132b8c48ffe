"""The commands that show an army list, and an army in play."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from forlorn.app import api
from forlorn.app.api import rosters
from forlorn.app.cli import arguments, wording
from forlorn.map.direction import isolated


@click.command()
@click.argument("path", metavar="LIST", type=arguments.PATH)
@arguments.as_json
def roster(path: Path, as_json: bool) -> None:
    """Show the units in an army list.

    LIST is a BattleScribe or New Recruit file, a workbook or CSV file, or the text of a
    Warhammer 40,000, Age of Sigmar, Old World or Army Forge list.
    """
    army = rosters.roster(path)
    click.echo(json.dumps(army, indent=2) if as_json else "\n".join(wording.roster(army)))


@click.command()
@arguments.file
@click.argument("of", metavar="PLAYER")
@arguments.as_player
@arguments.umpire
@arguments.as_json
def army(file: Path, of: str, player: str | None, umpire: bool, as_json: bool) -> None:
    """Show a player's forces and units, with the battles that each has fought."""
    with api.open(file) as campaign:
        shown = campaign.army(of, player=player, umpire=umpire)
    click.echo(json.dumps(shown, indent=2) if as_json else isolated("\n".join(_army(shown))))


def _army(army: dict[str, Any]) -> Iterator[str]:
    yield army["player"]
    for force in army["forces"]:
        yield from ("", _facts(force["name"], force["territory"], force["size"], *force["facts"]))
        yield from (line for unit in force["units"] or () for line in _unit(unit))
        yield from (f"  {_battle(each)}" for each in force["battles"] if not force["units"])
    if army["retired"]:
        yield from ("", "Retired", *(line for unit in army["retired"] for line in _unit(unit)))
    if army["battles"]:
        yield from ("", "Battles", *(f"  {_battle(each)}" for each in army["battles"]))


def _unit(unit: dict[str, Any]) -> Iterator[str]:
    facts = unit["size"], f"{unit['xp']} XP", unit["rank"], unit["harm"], *unit["honours"]
    yield f"  {_facts(unit['name'], *facts)}"
    for each in unit["battles"]:
        yield f"    {_battle(each)} · kills {each['kills']} · {each['fate']}"


def _battle(battle: dict[str, Any]) -> str:
    outcome = f"{battle['result']} against {', '.join(battle['against'])}"
    return _facts(f"Turn {battle['turn']}", battle["territory"], battle["mission"], outcome)


def _facts(*facts: str | None) -> str:
    return " · ".join(filter(None, facts))
