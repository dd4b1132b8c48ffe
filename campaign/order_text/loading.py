"""Taking a player's orders from a text: all of them, or none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.notes import Note
from forlorn.campaign.order_text.blanks import Path
from forlorn.campaign.order_text.chat import Line, lines_of
from forlorn.campaign.order_text.reading import Reader, Said, answer_to, choice
from forlorn.campaign.order_text.words import ARROW, COLON, Names, Words, key_of, plain
from forlorn.campaign.order_text.writing import NO_ORDER, STANDING, order_line, standing_line
from forlorn.campaign.orders.kinds import STANDING_ORDERS, orderings
from forlorn.campaign.orders.plan import Plan, PlannedOrder, Standing
from forlorn.campaign.prompts import Answer, Form, PickPath
from forlorn.campaign.seat import Seat
from forlorn.campaign.storage.memory import DraftJournal
from forlorn.campaign.view import View

_WITHDRAWN = ((), key_of(NO_ORDER))


class Loading:
    """The text is tried on a copy of the campaign, which `commit` makes real in one write.

    An order that it does not name stays as it is. `unseal` breaks the player's seal first.
    """

    def __init__(self, campaign: Campaign, player: str, text: str, *, unseal: bool = False) -> None:
        self._campaign, self._draft = campaign, DraftJournal(campaign.journal)
        copy = Campaign(campaign.rules, campaign.map, self._draft, campaign.generator)
        self._seat, self._reader = Seat(copy, player), Reader(campaign.map)
        self._name = self._seat.view.name(player)
        self.understood: list[Note] = []  # it tells nothing secret that the text does not
        lines = list(lines_of(text, self._name, self._seat.view.turn))
        if not lines:
            raise Refusal("There are no orders in that text.")
        if unseal:
            self._seat.unseal()
        self._set_standing(self._give_orders(lines))

    def commit(self) -> None:
        if self._draft.pages:
            self._campaign.journal.extend(self._draft.head(), self._draft.pages)
            self._campaign.refresh()

    def _give_orders(self, lines: list[Line]) -> list[Line]:
        """In the order of the turn, since each may open the way to others. Returns what is left."""
        before = plan = self._seat.plan()
        while True:
            names = _names(plan, self._seat.view)
            heads = {line: self._head(line, names) for line in lines}
            for order in plan.orders:
                if own := {line: rest for line, (head, rest) in heads.items() if head is order}:
                    break
            else:
                return lines
            self._give(order, own, before.order(order.word))
            lines, plan = [line for line in lines if line not in own], self._seat.plan()
            if now := plan.order(order.word):
                title = order.blank.title if isinstance(order.blank, Form) else now.summary
                self.understood.append(Note(title, order_line(now), icon=now.icon))

    def _give(self, order: PlannedOrder, own: dict[Line, Words], old: PlannedOrder | None) -> None:
        (line, words), *more = own.items()
        if old and old.fault and not more and key_of(line.text) == key_of(order_line(old)):
            return  # it had stopped fitting before it was printed
        if not more and words.ahead() in _WITHDRAWN:
            with _blaming(line):
                if order.given:
                    self._seat.withdraw(order.word)
            return
        if isinstance(order.blank, Form):
            values: dict[Path, Answer] = {}
            for each, rest in own.items():
                with _blaming(each):
                    self._reader.clauses(order.blank, rest, values)
        elif more:
            raise more[0][0].refusal(f"Line {line.number} gives that order already.")
        with _blaming(line):
            is_form = isinstance(order.blank, Form)
            said = Said(answer_to(order, values)) if is_form else self._read(order, old, words)
            new = order.blank.check(said.answer), tuple(said.fallbacks), said.condition
            if not order.given or new != (order.answer, order.fallbacks, order.condition):
                self._seat.give(order.word, *new)

    def _read(self, order: PlannedOrder, old: PlannedOrder | None, words: Words) -> Said:
        start = words.at
        try:
            return self._reader.order(order, words)
        except Refusal as refusal:
            words.at, why = start, str(refusal)
            with suppress(Refusal):  # if it fits the map as it stands, the reason would puzzle
                if old and self._reader.order(old, words):
                    why = f"The other orders come first, and then: {why}"
            raise Refusal(why) from None

    def _set_standing(self, lines: Sequence[Line]) -> None:
        plan, changed = self._seat.plan(), {}
        names = _names(plan, self._seat.view)
        given: dict[str, str] = {}
        for line in lines:
            standing, words = self._head(line, names)
            with _blaming(line):
                if not isinstance(standing, Standing):
                    known = [plain(each.word) for each in plan.orders]
                    known = known or [f"{STANDING} {plain(each.word)}" for each in plan.standing]
                    wanted = f"an order that {self._name} can give at present"
                    lasting = names.spellings.get((STANDING, *words.ahead(1)))
                    raise words.puzzle(wanted, lasting or names.nearest(words.ahead()), known)
                value = choice(standing.choices, words)
                if given.setdefault(standing.word, value) != value:
                    raise Refusal("It gives that standing order a second time.")
            if value != standing.value:
                changed[standing.word] = value
            label = next(each.label for each in standing.choices if each.id == value)
            self.understood.append(
                Note(f"{standing.title}: {label}", standing_line(standing, value), icon="repeat")
            )
        if changed:
            self._seat.set_standing(changed)

    def _head(
        self, line: Line, names: Names[PlannedOrder | Standing]
    ) -> tuple[PlannedOrder | Standing | None, Words]:
        """What the line is for, if anything, and the rest of it."""
        words, own = Words(line.text), Names([(self._name, True)])
        with _blaming(line):
            while words:
                start = words.at
                if found := words.take(names):
                    if COLON not in words.ahead(2)[1:] or not words.ahead()[0].isdecimal():
                        words.skip(COLON)
                        return found[0], words
                    words.at = start  # "combat 2:" is not "combat"
                    break
                if not (words.take(own) or words.skip(ARROW) or words.skip_filler()):
                    if not words.ahead()[0].isdecimal():  # a list's number
                        break
                    words.at += 1
        return None, words


def _names(plan: Plan, view: View) -> Names[PlannedOrder | Standing]:
    moves = [each for each in plan.orders if isinstance(each.blank, PickPath)]
    # Where there is also an order, the bare word must never be taken for one that lasts.
    ordered = orderings(view).keys()
    bare = [each.word for each in STANDING_ORDERS(view) if ordered.isdisjoint(each.questions)]
    return Names[PlannedOrder | Standing](
        ((plain(each.word), each) for each in plan.orders),
        ((f"{STANDING} {plain(each.word)}", each) for each in plan.standing),
        ((f"{plain(each.word)} force", each) for each in moves),
        ((note.title, each) for each in moves for note in each.blank.about[:1]),
        ((plain(each.word), each) for each in plan.standing if each.word in bare),
    )


@contextmanager
def _blaming(line: Line) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise line.refusal(refusal) from None
