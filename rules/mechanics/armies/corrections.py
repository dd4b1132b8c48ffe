"""The organiser's corrections to a player's strength and roster, which are secret."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Grid, GridRow, Number, Select
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES
from forlorn.rules.mechanics.armies.forces import (
    Detachment,
    Squad,
    Strength,
    detachments_of,
    field_key,
    keeps_a_roster,
    on_map,
)
from forlorn.rules.mechanics.armies.roster_rules import ARMIES
from forlorn.rules.mechanics.armies.veterans import regroup
from forlorn.rules.mechanics.corrections.correction import MENU
from forlorn.rules.mechanics.units.corrections import ArmyCorrection
from forlorn.rules.mechanics.units.replacing import NewList
from forlorn.rules.mechanics.units.roster import Roster, Unit, labels
from forlorn.rules.mechanics.units.roster_field import roster_field
from forlorn.rules.mechanics.units.service import (
    Service,
    put_service,
    service_of,
    services_of,
)

_MOST_XP = 999

module = Module()


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    players = () if view.clock.finished else dict.fromkeys(each.owner for each in on_map(view))
    yield from (SetStrength(ORGANISER, player) for player in players)
    yield from (SetRoster(ORGANISER, p) for p in players if keeps_a_roster(view, p))


def _left_empty(view: View, strengths: Iterable[Strength]) -> str:
    for strength in strengths:
        detachment = view.get(Detachment, strength.id)
        if not strength.units or not (detachment.annihilated or strength.survivors):
            return f"The {detachment.name} needs a unit. To annihilate it, correct its position."
    return ""


def _as_corrected(view: View, service: Service, row: Answer) -> Service:
    """Less experience takes back the honours that it no longer pays for."""
    xp = row["xp"] if row["models"] else 0
    kept = xp // ARMIES(view).experience.per_honour if xp < service.xp else len(service.honours)
    return replace(service, xp=xp, honours=service.honours[:kept])


class SecretCorrection(ArmyCorrection, frozen=True):
    private = True

    def listing(self, view: View) -> Note:
        return Note(view.name(self.player), label=f"{MENU} › {self.noun}", player=self.player)


class SetStrength(SecretCorrection, frozen=True, tag="detachments.set_strength"):
    noun = "An army’s strength"

    def _forces(self, view: View) -> list[Detachment]:
        return [each for each in detachments_of(view, self.player) if not each.annihilated]

    def _fields(self, view: View, detachment: Detachment) -> Iterator[Field]:
        strength = view.get(Strength, detachment.id)
        if not strength.units:
            largest = DETACHMENT_RULES(view).largest  # the limit on losses, too
            for key, label in (("points", "Points now"), ("full", "At full strength")):
                yield Number(
                    key=field_key(key, detachment),
                    label=label,
                    group=detachment.name,
                    low=1,
                    high=max(largest, strength.full),
                    step=25,
                    default=getattr(strength, key),
                )
            return
        others = [
            d for d in self._forces(view) if d == detachment or not (d.extra or detachment.extra)
        ]
        homes = [Choice(each.id, each.name) for each in others]
        rows = [
            GridRow(
                id=squad.unit.id,
                label=squad.unit.name,
                cells=[
                    Number(
                        key="models", label="Models", high=squad.unit.models, default=squad.models
                    ),
                    Number(
                        key="xp",
                        label="XP",
                        high=max(_MOST_XP, xp),
                        default=xp,
                    ),
                    Select(key="in", label="Detachment", choices=homes, default=detachment.id),
                ],
            )
            for squad in strength.units
            for xp in [service_of(view, strength.id, squad.unit.id).xp]
        ]
        yield Grid(key=field_key("units", detachment), label=detachment.name, rows=rows)

    def _corrected(self, view: View, answer: Answer) -> list[Strength]:
        strengths = {each: view.get(Strength, each.id) for each in self._forces(view)}
        if not keeps_a_roster(view, self.player):
            return [
                replace(old, **{key: answer[field_key(key, each)] for key in ("points", "full")})
                for each, old in strengths.items()
            ]
        squads: dict[str, list[Squad]] = {each.id: [] for each in strengths}
        for each, old in strengths.items():
            for squad in old.units:
                row = answer[field_key("units", each)][squad.unit.id]
                squads[row["in"]].append(Squad(squad.unit, row["models"]))
        return [old.of(squads[each.id]) for each, old in strengths.items()]

    def _rows(self, view: View, answer: Answer) -> Iterator[tuple[str, Unit, Service, Answer]]:
        for each in self._forces(view):
            for squad in view.get(Strength, each.id).units:
                row = answer[field_key("units", each)][squad.unit.id]
                yield each.id, squad.unit, service_of(view, each.id, squad.unit.id), row

    def _lost_xp(self, view: View, answer: Answer) -> str:
        for _, unit, service, row in self._rows(view, answer):
            if row["xp"] > service.xp and not row["models"]:
                return f"{unit.name} has no models, and a destroyed unit has no XP."
        return ""

    def _honours_lost(self, view: View, answer: Answer) -> Iterator[Note]:
        for _, unit, service, row in self._rows(view, answer):
            if lost := service.titles[len(_as_corrected(view, service, row).honours) :]:
                yield Note(f"{unit.name} loses honours", " ".join(lost), tone="bad")

    def form(self, view: View) -> Form:
        def fault(answer: Answer) -> str:
            strengths = self._corrected(view, answer)
            if keeps_a_roster(view, self.player):
                return _left_empty(view, strengths) or self._lost_xp(view, answer)
            over = any(strength.missing < 0 for strength in strengths)
            return "No detachment has more points than its full strength." if over else ""

        return Form(
            title=f"Correct the army of {view.name(self.player)}",
            text="No rule of composition is checked. The log does not give the figures.",
            fields=[field for each in self._forces(view) for field in self._fields(view, each)],
            fault=fault,
            preview=lambda answer: self._honours_lost(view, answer),
        )

    def effect(self, view: View, answer: Answer) -> str:
        return f"The strength of the detachments of {view.name(self.player)} was set right."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        for holder, unit, service, row in list(self._rows(tx, answer)):
            if (corrected := _as_corrected(tx, service, row)) != service:
                put_service(tx, holder, unit.id, corrected)
        regroup(tx, self._corrected(tx, answer))


class NewRoster(NewList, frozen=True, tag="detachments.new_roster"):
    private = True

    joins: str = ""  # the detachment that takes any new unit

    def services(self, view: View) -> dict[str, Service]:
        # Reversed, so that a unit is described by itself and not by a later copy.
        held = (services_of(view, each.id) for each in reversed(detachments_of(view, self.actor)))
        return {id: service for each in held for id, service in each.items() if service.xp}

    def holders(self, view: View, unit: str) -> list[str]:
        strengths = (view.get(Strength, each.id) for each in detachments_of(view, self.actor))
        return [each.id for each in strengths if any(s.unit.id == unit for s in each.units)]

    def strengths(self, view: View, units: Sequence[Unit]) -> Iterator[Strength]:
        """A unit keeps its detachment, losses and experience."""
        names, known = labels(units), {unit.id for unit in self.before}
        named = {unit.id: replace(unit, name=names[unit.id]) for unit in units}
        for detachment in detachments_of(view, self.actor):
            strength, squads = view.get(Strength, detachment.id), []
            for squad in strength.units:
                if unit := named.get(squad.unit.id):
                    models = squad.models and max(unit.models - squad.missing, 1)
                    squads.append(replace(squad, unit=unit, models=models))
            if detachment.id == self.joins:
                new = (unit for id, unit in named.items() if id not in known)
                squads += [Squad(u, 0 if detachment.annihilated else u.models) for u in new]
            yield strength.of(squads)

    def fault(self, view: View) -> str:
        return _left_empty(view, self.strengths(view, self.units))

    def put(self, tx: Transaction, units: tuple[Unit, ...]) -> None:
        self.store(tx, units)

    def store(self, tx: Transaction, units: tuple[Unit, ...]) -> None:
        for strength in list(self.strengths(tx, units)):
            tx.put(strength)
        tx.update(tx.get(Roster, self.actor), units=units)


class SetRoster(SecretCorrection, frozen=True, tag="detachments.set_roster"):
    noun = "A roster"

    def _new(self, view: View, answer: Answer) -> NewRoster:
        return replace(NewRoster.of(view, self.player, answer["roster"]), joins=answer["joins"])

    def form(self, view: View) -> Form:
        def fault(answer: Answer) -> str:
            new = self._new(view, answer)
            # An imported unit that looks new may yet prove to be another detachment's.
            sure = replace(new, joins="") if new.imported else new
            return sure.fault(view)

        units = view.get(Roster, self.player).units
        homes = [Choice(d.id, d.name) for d in detachments_of(view, self.player) if not d.extra]
        return Form(
            title=f"Correct the roster of {view.name(self.player)}",
            text="No rule of size or composition is checked. The public log names no unit.",
            fields=[
                roster_field("roster", "Master roster", units, optional=False),
                Select(key="joins", label="Any new unit joins", choices=homes, default=homes[0].id),
            ],
            fault=fault,
            preview=lambda answer: self._new(view, answer).foresee(view),
        )

    def effect(self, view: View, answer: Answer) -> str:
        return f"The roster of {view.name(self.player)} was set right."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        self._new(tx, answer).hand_in(tx)
