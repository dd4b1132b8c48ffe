"""Conditions in English."""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from forlorn.rules.custom.book.amounts import Amounts
from forlorn.rules.custom.book.nouns import a, one
from forlorn.rules.custom.book.things import raw
from forlorn.rules.custom.schema import conditions as it
from forlorn.rules.custom.schema.counts import (
    Amount,
    Balance,
    Count,
    Gap,
    Place,
    Territories,
    Times,
    Turn,
)
from forlorn.rules.custom.schema.moments import MOMENTS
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
        for subject in ("you ", place, self.say("the <army> ")):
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
            case it.CutOff():
                others = f" and from every {self.ground(part.of)} you hold" * bool(part.of)
                return f"{here} {verb} cut off from your home{others}"
            case it.InState():
                by = f" thanks to {self.who(part.set_by)}" * (part.set_by != "any")
                return self.in_state(part.state, part.who, no) + by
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
                alike = {2: "a double", 3: "a triple"}.get(part.alike, f"{part.alike} of a kind")
                return f"you {'did not roll' if no else 'rolled'} {alike}"
            case it.Away():
                return self.does(part.who, "are absent", no)
            case it.AnyOf():
                if no:
                    opposites = (replace(each, negated=not each.negated) for each in part.of)
                    return self.conditions(opposites)
                return self.conditions(part.of, "or")
        return "it is not so that " * no + self.filled(part)

    def _compare(self, part: it.Compare) -> str:
        low, high, of = part.at_least, part.at_most, part.of
        if part.negated and isinstance(part.at_least, int) and high is None:
            low, high = None, part.at_least - 1
        elif part.negated and isinstance(high, int) and low is None:
            low, high = high + 1, None
        elif part.negated:
            return f"{self.amount(of)} is not {self.span(low, high)}"
        numbers = all(isinstance(limit, int | None) for limit in (low, high))
        plain = of if numbers and isinstance(of, Count) and of == raw(of) else None
        if plain and (clause := self._so_many(plain, low, high)):
            return clause
        measure = self.amount(of)
        if isinstance(of, tuple) and len(of) > 1:
            return f"{' plus '.join(map(self.amount, of))} comes to {self.span(low, high)}"
        return f"{measure}{',' * (',' in measure)} is {self.span(low, high)}"

    def _so_many(self, of: Count, low: Amount | None, high: Amount | None) -> str:
        extent, single = "no" if high == 0 else self.span(low, high), {low, high} <= {1, None}
        match of:
            case Place(of=Territories(whose="you", number="") as ground) if (
                high == 1 and ground == raw(ground) and (held := self.things(ground))
            ):
                than = "more" if of.first == "most" else "fewer"
                return f"nobody has {than} {held.many}{held.tail} than {self.who(of.whose)}"
            case Place(of=Balance(whose="you") as purse) if high == 1 and purse == raw(purse):
                than, money = "more" if of.first == "most" else "less", purse.currency
                return f"nobody has {than} {self.name(money, 'currency')} than {self.who(of.whose)}"
            case Balance():
                return (
                    f"{self.does(of.whose, 'have')} {extent} {self.name(of.currency, 'currency')}"
                )
            case Turn() if low == high:
                return f"it is {self.words.turn} {low}"
            case Turn() if None in (low, high):
                return f"it is {self.words.turn} {low or high} or {'later' if low else 'earlier'}"
            case Times() if of.moment in MOMENTS:
                times = "" if high == 0 or (low, high) == (1, None) else f" {extent} times"
                times = times.replace(" 1 times", " once").replace(" 2 times", " twice")
                return self.happened(of, high == 0, times)
            case Gap():
                other = "your opponent" if of.whom == "opponent" else "the leader"
                measure = self.amount(of.of).removeprefix("your ")
                return f"you trail {other} by {self.span(low, high)} in {measure}"
        if not (things := self.things(of)):
            return ""
        clause = things.clause or ("there is" if single else "there are")
        return f"{clause} {extent} {things.one if single else things.many}{things.tail}"

    def span(self, low: Amount | None, high: Amount | None) -> str:
        if low is None:
            return "anything" if high is None else f"at most {self.amount(high)}"
        if high is None and isinstance(low, tuple) and low[1:] == (1,):
            return f"more than {self.amount(low[0])}"
        if high is None:
            return f"at least {self.amount(low)}"
        if low == high:
            return f"exactly {self.amount(low)}"
        return f"between {self.amount(low)} and {self.amount(high)}"
