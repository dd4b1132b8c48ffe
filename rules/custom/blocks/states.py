"""The States block: picking them, showing them, and when they end."""

from collections.abc import Iterator

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer, Choice, Choose, Form, Select, Toggle
from forlorn.campaign.records import EVERYONE, ORGANISER, only
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.assembly import Assembly
from forlorn.rules.custom.schema.calendar import State
from forlorn.rules.custom.sentences.choosing import draw_lot
from forlorn.rules.custom.sentences.scene import Condition, defined, has_state, scene_of, season_of
from forlorn.rules.custom.sentences.states import end_state, set_state
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import BATTLE_FOUGHT
from forlorn.rules.mechanics.corrections.correction import Correction, player_field
from forlorn.rules.mechanics.corrections.hooks import JOINED
from forlorn.rules.mechanics.display.board import Symbol
from forlorn.rules.mechanics.display.hooks import (
    MARKS,
    NOTICES,
    PROSPECTS,
    SECRET_TITLES,
    SECRETS,
    TERRITORY_NOTES,
)
from forlorn.rules.mechanics.territory.control import owner, territory_field
from forlorn.rules.mechanics.territory.hooks import FLAG_RAISED
from forlorn.rules.mechanics.turns.hooks import CAMPAIGN_ENDED
from forlorn.rules.mechanics.words import listed

_SUBJECTS = ("territory", "player")  # that the organiser can name

module = Module()


class CallPicks(Step, frozen=True, tag="custom.picks"):
    def run(self, tx: Transaction) -> None:
        for player in tx.players:
            _call_picks(tx, player.id, None)


@module.on(JOINED)
def _call_picks(tx: Transaction, player: str, _: Answer) -> None:
    states = defined(tx).states.values()
    for choice, one in {x.choice: x for x in states if x.choice and x.on == "player"}.items():
        kind = DealState if one.dealt else PickSecretState if one.secret else PickState
        tx.then(kind(player, choice))


def _among(view: View, choice: str) -> dict[str, State]:
    states = defined(view).states.items()
    return {id: state for id, state in states if (state.choice, state.on) == (choice, "player")}


class PickState(Question, frozen=True, tag="custom.pick_state"):
    choice: str

    def ask(self, view: View) -> Choose:
        states = _among(view, self.choice).items()
        choices = [Choice(id, state.name, state.text, icon=state.icon) for id, state in states]
        return Choose(title=f"Choose your {self.choice}", choices=choices)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        set_state(tx, answer, self.actor, self.actor)


class PickSecretState(PickState, frozen=True, tag="custom.pick_secret_state"):
    private = True


class DealState(Step, frozen=True, tag="custom.deal_state"):
    """Each draws from them all, so that one's own says nothing of a rival's."""

    player: str
    choice: str

    def run(self, tx: Transaction) -> None:
        ids = list(states := _among(tx, self.choice))
        audience = only(self.player) if states[ids[0]].secret else EVERYONE
        lot = draw_lot(tx, len(ids), self.player, f"Your {self.choice}", audience)
        set_state(tx, ids[lot], self.player, self.player)


@module.on(CAMPAIGN_ENDED)
def _reveal(tx: Transaction) -> None:
    for each in tx.all(Condition):
        if each.audience != EVERYONE:
            tx.update(each, audience=EVERYONE)
            state = defined(tx).states[each.state]
            text = (
                f"The secret {state.choice or 'state'} of {tx.name(each.subject)} was {state.name}."
            )
            tx.log(EVERYONE, text, player=each.subject, headline=True)


class ExpireStates(Step, frozen=True, tag="custom.expire_states"):
    def run(self, tx: Transaction) -> None:
        definition = defined(tx)
        season_ends = season_of(definition, tx.turn) != season_of(definition, tx.turn + 1)
        for each in tx.all(Condition):
            state = definition.states[each.state]
            spent = state.turns and tx.turn >= max(each.since, 1) + state.turns - 1
            if spent or (season_ends and "with_season" in state.ends):
                end_state(tx, each.state, each.subject)


