"""Amounts in English."""

import re
from itertools import zip_longest
from typing import Final, NamedTuple

from msgspec.inspect import LiteralType
from msgspec.structs import replace

from forlorn.rules.custom.book.nouns import Nouns, a, number, plural
from forlorn.rules.custom.schema import counts as count
from forlorn.rules.custom.schema.counts import Amount, Count
from forlorn.rules.custom.schema.fields import WHO, Part
from forlorn.rules.custom.schema.moments import MOMENTS
from forlorn.rules.custom.schema.outline import bare, fields_of, names_in
from forlorn.rules.mechanics.words import listed

_DURING: Final = {
    "ever": "",
    "this_turn": " this <turn>",
    "last_turn": " last <turn>",
    "in_a_row": " in a row",
}
_DONE: Final = {
    "take": "taken",
    "lose": "lost",
    "try": "tried",
    "win": "won",
    "draw": "drawn",
    "buy": "bought",
    "have": "had",
    "fight": "fought",
}
_HAD: Final = {"battle_arranged": "you have a battle arranged", "battle_ends": "you fight a battle"}


class Things(NamedTuple):
    """What a count counts, in pieces: Mines | you hold | within 2 steps."""

    one: str
    many: str
    clause: str = ""
    tail: str = ""

    def phrase(self, many: bool = True) -> str:
        return f"{self.many if many else self.one} {self.clause}".rstrip() + self.tail


def raw(part: Count) -> Count:
    """Without what is done to it afterwards."""
    return replace(part, plus=0, per=1, round="down", steps=(), each=1, at_least=None, at_most=None)


def dice(notation: str) -> str:
    return notation.upper().replace("X", " × ").replace("-", "−")


def negated(amount: Amount) -> Amount | None:
    """As a positive amount, if it is plainly a negative one."""
    if isinstance(amount, int):
        return -amount if amount < 0 else None
    if isinstance(amount, Count) and isinstance(amount.each, int) and amount.each < 0:
        low, high = (None if x is None else -x for x in (amount.at_most, amount.at_least))
        return replace(amount, each=-amount.each, at_least=low, at_most=high)
    return None


