"""`forlorn map`: the commands that need no campaign."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import click

from forlorn.app.api import maps
from forlorn.app.cli import arguments
from forlorn.map.model import Theme
from forlorn.map.words import counted
from forlorn.rules.tools.map_checks.generator import USUAL_PLAYERS

_tolerance = click.option(
    "--tolerance",
    metavar="PERCENT",
    default=0.0,
    help="In GeoJSON, the widest gap that is still a border, against a usual territory's width.",
)


@click.group("map", no_args_is_help=False)
def map_commands() -> None:
    """Describe, generate or convert a map."""


@map_commands.command()
@click.argument("map")
@_tolerance
@arguments.as_json
def info(map: str, tolerance: float, as_json: bool) -> None:
    """Count a map's territories and borders, and list its problems.

    MAP is a shipped map's name, or a file: Forlorn's own, Tiled's, Worldographer's or GeoJSON.
    """
    facts = maps.map_info(map, tolerance=tolerance)
    click.echo(json.dumps(facts, indent=2) if as_json else "\n".join(_in_words(facts)))


@map_commands.command()
@click.argument("out", type=arguments.PATH)
@click.option("--hexes", metavar="N", type=int, help="Up to 100,000.  [default: 17 a player]")
@click.option("--players", metavar="N", default=USUAL_PLAYERS, show_default=True)
@click.option("--seed", metavar="N", type=int, help="The same seed gives the same map.")
@click.option("--theme", type=click.Choice(get_args(Theme)), default="space", show_default=True)
@click.option("--crossings", is_flag=True, help="Link the landmasses, for the detachments rules.")
def generate(out: Path, **choices: Any) -> None:
    """Write a new star system, realm or city to a new file."""
    facts = maps.generate_map(out, **choices)
    click.echo("\n".join([f"Created {out} from seed {facts['seed']}.", "", *_in_words(facts)]))


@map_commands.command()
@click.argument("map")
@click.argument("out", type=arguments.PATH)
@_tolerance
@click.option("--players", metavar="N", type=int, help="Spread features and starts for N players.")
def convert(map: str, out: Path, **choices: Any) -> None:
    """Write a map to a new file, in Forlorn's own format."""
    facts = maps.convert_map(map, out, **choices)
    click.echo("\n".join([f"Created {out}.", "", *_in_words(facts)]))


def _in_words(facts: dict[str, Any]) -> Iterator[str]:
    size = counted(facts["territories"], "territory", "territories")
    yield f"{facts['name']}: {size}, {counted(facts['borders'], 'border')}"
    if len(facts["bodies"]) > 1:
        yield from (f"  {body['name']}: {body['territories']:,}" for body in facts["bodies"])
    for rules, most in facts["most_players"].items():
        yield f"Rules {rules}: {f'up to {most} players' if most else 'cannot be played on it'}"
    yield from (f"Warning: {warning}" for warning in facts["warnings"])
