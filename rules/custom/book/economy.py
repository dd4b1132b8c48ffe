"""The chapters on currencies, what they buy, actions and events."""

from collections.abc import Iterator

from forlorn.rules.custom.book.amounts import dice, thrown
from forlorn.rules.custom.book.chapter import Writer
from forlorn.rules.custom.book.ground import notes
from forlorn.rules.custom.book.markdown import bullets, joined, paragraph, table
from forlorn.rules.custom.book.nouns import a, number, one, sentence
from forlorn.rules.custom.schema.economy import Action, Building, EventTable, Ware
from forlorn.rules.mechanics.words import count, listed


def currencies(book: Writer) -> Iterator[str]:
    def kept(most: int | None) -> str:
        rest = f"All but {most:,}" if most else "Whatever is left"
        return f"{rest} is lost as the {book.words.turn} ends." * (most is not None)

    every = book.definition.currencies.values()
    told = ((x.name, joined(x.text, book.means(x, "reported"), kept(x.carry_over))) for x in every)
    yield bullets((name, text) for name, text in told if text)
    yield book.sentences("gain")


def income(book: Writer) -> Iterator[str]:
    it = book.definition
    flat = book.money({id: each.income for id, each in it.currencies.items() if each.income})
    earners = [(id, each) for id, each in it.features.items() if each.income]
    when = book.means(it.economy, "collected") * (it.economy.collected != "in_its_phase")
    yield paragraph(when, f"You get {flat}." * bool(flat))
    rows = ((book.ground(id), book.money(each.income)) for id, each in earners)
    if earners[1:]:
        yield table(("For each you hold", "You get"), rows)
    else:
        yield from (paragraph(f"Each {what} you hold pays {pay}.") for what, pay in rows)
    yield book.sentences("income", "collect")


def upkeep(book: Writer) -> Iterator[str]:
    owed = {id: each.upkeep for id, each in book.definition.currencies.items() if each.upkeep}
    yield paragraph(
        f"You pay {book.money(owed)}, or all that you have if that is less." * bool(owed)
    )
    yield book.sentences("upkeep", "unpaid")


def gifts(book: Writer) -> Iterator[str]:
    it = book.definition
    limits = [f"up to {x.gift_limit:,} {x.name}" for x in it.currencies.values() if x.gift_limit]
    given = f"You may give each player {listed(limits)}." * bool(limits)
    yield paragraph(given, book.means(it.teams, "gifts") * (it.teams.gifts == "allies"))
    yield book.sentences("gifts")


def _terms(book: Writer, thing: Building | Ware | Action) -> str:
    limit = 0 if isinstance(thing, Action) else thing.limit
    return joined(
        f"Only if {book.conditions(thing.only_if)}." * bool(thing.only_if),
        f"You may have at most {limit:,}." * bool(limit),
    )


def buying(book: Writer) -> Iterator[str]:
    it, rules = book.definition, book.definition.economy
    most = (
        count(rules.purchases, "purchase") if rules.purchases else "as many purchases as you like"
    )
    slots = "one building" if rules.slots == 1 else f"{rules.slots} buildings"
    room = f"You build on {book.words.territories} that you hold, and each has room for {slots}."
    if "shopping" in book.phases:
        yield paragraph(f"You may make {most}.", room * bool(it.buildings))
    buildings = (
        (
            each.name,
            book.money(each.price) or "Not for sale",
            book.money(each.income),
            joined(
                f"It replaces {one(book.kind(each.upgrades))}." * bool(each.upgrades),
                _terms(book, each),
                notes(book, each),
            ),
        )
        for each in it.buildings.values()
    )
    yield table(("Building", "Price", "Income", "Notes"), buildings)
    wares = (
        (
            each.name,
            book.money(each.price) or "Not for sale",
            joined(
                sentence(each.text),
                book.say("Pick a <territory> you hold.") * each.on_territory,
                _terms(book, each),
                book.effects(each.then) * bool(each.then),
                book.means(each, "committed", "after_battle"),
                f"In battle: {sentence(each.reminder)}" * bool(each.reminder),
            ),
        )
        for each in it.shop.values()
    )
    yield table(("Item", "Price", "Notes"), wares)
    yield book.sentences("shopping", "price", "buy", "bought")


def actions(book: Writer) -> Iterator[str]:
    it = book.definition
    if "actions" in book.phases:
        yield paragraph(f"You may take {book.amount(it.economy.actions, 'actions')}.")

    def told(action: Action) -> str:
        site = a(book.territories("", action.whose).phrase(False))
        return joined(
            sentence(action.text),
            book.means(action, "taken"),
            f"It costs {book.money(action.price)}." * bool(action.price),
            f"Pick {site}." * (action.on_territory and action.taken != "instead_of_move"),
            _terms(book, action),
            book.effects(action.then) * bool(action.then),
        )

    yield bullets((action.name, told(action)) for action in it.actions.values())
    yield book.sentences("actions", "act")


def events(book: Writer) -> Iterator[str]:
    yield book.sentences("events", "table_roll")
    for each in book.definition.tables.values():
        yield from book.chapter(each.name, _table(book, each), 3)


def _table(book: Writer, it: EventTable) -> Iterator[str]:
    yield paragraph(
        book.means(it, "used"),
        f"It applies only in {book.seasons(it.seasons)}." * bool(it.seasons),
        f"Roll {thrown(it.dice)}." if it.dice else joined("Pick one.", book.means(it, "exclusive")),
    )
    rows = (
        (
            "–".join(map(number, dict.fromkeys(row.rolls))),
            row.name,
            joined(sentence(row.text), book.effects(row.then) * bool(row.then or not row.text)),
        )
        for row in sorted(it.rows, key=lambda row: row.rolls)
    )
    yield table((dice(it.dice or ""), "Result", "What happens"), rows)
