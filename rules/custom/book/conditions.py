"""Conditions in English."""

import re
from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from forlorn.rules.custom.book.amounts import Amounts, raw
from forlorn.rules.custom.book.nouns import a, one
from forlorn.rules.custom.schema import conditions as it
from forlorn.rules.custom.schema.counts import Amount, Balance, Count, Turn
from forlorn.rules.mechanics.words import listed

_HOW: Final = {
    "anyhow": "",
    "on_the_table": " on the table",
    "by_dice": " by dice",
    "by_forfeit": " by forfeit",
}
_VERBS: Final = {"won": "win", "lost": "lose", "drew": "draw", "fought": "fight"}


class Conditions(Amounts):
    def conditions(self, parts: Iterable[it.Condition], joiner: str = "and") -> str:
        """A subject that they share is said once."""
        clauses, place = [self.condition(part) for part in parts], self.say("the <territory> ")
        for subject in ("you ", place):
            if all(clause.startswith(subject) for clause in clauses):
                clauses[1:] = [clause.removeprefix(subject) for clause in clauses[1:]]
        return listed(clauses, joiner)

    def condition(self, part: it.Condition) -> str:
        no, here = part.negated, self.say("the <territory>")
        verb = "is not" if no else "is"
        match part:
            case it.Compare():
                return self._compare(part)
            case it.Holds():
                things = self.territories(part.of, part.whose)
                noun = f"no {things.one}" if no else a(things.one)
                return f"{things.clause or 'there is'} {noun}"
            case it.HereIs():
                return f"{here} {self.being(part.of, no)}"
            case it.HeldBy():
                held = {"you": "yours", "nobody": "unheld", "rivals": "a rival’s"}
                return f"{here} {verb} {held.get(part.by) or f'held by {self.who(part.by)}'}"
            case it.Home():
                whose = {"rivals": "a rival’s", "everyone": "anyone’s"}.get(part.of)
                return f"{here} {verb} {whose or self.whose(part.of)} home"
            case it.Beside():
                other = self.territories(part.of, part.whose).phrase(False)
                edge = f" across {one(self.name(part.edge, 'edge'))}" * bool(part.edge)
                return f"{here} borders {f'no {other}' if no else a(other)}{edge}"
            case it.InState():
                by = f" thanks to {self.who(part.set_by)}" * (part.set_by != "any")
                return self._in_state(part.state, part.who, no) + by
            case it.InSeason():
                return f"it {verb} {self.name(part.season, 'season')}"
            case it.InPhase():
                return f"it {verb} the {self.name(part.phase, 'phase')} phase"
            case it.OnTeam():
                return f"{self.does(part.who, 'play', no)} for {self.name(part.team, 'team')}"
            case it.Attacking() | it.Defending():
                return self.does("you", part.says.removeprefix("you "), no)
            case it.Outcome():
                did = f"did not {_VERBS[part.outcome]}" if no else part.outcome
                grade = f" as {a(self.name(part.grade, 'grade'))}" * bool(part.grade)
                return f"you {did} the battle{grade}{_HOW[part.how]}"
            case it.Crowded():
                return f"the battle has {'only two' if no else 'three or more'} sides"
            case it.Double():
                return f"you {'did not roll' if no else 'rolled'} a double"
            case it.Away():
                return self.does(part.who, "are absent", no)
            case it.AnyOf():
                if no:
                    opposites = (replace(each, negated=not each.negated) for each in part.of)
                    return self.conditions(opposites)
                return self.conditions(part.of, "or")
        return "it is not so that " * no + self.filled(part)

    def bearer(self, state: str) -> str:
        """The territory or army that is in it, or "" for a player."""
        on = known.on if (known := self.definition.states.get(state)) else "player"
        return "" if on == "player" else self.say(f"the <{on}>")

    def _in_state(self, id: str, who: str, no: bool) -> str:
        name, state = self.name(id, "state"), self.definition.states.get(id)
        if bearer := self.bearer(id):
            return f"{bearer} is {'not ' * no}{name}"
        if state and state.choice:
            return f"{self.whose(who)} {state.choice} is {'not ' * no}{name}"
        return f"{self.does(who, 'are', no)} {self.marked(id)}"

    def marked(self, state: str) -> str:
        """Robbed can follow "you are", but Settlers cannot."""
        name = self.name(state, "state")
        return name if re.match(r"\S+(ed|ing|ound|en|ful|less)\b", name) else f"marked “{name}”"

    def _compare(self, part: it.Compare) -> str:
        low, high, of = part.at_least, part.at_most, part.of
        if part.negated and isinstance(low, int) and high is None:
            low, high = None, low - 1
        elif part.negated and isinstance(high, int) and low is None:
            low, high = high + 1, None
        elif part.negated:
            return f"{self.amount(of)} is not {self._range(low, high)}"
        plain = isinstance(of, Count) and of == raw(of)
        numbers = all(isinstance(limit, int | None) for limit in (low, high))
        if plain and numbers and (things := self.things(of)):
            single = 1 in (low, high) and low in (None, 1) and high in (None, 1)
            extent = "no" if high == 0 else self._range(low, high)
            clause = things.clause or ("there is" if single else "there are")
            return f"{clause} {extent} {things.one if single else things.many}{things.tail}"
        if plain and numbers and isinstance(of, Balance):
            extent = "no" if high == 0 else self._range(low, high)
            return f"{self.does(of.whose, 'have')} {extent} {self.name(of.currency, 'currency')}"
        if of == Turn() and isinstance(limit := low or high, int) and None in (low, high):
            return f"it is {self.words.turn} {limit} or {'later' if low else 'earlier'}"
        return f"{self.amount(of)}{',' * isinstance(of, tuple)} is {self._range(low, high)}"

    def _range(self, low: Amount | None, high: Amount | None) -> str:
        if low is None:
            return "anything" if high is None else f"at most {self.amount(high)}"
        if high is None:
            return f"at least {self.amount(low)}"
        if low == high:
            return f"exactly {self.amount(low)}"
        return f"between {self.amount(low)} and {self.amount(high)}"
