"""Definitions of a club's own campaign, apart from any save."""

from pathlib import Path
from typing import Any

from forlorn.app.api.campaign_file import StrPath
from forlorn.app.api.errors import ForlornError, plain_errors
from forlorn.app.api.opening import _unused
from forlorn.resources.disk import write_file
from forlorn.rules.catalogue import templates
from forlorn.rules.custom import template_files
from forlorn.rules.custom.book.rule_book import rule_book
from forlorn.rules.custom.checks.problem import hint, quoted
from forlorn.rules.custom.checks.review import problems_of_file, read_checked
from forlorn.rules.custom.files import definition_text


def design_list() -> list[dict[str, str]]:
    """The templates, the simplest first."""
    return [{"id": id, "title": x.title, "summary": x.summary} for id, x in templates().items()]


@plain_errors()
def design_new(path: StrPath, template: str) -> None:
    """Copy a template to a new file."""
    file, files = _unused(path), template_files()
    if file.suffix.lower() != ".toml":
        raise ForlornError(f"A definition's name ends in .toml, as in {file.stem}.toml.")
    if (id := template.strip().lower()) not in files:
        raise ForlornError(f"There is no template {quoted(template)}. {hint(id, list(files))}")
    write_file(file, files[id].read_bytes())


@plain_errors()
def design_check(definition: StrPath) -> dict[str, Any]:
    """Every mistake in a definition or a template."""
    found = problems_of_file(_file(definition))
    return {
        "problems": [
            {"place": each.place, "problem": each.text, "fix": each.fix, "blocks": each.blocks}
            for each in found
        ]
    }


@plain_errors()
def design_book(definition: StrPath) -> str:
    """Its rule book, in Markdown."""
    return rule_book(read_checked(definition_text(_file(definition))))


def _file(definition: StrPath) -> Path:
    return template_files().get(str(definition), Path(definition))
