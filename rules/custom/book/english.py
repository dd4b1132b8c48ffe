"""Effects and whole sentences in English. It is plain text, and takes any definition."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Final

from forlorn.rules.custom.book.amounts import negated, thrown
from forlorn.rules.custom.book.conditions import Conditions
from forlorn.rules.custom.book.nouns import a, one, plural, sentence
from forlorn.rules.custom.schema import effects as do
from forlorn.rules.custom.schema.conditions import HeldBy, HereIs
from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.custom.schema.moments import DEEDS, FIGURES, MOMENTS
from forlorn.rules.custom.schema.sentences import Ban, Modifier, Rule
from forlorn.rules.mechanics.words import listed

_PICKS: Final = {
    "by_choice": "choose {}",
    "optionally": "you may choose {}",
    "at_random": "draw lots for {}",
}
_HELD: Final = {"rivals": "rival’s ", "nobody": "unheld "}
_READERS: Final = {
    "you": "remember: ",
    "opponent": "for your opponent: ",
    "everyone": "for everyone: ",
    "organiser": "the organiser is reminded: ",
    "next_battle": "in your next battle: ",
}
_LIMITS: Final = {
    "no_limit": "",
    "once_each": " This happens only once to each player.",
    "once_each_a_turn": " This happens to each player at most once each <turn>.",
    "once_in_all": " This happens only once, however many play.",
    "once_in_all_a_turn": " This happens at most once each <turn>, however many play.",
}


class English(Conditions):
    def sentence(self, part: Rule | Modifier | Ban) -> str:
        """Without its name."""
        seasons = re.sub(
            r"\bThe ", "the ", f"in {self.seasons(part.seasons)}, " * bool(part.seasons)
        )
        if isinstance(part, Ban):
            return self._told(f"{seasons}you cannot {self._forbidden(part)}")
        asked = self.conditions(part.only_if)
        each = f"for each {self.ground(part.for_each)} you hold" * bool(part.for_each)
        if isinstance(part, Rule):
            when = self.entry(MOMENTS[part.when], part.of) if part.when in MOMENTS else "…"
            lead = ", ".join(filter(None, (f"{seasons}when {when}", each, asked and f"if {asked}")))
            return self.effects(part.then, f"{lead}, ") + self.say(_LIMITS[part.limit])
        change = f"{self._change(part)} {each}".rstrip()
        about_each = each and self.say("the <territory>") in asked
        if about_each:
            return self._told(f"{seasons}{change}, where {asked}")
        return self._told(f"{seasons}{asked and f'if {asked}, '}{change}")

    def _told(self, text: str) -> str:
        """Once it has named the army or the territory, and not both, that is "it"."""
        ours, quote, theirs = text.partition("“")
        nouns = (self.words.army, self.words.territory)
        named = [x for noun in nouns if (x := re.search(rf"\b{re.escape(noun)}\b", ours))]
        if len(named) == 1 and not re.search(" it |its ", ours):
            before, after = ours[: named[0].end()], ours[named[0].end() :]
            again = rf"(,| if| and) the {re.escape(named[0][0])} "
            ours = before + re.sub(again, r"\1 it ", after)
        return sentence(ours + quote + theirs)

    def _forbidden(self, ban: Ban) -> str:
        """What it says of the ground goes into the deed: enter a rival’s Landing."""
        deed = self.entry(DEEDS[ban.cannot], ban.of) if ban.cannot in DEEDS else "…"
        if ban.cannot == "challenge" and self.definition.battles.stake == "none":
            deed = "make a challenge"
        rest, anywhere = list(ban.only_if), self.say("a <territory>")
        if deed.endswith(f" {anywhere}"):
            plain = [each for each in rest if not each.negated]
            kind = next((x for x in plain if isinstance(x, HereIs)), None)
            tile = self.definition.tiles.get(kind.of) if kind else None
            kind = kind if tile and not tile.name.startswith("The ") else None
            held = next((x for x in plain if isinstance(x, HeldBy) and x.by in _HELD), None)
            noun = _HELD[held.by] if held else ""
            noun += self.ground(kind.of if kind else "")
            deed = deed.removesuffix(anywhere) + a(noun)
            rest = [each for each in rest if each not in (kind, held)]
        asked, here = self.conditions(rest), self.say("the <territory> ")
        about_it = asked.startswith(here) and not re.search(" (there|you|the) ", asked)
        if about_it and deed.endswith(self.words.territory):
            return f"{deed} that {asked.removeprefix(here)}"
        return f"{deed}{asked and f' if {asked}'}"

    def _change(self, part: Modifier) -> str:
        less, words = negated(part.add), self.words
        by = less or part.add
        if part.to == "army_size":
            size = self.amount(by, f"{'fewer' if less else 'extra'} {words.points}")
            if not size.startswith("fewer"):
                return f"you field {size}"
        if part.to in FIGURES:
            figure = self.entry(FIGURES[part.to], part.of)
        else:
            figure = self.own("you", self.name(part.to, "figure"))
        change = self.amount(by, words.points * (part.to == "army_size"), rate=True)
        if figure.startswith("your roll") and isinstance(by, int):
            return f"take {change} from {figure}" if less else f"add {change} to {figure}"
        return f"{figure} goes {'down' if less else 'up'} by {change}"

    def seasons(self, ids: Sequence[str]) -> str:
        return listed(self.name(id, "season") for id in ids)

    def money(self, amounts: Mapping[str, Amount]) -> str:
        return listed(self.amount(each, self.name(id, "currency")) for id, each in amounts.items())

    def effects(self, parts: Sequence[do.Effect], lead: str = "") -> str:
        """As whole sentences, of which `lead` begins the first."""
        first, *rest = list(self._clauses(parts)) or ["nothing happens"]
        if lead and first.startswith("if ") and " if " in lead:
            lead = f"{lead.removesuffix(', ')} and "
        return " ".join(map(self._told, [lead + first, *rest]))

    def _clauses(self, parts: Sequence[do.Effect]) -> Iterator[str]:
        each = ""  # "for each hex you hold", which waits for what is done there
        for asked, run in groupby(parts, lambda part: part.only_if):
            clauses: list[str] = []
            for part in run:
                clause = f"{each}{self.effect(part)}"
                each = f"{clause}, " * (getattr(part, "how", "") == "each_in_turn")
                clauses += [] if each else [clause]
            if asked and clauses:
                yield f"if {self.conditions(asked)}, {listed(self._merged(clauses))}"
            else:
                yield from self._merged(clauses)

    def _merged(self, clauses: list[str]) -> Iterator[str]:
        """Short clauses that begin alike become one."""
        things = (self.say("the <army> "), self.say("the <territory> "))
        ended = [f"{x}is no longer {mark}" for x in things for mark in ("marked ", "")]
        starts = (*ended, *things, "you gain ", "you ")
        runs = ((clause, len(list(same))) for clause, same in groupby(clauses))
        clauses = [f"{clause} {self._often(n)}" if n > 1 else clause for clause, n in runs]
        for start, alike in groupby(clauses, lambda x: next(filter(x.startswith, starts), "")):
            run = list(alike)
            if start and not any(", " in clause or "may " in clause for clause in run):
                ends = (clause.removeprefix(start) for clause in run)
                yield start + listed(ends, "or" if "no longer" in start else "and")
            else:
                yield from run

    def effect(self, part: do.Effect) -> str:
        """A clause, without its own conditions."""
        here = self.say("the <territory>")
        match part:
            case do.Gain() | do.GainItem():
                item = isinstance(part, do.GainItem) and self.name(part.item, "item")
                unit = item or self.name(getattr(part, "currency", ""), "currency")
                less = negated(part.amount)
                unit = plural(unit) if item and (less or part.amount) != 1 else unit
                gains = self.does(part.who, "lose" if less else "gain")
                return f"{gains} {self.amount(less or part.amount, unit)}"
            case do.Lose():
                amount = self.money({part.currency: part.amount})
                if part.to == "nobody":
                    return f"{self.does(part.who, 'lose')} {amount}"
                return f"{self.does(part.who, 'pay')} {self.who(part.to)} {amount}"
            case do.SetTo():
                name = self.name(part.currency, "currency")
                return f"set {self.whose(part.who)} {name} to {self.amount(part.amount)}"
            case do.Take(who="nobody"):
                return f"{here} becomes unheld"
            case do.Take():
                return f"{self.does(part.who, 'take')} {here}"
            case do.Build(replacing=""):
                return f"place {one(self.kind(part.what))} there"
            case do.Build():
                return f"the {self.kind(part.replacing)} there becomes {one(self.kind(part.what))}"
            case do.Remove() if part.what in self.definition.states:
                return f"{here} is no longer {self.marked(part.what)}"
            case do.Remove():
                return f"{here} loses its {self.kind(part.what)}"
            case do.SetState() | do.EndState():
                name, ends = self.marked(part.state), isinstance(part, do.EndState)
                if bearer := self.bearer(part.state):
                    return f"{bearer} {'is no longer' if ends else 'is now'} {name}"
                return f"{self.does(part.who, 'are')} {'no longer' if ends else 'now'} {name}"
            case do.Roll(times=1):
                return f"roll {thrown(part.dice)}"
            case do.Roll():
                return f"roll {thrown(part.dice)} {self._often(part.times)}"
            case do.RollOn():
                table = self.definition.tables.get(part.table)
                verb = "pick from" if table and not table.dice else "roll on"
                verb = verb if part.who == "you" else self.does(part.who, verb)
                return f"{verb} the table “{self.name(part.table, 'table')}”"
            case do.ChoosePlayer():
                among = {"rivals": "a rival", "allies": "an ally", "everyone": "any player"}
                picked = among.get(part.among) or f"one of {self.who(part.among)}"
                return _PICKS[part.how].format(picked)
            case do.ChooseTerritory() | do.ChooseArmy():
                if isinstance(part, do.ChooseArmy):
                    theirs = f"{self.does(part.whose, 'have')}{self.near(part.within)}"
                    noun = f"{self.words.army} {theirs}"
                else:
                    things = self.territories(part.of, part.whose, part.within, part.without)
                    noun = things.phrase(False)
                noun += f" where {self.conditions(part.where)}" * bool(part.where)
                noun = noun.replace(f" where {here} ", " that ")
                if isinstance(part, do.ChooseArmy) and part.times != 1:
                    noun += f" ({self._often(part.times)})"
                own = a(f"{self.words.army} you have"), f"one of your {self.words.armies}"
                picked = a(noun).replace(*own)
                return _PICKS[part.how].format(picked) if part.how in _PICKS else f"for each {noun}"
            case do.ChooseOne():
                return "choose one of these. " + " ".join(map(self._option, part.between))
            case do.RaiseArmy():
                return f"{self.does(part.who, 'raise')} {a(self.words.army)}"
            case do.SendHome():
                return self.say("the <army> leaves the map until <armies> next deploy")
            case do.WeakenArmy():
                less = negated(part.amount)
                points = self.amount(less or part.amount, self.words.points)
                return f"the {self.words.army} {'recovers' if less else 'loses'} {points}"
            case do.Remind():
                if part.amount is None:
                    return f"{_READERS[part.to]}“{part.text}”"
                return f"{_READERS[part.to]}“{part.text.rstrip('.: ')}”: {self.amount(part.amount)}"
            case do.Eliminate():
                return f"{self.does(part.who, 'are')} out of the campaign"
            case do.Win():
                return f"{self.does(part.who, 'win')} the campaign"
        return self.filled(part)

    def _often(self, times: Amount) -> str:
        if isinstance(times, int | str):
            return "twice" if times == 2 else f"{self.amount(times)} times"
        return f"as many times as {self.amount(times)}"

    def _option(self, option: do.Alternative) -> str:
        only = f" (only if {self.conditions(option.only_if)})" * bool(option.only_if)
        return self.effects(option.then, f"“{option.name}”{only}: ")
