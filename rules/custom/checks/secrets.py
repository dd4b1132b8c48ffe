"""States that are dealt or secret, and sentences that would give a secret away."""

from collections.abc import Iterator, Sequence

from forlorn.rules.custom.checks.problem import Problem, quoted
from forlorn.rules.custom.checks.walk import Visit
from forlorn.rules.custom.schema.conditions import InState
from forlorn.rules.custom.schema.counts import Players
from forlorn.rules.custom.schema.definition import Definition


def secrets(it: Definition, seen: Sequence[Visit]) -> Iterator[Problem]:
    for id, state in it.states.items():
        first = next(each for each in it.states.values() if each.choice == state.choice)
        if state.on != "player" and (state.secret or state.choice):
            text = "Only a player’s state can be picked or secret."
            yield Problem(("states", id, "on"), text, 'Set on = "player".', state.secret)
        elif state.dealt and not state.choice:
            fix = "Give it and its alternatives one “choice”."
            yield Problem(("states", id, "dealt"), "Nothing deals it.", fix, blocks=False)
        elif state.choice and (state.dealt, state.secret) != (first.dealt, first.secret):
            fix = f"Give it the same “dealt” and “secret” as {quoted(first.name)}."
            yield Problem(("states", id), "The states of one choice come in one way.", fix)
    hidden = {id: state.name for id, state in it.states.items() if state.secret}
    for visit in seen:
        asked = isinstance(visit.block, InState | Players) and hidden.get(visit.block.state)
        # All else is worked out for prompts and standings, which everyone sees.
        if asked and (visit.path[0], *visit.path[2:3]) != ("rules", "if"):
            text = f"This would give away who has {quoted(asked)}, which is secret."
            yield visit.problem("state", text, "Ask about it only in a rule’s own “if”.")
