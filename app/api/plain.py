"""Prompts, plans and log lines as JSON. Scripts rely on these keys: add more, but rename none."""

import json
from collections.abc import Iterable
from typing import Any

import msgspec

from forlorn.campaign.asking import Asked
from forlorn.campaign.order_text.writing import order_line, written
from forlorn.campaign.orders.plan import Plan
from forlorn.campaign.prompts import (
    Allocation,
    Choice,
    Choose,
    Field,
    Form,
    Grid,
    Number,
    PickPath,
    PickTerritory,
    Place,
    Prompt,
    RollDice,
    Select,
    Several,
    Table,
    Text,
)
from forlorn.campaign.records import ORGANISER, PUBLIC, LogLine, tag_of
from forlorn.campaign.view import View


def plain_line(line: LogLine, view: View) -> dict[str, Any]:
    return {
        "turn": line.turn,
        "phase": line.phase,
        "text": line.text,
        "player": _name(line.player, view) if line.player else None,
        "territory": line.territory or None,
        "dice": list(line.faces),
        "private": PUBLIC not in line.audience,
    }


def plain_prompt(asked: Asked, view: View) -> dict[str, Any]:
    prompt = asked.prompt
    return {
        "id": asked.id,
        "actor": _name(asked.actor, view),
        "kind": asked.kind,
        "title": asked.title,
        "example": asked.example(),
        "text": prompt.text if prompt else "",
        "step": tag_of(type(asked.step)) if asked.step else None,
        "subject": (asked.step and asked.step.subject) or None,
        "territory": (prompt and prompt.territory) or None,
        "optional": asked.optional,
        "private": asked.seat != PUBLIC,
        "legal": _legal(prompt),
    }


def plain_plan(plan: Plan, view: View) -> dict[str, Any]:
    keys = "word", "step", "given", "answer", "fallbacks", "condition", "summary"
    orders = [
        {key: getattr(each, key) for key in keys}
        | {"subject": each.subject or None, "fault": each.fault or None, "line": order_line(each)}
        for each in plan.orders
    ]
    return {
        "player": view.name(plan.player),
        "turn": plan.turn,
        "text": written(plan),
        "orders": json.loads(json.dumps(orders)),
        "standing": [
            {"word": s.word, "title": s.title, "value": s.value, "choices": _choices(s.choices)}
            for s in plan.standing
        ],
        "sealed": plan.player in plan.sealed,
        "waiting": [view.name(each) for each in plan.waiting],
    }


def _name(actor: str, view: View) -> str:
    return ORGANISER if actor == ORGANISER else view.name(actor)


def _legal(prompt: Prompt | None) -> dict[str, Any] | None:
    match prompt:
        case Choose():
            return {"choices": _choices(prompt.choices), "decline": prompt.decline or None}
        case PickTerritory():
            return {"territories": list(prompt.legal), "decline": prompt.decline or None}
        case PickPath():
            return {
                "origin": prompt.origin,
                "routes": {end: list(route) for end, route in prompt.routes.items()},
                "stay": prompt.stay,
                "choices": _choices(prompt.shortcuts),
            }
        case RollDice():
            return {"sides": prompt.sides, "dice": list(prompt.labels)}
        case Form():
            return {"fields": [_field(field) for field in prompt.fields]}
    return None


def _choices(choices: Iterable[Choice]) -> dict[str, str]:
    return {choice.id: choice.label for choice in choices if not choice.blocked}


def _field(field: Field) -> dict[str, Any]:
    return {
        "key": field.key,
        "label": f"{field.group}, {field.label}" if field.group else field.label,
        "default": json.loads(json.dumps(field.default)),
        "when": {field.when[0]: list(field.when[1])} if field.when else None,
        **({"defaults": json.loads(json.dumps(dict([field.follows])))} if field.follows else {}),
        **_range_of(field),
    }


def _range_of(field: Field) -> dict[str, Any]:
    match field:
        case Number():
            return {"kind": "number", "low": field.low, "high": field.high}
        case Text():
            return {"kind": "text", "longest": field.longest}
        case Select():
            return {"kind": "select", "choices": _choices(field.choices)}
        case Several():
            choices = _choices(field.choices)
            most = len(choices) if field.most is None else field.most
            return {"kind": "several", "choices": choices, "fewest": field.fewest, "most": most}
        case Place():
            return {"kind": "territory", "territories": list(field.legal)}
        case Table():
            columns = [_field(column) for column in field.columns]
            return {"kind": "table", "columns": columns, "fewest": field.fewest, "most": field.most}
        case Grid():
            rows = [
                {"id": row.id, "label": row.label, "cells": [_field(cell) for cell in row.cells]}
                for row in field.rows
            ]
            return {"kind": "grid", "rows": rows}
        case Allocation():
            return {
                "kind": "allocation",
                "bins": {bin.id: bin.label for bin in field.bins},
                "items": [msgspec.to_builtins(item) for item in field.items],
                "leave_out": bool(field.left_out),
            }
    return {"kind": "toggle"}
