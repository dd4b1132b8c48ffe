"""The Jinja templates, in which whatever a player typed stays text."""

import re
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from forlorn.app.printing.chat import inert
from forlorn.map.direction import isolated, quoted
from forlorn.map.progress import report
from forlorn.resources import FOLDER


def render(template: str, **values: object) -> str:
    source, pieces = _environment(html=template.endswith(".html")).get_template(template), []
    for piece in source.generate(values):
        pieces.append(piece)
        if len(pieces) % 2000 == 0:  # a long campaign's chronicle has tens of thousands
            report()
    return "".join(pieces)


def _as_html(value: object) -> object:
    return isolated(value) if type(value) is str else value  # a macro's result is markup


def _as_markdown(value: object) -> str:
    line = inert(" ".join(str(value).split()))
    line = re.sub(r"[\\`*_\[\]<>|~#$]|&(?=#?\w+;)|^[-+](?!\d)", r"\\\g<0>", line)
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", line)  # or it would start a numbered list


@cache
def _environment(*, html: bool) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(FOLDER / "templates"),
        autoescape=html,
        finalize=_as_html if html else _as_markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["quoted"] = quoted
    return environment
