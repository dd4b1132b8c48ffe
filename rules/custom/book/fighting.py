"""The chapters on armies, battles and taking ground."""

from collections.abc import Iterator

from forlorn.rules.custom.book.amounts import thrown
from forlorn.rules.custom.book.chapter import Writer
from forlorn.rules.custom.book.markdown import paragraph, table
from forlorn.rules.custom.book.nouns import a
from forlorn.rules.custom.schema.battles import Attempt
from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.mechanics.words import count, listed


def _up_to(book: Writer, amount: Amount, unit: str) -> str:
    return "up to " * (isinstance(amount, int) and amount > 1) + book.amount(amount, unit)


def _roll(book: Writer, attempt: Attempt | None, purpose: str) -> str:
    if not attempt:
        return ""
    return f"To {purpose}, roll {_or_more(book, attempt.needs)} on {thrown(attempt.dice)}."


def _or_more(book: Writer, needs: Amount) -> str:
    return f"{needs} or more" if isinstance(needs, int) else f"at least {book.amount(needs)}"


def deployment(book: Writer) -> Iterator[str]:
    if not (rules := book.definition.armies):
        return
    words, places = book.words, [a(book.ground(kind)) + " you hold" for kind in rules.deploy_at]
    room = book.amount(rules.deploy_limit, words.armies)
    yield paragraph(
        f"You may have {_up_to(book, rules.limit, words.armies)}.",
        book.means(rules, *["raised"] * ("deployment" in book.phases or rules.raised != "free")),
        f"They arrive at {listed(['your home', *places], 'or')}.",
        f"At one time, {a(words.territory)} can take {room}." * bool(rules.deploy_limit),
    )
    yield book.sentences("deployment", "army_limit", "army_raised")


def movement(book: Writer) -> Iterator[str]:
    if not (rules := book.definition.armies):
        return
    words = book.words
    yield paragraph(
        f"Each {words.army} may move {_up_to(book, rules.speed, 'steps')}.",
        book.means(rules, "timing"),
        f"One {words.territory} has room for {book.amount(rules.stack, words.armies)} a side."
        * bool(rules.stack),
    )
    yield paragraph(
        book.means(rules, "rival_ground", "claims"),
        book.say("Where enemy <armies> meet, there is a battle."),
        book.means(rules, "crowds"),
    )
    yield book.sentences(
        *("movement", "speed", "move_cost", "terrain_roll", "move", "enter"),
        *("army_enters", "army_crosses", "army_holds", "army_rests"),
    )
    if rules.explore and rules.explore in book.definition.tables:
        text = paragraph(
            book.say("The first <army> to enter an unheld <territory> explores it, on the table"),
            f"“{book.name(rules.explore, 'table')}”.",
            book.means(rules, "explore_stops"),
        )
        yield from book.chapter("Exploration", (text, book.sentences("territory_explored")), 3)


def _mapped(book: Writer) -> bool:
    return book.definition.map.kind != "pool"


def challenges(book: Writer) -> Iterator[str]:
    rules, staked = book.definition.battles, book.definition.battles.stake != "none"
    unheld = rules.stake in ("unheld", "either")
    yield paragraph(
        f"You may make {_up_to(book, rules.challenges, 'challenges')}.",
        book.means(rules, "stake", *["reach"] * (staked and _mapped(book))),
        book.means(rules, *["unheld"] * unheld, *["rival_claims"] * staked, "decline"),
    )
    yield book.sentences("challenges", "challenge")
    if unheld and rules.unheld == "claimed" and "expansion" not in book.phases:
        yield from _claims(book)


def expansion(book: Writer) -> Iterator[str]:
    rules = book.definition.expansion
    yield paragraph(
        f"You may claim {_up_to(book, rules.claims, f'unheld {book.words.territories}')}.",
        book.means(rules, *["reach"] * _mapped(book), "from_beaten"),
        book.means(book.definition.battles, "rival_claims"),
    )
    yield from _claims(book)


def _claims(book: Writer) -> Iterator[str]:
    rules = book.definition.expansion
    price = f"Each claim costs {book.money({rules.currency: rules.price})}."
    yield paragraph(price * bool(rules.price), _roll(book, rules.roll, "make good a claim"))
    yield book.sentences(
        *("expansion", "expansions", "claim_price", "claim_roll"),
        *("claim", "claim_tried", "territory_claimed"),
    )


