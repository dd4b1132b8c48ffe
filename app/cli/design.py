"""`forlorn design`: the commands for a club's own definition."""

import json
from pathlib import Path

import click

from forlorn.app import api
from forlorn.app.cli import arguments
from forlorn.rules.catalogue import SIMPLEST

_definition = click.argument("definition")


@click.group(no_args_is_help=False)
def design() -> None:
    """Start, check or read the definition of a club's own campaign."""


@design.command("list")
@arguments.as_json
def list_templates(as_json: bool) -> None:
    """List the templates."""
    found = api.design_list()
    width = max(len(each["id"]) for each in found)
    lines = (f"{each['id']:<{width}}  {each['title']}. {each['summary']}" for each in found)
    click.echo(json.dumps(found, indent=2) if as_json else "\n".join(lines))


@design.command()
@click.argument("out", type=arguments.PATH)
@click.option("--from", "template", metavar="TEMPLATE", default=SIMPLEST, show_default=True)
def new(out: Path, template: str) -> None:
    """Copy a template to a new file, to make your own."""
    api.design_new(out, template)
    click.echo(f"Created {out}.")


@design.command()
@_definition
@arguments.as_json
def check(definition: str, as_json: bool) -> int:
    """List a definition's mistakes, each with its place and its likely fix."""
    report = api.design_check(definition)
    lines = [
        f"{each['place']}\n  {each['problem']} {each['fix']}".rstrip()
        for each in report["problems"]
    ]
    click.echo(json.dumps(report, indent=2) if as_json else "\n".join(lines) or "No problems.")
    return int(bool(lines))


@design.command()
@_definition
def book(definition: str) -> None:
    """Print a definition's rule book, in Markdown."""
    click.echo(api.design_book(definition), nl=False)
