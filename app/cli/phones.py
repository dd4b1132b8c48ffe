"""The commands that let players in from their phones."""

import json
from contextlib import suppress
from pathlib import Path
from time import sleep

import click

from forlorn.app import api
from forlorn.app.cli import arguments
from forlorn.app.web.address import THIS_MACHINE, USUAL_PORT
from forlorn.map.direction import isolated


@click.command()
@arguments.file
@click.option(
    "--host", default=THIS_MACHINE, show_default=True, help="0.0.0.0 lets in the whole network."
)
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    show_default=True,
    help="0 picks a free one.",
)
@arguments.as_json
def serve(file: Path, host: str, port: int, as_json: bool) -> None:
    """Serve the players' pages and the public board, until Ctrl+C."""
    with api.open(file) as campaign:
        server = campaign.serve(host=host, port=port)
    with server, suppress(KeyboardInterrupt):
        words = f"Serving at {server.url}. Put a path from “forlorn links” after it. Ctrl+C stops."
        click.echo(json.dumps({"url": server.url}) if as_json else words)
        while True:
            sleep(3600)


@click.command()
@arguments.file
@click.option("--revoke", metavar="PLAYER", help="Give this player a new link, and stop the old.")
@click.option("--revoke-board", is_flag=True, help="The same, for the public board.")
@arguments.as_json
def links(file: Path, revoke: str | None, revoke_board: bool, as_json: bool) -> None:
    """List each player's secret link, and the public board's."""
    with api.open(file) as campaign:
        found = campaign.links(revoke=revoke, revoke_board=revoke_board)
    lines = (f"{link['path']}  {link['player'] or 'The public board'}" for link in found)
    click.echo(json.dumps(found, indent=2) if as_json else isolated("\n".join(lines)))
