"""A player's briefing and slip, and the window's summary for a seat."""

from collections.abc import Collection
from itertools import takewhile

from msgspec.structs import replace

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.records import PUBLIC, UMPIRE, LogLine
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import battles
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.naming import banners, turn_name
from forlorn.rules.mechanics.display.sheets import Briefing, Slip
from forlorn.rules.mechanics.events.effects import Effect
from forlorn.rules.mechanics.events.hooks import EDGES
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.reports.battle_sheet import battle_cards
from forlorn.rules.reports.order_form import order_form
from forlorn.rules.reports.overview import battle_note, board, ledger, standings


def _news_since(view: View) -> int:
    """The turn that a reader last saw on paper."""
    return view.turn if view.clock.finished else max(view.turn - 1, 0)


def _effects(view: View) -> Section:
    if view.clock.finished:
        return Section("Benefits and penalties", ())
    on_sheets = [e.edge for e in view.all(Effect) if e.owner == view.seat and e.battle]
    edges = [edge.note() for edge in (*EDGES(view, view.seat), *on_sheets)]
    notes = sorted([*edges, *hooks.STANDING_NOTES(view)], key=lambda note: note.tone == "bad")
    return Section("Benefits and penalties", tuple(map(_lasting, notes)), "None at present.")


def _lasting(note: Note) -> Note:
    """Bare, an expiry such as "After your next battle" would read as when the effect applies."""
    when = note.aside[:1].lower() + note.aside[1:]
    if when.startswith("after "):
        return replace(note, aside=f"Ends {when}")
    spans = {"end of this turn": "This turn", "never": "For good"}
    return replace(note, aside=spans.get(when, note.aside))


def _forces(view: View) -> Section:
    return next(iter(hooks.FORCES(view)), Section("", ()))


def _forces_in_brief(view: View) -> Section:
    """With no column for where each stands."""
    forces = _forces(view)
    at = view.map.labelled
    notes = (
        replace(n, text=" · ".join(filter(None, (at(n.territory), n.text)))) for n in forces.notes
    )
    return replace(forces, notes=tuple(notes))


def _line_note(view: View, line: LogLine) -> Note:
    turn = turn_name(line.turn, view.rules.turn_word)
    return Note(line.text, label=turn, player=line.player, territory=line.territory)


def _what_changed(view: View, told: Collection[str]) -> Section:
    """The headlines that concern this player or their ground, and their own log book.

    `told` are the phases of the last turn that its own briefing has covered.
    """
    me, ground = view.seat, flags_of(view, view.seat)
    lines = [
        line
        for line in view.filed(LogLine, since=_news_since(view))
        if line.turn == view.turn or line.phase not in told
        if me in line.news_for
        or (line.headline and (line.player == me or line.territory in ground))
        or (line.audience == (me,) and not line.territory)
    ]
    return Section("What changed", tuple(_line_note(view, line) for line in lines), "Nothing yet.")


def briefing(view: View, *, fresh: bool = False) -> Briefing:
    """If `fresh`, it leaves out the news that was on the last one printed."""
    before_battles = takewhile(lambda id: id != "battles", (each.id for each in view.rules.phases))
    told = set(before_battles) if fresh and view.clock.phase == "battles" else set()
    sections = (_what_changed(view, told), *hooks.BRIEFING_SECTIONS(view))
    return replace(bare_briefing(view), sections=sections)


def bare_briefing(view: View) -> Briefing:
    """Without the news and the other sections for its back."""
    player, finished = view.seat, view.clock.finished
    arranged = view.clock.phase in ("battles", "results", "expansion", "scoring")
    no_battles = "You have no battle to play." if arranged else "No battle is arranged yet."
    since = _news_since(view)
    return Briefing(
        heading=heading(view),
        banner=banners(view)[player],
        battles=tuple(battle_cards(view)),
        no_battles=f"{heading(view).outcome}." if finished else no_battles,
        turn_word=view.rules.turn_word,
        board=board(view),
        standings=standings(view),
        ledgers=tuple(ledger(view, player, unit, since) for unit in view.rules.currencies),
        effects=_effects(view),
        forces=_forces(view),
        sections=(),
        orders=order_form(view),
    )


def slip(view: View, *, fresh: bool = False) -> Slip | None:
    """If `fresh`, it leaves out what is dated before the last turn."""
    old = {turn_name(turn, view.rules.turn_word) for turn in range(_news_since(view)) if fresh}
    sections = tuple(
        replace(section, notes=tuple(note for note in section.notes if note.label not in old))
        for section in hooks.SECRETS(view)
    )
    return Slip(heading(view), banners(view)[view.seat], sections) if sections else None


def fixtures(view: View) -> list[Section]:
    """This turn's games, played or not."""
    fights = Section(
        worded(view, "Battles this turn"), tuple(battle_note(view, b) for b in battles(view))
    )
    return [fights, *hooks.FIXTURES(view), *hooks.OTHER_GAMES(view)]


def seat_sections(view: View) -> list[Section]:
    # With no map, the fixtures are in its place already.
    public = [*(fixtures(view) if view.rules.map else ()), *hooks.NOTICES(view)]
    if view.seat == PUBLIC:
        return public
    if view.seat != UMPIRE:
        return [_forces_in_brief(view), _effects(view), *hooks.SECRETS(view), *public]
    sections = public
    for player in view.players:
        seat = view.as_seat(player.id)
        secrets = [note for section in hooks.SECRETS(seat) for note in section.notes]
        sections.append(Section(player.name, (*_forces_in_brief(seat).notes, *secrets)))
    return sections
