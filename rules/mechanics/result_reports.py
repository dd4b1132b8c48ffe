"""Players report their own result. It stands once every side has reported the same one."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct, json

from forlorn.campaign.asking import asides_of, line_of
from forlorn.campaign.errands import ERRANDS, PHOTO, Errand
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Field, Form, Grid, Select, Several, Toggle
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, SideRecord
from forlorn.rules.mechanics.battles.entry import ResultQuestion, report_field
from forlorn.rules.mechanics.battles.hooks import PLAY_ENDED
from forlorn.rules.mechanics.companion.keeping import final_score
from forlorn.rules.mechanics.words import listed

MOST_PHOTOS: Final = 5  # sent by one side of one battle, since each stays in the file
_WORDS: Final = report_field()

module = Module()


class Report(Struct, frozen=True):
    result: dict[str, Answer]  # an answer to the battle's own question, without its words
    words: str


class Reports(SideRecord, frozen=True, kw_only=True, tag="result_reports"):
    waiting: dict[str, Report]  # by side, until the battle has a result
    photos: dict[str, tuple[str, ...]]  # by side. Each takes the place of the one before


def reports_of(view: View, battle: str) -> Reports:
    blank = Reports(id=battle, audience=EVERYONE, waiting={}, photos={})
    return view.find(Reports, battle) or blank


def _question(view: View, battle: str) -> ResultQuestion | None:
    steps = (*line_of(view)[:1], *asides_of(view))
    return next((s for s in steps if isinstance(s, ResultQuestion) and s.subject == battle), None)


def as_answer(view: View, battle: str, side: str) -> dict[str, Answer]:
    """That side's result, with the words of all who agree with it."""
    waiting = reports_of(view, battle).waiting
    result = waiting[side].result
    words = {p: each.words for p, each in waiting.items() if each.words and each.result == result}
    told = (f"{view.name(p)}: {text}" if len(words) > 1 else text for p, text in words.items())
    return result | {_WORDS.key: "\n".join(told)[: _WORDS.longest]}


def is_disputed(view: View, battle: str) -> bool:
    results = [each.result for each in reports_of(view, battle).waiting.values()]
    return any(each != results[0] for each in results)


def where_it_stands(view: View, battle: Battle) -> str:
    """Of a result that has been reported and does not stand yet."""
    waiting = reports_of(view, battle.id).waiting
    if not waiting:
        return ""
    if is_disputed(view, battle.id):
        return "The reports disagree, so the organiser decides."
    players = {player.id for player in view.players if not player.gone}
    silent = [side for side in battle.sides if side not in waiting]
    if silent and players.issuperset(silent):
        names = listed(map(view.name, silent))
        return f"A result is reported. It is for {names} to confirm, or the organiser to accept."
    return "A result is reported. It is for the organiser to accept."


def report_notes(view: View, battle: str) -> Iterator[Note]:
    """What each side says, in the boxes that they have filled in."""
    question = _question(view, battle)
    fields = question.ask(view.public()).fields if question else ()
    for side, report in reports_of(view, battle).waiting.items():
        said = (_in_words(f, report.result[f.key]) for f in fields if f.key in report.result)
        title = f"{view.name(side)} reports"
        quote = f"\n“{report.words}”" if report.words else ""
        yield Note(
            title, (" · ".join(filter(None, said)) or "Nothing was filled in.") + quote, player=side
        )


def _in_words(field: Field, value: Answer) -> str:
    if value == field.default:
        return ""
    label = f"{field.group}, {field.label}" if field.group else field.label
    lead = label if label.endswith("?") else f"{label}:"
    match field:
        case Select() | Several():
            names = {choice.id: choice.label for choice in field.choices}
            ids = [value] if isinstance(field, Select) else value
            return f"{lead} {', '.join(names.get(each, each) for each in ids) or 'none'}"
        case Toggle():
            return f"{lead} {'yes' if value else 'no'}"
        case Grid():
            return "; ".join(_cells(field, value))
    return f"{lead} {value}"


def _cells(grid: Grid, value: Answer) -> Iterator[str]:
    for row in grid.rows:
        given = value.get(row.id, {})
        cells = (_in_words(cell, given.get(cell.key, cell.default)) for cell in row.cells)
        if said := ", ".join(filter(None, cells)):
            yield f"{row.label} ({said})"


class ReportResult(Errand, frozen=True, tag="battles.report"):
    """To confirm a report is to make the same one, and to dispute it is to make another."""

    battle: str

    def ask(self, view: View) -> Form | None:
        battle, question = view.get(Battle, self.battle), _question(view, self.battle)
        if question is None:
            return None
        form, reports = question.ask(view), reports_of(view, self.battle)
        start = reports.waiting.get(self.actor) or next(iter(reports.waiting.values()), None)
        own = start.words if start and self.actor in reports.waiting else ""
        words = _WORDS.but(label="A few words", group="", folded=False, default=own)

        def fault(answer: Answer) -> str:
            if answer.get(PHOTO.key) and len(reports.photos.get(self.actor, ())) >= MOST_PHOTOS:
                return f"You have sent {MOST_PHOTOS} photos of this battle, which is the most."
            return form.fault(answer)

        counted = dict(form.suggested) | final_score(view, battle)
        return form.but(
            title=f"Report on battle {battle.number}: {battle.title}",
            text="It stands once every side has confirmed it, or the organiser accepts it.",
            fields=[*(each for each in form.fields if each.key != words.key), words, PHOTO],
            suggested=start.result if start else counted,
            fault=fault,
            confirm="Report it",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle, reports, side = tx.get(Battle, self.battle), reports_of(tx, self.battle), self.actor
        result = json.decode(json.encode(answer))  # as it will be read back, to compare
        photo, words = result.pop(PHOTO.key), result.pop(_WORDS.key)
        sent = {side: (*reports.photos.get(side, ()), photo)} if photo else {}
        others = [each.result for p, each in reports.waiting.items() if p != side]
        waiting = reports.waiting | {side: Report(result, words)}
        tx.update(reports, waiting=waiting, photos=reports.photos | sent)
        verb = "confirmed" if result in others else "disputed" if others else "reported"
        text = f"{tx.name(side)} {verb} the result of battle {battle.number}."
        tx.log(EVERYONE, text, player=side, territory=battle.territory)

    def settles(self, view: View) -> tuple[ResultQuestion, Answer] | None:
        question, sides = _question(view, self.battle), view.get(Battle, self.battle).sides
        heard = set(sides) <= set(reports_of(view, self.battle).waiting)
        if question and heard and not is_disputed(view, self.battle):
            return question, as_answer(view, self.battle, self.actor)
        return None


@module.adds(ERRANDS)
def _own_battles(view: View, player: str) -> Iterator[ReportResult]:
    for battle in view.all(Battle):
        if player in battle.sides and not battle.result:
            yield ReportResult(player, battle.id)


@module.on(PLAY_ENDED)
def _decided(tx: Transaction, battle: Battle) -> None:
    if reports := tx.find(Reports, battle.id):
        tx.update(reports, waiting={})
