"""A definition as TOML. Reading one runs no code, and opens no other file."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct, structs

from forlorn.campaign.errors import Refusal
from forlorn.map.direction import undirected
from forlorn.resources.toml_text import parse_toml
from forlorn.rules.custom import template_files
from forlorn.rules.custom.schema.definition import FORMAT, VERSION, Definition
from forlorn.rules.custom.schema.fields import MAX_BYTES, MAX_ITEMS, MAX_NESTING, Part

_WIDTH: Final = 100
_TOO_DEEP: Final = f"A definition nests its lists and tables at most {MAX_NESTING} deep."


def template(id: str) -> Definition:
    return read_definition(template_files()[id])


def is_definition(path: Path) -> bool:
    """By its mark alone, so that one with a mistake in it is still told from a rules file."""
    try:
        return bool(re.search(rf"format\s*=\s*.{FORMAT}", definition_text(path)))
    except Refusal:
        return False


def read_definition(path: Path) -> Definition:
    return parse_definition(definition_text(path))


def definition_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise Refusal(f"There is no file {path}.")
        _check_size(path.stat().st_size)
        data = path.read_bytes()
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not text in UTF-8 or UTF-16. Save it as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None


def parse_definition(text: str) -> Definition:
    return from_plain(parse_plain(text))


def parse_plain(text: str) -> dict[str, Any]:
    """The file's tables, if it is a definition that this version can read."""
    _check_size(len(text))
    try:
        plain = parse_toml(undirected(text), MAX_NESTING)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        raise Refusal(f"This is not valid TOML: {error}.") from None
    if plain.get("format") != FORMAT:
        raise Refusal(f'This is not a campaign definition, which begins: format = "{FORMAT}"')
    return plain


def from_plain(plain: dict[str, Any]) -> Definition:
    if isinstance(version := plain.get("version"), int) and version > VERSION:
        raise Refusal(f"This definition is version {version}, and needs a newer Forlorn.")
    check_limits(plain)
    try:
        return msgspec.convert(plain, Definition)
    except msgspec.ValidationError as error:
        raise Refusal(f"{error}.".replace("$.", "")) from None


def to_plain(definition: Definition) -> dict[str, Any]:
    """Without what has its default."""
    plain: dict[str, Any] = _plain(definition)
    return {"format": FORMAT, "version": VERSION} | plain


def to_toml(definition: Definition) -> str:
    """Blocks are tables, and the parts of a sentence stay on its lines."""
    head = f'format = "{FORMAT}"\nversion = {VERSION}\n'
    return head + "\n".join(_section(definition, "")) + "\n"


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"A definition is at most {MAX_BYTES:,} bytes.")


def check_limits(value: object, depth: int = 1) -> None:
    if isinstance(value, dict | list | tuple):
        if depth > MAX_NESTING:
            raise Refusal(_TOO_DEEP)
        if len(value) > MAX_ITEMS:
            raise Refusal(f"A list or table in a definition has at most {MAX_ITEMS} items.")
        for item in value.values() if isinstance(value, dict) else value:
            check_limits(item, depth + 1)


def _given(block: Struct) -> Iterator[tuple[str, Any]]:
    config = block.__struct_config__
    if config.tag_field:
        yield config.tag_field, config.tag
    given = []
    for field in structs.fields(block):
        value = getattr(block, field.name)
        factory = field.default_factory
        if value != (field.default if factory is msgspec.NODEFAULT else factory()):
            given.append((field.encode_name, value))
    # A part's own fields read best before those that its whole family has.
    shared = type(block).__mro__[1].__struct_encode_fields__ if isinstance(block, Part) else ()  # type: ignore[attr-defined]
    yield from sorted(given, key=lambda pair: pair[0] in shared)


def _plain(value: Any) -> Any:
    if isinstance(value, Struct):
        return {key: _plain(each) for key, each in _given(value)}
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, tuple | list) else value


def _section(block: Struct | dict[str, Any], path: str) -> Iterator[str]:
    tables: list[tuple[str, str, Any]] = []
    for key, value in _given(block) if isinstance(block, Struct) else block.items():
        name = f"{path}{key}"
        if value in ((), {}):
            yield f"{key} = {_inline(_plain(value))}"
        elif isinstance(value, Struct) and not path:
            tables.append((f"[{name}]", name, value))
        elif isinstance(value, dict) and all(map(_is_block, value.values())):
            tables += [(f"[{name}.{_key(id)}]", f"{name}.{_key(id)}", x) for id, x in value.items()]
        elif isinstance(value, tuple) and all(hasattr(each, "then") or not path for each in value):
            tables += [(f"[[{name}]]", name, each) for each in value]
        else:
            yield f"{key} = {_wrapped(_plain(value), len(key) + 3)}"
    for heading, name, table in tables:
        yield f"\n{heading}"
        yield from _section(table, f"{name}.")


def _is_block(value: object) -> bool:
    return isinstance(value, Struct | dict) and not isinstance(value, Part)


def _wrapped(value: Any, used: int) -> str:
    line = _inline(value)
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(_inline(each)[1:-1] for each in value.split("\n")) + '"""'
    if isinstance(value, list) and used + len(line) > _WIDTH:
        return "[\n" + "".join(f"  {_inline(each)},\n" for each in value) + "]"
    return line


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_inline(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    # TOML's strings, numbers and truths are JSON's, but for one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)