def battles(book: Writer) -> Iterator[str]:
    it, rules = book.definition, book.definition.battles
    yield paragraph("Play each battle on the table, and report who won.")
    yield book.sentences("battles", "battle_arranged", "fight", "play")
    yield from book.chapter(book.say("<Army> size"), _army_size(book), 3)
    if it.armies and it.armies.support != "none":
        adds = f"Each one adds {book.amount(it.armies.support_points, book.words.points)}."
        text = paragraph(book.means(it.armies, "support"), adds * ("points" in it.armies.support))
        yield from book.chapter("Support", (text, book.sentences("support")), 3)
    if rules.games_each:
        text = paragraph(
            f"A player has at most {count(rules.games_each, 'game')} on the table in",
            f"{a(book.words.turn)}. The organiser settles which, and dice decide the rest.",
        )
        yield from book.chapter("Table games", [text], 3)
        friendly = "Whoever is left with no game is offered a friendly, which takes no ground."
        yield from book.chapter("Friendly games", [friendly], 3)
    unplayed = (
        "When the phase closes, the organiser settles each battle that has no result. It may be "
        "forfeited, declared void, settled by dice or carried over."
    )
    yield from book.chapter("Unplayed battles", [unplayed], 3)
    yield from book.chapter("Settled by dice", _by_dice(book), 3)


def _army_size(book: Writer) -> Iterator[str]:
    if size := book.definition.army_size:
        least = f"fewer than {size.at_least:,}" * bool(size.at_least)
        most = f"more than {size.at_most:,}" if size.at_most is not None else ""
        limits = listed(filter(None, (least, most)), "or")
        base = book.amount(size.base, unit := book.words.points)
        if base.startswith(f"{unit} equal to "):
            base = f"{a(book.words.army)} whose size in {unit} is {book.amount(size.base)}"
        yield paragraph(
            f"You field {base}.",
            book.means(size, "agreed"),
            f"Whatever else applies, you never field {limits}." * bool(limits),
        )
        yield book.sentences("army_size")


def _by_dice(book: Writer) -> Iterator[str]:
    armies = book.definition.armies
    if own := armies and armies.dice_battle:
        yield paragraph(
            book.say("Where <armies> meet and no game is played, dice decide."),
            book.means(own, "rolled_by"),
            f"The roll must be {_or_more(book, own.needs)}.",
            f"Each hit takes {book.amount(own.damage, book.words.points)}." * bool(own.damage),
        )
    if not own or "challenges" in book.phases:
        yield (
            f"{'In a challenge, each' if own else 'Each'} side rolls 2D6. The defender adds 1, and "
            "the larger side adds 1 for each full 10% by which it is larger, up to 5. Level totals "
            "are a draw."
        )
    yield book.sentences("battle_roll")


def results(book: Writer) -> Iterator[str]:
    it, rules = book.definition, book.definition.results
    if "challenges" in book.phases:
        picks = "picks_territory" in (rules.attacker_wins, rules.defender_wins) and _mapped(book)
        staked = it.battles.stake != "none" or rules.attacker_wins != "takes_stake"
        wins = book.means(rules, *["attacker_wins"] * staked, "defender_wins")
        if rules.attacker_wins == rules.defender_wins or not (staked or picks):
            either = book.means(rules, "defender_wins")
            wins = either.replace("A defender who wins", "The winner of a challenge")
        if picks and rules.defender_wins == "takes_origin":
            wins = book.means(rules, "defender_wins", "attacker_wins")  # the pick comes last
        yield paragraph(
            wins, book.means(rules, *["reach"] * picks), _roll(book, rules.capture, "take it")
        )
    if it.armies:
        retreats = ["retreat_to"] * (it.armies.loser in ("retreats", "goes_back"))
        yield paragraph(
            book.say("The winner of a battle between <armies> takes the <territory>."),
            _roll(book, rules.capture, "take it from a rival") * ("challenges" not in book.phases),
            book.means(it.armies, "loser", *retreats, "draw"),
        )
    grades = rules.grades.values()
    if any(grade.winner or grade.loser for grade in grades):
        yield "Each win has a grade. A win by dice or by forfeit has the first."
        rows = (
            (grade.name, *(book.effects(x) * bool(x) for x in (grade.winner, grade.loser)))
            for grade in grades
        )
        yield table(("Grade", "For the winner", "For the loser"), rows)
    elif grades:
        yield paragraph(f"Each win is graded: {listed((x.name for x in grades), 'or')}.")
    yield book.sentences(
        *("results", "battle_ends", "battle_won", "battle_lost", "battle_drawn"),
        *("capture", "capture_roll", "capture_tried", "territory_captured", "territory_lost"),
        *("army_retreats", "army_lost", "army_destroyed"),
    )
