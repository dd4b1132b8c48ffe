"""`forlorn simulate`: the balance lab."""

import json
import sys
from collections.abc import Iterator
from typing import Any

import click
import msgspec

from forlorn.app.api import lab
from forlorn.app.cli import arguments
from forlorn.rules.mechanics.words import count
from forlorn.rules.tools.lab.experiment import USUAL_GAMES, USUAL_PLAYERS


@click.command(context_settings={"show_default": True})
@arguments.rules
@arguments.map
@click.option("--players", metavar="N", default=USUAL_PLAYERS)
@click.option("--games", metavar="N", default=USUAL_GAMES)
@click.option("--seed", metavar="N", type=int, help="The same seed gives the same report.")
@click.option("--option", multiple=True, metavar="NAME=VALUE", help="Set an option. Repeatable.")
@click.option("--cores", metavar="N", type=int, help="The most to use.  [default: all]")
@arguments.as_json
def simulate(games: int, option: list[str], as_json: bool, **choices: Any) -> None:
    """Have bots play many campaigns, and report whether they are fair."""
    options, quiet = arguments.read_options(option), not sys.stderr.isatty()
    with click.progressbar(length=games, show_pos=True, file=sys.stderr, hidden=quiet) as bar:
        report = lab.simulate(
            games=games, options=options, progress=lambda _: bar.update(1), **choices
        )
    click.echo(json.dumps(report, indent=2) if as_json else "\n".join(_in_words(report)))


def _in_words(report: dict[str, Any]) -> Iterator[str]:
    from forlorn.rules.tools.lab import wording  # only now, as it imports the bots
    from forlorn.rules.tools.lab.findings import Findings

    yield from wording.in_full(msgspec.convert(report, Findings))
    yield f"It took {report['seconds']:.1f} seconds on {count(report['cores'], 'core')}."
