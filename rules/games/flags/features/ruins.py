"""Ancient ruins: the roll when a flag is placed, and all that can follow from it."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Data, Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, PickTerritory, Several
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.flags.features.outlaws import STATION, JudgeOutlaws
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import BATTLE_DECIDED
from forlorn.rules.mechanics.battles.results import is_held_over
from forlorn.rules.mechanics.challenges.spoils import is_overtaken
from forlorn.rules.mechanics.corrections.hooks import LAPSES, Lapse
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.display.board import Symbol
from forlorn.rules.mechanics.display.hooks import MARKS, STANDING_NOTES, TERRITORY_NOTES
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.effects import give_effect
from forlorn.rules.mechanics.expansion.placing import place_flag
from forlorn.rules.mechanics.features.lapses import lapses_at
from forlorn.rules.mechanics.features.uses import roll_for_vp
from forlorn.rules.mechanics.territory.control import (
    Flag,
    empty_ground,
    features,
    owner,
    raise_flag,
    set_features,
)
from forlorn.rules.mechanics.territory.features import FEATURE_RULES, summary
from forlorn.rules.mechanics.territory.hooks import FLAG_RAISED
from forlorn.rules.mechanics.turns.attendance import has_left, is_absent
from forlorn.rules.mechanics.words import count, listed

RUINS = Data("ruins", Table)

module = Module(data=[RUINS])


class Ruin(Record, frozen=True, kw_only=True, tag="ruin"):
    transporter_used: bool = False
    base_found: bool = False


class Laboratories(Record, frozen=True, kw_only=True, tag="laboratories"):
    """Another roll is owed at these ruins."""

    roller: str
    bonus: int
    due: int


def _ruin(view: View, territory: str) -> Ruin:
    return view.find(Ruin, territory) or Ruin(id=territory, audience=EVERYONE)


@module.on(FLAG_RAISED)
def _search_on_landing(tx: Transaction, player: str, territory: str, former: str) -> None:
    if former:
        _pass_roll(tx, territory, player)
    elif "ruins" in features(tx, territory) and not _ruin(tx, territory).base_found:
        tx.discard(Laboratories, territory)
        tx.then(SearchRuins(player, territory))


@module.on(BATTLE_DECIDED)
def _winner_rolls(tx: Transaction, battle: Battle) -> None:
    if battle.winner and not is_overtaken(tx, battle):
        _pass_roll(tx, battle.territory, battle.winner)


def _pass_roll(tx: Transaction, territory: str, player: str) -> None:
    if (laboratories := tx.find(Laboratories, territory)) and laboratories.roller != player:
        tx.update(laboratories, roller=player)
        text = f"The laboratory roll at {tx.map.called(territory)} passed to {tx.name(player)}."
        tx.log(EVERYONE, text, player=player, territory=territory)


def _roller(view: View, laboratories: Laboratories) -> str:
    """Nobody, once the flag there has come down. A leaver's roll goes to the hex's owner."""
    holder = owner(view, laboratories.id)
    return laboratories.roller if holder and not has_left(view, laboratories.roller) else holder


def _owed(view: View) -> list[Laboratories]:
    return [each for each in view.all(Laboratories) if _roller(view, each)]


class CallLaboratories(Step, frozen=True, tag="features.laboratories"):
    def run(self, tx: Transaction) -> None:
        locked = {battle.territory for battle in tx.all(Battle) if is_held_over(battle)}
        for laboratories in tx.all(Laboratories):
            roller, place = _roller(tx, laboratories), laboratories.id
            if not roller:
                tx.delete(laboratories)
                why = "is lost, since nobody holds it"
            elif not FEATURE_RULES(tx).features["ruins"].in_play:
                tx.delete(laboratories)
                why = "is lost, since ruins are out of play"
            elif laboratories.due > tx.turn:
                continue
            elif place in locked:
                why = "waits for the battle there"
            elif is_absent(tx, roller):
                why = f"waits, since {tx.name(roller)} is away"
            else:
                tx.delete(laboratories)
                tx.then(SearchRuins(roller, place, laboratories.bonus))
                continue
            text = f"The laboratory roll at {tx.map.called(place)} {why}."
            tx.log(EVERYONE, text, territory=place)


class SearchRuins(Step, frozen=True, tag="features.search_ruins"):
    """The roller gets any VP or trap. The territory's owner gets a transporter or a base."""

    roller: str
    territory: str
    bonus: int = 0

    def run(self, tx: Transaction) -> None:
        roller, territory, table = self.roller, self.territory, RUINS(tx)
        plus = f" at +{self.bonus}" if self.bonus else ""
        purpose = f"Search the ruins at {tx.map.called(territory)}{plus}"
        found = table.roll(tx, EVERYONE, purpose, roller, territory, self.bonus)
        ruin = _ruin(tx, territory)
        if found.effect == "transporter" and ruin.transporter_used:
            found = table.row(found.up_to + 1)
        place = tx.map.called(territory)
        text = f"{tx.name(roller)} searched the ruins of {place}{plus} and found {found.text}."
        tx.log(EVERYONE, text, player=roller, territory=territory, headline=True)

        match found.effect:
            case "trap":
                _spring_trap(tx, roller, territory)
            case "transporter":
                tx.update(ruin, transporter_used=True)
                tx.then(Transport(owner(tx, territory), territory))
            case "laboratories":
                bonus, due = self.bonus + 1, tx.turn + 1
                tx.put(
                    Laboratories(
                        id=territory, audience=EVERYONE, roller=roller, bonus=bonus, due=due
                    )
                )
            case "breakthrough":
                roll_for_vp(tx, roller, "D6", territory, "ruins")
            case "base":
                tx.update(ruin, base_found=True)
                tx.then(FitOutBase(owner(tx, territory), territory))


