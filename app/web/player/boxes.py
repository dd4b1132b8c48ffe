"""A form's fields as they stand on a page: what was posted, or else their defaults.

A posted value may be anything at all. It is shown again as it came, and the prompt judges it.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import request
from werkzeug.datastructures import FileStorage

from forlorn.app.web.player.tapping import tapped
from forlorn.campaign.errors import CampaignError, Refusal
from forlorn.campaign.prompts import (
    Allocation,
    Answer,
    Choice,
    Field,
    Grid,
    Imported,
    Importer,
    Number,
    Place,
    Select,
    Several,
    Table,
    Tally,
    Text,
    Toggle,
)


@dataclass
class Box:
    field: Field
    name: str
    value: Answer
    rows: Sequence[Sequence["Box"]] = ()  # of a table or a grid
    tallies: Mapping[str, Tally] | None = None  # by bin, and under "" for the whole
    remarks: Sequence[str] = ()  # on a tap or an import that has just been made
    follows: str = ""  # what its default rests on. If that changes, it starts again
    pasted: str = ""  # a list that has yet to be read into the table
    unread: bool = False  # there is one, pasted or as a file

    @property
    def kind(self) -> str:
        kinds = (Number, Text, Toggle, Select, Several, Place, Table, Grid, Allocation)
        return next(kind.__name__.lower() for kind in kinds if isinstance(self.field, kind))

    @property
    def is_brief(self) -> bool:
        """Whether it is a choice among a few bare words, which can share a row."""
        choices = self.field.choices if isinstance(self.field, Select) else ()
        bare = all(each == Choice(each.id, each.label) and len(each.label) < 20 for each in choices)
        return 0 < len(choices) < 6 and bare


def pressed() -> str:
    """The button that sent the form, or "" for a preview."""
    return request.form.get("do", "")


def fill(fields: Sequence[Field], prefix: str, start: Mapping[str, Answer] = {}) -> list[Box]:
    """A box for each field that applies, given the answers before it."""
    boxes: list[Box] = []
    sound: dict[str, Answer] = {}
    for asked in fields:
        if asked.applies(sound):
            field, name = asked.given(sound), f"{prefix}.{asked.key}"
            follows = str(sound.get(field.follows[0])) if field.follows else ""
            if isinstance(
                field, Number | Toggle | Select
            ):  # a count that another phone has saved wins
                follows += f"={field.default}"
            posted = request.form.get(f"{name}.shown") == follows
            box = _box(field, name, start.get(field.key, field.default), posted)
            box.follows = follows
            boxes.append(box)
            try:
                sound[field.key] = field.check(box.value)
            except Refusal:
                sound[field.key] = None if field.default is None else field.example()
    return boxes


def values(boxes: Sequence[Box]) -> dict[str, Answer]:
    return {box.field.key: box.value for box in boxes}


def _box(field: Field, name: str, usual: Answer, posted: bool) -> Box:
    match field:
        case Table():
            return _table(field, name, usual or (), posted)
        case Grid():
            return _grid(field, name, usual, posted)
        case Allocation():
            return _allocation(field, name, usual, posted)
    box = Box(field, name, _read(field, name) if posted else usual)
    if isinstance(field, Place) and (territory := tapped(name)):
        if territory in field.legal:
            box.value = territory
        else:
            box.remarks = [field.why_not(territory)]
    return box


def _read(field: Field, name: str) -> Answer:
    text = request.form.get(name, "")
    match field:
        case Toggle():
            return bool(text)
        case Text():
            return text.replace("\r\n", "\n")
        case Several():
            # They are ranked in the order that they were ticked.
            ticked, before = request.form.getlist(name), request.form.getlist(f"{name}.order")
            return [each for each in dict.fromkeys([*before, *ticked]) if each in ticked]
        case Number():
            with suppress(ValueError):
                return int(text)
    return text or None


def _cells(fields: Sequence[Field], name: str, usual: Mapping[str, Answer] | None) -> list[Box]:
    """With no `usual`, as they were posted."""
    return [
        _box(cell, f"{name}.{cell.key}", (usual or {}).get(cell.key, cell.default), usual is None)
        for cell in fields
    ]


def _table(field: Table, name: str, usual: Answer, posted: bool) -> Box:
    rows, remarks = list(usual), list[str]()
    if posted:
        ids = request.form.getlist(f"{name}.id")[: field.most + 1]
        rows = [
            ({"id": id} if id else {}) | values(_cells(field.columns, f"{name}.{n}", None))
            for n, id in enumerate(ids)
            if pressed() != f"{name}.{n}.remove"
        ]
    pasted, file = request.form.get(f"{name}.pasted", ""), request.files.get(f"{name}.file")
    if pressed() == f"{name}.add":
        rows.append({})
    if field.importer and pressed() in (f"{name}.replace", f"{name}.extend"):
        try:
            imported = _uploaded(field.importer, file) if file else field.importer.from_text(pasted)
            kept = rows if pressed() == f"{name}.extend" else []
            if len(kept) + len(imported.rows) > field.most:
                raise Refusal(f"There is room for {field.most:,} {field.noun}s.")
            rows, remarks = [*kept, *imported.rows], list(imported.warnings)
            pasted, file = "", None
        except CampaignError as error:
            remarks = [f"Nothing was imported. {error}"]
    boxes = [_cells(field.columns, f"{name}.{n}", row) for n, row in enumerate(rows)]
    rows = [
        ({"id": row["id"]} if "id" in row else {}) | values(cells)
        for row, cells in zip(rows, boxes, strict=True)
    ]
    tally = _tally(lambda: field.tally([field.check_row(n, row) for n, row in enumerate(rows, 1)]))
    return Box(
        field,
        name,
        rows,
        boxes,
        {"": tally},
        remarks,
        pasted=pasted,
        unread=bool(file or pasted.strip()),
    )


def _uploaded(importer: Importer, upload: FileStorage) -> Imported:
    with TemporaryDirectory() as folder:
        suffix = Path(upload.filename or "").suffix.lower()
        file = Path(folder, f"Your list{suffix if suffix in importer.suffixes else ''}")
        upload.save(file)
        try:
            return importer.from_file(file)
        except CampaignError as error:
            raise Refusal(str(error).replace(str(file), file.name)) from error


def _grid(field: Grid, name: str, usual: Answer, posted: bool) -> Box:
    shown = request.form.getlist(f"{name}.id") if posted else []
    rows = [
        _cells(row.cells, f"{name}.{row.id}", None if row.id in shown else usual.get(row.id, {}))
        for row in field.rows
    ]
    value = {row.id: values(cells) for row, cells in zip(field.rows, rows, strict=True)}
    return Box(
        field, name, value, rows, {"": _tally(lambda: Tally(field.total(field.check(value))))}
    )


def _allocation(field: Allocation, name: str, usual: Answer, posted: bool) -> Box:
    homes = field.homes(usual)
    if field.suggest and pressed() == f"{name}.suggest":
        homes = field.homes(field.suggest(field.earlier))
    elif posted:
        homes = {item: request.form.get(f"{name}.{item}", bin) for item, bin in homes.items()}
    placed = field.placed(homes)
    return Box(field, name, placed, tallies=field.tallies(placed))


def _tally(work: Callable[[], Tally]) -> Tally:
    try:
        return work()
    except Refusal as refusal:
        return Tally(faults=(str(refusal),))
