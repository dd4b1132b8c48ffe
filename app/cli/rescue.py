"""The commands for a file that may be damaged."""

from pathlib import Path

import click

from forlorn.app.api import rescue
from forlorn.app.api.errors import plain_errors
from forlorn.app.cli import arguments
from forlorn.campaign.rescue import damage_to
from forlorn.rules.catalogue import RULE_SETS


@click.command()
@arguments.file
def check(file: Path) -> None:
    """Say whether a campaign file is whole."""
    with plain_errors():
        if damage := damage_to(file, RULE_SETS):
            raise rescue.with_a_way_back(file, damage)
    click.echo(f"{file} is whole.")


@click.command()
@arguments.file
def recover(file: Path) -> None:
    """Copy a damaged or lost campaign's latest whole backup, or else rebuild it, to a new file."""
    click.echo(f"Created {rescue.recover(file)}. {file} is as it was.")
