"""The pages of a mission's words, scoring and dice tables."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Final

from msgspec.structs import replace

from forlorn.app.desktop.house_rules.editors import TableEditor
from forlorn.app.desktop.house_rules.missions import boxes
from forlorn.app.desktop.house_rules.missions.boxes import Changed, icon_tool, titled, tool
from forlorn.app.desktop.house_rules.missions.draft import Draft
from forlorn.app.desktop.house_rules.missions.shapes import first_diagram
from forlorn.app.desktop.widgets.layout import Item, card, column, row
from forlorn.app.desktop.widgets.text import tag
from forlorn.rules.mechanics.companion.script import UNLETTERED, Event, ScoringLine
from forlorn.rules.mechanics.dice_tables import Row, Table
from forlorn.rules.mechanics.missions.limits import MOST_LISTED, MOST_POINTS, MOST_ROUNDS
from forlorn.rules.mechanics.missions.scenario import Equipment, Rule, plain
from forlorn.rules.mechanics.missions.wording import MOMENTS

# What a card is given: its item, and for each field of it a function that changes that.
Card = Callable[[Any, Callable[[str], Changed]], Iterator[Item]]

_PASSAGES: Final = {
    "setup": ("Set-up", "The steps before round 1, in order.", "a step"),
    "objectives": ("Objectives", "How markers are won and kept.", "a passage"),
    "rules": ("Special rules", "", "a rule"),
    "equipment": ("Equipment", "", "equipment"),
}
_POOLS: Final = {
    "markers": "Markers held",
    "most": "Holding most markers",
    "enemies": "Enemy units",
    "": "Something else",
}
_WHO: Final = {"both": "Every side", "attacker": "The attacker", "defender": "The defender"}
_ZONES: Final = {"": "Anywhere", "own": "In your own zone", "rival": "In a rival’s zone"}
_ROLLED: Final = {
    "before": "Before the battle",
    "deployment": "While deploying",
    "round": "As each round begins",
    "round_end": "As each round ends",
    "any": "When a player calls for it",
}
_FURTHER: Final = {0: "No", **{n: f"On a {n}+" for n in range(2, 7)}}
HELD: Final = ScoringLine("Markers held", 1, "round", pool="markers")


class Forms:
    """`keys` are those that can be changed, and `seats` the numbers of players on offer."""

    def __init__(self, draft: Draft, keys: Sequence[str], seats: Sequence[int]) -> None:
        self._draft, self._keys, self._seats = draft, keys, seats

    def words(self) -> Iterator[Item]:
        it, keys = self._draft.mission, self._keys
        if "name" in keys:
            yield titled(boxes.text("Name", it.name, self._setter("name")))
            yield titled(
                boxes.prose("The story, in a line or two", it.summary, self._setter("summary"))
            )
        if "sides" in keys and len(self._seats) > 1:
            ticks = (boxes.tick(str(n), n in it.sides, partial(self._seat, n)) for n in self._seats)
            yield row(tag("Players", "field"), *ticks, None, gap=14)
        if "rounds" in keys:
            yield row(*self._length(), None, gap=14)
        for key, name, hint in (
            ("terrain", "Terrain", "Such as: 10–15 pieces"),
            ("needs", "Each army must have", "Such as: at least one hero"),
        ):
            if key in keys:
                yield titled(boxes.text(name, getattr(it, key), self._setter(key), hint))
        for key, (title, help, noun) in _PASSAGES.items():
            if key in keys:
                fresh = (Equipment if key == "equipment" else Rule)("", "")
                yield from self._list(key, title, help, noun, fresh, _passage)

    def scoring(self) -> Iterator[Item]:
        help = "Each line is on the sheet, and the companion counts it. Most VP wins."
        yield from self._list("scoring", "Ways to score", help, "a way to score", HELD, self._line)
        if "markers" in self._keys:
            hint = "Such as 6 or D3+2. Leave it empty if the diagram shows them all"
            markers = self._draft.mission.markers
            yield titled(boxes.text("Markers in all", markers, self._setter("markers"), hint))

    def tables(self) -> Iterator[Item]:
        fresh = Event(Table("", "D6", (Row(5, "Nothing happens."), Row(6, "")), _ROLLED["round"]))
        help = "They are on the sheet, and the companion rolls them."
        yield from self._list("events", "Dice tables", help, "a table", fresh, _event)

    def _setter(self, key: str) -> Changed:
        return lambda value: self._draft.set(key, **{key: value})

    def _seat(self, number: int, ticked: bool) -> None:
        it = self._draft.mission
        sides = tuple(sorted({*it.sides, number} if ticked else set(it.sides) - {number}))
        self._draft.set(sides=sides, diagrams={number: first_diagram(number)} | it.diagrams)

    def _length(self) -> Iterator[Item]:
        it = self._draft.mission
        yield titled(boxes.whole("Rounds", it.rounds, self._setter("rounds"), 1, MOST_ROUNDS))
        if "goes_on" not in self._keys:
            return

        def set_roll(place: int, roll: int) -> None:
            rolls = self._draft.mission.goes_on
            rolls = (*rolls[:place], roll, *rolls[place + 1 :]) if roll else rolls[:place]
            endless = self._draft.mission.open_ended and bool(rolls)
            self._draft.reshape(goes_on=rolls, open_ended=endless)

        for place, roll in enumerate((*it.goes_on, 0)[:4]):
            name = "And another" if place else "A further round"
            yield titled(boxes.one_of(name, roll, partial(set_roll, place), _FURTHER))
        if it.goes_on:
            yield column(None, boxes.tick("And so on", it.open_ended, self._setter("open_ended")))

    def _list(
        self, key: str, title: str, help: str, noun: str, fresh: object, make: Card
    ) -> Iterator[Item]:
        def items() -> list[Any]:
            return list(getattr(self._draft.mission, key))

        def setter(place: int, field: str) -> Changed:
            def change(value: Any) -> None:
                now = items()
                now[place] = replace(now[place], **{field: value}) if field else value(now[place])
                self._draft.set((key, place, field), **{key: tuple(now)})

            return change

        def move(place: int, to: int | None) -> None:
            item = (now := items()).pop(place)
            self._draft.reshape(**{key: tuple(now if to is None else [*now[:to], item, *now[to:]])})

        heading = row(tag(title, "strong"), tag(help, "small"), None, gap=10)
        yield column(heading, margins=(0, 8, 0, 0))
        for place, item in enumerate(items()):
            first, *rest = make(item, partial(setter, place))
            up = icon_tool("Move it up", "arrow-up", partial(move, place, place - 1))
            up.setEnabled(place > 0)
            remove = icon_tool("Remove it", "close", partial(move, place, None))
            yield card(row(first, up, remove, grows=first), *rest)
        add = tool(
            f"Add {noun}", lambda: self._draft.reshape(**{key: (*items(), fresh)}), "plus", "link"
        )
        add.setEnabled(len(items()) < MOST_LISTED)
        yield row(add, None)

    def _line(self, line: ScoringLine, sets: Callable[[str], Changed]) -> Iterator[Item]:
        def recast(field: str, value: str) -> None:
            def cast(old: ScoringLine) -> ScoringLine:
                new = replace(old, **{field: value})
                if field == "when":
                    return replace(new, from_round=1, once=False) if value == "end" else new
                text = old.text if old.text not in _POOLS.values() else _POOLS[value] * bool(value)
                most = 1 if value == "most" else old.most
                return ScoringLine(
                    text, old.points, old.when, old.who, most, old.once, old.from_round, value
                )

            sets("")(cast)
            self._draft.reshaped.emit()

        yield boxes.text(
            "What scores", line.text, sets("text"), "Such as: The enemy general killed"
        )
        pools = _POOLS | ({} if line.pool in _POOLS else {line.pool: "One thing, for either side"})
        mosts = {99: "For each one", 1: "Just once, if met"}
        mosts |= {n: f"For each, up to {n}" for n in sorted({*range(2, 11), line.most} - {1, 99})}
        main = (
            boxes.whole("VP", line.points, sets("points"), 1, MOST_POINTS),
            boxes.one_of("Scored", line.most, sets("most"), mosts),
            boxes.one_of("When", line.when, partial(recast, "when"), MOMENTS),
            boxes.one_of("It counts", line.pool, partial(recast, "pool"), pools),
        )
        yield row(*map(titled, main), None, gap=10)
        more: list[Item] = []
        if self._draft.mission.sides == (2,) or line.who != "both":
            more.append(titled(boxes.one_of("Who scores it", line.who, sets("who"), _WHO)))
        if line.pool == "markers":
            more.append(
                titled(boxes.one_of("Which", line.marker, sets("marker"), self._letters(line)))
            )
            more.append(titled(boxes.one_of("Where", line.zone, sets("zone"), _ZONES)))
        if line.when != "end":
            first = boxes.whole("From round", line.from_round, sets("from_round"), 1, MOST_ROUNDS)
            more += (
                titled(first),
                column(None, boxes.tick("In one round only", line.once, sets("once"))),
            )
        yield row(*more, None, gap=10)

    def _letters(self, line: ScoringLine) -> dict[str, str]:
        diagrams = self._draft.mission.diagrams.values()
        letters = {each.label for it in diagrams for each in it.markers} | {line.marker}
        lettered = {each: f"Marker {each}" for each in sorted(letters - {"", UNLETTERED})}
        return {"": "Any marker", **lettered, UNLETTERED: "With no letter"}


def _passage(passage: Rule, sets: Callable[[str], Changed]) -> Iterator[Item]:
    name = boxes.text("Heading", passage.name, sets("name"), "Its heading")
    if isinstance(passage, Equipment):
        units = boxes.text("Units to equip", passage.units, sets("units"), "All", 70)
        yield row(name, tag("Units to equip", "small"), units, grows=name)
    else:
        yield name
    yield boxes.prose("Words", passage.text, sets("text"))


def _event(event: Event, sets: Callable[[str], Changed]) -> Iterator[Item]:
    def set_table(**changes: Any) -> None:
        sets("")(lambda old: replace(old, table=replace(old.table, **changes)))

    def set_rows() -> None:
        table = editor.value()
        rows = tuple(Row(each["up_to"] or 0, each.get("text", "")) for each in table["rows"])
        set_table(dice=table["dice"], rows=rows)

    def set_moment(when: str) -> None:
        sets("when")(when)
        set_table(when=_ROLLED[when])

    yield boxes.text("Title", event.table.title, lambda title: set_table(title=title), "Its title")
    who = {None: "Once, for the table"} | _WHO
    moment = boxes.one_of("Rolled", event.when, set_moment, _ROLLED)
    first = boxes.whole("From round", event.from_round, sets("from_round"), 1, MOST_ROUNDS)
    yield row(*map(titled, (moment, boxes.one_of("By", event.who, sets("who"), who), first)), None)
    editor = TableEditor(plain(event.table), {"rows": [{}]})
    editor.edited.connect(set_rows)
    yield editor
