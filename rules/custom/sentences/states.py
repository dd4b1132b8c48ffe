"""Setting and ending states."""

from forlorn.campaign.records import EVERYONE, only
from forlorn.campaign.transaction import Transaction
from forlorn.rules.custom.schema.effects import EndState, SetState
from forlorn.rules.custom.sentences.effects import does, fire
from forlorn.rules.custom.sentences.scene import (
    Condition,
    Scene,
    defined,
    has_state,
    said,
    subjects,
)
from forlorn.rules.mechanics.territory.control import owner
from forlorn.rules.mechanics.units.forces import force_name

__all__ = ["end_state", "has_state", "set_state"]


def set_state(tx: Transaction, state: str, subject: str, by: str) -> None:
    """Setting it again starts its time afresh. For an army, `by` is its owner."""
    id, new = f"{state}/{subject}", not has_state(tx, state, subject)
    audience = only(subject) if defined(tx).states[state].secret else EVERYONE
    set = Condition(id=id, audience=audience, state=state, subject=subject, by=by, since=tx.turn)
    tx.put(set)
    if new:
        _tell(tx, set, "state_begins", "{state} now applies to {subject}.")


def end_state(tx: Transaction, state: str, subject: str) -> None:
    if ended := tx.find(Condition, f"{state}/{subject}"):
        tx.delete(ended)
        _tell(tx, ended, "state_ends", "{state} has ended for {subject}.")


def _tell(tx: Transaction, condition: Condition, moment: str, text: str) -> None:
    state, subject = defined(tx).states[condition.state], condition.subject
    if state.on == "player":
        scene, called = Scene(subject), tx.name(subject)
    elif state.on == "territory":
        scene = Scene(owner(tx, subject) or condition.by, here=subject)
        called = tx.map.called(subject)
    else:
        player, _, number = subject.rpartition("/")
        scene = Scene(player, army=subject)
        army = force_name(tx, subject) or said(tx, f"<Army> {number}")
        called = f"{army} of {tx.name(player)}"
    text = text.format(state=state.name, subject=called)
    tx.log(condition.audience, text, player=scene.you, territory=scene.here)
    if not state.secret:  # for the moments are counted in public
        fire(tx, moment, scene, condition.state)


@does(SetState)
def _set(tx: Transaction, effect: SetState, scene: Scene, name: str) -> None:
    for subject in subjects(tx, effect.state, effect.who, scene):
        set_state(tx, effect.state, subject, scene.you)


@does(EndState)
def _end(tx: Transaction, effect: EndState, scene: Scene, name: str) -> None:
    for subject in subjects(tx, effect.state, effect.who, scene):
        end_state(tx, effect.state, subject)
