"""Amounts in English."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from msgspec.inspect import LiteralType
from msgspec.structs import replace

from forlorn.rules.custom.book.nouns import number
from forlorn.rules.custom.book.things import Counted, Things, raw
from forlorn.rules.custom.schema import counts as count
from forlorn.rules.custom.schema.counts import Amount, Count
from forlorn.rules.custom.schema.fields import WHO, Part
from forlorn.rules.custom.schema.outline import bare, fields_of, names_in
from forlorn.rules.mechanics.words import listed, singular


def dice(notation: str) -> str:
    return notation.upper().replace("X", " × ").replace("-", "−")


def thrown(notation: str) -> str:
    """After "roll": a D6, but 2D6."""
    return "a " * (notation[:1] in "dD") + dice(notation)


def negated(amount: Amount) -> Amount | None:
    """As a positive amount, if it is plainly a negative one."""
    if isinstance(amount, int):
        return -amount if amount < 0 else None
    if isinstance(amount, Count) and isinstance(amount.each, int) and amount.each < 0:
        low, high = (None if x is None else -x for x in (amount.at_most, amount.at_least))
        return replace(amount, each=-amount.each, at_least=low, at_most=high)
    return None


def _spans(part: Count) -> Iterator[tuple[int, str]]:
    """What each row of a step table gives, and for which counts."""
    bands = sorted(part.steps, key=lambda band: band.at_least)
    for band, after in zip_longest(bands, bands[1:]):
        wide = after and after.at_least > band.at_least + 1
        end = f"–{number(after.at_least - 1)}" if wide else "" if after else " or more"
        yield band.gives, number(band.at_least) + end


class Amounts(Counted):
    def amount(self, amount: Amount, unit: str = "", *, rate: bool = False) -> str:
        """Such as: 3 Gold. A `rate` is "1 for each hex", rather than "the number of hexes"."""
        if isinstance(amount, int | str):
            return self._quantity(amount, unit)
        if isinstance(amount, Count):
            return self._count(amount, unit, rate)
        first, *rest = amount or (0,)
        tally = bool(rest) and all(isinstance(x, Count) and not negated(x) for x in amount)
        rate = rate or tally or bool(unit)
        more = (
            f", {'less' if less else 'plus'} {self.amount(less or term, rate=rate)}"
            for less, term in zip(map(negated, rest), rest, strict=True)
        )
        return self.amount(first, unit, rate=rate) + "".join(more)

    def _quantity(self, value: int | str, unit: str) -> str:
        if value == 1:
            unit = self.singulars.get(unit) or singular(unit)
        return f"{number(value) if isinstance(value, int) else dice(value)} {unit}".rstrip()

    def _count(self, part: Count, unit: str, rate: bool) -> str:
        things, each = self.things(part), self._quantity(part.each, unit)
        state, terms = getattr(part, "state", ""), getattr(part, "of", None)
        if state and part == count.Players(whose="you", state=state, each=part.each):
            return f"{each} if {self.in_state(state, 'you')}"
        floored = isinstance(terms, tuple) and part == count.Sum(of=terms, at_least=0)
        if floored and not unit and terms and len(terms) == 2 and (less := negated(terms[1])):
            return f"however far {self.amount(less)} falls short of {self.amount(terms[0])}"
        halved = (part.per, part.each) == (2, 1) and not (unit or rate)
        if things and part.steps and part == replace(raw(part), steps=part.steps):
            return self._by_steps(part, unit, things)
        if things and not (part.steps or halved) and (unit or rate or part != raw(part)):
            every = f"every {part.per:,}" if part.per > 1 else "each"
            text = f"{each} for {every} {things.phrase(part.per > 1)}"
            if part.plus < 0:
                text += f", after the first{f' {-part.plus:,}' * (part.plus < -1)}"
            text += f", counting {part.plus:,} extra" * (part.plus > 0)
            text += " (rounding up)" * (part.per > 1 and part.round == "up")
        else:
            text = f"the number of {things.phrase()}" if things else self._value(part)
            text = self._worked(part, text)
            if unit and part.steps and part.each == 1:
                text = text.replace("a figure set by", f"{unit} according to", 1)
            elif unit in self.singulars:
                text = f"as many {unit} as {text.removeprefix(f'the number of {unit} ')}"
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

    def _by_steps(self, part: Count, unit: str, things: Things) -> str:
        """Such as: 1 army if you hold 1–4 hexes, and 2 with 5 or more."""
        (gives, span), *rest = _spans(part)
        counted = f"{things.clause or 'there are'} {span} {things.many}{things.tail}"
        more = (f"{number(gives)} with {span}" for gives, span in rest)
        return listed([f"{self._quantity(gives, unit)} if {counted}", *more], "or")

    def _worked(self, part: Count, text: str) -> str:
        if part.each == -1 and part.plus < 0 and not part.steps:  # minus (x − 5) is 5 − x
            other = "up" if part.round == "down" else "down"
            share = f", divided by {part.per:,} and rounded {other}" * (part.per > 1)
            return f"{-part.plus:,} less {text}{share}"
        if part.plus:
            text = f"{text} {'plus' if part.plus > 0 else 'less'} {abs(part.plus):,}"
        if (part.per > 1 or part.each != 1) and (part.plus or isinstance(part, count.Sum)):
            text = f"({text})"
        if part.per > 1:
            half = f"half {'of ' * (not text.startswith('the number'))}{text}"
            text = half if part.per == 2 else f"{text} divided by {part.per:,}"
            text += f" (rounded {part.round})"
        if part.steps:
            spans = (f"{number(gives)} for {span}" for gives, span in _spans(part))
            text = f"a figure set by {text} ({listed(spans)})"
        if part.each == -1:
            return f"minus {text}"
        if isinstance(part.each, str):
            return f"one {dice(part.each)} for each point of {text}"
        return text if part.each == 1 else f"{number(part.each)} times {text}"

    def things(self, part: Count) -> Things | None:
        return self._gap(part) if isinstance(part, count.Gap) else super().things(part)

    def _gap(self, part: count.Gap) -> Things:
        other, of = "your opponent" if part.whom == "opponent" else "the leader", part.of
        inner = self.things(of) if isinstance(of, Count) and of == raw(of) else None
        if inner and isinstance(of, count.Territories | count.Armies) and not inner.tail:
            trails = {"you": f"you trail {other}", "team": f"your team trails {other}’s"}
            if of.whose in trails:
                return Things(inner.one, inner.many, "", f" by which {trails[of.whose]}")
        measure = self.amount(of)
        if isinstance(of, count.Balance | count.Figure) and measure.startswith("your "):
            tail = f" of {measure.removeprefix('your ')} by which you trail {other}"
            return Things("point", "points", "", tail)
        return Things("point", "points", "", f" by which you trail {other} in {measure}")

    def _value(self, part: Count) -> str:
        match part:
            case count.Territories():
                ground = self.territories(part.of, part.whose, part.within, part.without)
                each = f"each {ground.phrase(False)}"
                if part.within == 0 and not part.without:
                    each = f"the {ground.one}" + f" (if {ground.clause} it)" * bool(ground.clause)
                return f"the {self.name(part.number, 'number')} listed for {each}"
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
                measure = self.amount(part.of)
                if part.whose != "you":
                    measure = measure.removeprefix("your ").replace(" you hold", " held")
                return f"{self.whose(part.whose)} place by {measure} (1 for the {part.first})"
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
