"""What outside scripts can rely on, one promise to a line.

    python -m tests.app.contract.surface

adds today's new promises to promised.txt. It never takes one away.
"""

import inspect
import io
import json
import lzma
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from forlorn.app import api
from forlorn.app.cli import main
from forlorn.app.cli.commands import forlorn
from forlorn.rules.catalogue import RULE_SETS
from tests.app.cli.listing import subcommands
from tests.saves.make import FOLDER

PROMISED = Path(__file__).with_name("promised.txt")
# Objects whose keys are a campaign's own data, such as its territories' ids.
KEYED_BY_DATA = {
    "choices",
    "defaults",
    "routes",
    "bins",
    "control_points",
    "scores",
    "heat",
    "house",
}
ANSWERS = {"example", "default", "when", "answer", "fallbacks", "condition"}


def commands(command=forlorn, name="forlorn"):
    """What must be given is one promise, since adding to it would break a script too."""
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    options = [each for each in command.params if isinstance(each, click.Option)]
    needed = [each.opts[0] for each in (*arguments, *options) if each.required]
    yield f"{name} needs ({', '.join(needed)})"
    yield from (f"{name} argument {n}: {each.name}" for n, each in enumerate(arguments, 1))
    for option in options:
        yield from (f"{name} {flag}{'' if option.is_flag else ' VALUE'}" for flag in option.opts)
    for word, inner in subcommands(command).items():
        yield from commands(inner, f"{name} {word}")


def rule_sets():
    for id, rules in RULE_SETS.items():
        yield f"--rules {id}"
        for name, option in rules.options.items():
            yield from (f"--rules {id} --option {name}={value}" for value in option.choices or "N")


def signature(name, function):
    parameters = inspect.signature(function).parameters.values()
    needed = [each.name for each in parameters if each.default is each.empty]
    yield f"{name} needs ({', '.join(needed)})"
    for place, each in enumerate(parameters, 1):
        how = "keyword" if each.kind is each.KEYWORD_ONLY else f"argument {place}"
        bare = each.default is each.empty or callable(each.default)
        yield f"{name} {how}: {each.name}{'' if bare else f'={each.default!r}'}"


def python_names():
    for name in api.__all__:
        yield f"api.{name}"
        if inspect.isfunction(value := getattr(api, name)):
            yield from signature(f"api.{name}", value)
    for name, method in inspect.getmembers(api.CampaignFile, inspect.isfunction):
        if not name.startswith("_") or name in ("__enter__", "__exit__"):
            yield from signature(f"api.CampaignFile.{name}", method)


def keys(value, path):
    if isinstance(value, list):
        for each in value:
            yield from keys(each, f"{path}[]")
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            if key not in KEYED_BY_DATA | ANSWERS:
                yield from keys(inner, f"{path}.{key}")


def json_keys(folder):
    def run(command, *words):
        with redirect_stdout(io.StringIO()) as out:
            assert main([*command.split(), *map(str, words), "--json"]) == 0
        shape = "prompts" if command == "act" else command
        return keys(json.loads(out.getvalue()), f"json {shape}: ")

    for id in RULE_SETS:
        path = folder / id
        path.write_bytes(lzma.decompress((FOLDER / f"{id}-1.forlorn.xz").read_bytes()))
        api.new(fresh := folder / f"new {id}", ["A", "B", "C", "D"], rules=id).close()
        yield from run("prompts", fresh, "--umpire")
        for command in ("status", "log", "prompts", "act"):
            yield from run(command, path, "--umpire")
        for command in ("answers", "rules"):
            yield from run(command, path)
    with api.new(folder / "walk", ["A", "B"], options={"dice": "typed"}) as campaign:
        while (prompts := campaign.prompts(umpire=True))[0]["kind"] != "path":
            yield from keys(prompts, "json prompts: ")
            campaign.answer(
                prompts[0]["id"], None if prompts[0]["kind"] == "roll" else prompts[0]["example"]
            )
        yield from keys(prompts, "json prompts: ")
    yield from run("orders", folder / "walk", "--as", "A")
    (folder / "list.csv").write_text("Name,Points\nRangers,90\n")
    yield from run("roster", folder / "list.csv")
    yield from run("map info", "forlorn")
    yield from run("design list")
    yield from run("design check", "land-grab")
    (folder / "wrong.toml").write_text("")
    yield from keys(api.design_check(folder / "wrong.toml"), "json design check: ")
    yield from run("simulate", "--rules", "flags", "--games", 2, "--cores", 1, "--seed", 1)


def surface():
    with TemporaryDirectory() as scratch:
        return {*commands(), *rule_sets(), *python_names(), *json_keys(Path(scratch))}


def promised():
    return set(PROMISED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | surface())), "utf-8")
