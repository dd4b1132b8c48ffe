"""How two histories differ, in all that is public."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, Grid, Prompt
from forlorn.campaign.records import LogLine, Notice
from forlorn.campaign.view import View
from forlorn.map.progress import report
from forlorn.rules import reports
from forlorn.rules.mechanics.display.board import Board
from forlorn.rules.mechanics.words import listed

MOST_PINS: Final = 10  # so many of the places that differ are numbered on the map


def in_words(answer: Answer, asked: object) -> str:
    """An answer to a prompt or a field."""
    choices: Sequence[Choice] = getattr(asked, "choices", ())
    match answer:
        case bool():
            return "yes" if answer else "no"
        case int():
            return f"{answer:,}"
        case dict() if "name" not in answer:
            return "; ".join(f"{key}: {in_words(each, None)}" for key, each in answer.items())
        case dict():
            return str(answer["name"])
        case list() | tuple():
            return ", ".join(in_words(each, asked) for each in answer) or "none"
    return next((each.label for each in choices if each.id == answer), answer or "none")


def in_the_answer(prompt: Prompt, old: Answer, new: Answer) -> Iterator[Note]:
    boxes: list[tuple[str, object, Answer, Answer]] = [(prompt.title, prompt, old, new)]
    if isinstance(prompt, Form):
        boxes = []
        for field in prompt.fields:
            was, now = (each.get(field.key, field.default) for each in (old, new))
            label = f"{field.group}, {field.label}" if field.group else field.label
            if not isinstance(field, Grid):
                boxes.append((label, field, was, now))
                continue
            for row in field.rows:
                cells = was.get(row.id, {}), now[row.id]
                boxes += [
                    (f"{label}, {row.label}, {c.label}", c, cells[0].get(c.key), cells[1][c.key])
                    for c in row.cells
                ]
    for label, asked, was, now in boxes:
        if was != now:
            yield Note(label, f"{in_words(now, asked)} instead of {in_words(was, asked)}.")


def in_the_scores(before: View, after: View) -> Iterator[Note]:
    old = {row.banner.id: row.values for row in reports.standings(before).lines}
    table = reports.standings(after)
    for row in table.lines:
        pairs = zip(table.columns, old.get(row.banner.id, ()), row.values, strict=False)
        changed = [f"{c.title}: {now:,} instead of {was:,}." for c, was, now in pairs if was != now]
        if changed:
            yield Note(row.banner.name, " ".join(changed), player=row.banner.id)
    was, now = (reports.heading(view).outcome for view in (before, after))
    if was and now and was != now:
        yield Note("The campaign", f"{now} instead of {was}.", icon="trophy")


def on_the_map(before: View, after: View) -> Iterator[Note]:
    boards = reports.board(before), reports.board(after)
    pins = (f"numeric-{number}-circle" for number in range(1, MOST_PINS + 1))
    for territory, place in after.map.territories.items():
        was, now = (_what_is_on(board, territory) for board in boards)
        parts = zip(("Owner", "Features", "Pieces"), was, now, strict=True)
        if changed := [
            f"{part}: {new} instead of {old}." for part, old, new in parts if old != new
        ]:
            yield Note(
                place.name or territory,
                " ".join(changed),
                icon=next(pins, "hexagon-outline"),
                territory=territory,
            )


def _what_is_on(board: Board, territory: str) -> tuple[str, str, str]:
    def name(owner: str) -> str:
        return board.banners[owner].name if owner in board.banners else "nobody"

    symbols = (*board.features.get(territory, ()), *board.marks.get(territory, ()))
    pieces = (c for c in board.counters if c.territory == territory)
    return (
        name(board.owners.get(territory, "")),
        listed(symbol.label for symbol in symbols) or "none",
        listed(f"{c.symbol.label} of {name(c.owner)}" for c in pieces) or "none",
    )


def in_the_log(before: View, after: View, since: int) -> Iterator[Note]:
    """Whatever else is public has its line there: losses, experience, agendas, penalties."""
    was, now = _events(before, since), _events(after, since)
    report()
    notes = [
        (turn, Note(reports.turn_name(turn, after.rules.turn_word), text, aside=aside, icon=icon))
        for lines, aside, icon in ((was - now, "Goes", "minus"), (now - was, "New", "plus"))
        for turn, text in lines.elements()
    ]
    return (note for _, note in sorted(notes, key=lambda pair: pair[0]))


def _events(view: View, since: int) -> Counter[tuple[int, str]]:
    """Leaving out what the log says of the history itself."""
    report()
    own = ("An old answer was dropped", "Still on record", *(n.text for n in view.all(Notice)))
    lines = view.filed(LogLine, since=since)
    return Counter((line.turn, line.text) for line in lines if not line.text.startswith(own))
