"""The chapters on the map, the set-up and the turn."""

from collections import Counter
from collections.abc import Iterator

from forlorn.rules.custom.book.chapter import Writer
from forlorn.rules.custom.book.markdown import bullets, joined, paragraph, table
from forlorn.rules.custom.book.nouns import number, one, plural, sentence
from forlorn.rules.custom.book.things import raw
from forlorn.rules.custom.schema.calendar import Precedence
from forlorn.rules.custom.schema.counts import Amount, Balance, Count
from forlorn.rules.custom.schema.economy import Building
from forlorn.rules.custom.schema.ground import Tile
from forlorn.rules.mechanics.words import count, listed


def the_map(book: Writer) -> Iterator[str]:
    it, map, words = book.definition, book.definition.map, book.words
    size = f"It has about {book.amount(map.per_player, words.territories)} for each player."
    if map.rows:
        hexes = sum(len("".join(row.split()).replace("-", "")) for row in map.rows)
        size = f"There are {hexes:,} of them."
    elif map.corner_homes:
        size = (
            f"They lie in {count(map.radius, 'ring')} round the middle, with homes at the corners."
        )
    elif map.radius:
        size = f"There are {3 * map.radius * (map.radius + 1) + 1:,} of them, in one great hexagon."
    elif map.sizes or map.kind == "drawn":
        size = ""
    elif map.places and map.kind in ("regions", "places"):
        size = f"There are {len(map.places):,} in all."
    plain = book.say("Any <territory> of no other type is ") + f"{one(book.kind(map.plain))}."
    yield paragraph(book.means(map, "kind"), size, plain * bool(map.plain))
    sizes = ((f"{each.players}", f"{each.columns} × {each.rows}") for each in map.sizes)
    yield table(("From this many players", "Hexes"), sizes)
    tiles = [
        (tile.name, book.money(tile.income), _to_enter(book, tile), notes(book, tile))
        for tile in it.tiles.values()
    ]
    if len(told := [row for row in tiles if any(row[1:])]) > 1:
        yield table(("Type", "Income", "To enter", "Notes"), told)
    else:
        yield bullets((x[0], joined(sentence(x[1] and f"it pays {x[1]}"), *x[2:])) for x in told)
    named = {
        book.kind(map.plain),
        *(x.name for x in it.tiles.values() if x.scatter or x.per_player),
    }
    others = [row[0] for row in tiles if row not in told and row[0] not in named]
    yield paragraph(
        f"The map {'also ' * bool(told)}has {listed(plural(x) for x in others)}." * bool(others)
    )

    def laid(each: str) -> str:
        many = ((getattr(tile, each), tile.name) for tile in it.tiles.values())
        return listed(f"{n} {plural(name)}" if n > 1 else one(name) for n, name in many if n)

    near = "Near each home" if it.start.homes != "none" else "For each player"
    mapped = map.kind != "pool" and sum(tile.scatter for tile in it.tiles.values()) > 1
    shares, spread = laid("per_player"), laid("scatter")
    yield paragraph(
        f"{near}, the map has {shares}." * bool(shares),
        f"{'It also has' if shares else 'The map has'} {spread}{', far apart' * mapped}."
        * bool(spread),
    )
    edges = (
        (
            edge.name,
            joined(
                sentence(edge.text),
                "It cannot be crossed." * (edge.move_cost == 0),
                f"Following it costs {count(edge.move_cost, 'step')}, whatever the ground."
                if edge.move_cost
                else "",
                f"It takes {edge.test}+ on a D6 to cross." * bool(edge.test),
                f"A move that keeps to it gains {count(edge.speed, 'step')}." * bool(edge.speed),
            ),
        )
        for edge in it.edges.values()
    )
    yield bullets((name, text or "It lies along some borders.") for name, text in edges)
    regions = (
        (region, listed(site.name for site in map.places if site.region == region))
        for region in it.names("region")
    )
    yield table(("Region", words.territories), regions)


def _to_enter(book: Writer, tile: Tile) -> str:
    if not book.definition.armies:
        return ""
    cost = count(tile.move_cost, "step") * (tile.move_cost > 1)
    test = f"{tile.test}+ on a D6" * bool(tile.test)
    return listed(filter(None, (cost, test))) if tile.move_cost else "Impassable"


def notes(book: Writer, each: Tile | Building) -> str:
    numbers = (f"{id.replace('_', ' ')}: {number(n)}" for id, n in each.numbers.items())
    groups = listed(one(id.replace("_", " ")) for id in each.groups)
    where = "In battles here" if each.reminder_for == "here" else "In its holder’s battles"
    return joined(
        sentence(each.text),
        sentence(", ".join(numbers)),
        f"It counts as {groups}." * bool(groups),
        f"{where}: {sentence(each.reminder)}" * bool(each.reminder),
    )


