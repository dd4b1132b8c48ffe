"""Mistakes that show only across blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Final

from forlorn.campaign.errors import Refusal
from forlorn.map.terrain import TERRAINS, drawn_as
from forlorn.rules.custom.blocks.ground import too_small
from forlorn.rules.custom.blocks.maps import own_map
from forlorn.rules.custom.checks.problem import Path, Problem, guess, hint, quoted
from forlorn.rules.custom.checks.walk import Visit
from forlorn.rules.custom.schema import effects as do
from forlorn.rules.custom.schema.counts import Armies, Balance
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.economy import EventTable
from forlorn.rules.custom.schema.moments import FIGURES
from forlorn.rules.custom.schema.sentences import Ban, Modifier, Rule
from forlorn.rules.custom.sentences.amounts import handful
from forlorn.rules.mechanics.words import listed

_FOLLOWS: Final = {"challenges": "battles", "movement": "battles", "battles": "results"}
_OF_ARMIES: Final = (Armies, do.RaiseArmy, do.ChooseArmy)


def _each(seen: Sequence[Visit], *kinds: type) -> list[Any]:
    return [visit.block for visit in seen if isinstance(visit.block, kinds)]


def clashes(it: Definition, _: Sequence[Visit]) -> Iterator[Problem]:
    """Ids that would stand for two things."""
    if it.fewest_players > it.most_players:
        fix = f"Make it {it.fewest_players} or more."
        yield Problem(("most_players",), "It is below “fewest_players”.", fix)
    rivals: dict[str, tuple[Any, Any]] = {
        "buildings": (it.buildings, it.tiles),
        "shop": (it.shop, it.buildings),
        "states": (it.states, {*it.features, *it.names("group")}),
        "figures": (it.figures, FIGURES),
    }
    for key, (ids, taken) in rivals.items():
        for id in (id for id in ids if id in taken):
            yield Problem((key, id), f"{quoted(id)} stands for something else too.", "Rename it.")
    letters = [tile.letter for tile in it.tiles.values()]
    for id, tile in it.tiles.items():
        if tile.letter and (tile.letter in ".@- " or letters.count(tile.letter) > 1):
            text = f"The letter {quoted(tile.letter)} stands for something else too."
            yield Problem(("tiles", id, "letter"), text, "Pick another.")
    for id, building in it.buildings.items():
        if building.upgrades == id:
            yield Problem(("buildings", id, "upgrades"), "It upgrades itself.", "Name another.")


def calendar(it: Definition, seen: Sequence[Visit]) -> Iterator[Problem]:
    phases, at = it.calendar.phases, ("calendar", "phases")
    for index, phase in enumerate(phases):
        if phase.key in ("attendance", *(each.key for each in phases[:index])):
            text = f"Another phase is also called {quoted(phase.key)}."
            yield Problem((*at, index), text, f'Give this one id = "{phase.does}_again".')
        if wanted := _FOLLOWS.get(phase.does):
            later = [each.seasons for each in phases[index + 1 :] if each.does == wanted]
            seasons = phase.seasons or it.calendar.seasons or ("",)
            if not all(any(not those or s in those for those in later) for s in seasons):
                text = f"No {wanted} phase always follows it, so its battles would never end."
                yield Problem((*at, index), text, f'Add {{ does = "{wanted}" }} after it.')
        if phase.does in ("deployment", "movement") and not it.armies:
            yield Problem((*at, index), "There are no armies.", "Add [armies], or take this out.")
    for visit in () if it.armies else seen:
        if isinstance(visit.block, _OF_ARMIES):
            yield visit.problem("", "There are no armies.", "Add [armies], or take this out.")
    kinds = {phase.does for phase in phases}
    for path, wanted in dict(_phases_wanted(it)).items():
        if wanted not in kinds:
            text = f"This never comes into play, as the calendar has no {wanted} phase."
            yield Problem(path, text, f'Add {{ does = "{wanted}" }} to its phases.', blocks=False)


def _phases_wanted(it: Definition) -> Iterator[tuple[Path, str]]:
    for key in ("tiles", "buildings", "currencies", "shop"):
        for id, thing in getattr(it, key).items():
            for field, phase in (("income", "income"), ("upkeep", "upkeep"), ("price", "shopping")):
                elsewhere = field == "income" and it.economy.collected != "in_its_phase"
                if getattr(thing, field, 0) and not elsewhere:
                    yield (key, id, field), phase
    taken = {"instead_of_challenge": "challenges", "instead_of_move": "movement"}
    yield from ((("actions", id), taken.get(a.taken, "actions")) for id, a in it.actions.items())
    yield from ((("tables", id), "events") for id, t in it.tables.items() if t.used != "by_rules")
    yield from [(("armies",), "movement")] * bool(it.armies)
    yield from [(("teams", "kind"), "diplomacy")] * (it.teams.kind == "declared")


def teams(it: Definition, _: Sequence[Visit]) -> Iterator[Problem]:
    sides, fixed = len(it.teams.sides), it.teams.kind == "fixed"
    if fixed and sides < 2:
        yield Problem(("teams", "sides"), "Fixed teams need two sides or more.", "Add them.")
    elif fixed and sides > it.fewest_players:
        yield Problem(("fewest_players",), "A team would have no player.", f"Make it {sides}.")
    elif sides and not fixed:
        yield Problem(("teams", "kind"), "Only fixed teams have sides.", 'Set kind = "fixed".')


def unused(it: Definition, seen: Sequence[Visit]) -> Iterator[Problem]:
    earned = {each.currency for each in _each(seen, do.Gain, do.SetTo)}
    earned.update(id for each in it.features.values() for id in each.income)
    for modifier in (each for each in _each(seen, Modifier) if each.to == "income"):
        earned.update([modifier.of] if modifier.of else it.currencies)
    told = " ".join(each.text for each in _each(seen, do.Remind) if each.to == "organiser")
    for id, money in it.currencies.items():
        given = money.start or money.income or money.reported != "never"
        if not (given or id in earned or (money.name or id).casefold() in told.casefold()):
            fix = "Give it a “start” or an “income”, or add a rule that gains it."
            yield Problem(("currencies", id), f"Nobody earns {quoted(money.name)}.", fix, False)
    applied = {each.state for each in _each(seen, do.SetState)}
    for id, state in it.states.items():
        picked = state.choice and state.on == "player"
        if not (picked or id in applied or (state.name or id).casefold() in told.casefold()):
            fix = f'Add {{ do = "set_state", state = "{id}" }} to a rule or an action.'
            yield Problem(("states", id), f"Nothing sets {quoted(state.name)}.", fix, False)
    called = {it.armies and it.armies.explore, *(each.table for each in _each(seen, do.RollOn))}
    for id, table in it.tables.items():
        if table.used == "by_rules" and id not in called:
            fix = f'Add {{ do = "table", table = "{id}" }} to a rule, or change “used”.'
            yield Problem(("tables", id), f"Nothing uses {quoted(table.name)}.", fix, False)
    if it.expansion.price and not it.expansion.currency:
        yield Problem(("expansion", "price"), "It is in no currency.", "Add “currency”.")


def idle(it: Definition, seen: Sequence[Visit]) -> Iterator[Problem]:
    """Sentences about something that the campaign does not have."""
    kinds = {phase.does for phase in it.calendar.phases}
    earning = "income" in kinds or it.economy.collected != "in_its_phase"
    wants: dict[str, tuple[object, str]] = {
        "army_size": (it.army_size, "[army_size]"),
        "capture_roll capture_tried": (it.results.capture, "“capture” in [results]"),
        "claim_roll": (it.expansion.roll, "“roll” in [expansion]"),
        "claim_price": (it.expansion.currency, "“currency” in [expansion]"),
        "income collect": (earning, "an income phase"),
        "upkeep unpaid": ("upkeep" in kinds, "an upkeep phase"),
        "price buy bought": ("shopping" in kinds, "a shopping phase"),
        "challenges challenge": ("challenges" in kinds, "a challenges phase"),
        "expansions": ("expansion" in kinds, "an expansion phase"),
        "battle_arranged battle_ends battle_won battle_lost battle_drawn": (
            kinds & {"challenges", "movement", "expansion"},
            "a challenges or movement phase",
        ),
        "army_limit speed move_cost move enter army_enters army_raised": (it.armies, "[armies]"),
        "season_begins": (it.calendar.seasons, "seasons in [calendar]"),
    }
    lacking = {id: what for ids, (has, what) in wants.items() if not has for id in ids.split()}
    keys: dict[type, str] = {Rule: "when", Modifier: "to", Ban: "cannot"}
    for visit in seen:
        key = keys.get(type(visit.block))
        if key and (what := lacking.get(getattr(visit.block, key))):
            text = "This never comes into play."
            yield visit.problem(key, text, f"It needs {what}.", blocks=False)
    if "gifts" in kinds and all(money.gift_limit == 0 for money in it.currencies.values()):
        fix = "Give a currency a “gift_limit”."
        yield Problem(
            ("calendar", "phases"), "Nothing may be given in the gifts phase.", fix, False
        )


def tables(it: Definition, _: Sequence[Visit]) -> Iterator[Problem]:
    for id, table in it.tables.items():
        yield from _rows(table, ("tables", id, "rows"))


def _rows(table: EventTable, at: Path) -> Iterator[Problem]:
    if not table.rows:
        yield Problem(at, "The table has no rows.", "Add some.")
        return
    spans = []
    for index, row in enumerate(table.rows):
        here = (*at, index, "rolls")
        if row.rolls and not table.dice:
            yield Problem(here, "The table has no dice.", 'Give it dice = "D6".', True, row.name)
        elif table.dice and (len(row.rolls) not in (1, 2) or row.rolls[0] > row.rolls[-1]):
            fix = "Write one total, [3], or the lowest and the highest, [3, 5]."
            yield Problem(here, "This is not a range of totals.", fix, True, row.name)
        elif row.rolls:
            spans.append((row.rolls[0], row.rolls[-1]))
    if table.dice:
        totals = handful(table.dice).totals
        rows = {total: sum(low <= total <= high for low, high in spans) for total in totals}
        if holes := [total for total in totals if not rows[total]]:
            text = f"No row covers a roll of {_some(holes)} on {table.dice}."
            yield Problem(at, text, "Add a row, or widen the “rolls” of one.")
        if twice := [total for total in totals if rows[total] > 1]:
            yield Problem(at, f"Two rows cover a roll of {_some(twice)}.", "Narrow one of them.")


def _some(totals: Sequence[int]) -> str:
    return listed([*map(str, totals[:8]), *["more"] * (len(totals) > 8)], "or")


def ending(it: Definition, seen: Sequence[Visit]) -> Iterator[Problem]:
    end = it.end
    if end.turns or end.open_ended or end.sudden or _each(seen, do.Win, do.Eliminate):
        return
    fix = "Set “turns”, “target” or “win_if”, or say open_ended = true."
    if end.target is None:
        yield Problem(("end",), "The campaign cannot end.", fix)
    elif not any(each.to == "score" for each in it.modifiers):
        unearned = {
            problem.path[1] for problem in unused(it, seen) if problem.path[0] == "currencies"
        }
        if isinstance(end.score, Balance) and end.score.currency in unearned:
            text = "The campaign cannot end, as nobody earns what the score counts."
            yield Problem(("end", "target"), text, "Give it an income, or set “turns”.")
        elif isinstance(end.score, int):
            text = "The campaign cannot end, as the score never changes."
            yield Problem(("end", "target"), text, "Make the score a count, or set “turns”.")


def ground(it: Definition, _: Sequence[Visit]) -> Iterator[Problem]:
    found = list(_as_written(it))
    yield from found
    for players in () if found else {it.fewest_players: 0, it.most_players: 0}:
        try:
            map = own_map(it, players)
        except Refusal as refusal:
            yield Problem(("map",), str(refusal), "Change the map.")
            return
        if players >= len(it.teams.sides) and any(too_small(it, map, players)):
            text = f"Its {len(map.territories):,} territories are too few for {players} players."
            yield Problem(("map",), text, "Enlarge it, or lower “most_players” or [start].")
            return
        ids = list(map.territories)
        named: list[tuple[Path, str]] = [
            (("map", "places", index, "name"), site.name)
            for index, site in enumerate(it.map.places if it.map.kind == "hexes" else ())
        ]
        for index, border in enumerate(it.map.borders):
            at: Path = ("map", "borders", index, "along")
            named += [((*at, n), name) for n, name in enumerate(border.along)]
            for n, (a, b) in enumerate(zip(border.along, border.along[1:], strict=False), 1):
                if a in ids and b in ids and b not in map.neighbours(a):
                    text = f"{quoted(b)} does not border {quoted(a)}."
                    found.append(Problem((*at, n), text, hint("", list(map.neighbours(a)))))
        found += [
            Problem(path, f"The map has no territory {quoted(name)}.", hint(name, ids))
            for path, name in named
            if name not in ids and players == it.most_players
        ]
        yield from found


def _as_written(it: Definition) -> Iterator[Problem]:
    map = it.map
    letters = {".", "@", "-", *(tile.letter for tile in it.tiles.values())}
    for index, row in enumerate(map.rows):
        for letter in sorted(set("".join(row.split())) - letters):
            fix = f'Give one letter = "{letter}". Plain ground is . and a home is @.'
            yield Problem(("map", "rows", index), f"No tile type is {quoted(letter)}.", fix)
    if map.corner_homes and (not map.radius or map.rows or map.sizes or map.places or map.borders):
        problem = "Homes at the corners need a plain hexagon, whose shape can follow the players."
        yield Problem(("map", "corner_homes"), problem, "Give a radius, and no other layout.")
    if map.kind != "hexes" and (map.rows or map.sizes or map.radius):
        yield Problem(("map", "kind"), "Only hexes have rows, sizes or a radius.", 'Use "hexes".')
    names = Counter(site.name for site in map.places)
    for index, site in enumerate(map.places):
        at = ("map", "places", index)
        if not site.name.strip() or names[site.name] > 1:
            yield Problem(at, "Each place needs a name of its own.", "Rename it.", True, site.name)
        for n, link in enumerate(site.links):
            if link not in names or link == site.name:
                others = [name for name in names if name != site.name]
                text = f"There is no other place {quoted(link)}."
                yield Problem((*at, "links", n), text, hint(link, others), True, site.name)


def map_slips(it: Definition, _: Sequence[Visit]) -> Iterator[Problem]:
    """What would play, but not as it was meant."""
    for id, tile in it.tiles.items():
        if tile.terrain and not drawn_as(tile.terrain):
            likely = guess(tile.terrain, {each: each for each in TERRAINS})
            fix = f"Did you mean {quoted(likely)}?" if likely else f"Use {listed(TERRAINS, 'or')}."
            text = f"Nothing is drawn for {quoted(tile.terrain)}."
            yield Problem(("tiles", id, "terrain"), text, fix, blocks=False)
    sites, regions = it.map.places, dict[str, str]()
    linked = {name for site in sites if site.links for name in (site.name, *site.links)}
    for index, site in enumerate(sites):
        at: Path = ("map", "places", index)
        if it.map.kind == "places" and linked and site.name not in linked:
            yield Problem(at, "Nothing leads to it.", "Give it “links”.", False, site.name)
        if (first := regions.setdefault(site.region.casefold(), site.region)) != site.region:
            text, fix = "This makes a second region.", f"Did you mean {quoted(first)}?"
            yield Problem((*at, "region"), text, fix, False, site.name)
