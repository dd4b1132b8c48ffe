"""The organiser's commands."""

import json
from pathlib import Path

import click

from forlorn.app import api
from forlorn.app.cli import arguments, wording
from forlorn.campaign.crests import DIVISIONS, EMBLEMS, SHAPES
from forlorn.map.direction import isolated

_number = click.argument("number", type=int)
_reason = click.option("--reason", default="", help="Why, for the public log.")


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
    click.echo(isolated("\n".join(lines)))


@click.command()
@arguments.file
@arguments.as_json
def answers(file: Path, as_json: bool) -> None:
    """List the answers that can be amended or rewound to."""
    with api.open(file) as campaign:
        given, word = campaign.answers(), campaign.worded("turn")
    line = "{number:>5}  {word} {turn}  {actor}: {title}. {outcome}"
    lines = [line.format(word=word, **each).replace("?. ", "? ").rstrip() for each in given]
    lines = lines or ["Nothing has been answered yet."]
    click.echo(json.dumps(given, indent=2) if as_json else isolated("\n".join(lines)))


@click.command()
@arguments.file
@_number
@click.argument("answer")
@_reason
@click.option("--apply", is_flag=True, help="Make the change. Without this it is only shown.")
def amend(file: Path, number: int, answer: str, reason: str, apply: bool) -> None:
    """Change an old answer, and play the later ones again.

    NUMBER is from `forlorn answers`. ANSWER is JSON: only the keys that it names change.
    """
    value, lines = arguments.read_answer(answer), []
    with api.open(file) as campaign:
        for title, notes in campaign.amend(number, value, reason=reason, apply=apply).items():
            lines += [title, *(f"  {note}" for note in notes), ""]
        unapplied = ["Nothing has changed. To amend it, add --apply."]
        lines += wording.prompts(campaign.prompts()) if apply else unapplied
    click.echo(isolated("\n".join(lines)))


@click.command()
@arguments.file
@_number
@_reason
def rewind(file: Path, number: int, reason: str) -> None:
    """Take back an old answer and all since. The dice stand.

    NUMBER is from `forlorn answers`.
    """
    with api.open(file) as campaign:
        campaign.rewind(number, reason=reason)
        click.echo("\n".join(["Rewound.", "", *wording.prompts(campaign.prompts())]))


@click.command()
@arguments.file
@click.argument("id", required=False)
def restore(file: Path, id: str | None) -> None:
    """List the backups and old histories, or restore one."""
    with api.open(file) as campaign:
        if id is None:
            lines = ["{id:<14}  {time}  {title}".format(**each) for each in campaign.backups()]
        else:
            campaign.restore(id)
            lines = ["Restored.", "", *wording.prompts(campaign.prompts())]
    click.echo("\n".join(lines) or "There is no backup yet.")


@click.command()
@arguments.file
@click.argument("player")
@click.option("--name", help="The faction's name.")
@click.option("--person", help="The player's own name.")
@click.option("--colour", metavar="COLOUR", help="A name such as cobalt, or #RRGGBB.")
@click.option("--emblem", type=click.Choice(EMBLEMS))
@click.option("--shape", type=click.Choice(SHAPES))
@click.option("--division", type=click.Choice(DIVISIONS))
@click.option("--second", metavar="COLOUR", help="The division's colour, or shade.")
@click.option("--picture", metavar="FILE", help='A JPEG, PNG or WebP; or "" for none.')
def crest(file: Path, player: str, **parts: str | None) -> None:
    """Change a player's names, colour or crest."""
    changes = {key: value for key, value in parts.items() if value is not None}
    if not changes:
        raise click.UsageError("Say what to change, such as --person Ann.")
    with api.open(file) as campaign:
        happened = [wording.log_line(line) for line in campaign.crest(player, **changes)]
    click.echo(isolated("\n".join(happened or ["Done."])))
