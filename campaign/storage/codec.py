"""Facts and entries as JSON. Only declared kinds decode, so a file cannot run code.

Direction overrides are dropped as it is read, since a file from elsewhere may hold them.
"""

import operator
import zlib
from collections.abc import Callable, Sequence
from functools import cache, reduce
from importlib import import_module
from types import GenericAlias
from typing import Any, Final, TypeVar

import msgspec
from msgspec.json import Decoder

from forlorn.campaign.journal import Entry
from forlorn.campaign.pending import Queue
from forlorn.campaign.records import FACT_KINDS, RARE_KINDS, Fact, tag_of
from forlorn.campaign.steps import STEP_KINDS, Step
from forlorn.campaign.storage.trimming import Trimmed
from forlorn.map.direction import undirected, undirected_utf8

T = TypeVar("T")

# So that a small file from a stranger cannot unpack into a huge one.
MOST_GROWTH: Final = 64

# What zlib is primed with, since most rows are too short to learn from. Part of the format.
_USUAL_TEXT: Final = (
    b'[{"record":"roll","audience":["public"],"turn":1,"purpose":"","subject":"","roller":"p1",'
    b'"sides":6,"faces":[],"typed":false,"step":""}]'
    b'[{"record":"ledger_line","audience":["public"],"turn":1,"player":"p1","currency":"",'
    b'"amount":1,"source":"","reason":""}]'
    b'[{"record":"log_line","audience":["public"],"turn":1,"phase":"","text":".","player":"",'
    b'"news_for":[],"territory":"","faces":[],"headline":false}]'
    b'[{"number":1,"time":"2026-01-01T00:00:00+00:00","rules_version":1,"turn":1,"step":"",'
    b'"actor":"organiser","subject":"","answer":null,"audience":["public"],"changes":[{"turn":1,'
    b'"before":null,"after":{"record":"total","audience":["public"],"id":"p1"}},{"turn":1,'
    b'"before":{"record":"queue","audience":[],"id":"","line":[{"step":"","actor":"p1"}],'
    b'"head_id":"","asides":[{"step":{"step":"","id":"","optional":false}],"rolling":null},'
    b'"after":{"record":"queue","audience":[],"id":"","line":[],"head_id":"","asides":[],'
    b'"rolling":null}}],"title":"","meanings":{}},[0,0]]'
)


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def pack(value: object) -> bytes:
    text = msgspec.json.encode(value)
    packed = _deflated(text, zlib.Z_DEFAULT_COMPRESSION)
    return packed if len(text) <= MOST_GROWTH * len(packed) else _deflated(text, 0)


def unpack(packed: object) -> bytes:
    if not isinstance(packed, bytes):
        raise zlib.error("it is not packed")
    stream = zlib.decompressobj(zdict=_USUAL_TEXT)
    text = stream.decompress(packed, MOST_GROWTH * len(packed) + 1)
    if not stream.eof:
        raise zlib.error("it is cut short, or unpacks to too much")
    return text


def decode_fact(text: object) -> Fact:
    return _decoded(_fact_decoder, undirected(str(text)))


def decode_record(tag: str, text: object) -> Fact:
    """The same, but it readies no other kind: there are hundreds, and a launch would wait."""
    try:
        kind = _by_tag(len(FACT_KINDS))[tag]
        if kind is Queue:
            kind = _queue_of([each for each in STEP_KINDS if tag_of(each) in str(text)])
        return msgspec.json.decode(undirected(str(text)), type=kind)
    except (KeyError, msgspec.ValidationError):  # it may be a rare kind
        return decode_fact(text)


def unpack_facts(packed: object) -> list[Fact]:
    return _decoded(_facts_decoder, undirected_utf8(unpack(packed)))


def unpack_filed(kind: type[Fact], packed: object) -> list[Fact]:
    """Facts that are all of one kind."""
    return _list_decoder(kind).decode(undirected_utf8(unpack(packed)))


def decode_entry(text: bytes) -> Trimmed:
    return _decoded(_entry_decoder, undirected_utf8(text))


def _decoded(decoder: Callable[[int, int], Decoder[T]], text: str | bytes) -> T:
    try:
        return decoder(len(FACT_KINDS), len(STEP_KINDS)).decode(text)
    except msgspec.ValidationError:
        for module in RARE_KINDS:
            import_module(module)
        return decoder(len(FACT_KINDS), len(STEP_KINDS)).decode(text)


def _deflated(text: bytes, level: int) -> bytes:
    stream = zlib.compressobj(level, zdict=_USUAL_TEXT)
    return stream.compress(text) + stream.flush()


def _queue_of(steps: Sequence[type[Step]]) -> Any:
    any_queue: Any = Queue
    return any_queue[reduce(operator.or_, steps or STEP_KINDS)]


# These are cached by how many kinds are declared, which grows as rules are imported.


@cache
def _by_tag(_kinds_declared: int) -> dict[str, type[Fact]]:
    return {tag_of(kind): kind for kind in FACT_KINDS}


@cache
def _fact_decoder(*_kinds_declared: int) -> Decoder[Fact]:
    # The queue comes last, as joining anything to a generic type is slow.
    others = reduce(operator.or_, [kind for kind in FACT_KINDS if kind is not Queue])
    return Decoder(others | _queue_of(STEP_KINDS))


@cache
def _facts_decoder(*kinds_declared: int) -> Decoder[list[Fact]]:
    return Decoder(GenericAlias(list, _fact_decoder(*kinds_declared).type))


@cache
def _entry_decoder(*kinds_declared: int) -> Decoder[Trimmed]:
    any_entry: Any = Entry
    entry = any_entry[_fact_decoder(*kinds_declared).type]
    return Decoder(GenericAlias(tuple, (entry, tuple[int, int])))


@cache
def _list_decoder(kind: type[Fact]) -> Decoder[list[Fact]]:
    return Decoder(GenericAlias(list, kind))
