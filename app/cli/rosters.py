"""The command that reads an army list."""

import json
from pathlib import Path

import click

from forlorn.app.api import rosters
from forlorn.app.cli import arguments, wording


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
