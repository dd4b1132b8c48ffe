"""Every prompt of every rule set can be answered on a page, and means the same there."""

from random import Random

import pytest

from forlorn.campaign.prompts import (
    Allocation,
    Choice,
    Choose,
    Form,
    Grid,
    PickPath,
    RollDice,
    Several,
    Table,
    Toggle,
)
from forlorn.campaign.records import ORGANISER, PUBLIC, tag_of
from forlorn.campaign.seat import Seat
from tests.app.web.club import question_page
from tests.app.web.every_field import every_field, put_to_ann
from tests.rules.random_play.player import choose, every_rule_set, random_campaign

READING = ("overview", "army", "table", "rules")


def boxes_for(field, name, value):
    """What a player who meant this answer would leave in the boxes."""
    match field:
        case Table():
            yield f"{name}.id", [row.get("id", "") for row in value]
            for n, row in enumerate(value):
                for column in field.columns:
                    yield from boxes_for(column, f"{name}.{n}.{column.key}", row[column.key])
        case Grid():
            for row in field.rows:
                for cell in row.cells:
                    box = f"{name}.{row.id}.{cell.key}"
                    yield from boxes_for(cell, box, value[row.id][cell.key])
        case Allocation():
            yield from ((f"{name}.{item}", bin) for item, bin in field.homes(value).items())
        case Several():
            yield from ((name, value), (f"{name}.order", []))
        case Toggle():
            yield name, ["on"] * value
        case _:
            yield name, str(value)


def enter(page, prompt, answer):
    if isinstance(prompt, Form):
        for field in prompt.fields:  # one at a time, since each may bring others onto the page
            if field.key in answer:
                assert f"f.{field.key}.shown" in page.form
                boxes = dict(boxes_for(field, f"f.{field.key}", answer[field.key]))
                if any(page.form.getlist(box) != [typed] for box, typed in boxes.items()):
                    page = page.send("", boxes)
        return page.send("confirm")
    if isinstance(prompt, Choose):
        return page.send("confirm", {"choice": answer})
    if isinstance(prompt, PickPath) and isinstance(answer, str):
        others = [*([] if prompt.fault([]) else [[]]), *(each.id for each in prompt.shortcuts)]
        return page.send(f"other.{others.index(answer)}")
    if not answer:
        return page.send("other.0")
    if isinstance(prompt, RollDice):
        return page.send("confirm", {f"die.{n}": str(face) for n, face in enumerate(answer)})
    for stop in answer if isinstance(prompt, PickPath) else [answer]:
        page = page.tap(stop, stepwise="on")
    return page.send("confirm")


@every_rule_set
@pytest.mark.parametrize(("orders", "dice"), [("sealed", "app"), ("in_turn", "typed")])
def test_each_kind_of_question_is_answered_through_its_page(rules, orders, dice, host, monkeypatch):
    monkeypatch.setattr("forlorn.app.web.limits.FOR_A_PLAYER", 10**6)
    options = {"orders": orders, "dice": dice, "progression": "on"}
    campaign = random_campaign(rules, 1, players=4, turns=2, **options)
    club, generator, met = host(campaign, shared=True), Random(1), set()
    while not campaign.view().clock.finished:
        asked, answer = choose(campaign, generator)
        kind = tag_of(type(asked.step)) if asked.step else "roll"
        if asked.actor == ORGANISER or kind in met or (asked.unqueued and not asked.slot):
            campaign.answer(asked.id, {} if kind == "attendance.take" else answer)
            continue
        met.add(kind)
        phone, answer = club.phone(asked.actor), asked.prompt.check(answer)
        page = question_page(phone, asked)
        reply = enter(page, asked.prompt, answer)
        assert reply.status == 200 and reply.response.history, (kind, reply.text)
        assert next(campaign.journal.entries()).answer == answer, kind
        if len(met) % 5 == 1:
            assert {phone.open(each).status for each in READING} == {200}
    assert met or rules.id == "locations"
    assert {club.phone("p1").open(each).status for each in READING} == {200}
    assert club.phone(PUBLIC).open().status == 200


def test_every_kind_of_field_comes_back_as_it_was_meant(club, monkeypatch):
    form, generator, given = every_field(), Random(1), []
    asked = put_to_ann(form, monkeypatch)
    monkeypatch.setattr(Seat, "answer", lambda _seat, _id, answer: given.append(form.check(answer)))
    monkeypatch.setattr("forlorn.app.web.limits.FOR_A_PLAYER", 10**6)
    answers = [form.random(generator) for _ in range(6)]
    for answer in answers:
        enter(question_page(club.phone("p1"), asked), form, answer)
    assert given == answers and len({"secret" in answer for answer in answers}) == 2


def test_a_choice_that_is_somewhere_can_be_tapped(club, monkeypatch):
    choices = [Choice("near", "Near", territory="F1"), Choice("far", "Far", territory="F2")]
    put_to_ann(Choose(title="Retreat", choices=choices), monkeypatch)
    assert club.phone("p1").open().tap("F2").tap("F9").form["choice"] == "far"


def test_a_form_follows_its_own_answers(club, monkeypatch):
    form = every_field()
    page = question_page(club.phone("p1"), put_to_ann(form, monkeypatch))
    assert (page.form["f.size"], "f.secret" in page.form) == ("10", False)
    page = page.send("", {"f.size": "11", "f.hidden": "on"})
    assert (page.form["f.size"], page.form["f.secret"]) == ("11", "Hush")
    assert page.send("", {"f.kind": "b"}).form["f.size"] == "20"
    ranked = page.send("", {"f.rank": ["c"]}).send("", {"f.rank": ["a", "c"]})
    assert ranked.form.getlist("f.rank.order") == ["c", "a"]
    assert page.tap("F2", "f.where").form["f.where"] == "F2"
    assert "Too far" in page.tap("F9", "f.where").text
    assert page.send("f.share.suggest").form["f.share.x"] == "rear"
