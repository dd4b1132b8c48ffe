"""The rule book's chapter on missions."""

from collections.abc import Iterator

from forlorn.campaign.errors import Refusal
from forlorn.rules.custom.book.chapter import Writer
from forlorn.rules.custom.book.markdown import paragraph, table
from forlorn.rules.mechanics.missions.checking import check_missions
from forlorn.rules.mechanics.missions.scenario import every_mission
from forlorn.rules.mechanics.missions.wording import in_full_words

_CHOSEN = {
    "rolled": "As the battles open, a mission is rolled for each, evenly among those for its "
    "number of players. The organiser can change it.",
    "by_the_organiser": "The organiser can give any battle a mission for its number of players.",
}
_COMPANION = (
    "It is optional. On the laptop or a phone, it shows a battle’s mission, steps through its "
    "rounds, counts the score and hands in the result."
)


def missions(book: Writer) -> Iterator[str]:
    it = book.definition.missions
    try:
        every = every_mission(it.shelves, check_missions(it.shelves, it.written))
    except Refusal:  # the book is shown while the definition is being written
        return
    if pool := {id: each for id, each in every.items() if each.in_pool}:
        yield paragraph(
            _CHOSEN[it.chosen], "Its sheet has the mission in full, with its diagram. Most VP wins."
        )
        rows = (
            (x.name, in_full_words(x) if id in it.written else x.summary) for id, x in pool.items()
        )
        yield table(("Mission", "Rules"), rows)
        yield from book.chapter("The table companion", [paragraph(_COMPANION)], 3)
