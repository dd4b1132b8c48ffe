"""The organiser changes the definition, between turns."""

from collections.abc import Iterator
from typing import Any

from msgspec import inspect
from msgspec.structs import replace

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.errors import Refusal
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Form, Text
from forlorn.campaign.records import DEFINITION, EVERYONE, ORGANISER, RuleData
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.calendar import Begun
from forlorn.rules.custom.blocks.ground import clear_unknown
from forlorn.rules.custom.book.english import English
from forlorn.rules.custom.checks.review import read_checked
from forlorn.rules.custom.files import parse_definition, to_plain, to_toml
from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.fields import MAX_BYTES, Block
from forlorn.rules.custom.schema.ground import Tile
from forlorn.rules.custom.schema.outline import members, names_in
from forlorn.rules.custom.schema.sentences import Ban, Modifier, Rule
from forlorn.rules.custom.sentences.scene import Condition, defined, said
from forlorn.rules.mechanics.missions.changing import changes_in_words, why_not
from forlorn.rules.mechanics.missions.scenario import OUR_MISSIONS
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.words import listed

module = Module()


def is_between_turns(view: View) -> bool:
    begun = view.find(Begun, "")
    return not view.clock.finished and view.turn > (begun.turn if begun else 0)


class Redefine(Act, frozen=True, tag="custom.redefine"):
    def listing(self, view: View) -> Note:
        return Note("Change the definition as text")

    def ask(self, view: View) -> Form:
        def fault(answer: Answer) -> str:
            try:
                return _why_not(view, read_checked(answer["definition"]))
            except Refusal as refusal:
                return str(refusal)

        def preview(answer: Answer) -> list[Note]:
            changes = differences(defined(view), parse_definition(answer["definition"]))
            return list(changes) or [Note("Nothing changes")]

        text = to_toml(defined(view))
        return Form(
            title="Change the campaign's definition",
            text=said(view, "It holds from this <turn> on. Nothing is worked out again."),
            fields=[
                Text(
                    key="definition", label="Definition", default=text, longest=MAX_BYTES, lines=20
                )
            ],
            fault=fault,
            preview=preview,
            confirm="Change the rules",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        old, new, options = defined(tx), parse_definition(answer["definition"]), tx.rules.options
        tx.put(RuleData(id=DEFINITION, audience=EVERYONE, body=to_plain(new)))
        for name in FEATURE_RULES.name, OUR_MISSIONS.name:
            tx.put(RuleData(id=name, audience=EVERYONE, body=tx.rules.kept[name]))
        # An option keeps the club's own value, unless the definition now says otherwise.
        values = {
            name: option(tx) if options.get(name) == option else option.default
            for name, option in tx.rules.options.items()
        }
        tx.update(tx.charter, options=values)
        for each in tx.all(Condition):
            was, now = old.states[each.state], new.states.get(each.state)
            if not now or now.on != was.on:
                tx.delete(each)
        clear_unknown(tx)
        everyone = tuple(player.id for player in tx.players)
        for note in differences(old, new):
            text = f"Rule change. {note.title}: {note.text}"
            tx.log(EVERYONE, text, news_for=everyone, headline=True)


def _why_not(view: View, new: Definition) -> str:
    old = defined(view)
    if (new.teams.kind, list(new.teams.sides)) != (old.teams.kind, list(old.teams.sides)):
        return "The teams were settled when the campaign began."
    if (new.armies is None) != (old.armies is None):
        return "Whether there are armies was settled when the campaign began."
    if replace(new.map, borders=old.map.borders, plain=old.map.plain) != old.map:
        return "The map was laid out when the campaign began. Only its edges and plain tile change."
    if new.start != old.start:
        return "The start was settled when the campaign began."
    for id, state in new.states.items():
        if old.states.get(id, state).secret != state.secret:
            return f"Whether “{state.name}” is secret was settled when it came into the rules."
    for id, tile in new.tiles.items():
        was = old.tiles.get(id, Tile(name=tile.name))
        if (tile.scatter, tile.per_player) != (was.scatter, was.per_player):
            return (
                f"Tiles were spread when the campaign began, so the number of “{tile.name}” "
                "cannot change here. Put one on the map, or take one off, with a correction."
            )
    if not new.fewest_players <= len(remaining(view)) <= new.most_players:
        return (
            f"The campaign has {len(remaining(view))} players, so the definition must allow that."
        )
    if new.end.turns != old.end.turns and 0 < new.end.turns < view.turn:
        return said(view, f"This is <turn> {view.turn} already, so the end cannot come sooner.")
    return why_not(view, new.missions.written, new.missions.shelves)


def differences(old: Definition, new: Definition) -> Iterator[Note]:
    """A note for each block that is not the same, and then how each new sentence reads."""
    for field in _fields(Definition):
        before, after = getattr(old, field.name), getattr(new, field.name)
        if before != after:
            yield Note(_title(field), f"{_difference(before, after)}.", icon="pencil")
            yield from _new_figures(English(old), English(new), before, after, _title(field))
    if old.missions.pack == new.missions.pack:
        for words in changes_in_words(
            new.missions.shelves, old.missions.written, new.missions.written
        ):
            title, _, names = words.partition(": ")
            yield Note(title, names, icon="target")
    known, english = (*old.rules, *old.modifiers, *old.bans), English(new)
    sentences: tuple[Rule | Modifier | Ban, ...] = (*new.rules, *new.modifiers, *new.bans)
    for each in sentences:
        if each not in known:
            yield Note(each.name, english.sentence(each))


def _difference(before: Any, after: Any) -> str:
    if before is None or after is None:
        return "added" if before is None else "removed"
    if isinstance(after, str | int):
        return f"“{after}”"
    if not isinstance(after, dict | tuple):
        changed = (
            f for f in _fields(type(after)) if getattr(before, f.name) != getattr(after, f.name)
        )
        return f"changed {listed(_title(field).lower() for field in changed)}"
    was, now = (
        x if isinstance(x, dict) else {each.name: each for each in x} for x in (before, after)
    )
    groups = {
        "added": [now[id] for id in now if id not in was],
        "changed": [now[id] for id in now if was.get(id, now[id]) != now[id]],
        "removed": [was[id] for id in was if id not in now],
    }
    parts = (f"{verb} {listed(x.name for x in group)}" for verb, group in groups.items() if group)
    return "; ".join(parts) or "changed"


def _new_figures(
    old: English, new: English, before: Any, after: Any, called: str
) -> Iterator[Note]:
    """What a block's prices and other amounts were, and are. Sentences are given whole."""
    if isinstance(before, dict):
        for id in (id for id in after if id in before):
            yield from _new_figures(old, new, before[id], after[id], after[id].name)
    elif isinstance(before, Block) and isinstance(after, Block):
        for field in _fields(type(after)):
            was, now = getattr(before, field.name), getattr(after, field.name)
            if was == now:
                continue
            if "currency" in names_in(field.type) and isinstance(now, dict):
                told = old.money(was) or "nothing", new.money(now) or "nothing"
            elif inspect.IntType in map(type, members(field.type)):
                told = _or_none(old, was), _or_none(new, now)
            else:
                continue
            yield Note(called, f"{_title(field)}: {told[1]}, in place of {told[0]}.")


def _or_none(english: English, amount: Amount | None) -> str:
    return "none" if amount is None else english.amount(amount)


def _fields(block: type) -> tuple[inspect.Field, ...]:
    info = inspect.type_info(block)
    assert isinstance(info, inspect.StructType)
    return info.fields


def _title(field: inspect.Field) -> str:
    described = isinstance(field.type, inspect.Metadata) and field.type.extra_json_schema
    return str((described or {}).get("title", field.name))


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if is_between_turns(view):
        yield Redefine(ORGANISER)
