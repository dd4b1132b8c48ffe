"""Set-up: each player splits their points into three detachments and puts them on the map."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Place, Select, Text
from forlorn.campaign.records import EVERYONE, only
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.core.ground import explaining, flags_of
from forlorn.rules.core.words import listed
from forlorn.rules.detachments.book import BOOK, COMBAT, OCCUPATION, RECON
from forlorn.rules.detachments.forces import (
    Command,
    Detachment,
    LandingCraft,
    Strength,
    detachments_of,
)

# An unconventional army fields a second Combat or Reconnaissance Force in the last slot.
SLOTS = (COMBAT, RECON, OCCUPATION)


class CallDeployment(Step, frozen=True, tag="detachments.deployment"):
    def run(self, tx: Transaction) -> None:
        tx.then(*(Deploy(player.id) for player in tx.players))


class Deploy(Question, frozen=True, tag="detachments.deploy"):
    private = True

    def ask(self, view: View) -> Form:
        book = BOOK(view)

        def total(answer: Answer) -> int:
            return sum(int(answer[f"{slot}_points"]) for slot in SLOTS)

        def fault(answer: Answer) -> str:
            points, limit = total(answer), book.roster_points
            if points > limit:
                return f"The three come to {points:,} points, and the roster allows {limit:,}."
            return ""

        def preview(answer: Answer) -> Iterator[Note]:
            used = f"{total(answer):,} of {book.roster_points:,} points"
            yield Note(
                used, "Rivals see where detachments stand, but not their points.", icon="sigma"
            )

        return Form(
            title="Deploy your detachments",
            text=(
                f"Split up to {book.roster_points:,} points into three detachments of "
                f"{book.smallest:,} to {book.largest:,}, and put each on your own ground."
            ),
            topic="Deployment",
            fields=list(self._fields(view)),
            fault=fault,
            confirm="Deploy",
            preview=preview,
        )

    def _fields(self, view: View) -> Iterator[Field]:
        book, flags = BOOK(view), flags_of(view, self.actor)
        why_not = explaining(view, lambda _: "Not yours: you deploy on your own territory.")
        # The suggestion is equal shares in round numbers, with the rest in the Combat Force.
        share = book.roster_points // len(SLOTS) // 50 * 50
        rest = min(book.largest, book.roster_points - 2 * share)

        def place(key: str, group: str, index: int) -> Place:
            start = flags[index % len(flags)]
            return Place(
                key=key, label="Territory", group=group, legal=flags, why_not=why_not, default=start
            )

        for index, slot in enumerate(SLOTS):
            group = book.kinds[slot].name
            yield place(f"{slot}_territory", group, index)
            yield Number(
                key=f"{slot}_points",
                label="Points",
                group=group,
                low=book.smallest,
                high=book.largest,
                step=25,
                unit="pts",
                default=rest if slot == COMBAT else share,
            )
        yield place("craft", "Landing craft", len(SLOTS))

        more = "Names and army"
        for slot in SLOTS:
            label = f"Name of the {book.kinds[slot].name}"
            yield Text(key=f"{slot}_name", label=label, group=more, folded=True, longest=40)
        yield Select(
            key="third_kind",
            label="The third detachment",
            help="An unconventional army need not field an Occupation Force.",
            group=more,
            folded=True,
            choices=[Choice(id, book.kinds[id].name, icon=book.kinds[id].icon) for id in SLOTS],
            default=OCCUPATION,
        )
        yield Number(
            key="strategy_rating",
            label="Strategy rating",
            help="Added to your roll for the order of movement. Everyone sees it.",
            group=more,
            folded=True,
            high=5,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player = self.actor
        for number, slot in enumerate(SLOTS, start=1):
            kind = answer["third_kind"] if slot == OCCUPATION else slot
            usual = BOOK(tx).kinds[kind].name
            if kind != slot:
                usual = f"Second {usual}"
            id, points = f"{player}/{number}", answer[f"{slot}_points"]
            detachment = Detachment(
                id=id,
                audience=EVERYONE,
                owner=player,
                kind=kind,
                name=answer[f"{slot}_name"] or usual,
                territory=answer[f"{slot}_territory"],
            )
            tx.put(detachment)
            tx.put(Strength(id=id, audience=only(player), points=points, full=points))
        tx.put(LandingCraft(id=player, audience=EVERYONE, territory=answer["craft"]))
        tx.put(Command(id=player, audience=EVERYONE, strategy_rating=answer["strategy_rating"]))
        places = listed(f"{each.name} at {each.territory}" for each in detachments_of(tx, player))
        tx.log(EVERYONE, f"{tx.name(player)} deployed: {places}.", player=player)

    def in_line(self, view: View) -> Note:
        return Note("Deploy", icon="tank")
