"""The rule book of a definition. It says nothing of a block that the definition does not use."""

from collections.abc import Callable, Iterator
from typing import Final

from forlorn.rules.custom.book import economy, fighting, ground, missions
from forlorn.rules.custom.book.chapter import Writer
from forlorn.rules.custom.book.markdown import bullets, heading, joined, paragraph
from forlorn.rules.custom.book.nouns import sentence
from forlorn.rules.custom.book.settings import MEANINGS
from forlorn.rules.custom.schema.calendar import State
from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.mechanics.words import listed

_CHAPTERS: Final[dict[str, Callable[[Writer], Iterator[str]]]] = {  # by the kind of phase
    "events": economy.events,
    "income": economy.income,
    "upkeep": economy.upkeep,
    "gifts": economy.gifts,
    "shopping": economy.buying,
    "actions": economy.actions,
    "deployment": fighting.deployment,
    "movement": fighting.movement,
    "challenges": fighting.challenges,
    "battles": fighting.battles,
    "results": fighting.results,
    "expansion": fighting.expansion,
}


def rule_book(definition: Definition) -> str:
    """In Markdown."""
    return "\n\n".join(filter(None, _parts(Writer(definition)))) + "\n"


def _parts(book: Writer) -> Iterator[str]:
    it = book.definition
    players = " to ".join(map(str, dict.fromkeys((it.fewest_players, it.most_players))))
    length = f", over {book.amount(it.end.turns, book.words.turns)}" * bool(it.end.turns)
    yield heading(1, it.title)
    yield from map(paragraph, it.summary.split("\n\n"))
    yield paragraph(f"A campaign for {players} players{length}.")
    yield from book.chapter("The map", ground.the_map(book))
    yield from book.chapter("Setting up", ground.setting_up(book))
    if it.teams.kind != "none":
        title = "Sides" if it.teams.kind == "fixed" else "Alliances"
        yield from book.chapter(title, ground.sides(book))
    yield from book.chapter("Figures", _figures(book))
    yield from book.chapter("Currencies", economy.currencies(book))
    yield from book.chapter(book.say("The <turn>"), ground.the_turn(book))
    # These have something to say even with no phase of their own.
    unphased = {
        "income": it.economy.collected != "in_its_phase",
        "deployment": it.armies,
        "shopping": it.buildings or it.shop,
        "actions": it.actions,
        "events": it.tables,
    }
    kinds = [*(phase.does for phase in it.calendar.phases), *filter(unphased.get, unphased)]
    for kind in filter(_CHAPTERS.__contains__, dict.fromkeys(kinds)):
        title = "Buying" if kind == "shopping" else kind.capitalize()  # prompts link to these
        names = [x.name for x in it.calendar.phases if x.does == kind and x.name not in ("", title)]
        if body := list(filter(None, _CHAPTERS[kind](book))):
            called = f"This happens in the {listed(names)} phase{'s' * (len(names) > 1)}."
            yield from book.chapter(title, [paragraph(called * bool(names)), *body])
    yield from book.chapter("Choosing a mission", missions.missions(book))
    yield from book.chapter("States", _states(book))
    winning = list(_winning(book))
    yield from book.chapter("Other rules", [book.sentences()])
    yield from book.chapter("Winning", winning)


def _is(amount: Amount) -> str:
    return "starts at" if isinstance(amount, int) else "is"


def _figures(book: Writer) -> Iterator[str]:
    figures = book.definition.figures
    yield bullets(
        (
            each.name,
            joined(sentence(each.text), f"It {_is(each.amount)} {book.amount(each.amount)}."),
        )
        for each in figures.values()
    )
    yield book.sentences(*figures) if figures else ""


def _states(book: Writer) -> Iterator[str]:
    def told(state: State) -> str:
        turn, more = book.words.turn, book.amount(state.turns - 1, f"more {book.words.turns}")
        timed = f"with the {turn}" if state.turns == 1 else f"after this {turn} and {more}"
        others = (book.say(MEANINGS[State, "ends"][why]) for why in state.ends)
        ends = listed([*[timed] * bool(state.turns), *others], "or")
        ends = ends.replace("its next", "your next") if state.on == "player" else ends
        return joined(
            sentence(state.text),
            "Only the player who has it knows." * state.secret,
            f"It ends {ends}." * bool(ends),
            f"In battle: {sentence(state.reminder)}" * bool(state.reminder),
        )

    states = [each for each in book.definition.states.values() if not each.choice]
    if states:
        yield "A state lasts until a rule ends it, unless more is said here."
    yield bullets((each.name, told(each)) for each in states if told(each))
    yield book.sentences("state_begins", "state_ends")


def _winning(book: Writer) -> Iterator[str]:
    end, words, fixed = book.definition.end, book.words, book.definition.teams.kind == "fixed"
    modifiers = book.sentences("score", "campaign_ends")
    best, turn = ground.whoever(book, end.score), words.turn
    named = f"total of {words.score}" if words.score.endswith("s") else words.score
    if " total " in best or modifiers or fixed or end.target is not None:
        yield paragraph(
            f"Your {named} is {book.amount(end.score)}."
            * (book.amount(end.score).casefold() != f"your {words.score}".casefold()),
            "A side adds up those of its players." * fixed,
        )
        best = f"{'the side with' if fixed else 'whoever has'} the highest {named}"
    yield modifiers
    ties = ", then to ".join(ground.whoever(book, each) for each in end.ties)
    ties = ties.replace("whoever", "the side that") if fixed else ties
    last = f"after {turn} {end.turns}" if end.turns else "when the organiser ends it"
    yield paragraph(
        f"The campaign is over {last}. The winner is {best}.",
        f"A tie goes to {ties}." if ties else "Those who tie share the victory.",
    )
    ways = [book.conditions(end.sudden)] * bool(end.sudden)
    if end.target is not None:
        whose = "your side’s" if fixed else "your"
        ways.insert(0, f"{whose} {named} is {book.span(end.target, None)}")
    yield paragraph(
        f"You win at once if, as the {turn} ends, {', or if '.join(ways)}." * bool(ways)
    )
    titles = bullets((x.name, sentence(ground.whoever(book, x.most))) for x in end.titles)
    yield from book.chapter("Titles", [titles], 3)
