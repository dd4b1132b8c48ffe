"""Facts, steps and entries as JSON. Only declared kinds decode, so a file cannot run code.

Direction overrides are dropped as it is read, since a format 1 file may hold them.
"""

import operator
from functools import cache, reduce
from typing import Any

import msgspec

from forlorn.campaign.direction import undirected
from forlorn.campaign.journal import Entry
from forlorn.campaign.records import FACT_KINDS, Fact, Record
from forlorn.campaign.steps import STEP_KINDS, Queue


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode_fact(text: str) -> Fact:
    return _fact_decoder(len(FACT_KINDS), len(STEP_KINDS)).decode(undirected(text))


def decode_entry(text: str) -> Entry[Record]:
    return _entry_decoder(len(FACT_KINDS), len(STEP_KINDS)).decode(undirected(text))


@cache
def _fact_decoder(*_kinds_declared: int) -> msgspec.json.Decoder[Fact]:
    any_queue: Any = Queue
    queue = any_queue[reduce(operator.or_, STEP_KINDS)]
    # The queue comes last, as joining anything to a generic type is slow.
    plain = reduce(operator.or_, [kind for kind in FACT_KINDS if kind is not Queue])
    return msgspec.json.Decoder(plain | queue)


@cache
def _entry_decoder(*kinds_declared: int) -> msgspec.json.Decoder[Entry[Record]]:
    any_entry: Any = Entry
    return msgspec.json.Decoder(any_entry[_fact_decoder(*kinds_declared).type])
