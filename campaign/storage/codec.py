"""Facts, steps and entries as JSON. Only declared kinds decode, so a file cannot run code."""

import operator
from functools import cache, reduce
from typing import Any

import msgspec

from forlorn.campaign.journal import Entry
from forlorn.campaign.records import FACT_KINDS, Fact, Record
from forlorn.campaign.steps import STEP_KINDS, Queue


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode_fact(text: str) -> Fact:
    return _decoders(len(FACT_KINDS), len(STEP_KINDS))[0].decode(text)


def decode_entry(text: str) -> Entry[Record]:
    return _decoders(len(FACT_KINDS), len(STEP_KINDS))[1].decode(text)


@cache
def _decoders(
    *_kinds_declared: int,
) -> tuple[msgspec.json.Decoder[Fact], msgspec.json.Decoder[Entry[Record]]]:
    any_queue: Any = Queue
    any_entry: Any = Entry
    queue = any_queue[reduce(operator.or_, STEP_KINDS)]
    fact = reduce(operator.or_, [kind for kind in FACT_KINDS if kind is not Queue], queue)
    return msgspec.json.Decoder(fact), msgspec.json.Decoder(any_entry[fact])
