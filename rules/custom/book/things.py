"""What a count counts, in English."""

import re
from typing import Final, NamedTuple

from msgspec.structs import replace

from forlorn.rules.custom.book.nouns import Nouns, a, plural
from forlorn.rules.custom.schema import counts as count
from forlorn.rules.custom.schema.counts import Count
from forlorn.rules.custom.schema.moments import MOMENTS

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


class Counted(Nouns):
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
                among = f" {'on' if part.whose == 'team' else 'among'} {self.who(part.whose)}"
                among *= part.whose not in ("everyone", "any")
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
        return None

    def territories(
        self, of: str, whose: str, within: int | None = None, without: str = ""
    ) -> Things:
        unheld = "unheld " * (whose == "nobody")
        clause = "" if whose in ("any", "nobody") else self.does(whose, "hold")
        tail = self.near(within) + f" (other than {self.ground(without, True)})" * bool(without)
        return Things(unheld + self.ground(of), unheld + self.ground(of, True), clause, tail)

    def happened(self, part: count.Times, no: bool = False, often: str = "") -> str:
        """Such as: you have lost a hex this turn."""
        says = self.entry(MOMENTS[part.moment])
        when = often + self.say(" this <turn>") * (part.during == "this_turn")
        says = _HAD.get(part.moment, says)
        subject, verb, *rest = says.split(" ")
        if subject != "you" or verb == "cannot":
            return f"“{says}” has {'not ' * no}come up for {self.who(part.whose)}{when}"
        done = _DONE.get(verb) or f"{verb.removesuffix('e')}ed"
        if no and part.whose in ("everyone", "rivals", "allies"):
            nobody = "nobody" if part.whose == "everyone" else f"none of {self.who(part.whose)}"
            return " ".join([nobody, "has", done, *rest]) + when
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