def setting_up(book: Writer) -> Iterator[str]:
    it, start, words = book.definition, book.definition.start, book.words
    own = [book.amount(start.territories, words.territories)] * bool(start.territories)
    own += [book.amount(it.armies.start, words.armies)] if it.armies and it.armies.start else []
    own += [book.amount(each.start, each.name) for each in it.currencies.values() if each.start]
    first, *more = [book.kind(id) for id in start.tiles[: start.territories]] or [""]
    rest = [f"{n} {plural(name)}" if n > 1 else one(name) for name, n in Counter(more).items()]
    first = first and one(first)
    home = "Your home" if start.homes != "none" else book.say("Your first <territory>")
    yield paragraph(
        book.means(start, "homes", "shared"),
        f"You begin with {listed(own)}." * bool(own),
        f"{home} has {first}{f', and the others have {listed(rest)}' * bool(rest)}." * bool(first),
    )
    for choice in dict.fromkeys(state.choice for state in it.states.values() if state.choice):
        states = [state for state in it.states.values() if state.choice == choice]
        how = "Draw lots for" if states[0].dealt else "Choose"
        yield paragraph(
            f"{how} your {choice}: {listed((x.name for x in states), 'or')}.",
            "Keep it secret until the campaign ends." * states[0].secret,
        )
        told = ((x.name, joined(x.text, x.reminder and f"In battle: {x.reminder}")) for x in states)
        yield bullets((name, sentence(text)) for name, text in told if text)
    yield book.sentences("campaign_begins")


def sides(book: Writer) -> Iterator[str]:
    it, teams = book.definition, book.definition.teams
    names = listed(side.name for side in teams.sides.values())
    supported = it.armies and it.armies.support != "none"
    yield paragraph(
        f"The sides are {names}." * bool(names),
        book.means(teams, "kind", "passage", *["support"] * bool(supported)),
    )
    yield book.sentences("diplomacy")


def the_turn(book: Writer) -> Iterator[str]:
    calendar = book.definition.calendar
    yield paragraph(book.say("Once attendance is taken, each <turn> has these phases."))
    only = (f"Only in {book.seasons(x.seasons)}." * bool(x.seasons) for x in calendar.phases)
    steps = zip(calendar.phases, only, strict=True)
    yield bullets(((x.title, joined(book.means(x, "does"), when)) for x, when in steps), True)
    yield book.sentences("turn_begins", "turn_ends", "rules_only")
    yield from book.chapter("Orders", _orders(book), 3)
    if calendar.seasons:
        turns = book.words.turns
        year = (f"{x.name} ({book.amount(x.turns, turns)})" for x in calendar.seasons.values())
        text = paragraph(f"The seasons are {listed(year)}, in that order. Then they begin again.")
        yield from book.chapter("Seasons", (text, book.sentences("season_begins")), 3)
    spared = ", and cannot be challenged" * ("challenges" in book.phases)
    yield from book.chapter("Attendance", [f"A player who is absent gives no orders{spared}."], 3)


def _orders(book: Writer) -> Iterator[str]:
    rules = book.definition.who_acts
    first, *rest = [_precedence(book, each) for each in rules.order] or [""]
    order = f"First to act is {first}." if first else "The order of play is rolled for."
    ties = f"Ties go to {', then to '.join(rest)}, and then to a roll-off."
    yield paragraph(
        book.means(rules, "orders"),
        order,
        (ties if rest else "Ties are rolled off.") * bool(first),
        book.means(rules, *["first_turn"] * bool(first), "lasts"),
    )


def _precedence(book: Writer, order: Precedence) -> str:
    return whoever(book, order.by, order.first == "most")


def whoever(book: Writer, amount: Amount, most: bool = True) -> str:
    """Such as: whoever holds the fewest hexes."""
    things = book.things(amount) if isinstance(amount, Count) and amount == raw(amount) else None
    if things and things.clause.startswith("you "):
        verb = book.does("any", things.clause.removeprefix("you ")).removeprefix("anyone ")
        return f"whoever {verb} the {'most' if most else 'fewest'} {things.many}{things.tail}"
    if things and things.one == "time" and things.tail.startswith(" you have "):
        done = things.tail.removeprefix(" you have ")
        return f"whoever has {done} {'most' if most else 'least'} often"
    text, extreme = book.amount(amount), "highest" if most else "lowest"
    if isinstance(amount, Balance) and amount == Balance(currency=amount.currency):
        extreme = "most" if most else "fewest" if text.endswith("s") else "least"
    terms = [book.amount(term) for term in amount] if isinstance(amount, tuple) else []
    if terms[1:] and all(term.startswith("your ") and "," not in term for term in terms):
        return f"whoever has the {extreme} total of {listed(x[len('your ') :] for x in terms)}"
    if text.startswith("your ") and "," not in text:
        return f"whoever has the {extreme} {text.removeprefix('your ')}"
    return f"whoever has the {extreme} total ({text})"
