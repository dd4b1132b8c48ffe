"""The commands. Scripts rely on their names and flags: add more, but never rename one."""

import json
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, TypeVar

import click

from forlorn.app import api
from forlorn.app.cli import arguments, wording
from forlorn.app.desktop import launch
from forlorn.app.tuning import importing
from forlorn.map.direction import isolated

T = TypeVar("T")

# The commands that have files of their own. Each is imported only when it is asked for.
_ELSEWHERE = {
    "check": "rescue:check",
    "recover": "rescue:recover",
    "roster": "rosters:roster",
    "army": "rosters:army",
    "map": "maps:map_commands",
    "design": "design:design",
    "simulate": "lab:simulate",
    **{name: f"desk:{name}" for name in ("act", "answers", "amend", "crest", "rewind", "restore")},
    "rules": "house:rules",
    "week": "house:week",
    "serve": "phones:serve",
    "links": "phones:links",
}


class _CommandOrFile(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word, commands = args[0], self.list_commands(ctx)
        if word in commands:
            return super().resolve_command(ctx, args)
        like_a_command = re.fullmatch("[A-Za-z-]{1,40}", word)
        if len(args) == 1 and (not like_a_command or Path(word).is_file()):
            return "", window, args
        guess = get_close_matches(word.lower(), commands, n=1)
        hint = f" Did you mean {guess[0]}?" if guess else " The command comes before the file."
        raise click.UsageError(f"There is no command “{word}”.{hint}", ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *_ELSEWHERE]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _ELSEWHERE:
            command: click.Command = resolve_name(f"forlorn.app.cli.{_ELSEWHERE[cmd_name]}")
            return command
        return super().get_command(ctx, cmd_name)


@click.group(
    cls=_CommandOrFile,
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="forlorn", message="Forlorn %(version)s")
@click.pass_context
def forlorn(context: click.Context) -> None:
    """A campaign manager for tabletop wargame clubs.

    On its own, or with a campaign FILE, it opens the window. The commands need no display.
    """
    if context.invoked_subcommand is None:
        context.exit(launch.open_window(None))


@click.command()
@arguments.file
def window(file: Path) -> int:
    """Open a campaign in the window."""
    return launch.open_window(file)


@forlorn.command()
@arguments.file
@click.option("--players", metavar='"A,B,C"', required=True, help="Names, with commas between.")
@arguments.rules
@arguments.map
@click.option("--option", multiple=True, metavar="NAME=VALUE", help="Set an option. Repeatable.")
@click.option("--name", help="The campaign's name.  [default: the file's]")
def new(
    file: Path, players: str, rules: str, map: str | None, option: list[str], name: str | None
) -> None:
    """Start a campaign in a new file."""
    from forlorn.app.api.maps import omissions

    names, options = players.split(","), arguments.read_options(option)
    for omission in omissions(map, rules):
        _say([omission, ""])
    with api.new(file, names, rules=rules, map=map, options=options, name=name) as campaign:
        _say([f"Created {file}.", "", *wording.prompts(campaign.prompts())])


@forlorn.command(context_settings={"show_default": True})
@arguments.file
@arguments.rules
@click.option("--players", metavar="N", default=5, help="How many bots play.")
@click.option("--turns", metavar="N", default=3, help="How many whole turns they play.")
@click.option("--seed", metavar="N", type=int, help="The same seed gives the same campaign.")
@arguments.map
@click.option("--until", metavar="PHASE", help="Play on into the next turn, up to this phase.")
def demo(file: Path, **choices: Any) -> None:
    """Have bots play a campaign into a new file."""
    with api.demo(file, **choices) as campaign:
        _say([f"Created {file}.", "", *wording.standings(campaign.worded, campaign.status())])


@forlorn.command()
@arguments.file
@arguments.as_player
@arguments.umpire
@click.option("--turn", metavar="N", type=int, help="As this turn ended. 0 is the set-up.")
@arguments.as_json
def status(file: Path, player: str | None, umpire: bool, turn: int | None, as_json: bool) -> None:
    """Show the standings, holdings, forces and battles."""
    with _open(file) as campaign:
        state = campaign.status(player=player, umpire=umpire, turn=turn)
        _show(state, partial(wording.status, campaign.worded), as_json)


@forlorn.command()
@arguments.file
@arguments.as_player
@arguments.umpire
@arguments.as_json
def log(file: Path, player: str | None, umpire: bool, as_json: bool) -> None:
    """Show what has happened."""
    with _open(file) as campaign:
        lines = campaign.log(player=player, umpire=umpire)
        _show(lines, partial(wording.log, campaign.worded), as_json)


@forlorn.command()
@arguments.file
@arguments.as_player
@arguments.umpire
@arguments.as_json
def prompts(file: Path, player: str | None, umpire: bool, as_json: bool) -> None:
    """Show what is being asked, with a legal example answer."""
    with _open(file) as campaign:
        _show(campaign.prompts(player=player, umpire=umpire), wording.prompts, as_json)


@forlorn.command()
@arguments.file
@click.argument("prompt")
@click.argument("answer")
@click.option("--dice", metavar="3,5", help="Real dice, for the rolls that follow, in order.")
def answer(file: Path, prompt: str, answer: str, dice: str | None) -> None:
    """Answer a prompt.

    PROMPT is an id from `forlorn prompts`. ANSWER is JSON, such as '"F12"' or '["F2", "F6"]'.
    """
    value, faces = arguments.read_answer(answer), arguments.read_dice(dice)
    with _open(file) as campaign:
        happened = [wording.log_line(line) for line in campaign.answer(prompt, value, dice=faces)]
        _say([*(happened or ["Answered."]), "", *wording.prompts(campaign.prompts())])


@forlorn.command()
@arguments.file
@click.option("--as", "player", metavar="PLAYER", required=True, help="Whose orders.")
@click.option("--load", metavar="TEXT", help="A text file, the lines themselves, or - for stdin.")
@click.option("--seal", is_flag=True, help="Seal them, after any loading.")
@click.option("--unseal", is_flag=True, help="Unseal them, before any loading.")
@arguments.as_json
def orders(
    file: Path, player: str, load: str | None, seal: bool, unseal: bool, as_json: bool
) -> None:
    """Show, load or seal a player's orders, as lines of text."""
    text = None if load is None else arguments.read_orders(load)
    with _open(file) as campaign:
        plan = campaign.orders(player, load=text, seal=seal, unseal=unseal)
    _show(plan, lambda plan: plan["text"].splitlines(), as_json)
    if not as_json:  # apart, so that what is printed can be loaded
        click.echo(isolated("\n".join(wording.state_of_orders(plan, sealing=seal))), err=True)


@forlorn.command()
@arguments.file
def undo(file: Path) -> None:
    """Take back the latest answer, where the rules allow."""
    with _open(file) as campaign:
        campaign.undo()
        _say(["Undone.", "", *wording.prompts(campaign.prompts())])


@forlorn.command("print")
@arguments.file
@click.option("--out", metavar="DIR", required=True, help="Made if missing.")
@click.option("--paper", metavar="a4|letter", default="a4", help="The page size.  [default: a4]")
@click.option("--public", is_flag=True, help="Only what everyone may see.")
@click.option("--colour", is_flag=True, help="For a colour printer.")
@click.option("--sheets", metavar="N", default=0, help="Tile the wall map over up to N sheets.")
def print_pack(file: Path, out: str, paper: str, public: bool, colour: bool, sheets: int) -> None:
    """Write the turn pack: briefings, battle sheets, map and bulletin."""
    with _open(file) as campaign:
        files = campaign.print(out, paper=paper, public=public, colour=colour, sheets=sheets)
        click.echo("\n".join(map(str, files)))


@forlorn.command()
@arguments.file
@click.argument("out", type=arguments.PATH)
@arguments.as_player
@click.option("--width", metavar="PX", default=1600, show_default=True, help="Of a png or svg.")
@click.option("--chronicle", is_flag=True, help="A pdf is the chronicle, and not the map.")
@click.option("--bulletin", is_flag=True, help="A png is the bulletin's picture, and not the map.")
@click.option("--paper", metavar="a4|letter", default="a4", help="Of a pdf.  [default: a4]")
def export(
    file: Path,
    out: Path,
    player: str | None,
    width: int,
    chronicle: bool,
    bulletin: bool,
    paper: str,
) -> None:
    """Write a map (png, svg, pdf), chronicle (html), bulletin (md), time-lapse (gif) or csv."""
    with _open(file) as campaign:
        campaign.export(
            out, player=player, width=width, chronicle=chronicle, bulletin=bulletin, paper=paper
        )
    click.echo(out)


def _open(file: Path) -> "api.CampaignFile":
    with importing():  # its rules and its map
        return api.open(file)


def _show(result: T, in_words: Callable[[T], Iterable[str]], as_json: bool) -> None:
    _say([json.dumps(result, indent=2)] if as_json else in_words(result))


def _say(lines: Iterable[str]) -> None:
    click.echo(isolated("\n".join(lines)))
