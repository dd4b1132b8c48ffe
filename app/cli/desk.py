"""The organiser's commands."""

import json
from pathlib import Path

import click

from forlorn.app import api
from forlorn.app.cli import arguments, wording


@click.command()
@arguments.file
@click.argument("id", metavar="[ACT]", required=False)
@click.argument("answer", required=False)
@click.option("--dice", metavar="3,5", help="Real dice, for the rolls that follow, in order.")
@arguments.umpire
@arguments.as_json
def act(
    file: Path, id: str | None, answer: str | None, dice: str | None, umpire: bool, as_json: bool
) -> None:
    """List the organiser's acts, show one, or do one.

    An act is a correction, a change of players or a change of rules. ANSWER is JSON.
    """
    with api.open(file) as campaign:
        if id and answer is not None:
            value, faces = arguments.read_answer(answer), arguments.read_dice(dice)
            happened = [wording.log_line(line) for line in campaign.act(id, value, dice=faces)]
            lines = [*(happened or ["Done."]), "", *wording.prompts(campaign.prompts())]
        else:
            acts = [each for each in campaign.acts(umpire=umpire) if id in (None, each["id"])]
            if id and not acts:
                raise api.ForlornError(f"There is no act “{id}”. For the list, leave it out.")
            if as_json:
                lines = [json.dumps(acts, indent=2)]
            elif id:
                lines = list(wording.prompts(acts))
            else:
                lines = [f"{each['id']:<28}  {each['title']}" for each in acts]
    click.echo("\n".join(lines))


COMMANDS = (act,)
