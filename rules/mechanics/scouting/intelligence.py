"""What is known of enemy strength. It keeps its date, and goes stale."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.records import EVERYONE, PUBLIC, Record, only
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.engagements import battles_of, muster_of
from forlorn.rules.mechanics.armies.forces import Detachment, Strength, kind_of, on_map, whose
from forlorn.rules.mechanics.armies.hooks import ANNIHILATED
from forlorn.rules.mechanics.display.hooks import BRIEFING_SECTIONS, SECRETS
from forlorn.rules.mechanics.scouting.exploration import Survey, survey_note

module = Module()


class Sighting(Record, frozen=True, kw_only=True, tag="sighting"):
    """Its id is the seat that knows, then the detachment."""

    turn: int
    territory: str
    points: int
    units: tuple[str, ...] = ()


def sight(tx: Transaction, seat: str, detachment: Detachment) -> Sighting:
    """The public learns only its points."""
    strength = tx.get(Strength, detachment.id)
    sighting = Sighting(
        id=f"{seat}/{detachment.id}",
        audience=(seat,),
        turn=tx.turn,
        territory=detachment.territory,
        points=strength.points,
        units=() if seat == PUBLIC else tuple(squad.label for squad in strength.survivors),
    )
    tx.put(sighting)
    return sighting


@module.on(ANNIHILATED)
def _forget(tx: Transaction, detachment: Detachment) -> None:
    """What is bought back under its name is a fresh force."""
    for sighting in tx.all(Sighting):
        if sighting.id.partition("/")[2] == detachment.id:
            tx.delete(sighting)


def scout(tx: Transaction, player: str, territories: tuple[str, ...]) -> None:
    """The player learns the enemy detachments in these territories."""
    seen = [d for d in on_map(tx) if d.owner != player and d.territory in territories]
    for detachment in seen:
        sighting = sight(tx, player, detachment)
        has = ": ".join(filter(None, (f"{sighting.points:,} pts", ", ".join(sighting.units))))
        place = tx.map.called(detachment.territory)
        text = f"Scouted: the {whose(tx, detachment)} at {place} has {has}."
        tx.log(only(player), text, player=detachment.owner, territory=detachment.territory)


def last_sighting(view: View, detachment: Detachment) -> Sighting | None:
    # In one turn a public sighting is the later one: it comes with a battle's result.
    known = (view.find(Sighting, f"{seat}/{detachment.id}") for seat in (*EVERYONE, view.seat))
    return max(filter(None, known), key=lambda sighting: sighting.turn, default=None)


def known_points(view: View, detachment: Detachment) -> tuple[int, int] | None:
    """Its points as this seat last knew them, and the turn that was in."""
    if strength := view.find(Strength, detachment.id):
        return strength.points, view.turn
    for battle in battles_of(view, detachment):
        if battle.stage != "settled" and (muster := muster_of(view, battle, detachment.owner)):
            return muster.points, view.turn
    sighting = last_sighting(view, detachment)
    return (sighting.points, sighting.turn) if sighting else None


def known_units(view: View, detachment: Detachment) -> str:
    """A rival's units as this seat last saw them, with the date; or ""."""
    seen = view.find(Sighting, f"{view.seat}/{detachment.id}")
    return f"Seen in turn {seen.turn}: {', '.join(seen.units)}." if seen and seen.units else ""


def _known_of(view: View, rival: str) -> Iterator[str]:
    for detachment in on_map(view):
        if detachment.owner == rival and (known := known_points(view, detachment)):
            points, turn = known
            kind = kind_of(view, detachment)
            called = kind.short if detachment.name == kind.name else detachment.name
            name = f"{called}, now at {view.map.labelled(detachment.territory)}"
            yield f"{name}: {points:,} pts{f' in turn {turn}' if turn < view.turn else ''}."


@module.adds(BRIEFING_SECTIONS)
def _scouted(view: View) -> Iterator[Section]:
    notes = [
        Note(rival.name, known, player=rival.id)
        for rival in view.players
        if rival.id != view.seat and (known := " ".join(_known_of(view, rival.id)))
    ]
    for survey in view.all(Survey):
        if survey.audience != EVERYONE and (found := survey_note(view, survey)):
            title = f"{view.map.labelled(survey.id)}: {found.title}"
            notes.append(Note(title, found.text, icon=found.icon))
    yield Section("What you have scouted", tuple(notes), "Nothing yet.")


@module.adds(SECRETS)
def _rivals_units(view: View) -> Iterator[Section]:
    """On the slip, since they would push a briefing past its one sheet."""
    if notes := tuple(
        Note(whose(view, each), units, player=each.owner)
        for each in on_map(view)
        if (units := known_units(view, each))
    ):
        yield Section("Rivals’ units", notes)