def _spring_trap(tx: Transaction, player: str, territory: str) -> None:
    lost = tx.roll(EVERYONE, "D6", "Models lost to the trap", by=player, subject=territory)
    trap = Edge(
        key=f"trap/{territory}",
        title=f"Booby trap at {tx.map.called(territory)}",
        text=f"Leave {count(lost, 'model')} out of your army.",
        icon="bomb",
        tone="bad",
    )
    give_effect(tx, player, trap)
    text = f"{tx.name(player)} will be {count(lost, 'model')} short in their next battle."
    tx.log(EVERYONE, text, player=player, territory=territory)


class Transport(Question, frozen=True, tag="features.transport"):
    territory: str

    def ask(self, view: View) -> PickTerritory | None:
        if owner(view, self.territory) != self.actor:  # the organiser has corrected it
            return None
        place = view.map.called(self.territory)
        return place_flag(
            view,
            self.actor,
            empty_ground(view, self.actor),
            title="An ancient transporter",
            text=f"Your flag leaves {place}. Send it to any other empty territory.",
            topic="Ancient ruins",
            otherwise="",
        )

    def why_skipped(self, view: View) -> str:
        held = owner(view, self.territory) == self.actor
        why = "no territory is free" if held else "it has changed hands"
        return f"The transporter at {view.map.called(self.territory)} moved no flag: {why}."

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        tx.delete(tx.get(Flag, self.territory))
        raise_flag(
            tx,
            self.actor,
            answer,
            f"had a flag transported from {tx.map.called(self.territory)} to",
        )


class FitOutBase(Question, frozen=True, tag="features.alien_base"):
    territory: str

    def ask(self, view: View) -> Form:
        there = features(view, self.territory)
        choices = [
            Choice(id, feature.name, summary(view, feature), icon=feature.icon)
            for id, feature in FEATURE_RULES(view).in_play.items()
            if not feature.unique and id not in there
        ]
        two = min(2, len(choices))
        place = view.map.called(self.territory)
        return Form(
            title="An alien base",
            text=f"Choose two features. {place} gains both, and is still a ruin.",
            topic="Ancient ruins",
            territory=self.territory,
            fields=[Several(key="features", label="Features", choices=choices, fewest=two, most=2)],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        chosen, territory = answer["features"], self.territory
        set_features(tx, territory, [*features(tx, territory), *chosen])
        names = listed(FEATURE_RULES(tx).features[id].name.lower() for id in chosen)
        text = f"The alien base at {tx.map.called(territory)} added two features: {names}."
        tx.log(EVERYONE, text, player=self.actor, territory=territory, headline=True)
        if STATION in chosen:
            tx.then(JudgeOutlaws(self.actor, territory))


def _laboratory_note(view: View, laboratories: Laboratories) -> Note:
    return Note(
        f"Laboratories at {view.map.called(laboratories.id)}",
        f"{view.name(_roller(view, laboratories))} rolls again at +{laboratories.bonus}, "
        "unless a rival wins a battle there or takes it first.",
        label="Ruins",
        aside=f"End of turn {max(laboratories.due, view.turn)}",
        icon="microscope",
        tone="good",
    )


@module.adds(MARKS)
def _marks(view: View) -> Iterator[tuple[str, Symbol]]:
    return ((each.id, Symbol("Laboratories", "microscope")) for each in _owed(view))


@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    return (_laboratory_note(view, each) for each in _owed(view) if each.id == territory)


@module.adds(STANDING_NOTES)
def _owed_rolls(view: View) -> Iterator[Note]:
    mine = (each for each in _owed(view) if _roller(view, each) == view.seat)
    return (_laboratory_note(view, each) for each in mine)


@module.adds(LAPSES)
def _lapses(view: View, step: Step, changed: Sequence[Record]) -> Iterator[Lapse]:
    if isinstance(step, FitOutBase):
        yield from lapses_at(view, changed, step.actor, step.territory, "ruins", "alien base", step)
    elif isinstance(step, Transport):
        yield from lapses_at(view, changed, step.actor, step.territory, "ruins", "transporter")
    elif isinstance(step, SearchRuins):
        yield from lapses_at(view, changed, step.roller, step.territory, "ruins", "search", step)
