"""Facts and entries as JSON. Only declared kinds decode, so a file cannot run code.

Direction overrides are dropped as it is read, since a file from elsewhere may hold them.
"""

import operator
import zlib
from functools import cache, reduce
from types import GenericAlias
from typing import Any, Final

import msgspec

from forlorn.campaign.journal import Entry
from forlorn.campaign.pending import Queue
from forlorn.campaign.records import FACT_KINDS, Fact
from forlorn.campaign.steps import STEP_KINDS
from forlorn.campaign.storage.trimming import Trimmed
from forlorn.map.direction import undirected, undirected_utf8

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
    return _decoders(len(FACT_KINDS), len(STEP_KINDS))[0].decode(undirected(str(text)))


def unpack_facts(packed: object) -> list[Fact]:
    return _decoders(len(FACT_KINDS), len(STEP_KINDS))[1].decode(undirected_utf8(unpack(packed)))


def decode_entry(text: bytes) -> Trimmed:
    return _entry_decoder(len(FACT_KINDS), len(STEP_KINDS)).decode(undirected_utf8(text))


def _deflated(text: bytes, level: int) -> bytes:
    stream = zlib.compressobj(level, zdict=_USUAL_TEXT)
    return stream.compress(text) + stream.flush()


@cache
def _decoders(
    *_kinds_declared: int,
) -> tuple[msgspec.json.Decoder[Fact], msgspec.json.Decoder[list[Fact]]]:
    any_queue: Any = Queue
    queue = any_queue[reduce(operator.or_, STEP_KINDS)]
    # The queue comes last, as joining anything to a generic type is slow.
    fact = reduce(operator.or_, [kind for kind in FACT_KINDS if kind is not Queue]) | queue
    return msgspec.json.Decoder(fact), msgspec.json.Decoder(GenericAlias(list, fact))


@cache
def _entry_decoder(*kinds_declared: int) -> msgspec.json.Decoder[Trimmed]:
    any_entry: Any = Entry
    entry = any_entry[_decoders(*kinds_declared)[0].type]
    return msgspec.json.Decoder(GenericAlias(tuple, (entry, tuple[int, int])))
