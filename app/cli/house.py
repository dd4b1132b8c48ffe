"""The commands for house rules and the week."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date
from pathlib import Path

import click

from forlorn.app.api import output
from forlorn.app.api.errors import ForlornError, plain_errors
from forlorn.app.cli import arguments
from forlorn.campaign.acts import Act
from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import DEFINITION, ORGANISER, LogLine
from forlorn.campaign.view import View
from forlorn.rules.catalogue import RULE_SETS, shipped_rules
from forlorn.rules.custom.changing import Redefine, is_between_turns
from forlorn.rules.custom.files import definition_text
from forlorn.rules.tools.house_rules.change import CHANGE_RULES
from forlorn.rules.tools.house_rules.choices import HouseRules, in_force, settled
from forlorn.rules.tools.house_rules.files import read_rules
from forlorn.rules.tools.house_rules.sheet import house_sheets, option_sheet
from forlorn.rules.tools.week import deadlines, outstanding


@click.command()
@arguments.file
@click.option("--option", multiple=True, metavar="NAME=VALUE", help="Change an option. Repeatable.")
@click.option(
    "--load",
    metavar="RULES",
    type=arguments.PATH,
    help="Play by this rules file, or this definition.",
)
@click.option("--out", type=arguments.PATH, help="Write a rules file (.toml) or the rules (.pdf).")
@click.option("--paper", metavar="a4|letter", default="a4", help="Of a pdf.  [default: a4]")
@arguments.as_json
def rules(
    file: Path, option: list[str], load: Path | None, out: Path | None, paper: str, as_json: bool
) -> None:
    """Show, change, save or print the options and house rules.

    A change holds from now on.
    """
    if out and (option or load):
        raise click.UsageError("Change the rules first, and write them with a second command.")
    with _opened(file) as campaign:
        view = campaign.view()
        if out:
            output.write_rules(campaign, out, paper)
            click.echo(out)
            return
        if load and DEFINITION in view.rules.kept:
            _redefine(campaign, load, quietly=as_json)
            load = None
        loaded = read_rules(load, shipped_rules, view.rules)[1] if load else HouseRules()
        wanted = loaded | settled(view) | HouseRules(arguments.read_options(option))
        if changes := wanted.checked(view.rules).changes_from(in_force(view)):
            logged = len(view.filed(LogLine, since=view.turn))
            _enter(campaign, CHANGE_RULES, asdict(changes))
            # A file also puts back whatever it leaves out, which is easily overlooked below.
            for line in () if as_json else view.filed(LogLine, since=view.turn)[logged:]:
                click.echo(line.text)
        as_they_stand = json.dumps(asdict(in_force(view)), indent=2)
        click.echo(as_they_stand if as_json else "\n".join(_rule_lines(view)).strip())


@click.command()
@arguments.file
@click.option("--due", metavar="DAY", help='Set the deadline: 2027-01-08, or "" for none.')
@click.option("--every", metavar="DAYS", type=int, help="For each later turn. 0 gives them none.")
def week(file: Path, due: str | None, every: int | None) -> None:
    """Show the turn's deadline, and what is outstanding from whom."""
    with _opened(file) as campaign:
        if every is not None and due is None and not deadlines.due(campaign.view()):
            raise click.UsageError("There is no deadline to repeat. Give --due as well.")
        given = {key: x for key, x in {"day": due, "every": every}.items() if x is not None}
        if given:
            _enter(campaign, deadlines.SET_DEADLINE, given)
        click.echo("\n".join(outstanding.week(campaign, date.today()).lines()))


def _redefine(campaign: Campaign, path: Path, *, quietly: bool) -> None:
    view = campaign.view()
    if not is_between_turns(view):
        raise ForlornError("A definition changes between turns, before attendance is taken.")
    logged = len(view.filed(LogLine, since=view.turn))
    campaign.act(Redefine(ORGANISER).id, {"definition": definition_text(path)})
    for line in () if quietly else view.filed(LogLine, since=view.turn)[logged:]:
        click.echo(line.text)


def _enter(campaign: Campaign, act: Act, answer: object) -> None:
    if campaign.view().clock.finished:
        raise ForlornError("The campaign is over, so there is nothing left for that to apply to.")
    campaign.act(act.id, answer)


@contextmanager
def _opened(file: Path) -> Iterator[Campaign]:
    with plain_errors(), Campaign.open(file, RULE_SETS) as campaign:
        yield campaign


def _rule_lines(view: View) -> Iterator[str]:
    for section in (option_sheet(view), *house_sheets(view)):
        yield f"\n{section.title}"
        width = max(len(note.label) for note in section.notes)
        for note in section.notes:
            mark = f"  ({note.aside.lower()})" if note.aside else ""
            yield f"  {note.label:<{width}}  {' '.join(note.title.split())}{mark}"