class Amounts(Nouns):
    def amount(self, amount: Amount, unit: str = "") -> str:
        """Such as: 3 Gold, or 50 points for each hex you hold, up to 200."""
        if isinstance(amount, int | str):
            return self._quantity(amount, unit)
        if isinstance(amount, Count):
            return self._count(amount, unit)
        first, *rest = amount or (0,)
        signed = [(negated(term), term) for term in rest]
        more = (
            f", {'less' if less else 'plus'} {self._term(less or term, bool(unit))}"
            for less, term in signed
        )
        return self.amount(first, unit) + "".join(more)

    def _term(self, term: Amount, rate: bool) -> str:
        return self._count(term, "", rate) if isinstance(term, Count) else self.amount(term)

    def _quantity(self, value: int | str, unit: str) -> str:
        if value == 1 and unit in self.singulars:
            unit = self.singulars[unit]
        elif value == 1 and unit.endswith("s") and not unit.endswith(("ss", "us")):
            unit = unit[:-3] + "y" if unit.endswith("ies") else unit[:-1]
            unit = unit.removesuffix("e") if unit.endswith(("xe", "che", "she")) else unit
        return f"{number(value) if isinstance(value, int) else dice(value)} {unit}".rstrip()

    def _count(self, part: Count, unit: str, rate: bool = False) -> str:
        things, each = self.things(part), self._quantity(part.each, unit)
        state = getattr(part, "state", "")
        if state and part == count.Players(whose="you", state=state, each=part.each):
            return f"{each} if {self.in_state(state, 'you')}"
        if things and not part.steps and (unit or rate or part != raw(part)):
            every = f"every {part.per:,}" if part.per > 1 else "each"
            text = f"{each} for {every} {things.phrase(part.per > 1)}"
            if part.plus < 0:
                text += f" beyond the first{f' {-part.plus:,}' * (part.plus < -1)}"
            text += f", counting {part.plus:,} extra" * (part.plus > 0)
            text += " (rounding up)" * (part.per > 1 and part.round == "up")
        else:
            text = f"the number of {things.phrase()}" if things else self._value(part)
            text = self._worked(part, text)
            if unit and part.steps and part.each == 1:
                text = text.replace("a figure set by", f"{unit} according to", 1)
            elif unit:
                text = f"{unit} equal to {text}"
        low, high = part.at_least, part.at_most
        low = (
            None if things and low == 0 and "-" not in str(part.each) else low
        )  # it goes without saying
        if isinstance(part, count.Sum) and (low, high) != (None, None):
            limits = {"at least": low, "at most": high}.items()
            told = listed(f"{word} {number(limit)}" for word, limit in limits if limit is not None)
            return f"{text} ({told} in all)"
        if low is not None and high is not None:
            return f"{text}, kept between {number(low)} and {number(high)}"
        floor = f", but at least {number(low)}" if low is not None else ""
        return text + (f", up to {number(high)}" if high is not None else floor)

    def _worked(self, part: Count, text: str) -> str:
        if part.plus:
            text = f"{text} {'plus' if part.plus > 0 else 'less'} {abs(part.plus):,}"
        if (part.per > 1 or part.each != 1) and (part.plus or isinstance(part, count.Sum)):
            text = f"({text})"
        if part.per > 1:
            share = f"half of {text}" if part.per == 2 else f"{text} divided by {part.per:,}"
            text = f"{share}, rounded {part.round}"
        if part.steps:
            bands = sorted(part.steps, key=lambda band: band.at_least)
            spans = (
                f"{number(band.gives)} {'for' if after else 'from'} {number(band.at_least)}"
                + (
                    f"–{number(after.at_least - 1)}" * (after.at_least > band.at_least + 1)
                    if after
                    else ""
                )
                for band, after in zip_longest(bands, bands[1:])
            )
            text = f"a figure set by {text} ({listed(spans)} up)"
        if part.each == -1:
            return f"minus {text}"
        if isinstance(part.each, str):
            return f"one {dice(part.each)} for each point of {text}"
        return text if part.each == 1 else f"{number(part.each)} times {text}"

    def things(self, part: Count) -> Things | None:
        """None for a value that is no number of things."""
        words = self.words
        match part:
            case count.Territories(number=""):
                return self.territories(part.of, part.whose, part.within, part.without)
            case count.Connected():
                theirs = self.does(part.whose, "hold")
                return Things(words.territory, words.territories, theirs, " with a link to home")
            case count.Distance():
                nearest = self.territories(part.of, part.whose).phrase(False)
                return Things("step", "steps", "", f" to the nearest {nearest}")
            case count.Regions():
                return Things("whole region", "whole regions", self.does(part.whose, "hold"))
            case count.Armies():
                tail = f" {self.marked(part.state)}" * bool(part.state)
                tail += f" on {self.ground(part.on, True)}" * bool(part.on) + self.near(part.within)
                tail += {"any": "", "fighting": " in the battle"}.get(part.role, " in support")
                theirs = self.does(part.whose, "have")
                return Things(words.army, words.armies, theirs, tail)
            case count.Players():
                kind = f"{self.name(part.state, 'state')} " * bool(part.state)
                among = f" among {self.who(part.whose)}" * (part.whose not in ("everyone", "any"))
                return Things(f"{kind}player", f"{kind}players", "", among)
            case count.Battles():
                return self._battles(part)
            case count.Items():
                name = self.name(part.item, "item")
                verb, tail = ("bring", " to the battle") if part.committed else ("own", "")
                lot = f"unit of {name}" if plural(name) == name else name
                return Things(lot, plural(lot), self.does(part.whose, verb), tail)
            case count.Times() if part.moment in MOMENTS:
                return Things("time", "times", "", f" {self.happened(part)}")
            case count.Turn():
                return Things(words.turn, words.turns, "", " so far" * (part.plus >= 0))
            case count.Rolled(showing=int(face)):
                return Things("die", "dice", "", f" showing {a(str(face))}")
            case count.Gap():
                return self._gap(part)
        return None

    def territories(
        self, of: str, whose: str, within: int | None = None, without: str = ""
    ) -> Things:
        unheld = "unheld " * (whose == "nobody")
        clause = "" if whose in ("any", "nobody") else self.does(whose, "hold")
        tail = self.near(within) + f" (other than {self.ground(without, True)})" * bool(without)
        return Things(unheld + self.ground(of), unheld + self.ground(of, True), clause, tail)

    def happened(self, part: count.Times, no: bool = False) -> str:
        """Such as: you have lost a hex this turn."""
        says = self.entry(MOMENTS[part.moment])
        when = self.say(" this <turn>") * (part.during == "this_turn")
        says = _HAD.get(part.moment, says)
        subject, verb, *rest = says.split(" ")
        if subject != "you" or verb == "cannot":
            return f"“{says}” has {'not ' * no}come up for {self.who(part.whose)}{when}"
        done = _DONE.get(verb) or f"{verb.removesuffix('e')}ed"
        return self.does(part.whose, " ".join(["have", done, *rest]), no) + when

    def in_state(self, id: str, who: str, no: bool = False) -> str:
        name, state = self.name(id, "state"), self.definition.states.get(id)
        if bearer := self.bearer(id):
            return f"{bearer} is {'not ' * no}{self.marked(id)}"
        if state and state.choice:
            return f"{self.whose(who)} {state.choice} is {'not ' * no}{name}"
        return f"{self.does(who, 'are', no)} {self.marked(id)}"

    def bearer(self, state: str) -> str:
        """The territory or army that is in it, or "" for a player."""
        on = known.on if (known := self.definition.states.get(state)) else "player"
        return "" if on == "player" else self.say(f"the <{on}>")

    def marked(self, state: str) -> str:
        """Robbed can follow "you are", but Settlers cannot."""
        name = self.name(state, "state")
        fits = re.match(
            r"(?i)(\S+(ed|ing|ound|en|ful|less|nt|ary)|under|in|on|at|out|aboard)\b", name
        )
        return name if fits else f"marked “{name}”"

    def _battles(self, part: count.Battles) -> Things:
        tail = f" as {a(self.name(part.grade, 'grade'))}" * bool(part.grade)
        tail += f" against {self.who(part.against)}" * (part.against != "any")
        tail += " on the table" * (part.how == "on_the_table") + self.say(_DURING[part.during])
        if part.different:
            verb = {"won": "beaten", "lost": "lost to", "drawn": "drawn with"}.get(part.outcome)
            theirs = self.does(part.whose, f"have {verb or 'fought'}")
            return Things("different opponent", "different opponents", theirs, tail)
        theirs = self.does(part.whose, f"have {part.outcome}")
        if part.during == "last_turn":
            theirs = f"{self.who(part.whose)} {part.outcome.replace('drawn', 'drew')}"
        return Things("battle", "battles", theirs, tail)

    def _gap(self, part: count.Gap) -> Things:
        other = "your opponent" if part.whom == "opponent" else "the leader"
        inner = self.things(part.of) if isinstance(part.of, Count) else None
        if inner and inner.clause.startswith("you ") and part.of == raw(part.of):  # type: ignore[arg-type]
            verb = inner.clause.removeprefix("you ")
            theirs = other + self.does("opponent", verb).removeprefix("your opponent")
            return Things(inner.one, inner.many, "", f"{inner.tail} that {theirs} more than you")
        measure = self.amount(part.of).removeprefix("your ")
        return Things("point", "points", "", f" by which you trail {other} in {measure}")

    def _value(self, part: Count) -> str:
        match part:
            case count.Territories():
                ground = self.territories(part.of, part.whose, part.within, part.without).phrase()
                return f"the total {self.name(part.number, 'number')} of the {ground}"
            case count.Balance():
                return f"{self.whose(part.whose)} {self.name(part.currency, 'currency')}"
            case count.Figure():
                name = self.name(part.figure, "figure")
                if part.figure in self.definition.figures or name.startswith("your "):
                    return self.own(part.whose, name.removeprefix("your "))
                return name + f", for {self.who(part.whose)}" * (part.whose != "you")
            case count.Sum():
                return self.amount(part.of)
            case count.Place():
                return f"your place by {self.amount(part.of)} (1 for the {part.first})"
            case count.Times():
                return f"how often {part.moment or '…'} has come"
            case count.ArmyNumber():
                return self.say("the <army>’s own number")
            case count.Rolled():
                return "the roll"
        return self.filled(part)

    def filled(self, part: Part) -> str:
        """From its own `says`, for a part that needs no better wording."""
        fields = {field.name: field for field in fields_of(part)}

        def value(mark: re.Match[str]) -> str:
            held, kinds = getattr(part, mark[1]), names_in(fields[mark[1]].type)
            if kinds or isinstance(held, bool):
                return self.name(held, *kinds) if kinds else ""
            if isinstance(bare(fields[mark[1]].type), LiteralType):
                return self.who(held) if held in WHO else held.replace("_", " ")
            return self.amount(held)

        def optional(mark: re.Match[str]) -> str:
            names = re.findall(r"\{(\w+)\}", mark[1])
            return mark[1] * any(getattr(part, name) != fields[name].default for name in names)

        return re.sub(r"\{(\w+)\}", value, self.say(re.sub(r"\[(.*?)\]", optional, part.says)))