def _end_those(tx: Transaction, subject: str, why: str) -> None:
    for id, state in defined(tx).states.items():
        if why in state.ends:
            end_state(tx, id, subject)


@module.on(BATTLE_FOUGHT)
def _after_battle(tx: Transaction, battle: Battle) -> None:
    """The battle's own rules have read their conditions, and may yet set the state again."""
    if battle.fought and defined(tx).states:
        armies = [scene_of(battle, side, tx).army for side in battle.sides]
        for subject in (battle.territory, *battle.sides, *armies):
            _end_those(tx, subject, "after_battle")


@module.on(FLAG_RAISED)
def _when_captured(tx: Transaction, player: str, territory: str, former: str) -> None:
    _end_those(tx, territory, "when_captured")


@module.adds(MARKS)
def _marks(view: View) -> Iterator[tuple[str, Symbol]]:
    for each in view.all(Condition):
        if (state := defined(view).states[each.state]).on == "territory":
            yield each.subject, Symbol(state.name, state.icon)


@module.adds(PROSPECTS)
@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    for id, state in defined(view).states.items():
        if state.on == "territory" and has_state(view, id, territory):
            yield Note(state.name, state.text or state.reminder, label="State", icon=state.icon)


@module.adds(NOTICES)
def _players_states(view: View) -> Iterator[Section]:
    view = view.public()
    notes = [
        Note(state.name, listed(names), icon=state.icon)
        for id, state in defined(view).states.items()
        if (names := [player.name for player in view.players if has_state(view, id, player.id)])
    ]
    yield Section("In force", tuple(notes))


def _secrets_of(view: View, player: str) -> list[State]:
    states = defined(view).states.items()
    return [state for id, state in states if state.secret and has_state(view, id, player)]


@module.adds(SECRETS)
def _slip(view: View) -> Iterator[Section]:
    for state in _secrets_of(view, view.seat):
        note = Note(state.name, f"{state.text} {state.reminder}".strip(), icon=state.icon)
        yield Section(f"Your secret {state.choice or 'state'}", (note,))


@module.adds(SECRET_TITLES)
def _secret_titles(view: View, player: str) -> list[str]:
    return [state.name for state in _secrets_of(view, player)]


def _correctable(view: View) -> dict[str, State]:
    """Corrections are made in public."""
    return {id: x for id, x in defined(view).states.items() if x.on in _SUBJECTS and not x.secret}


class CorrectState(Correction, frozen=True, tag="custom.correct_state"):
    def what(self, view: View) -> str:
        return "A state"

    def form(self, view: View) -> Form:
        states = _correctable(view)
        on = {kind: [id for id in states if states[id].on == kind] for kind in _SUBJECTS}
        choices = [Choice(id, states[id].name) for ids in on.values() for id in ids]
        fields = [
            Select(key="state", label="State", choices=choices),
            territory_field(view).but(when=("state", on["territory"])),
            player_field(view).but(when=("state", on["player"])),
            Toggle(key="applies", label="It applies", default=True),
        ]
        return Form(title="Correct a state", fields=fields)

    def effect(self, view: View, answer: Answer) -> str:
        territory = answer.get("territory")
        subject = view.map.called(territory) if territory else view.name(answer["player"])
        verb = "applies" if answer["applies"] else "does not apply"
        return f"{defined(view).states[answer['state']].name} {verb} to {subject}."

    def standing(self, view: View, answer: Answer) -> dict[str, Answer]:
        return {}

    def apply(self, tx: Transaction, answer: Answer) -> None:
        state, subject = answer["state"], answer.get("territory") or answer["player"]
        by = answer.get("player") or owner(tx, subject) or tx.players[0].id
        id, since = f"{state}/{subject}", tx.turn
        set = Condition(id=id, audience=EVERYONE, state=state, subject=subject, by=by, since=since)
        (tx.put if answer["applies"] else tx.delete)(set)


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if not view.clock.finished and _correctable(view):
        yield CorrectState(ORGANISER)


BLOCK = Assembly(modules=(module,), opening=lambda _: (CallPicks(),))
