"""A battle on paper: its sheet, and its card on each player's briefing."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Field
from forlorn.campaign.records import UMPIRE
from forlorn.campaign.view import View, for_now
from forlorn.rules.mechanics.battles.battle import FRIENDLY, Battle, rivals_of, unsettled
from forlorn.rules.mechanics.battles.entry import result_fields
from forlorn.rules.mechanics.battles.hooks import (
    BATTLE_RULES,
    FIELDED,
    HOUSE_MISSION,
    MISSION,
    MISSION_SECTIONS,
    OWN_RULES,
    TABLE_ROLLS,
    WRITE_INS,
)
from forlorn.rules.mechanics.battles.nominations import nominated
from forlorn.rules.mechanics.battles.terms import seize_note, stakes
from forlorn.rules.mechanics.companion.hooks import SCRIPTS
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.board import Board
from forlorn.rules.mechanics.display.diagram import Diagram
from forlorn.rules.mechanics.display.naming import banner_of
from forlorn.rules.mechanics.display.sheets import (
    SEIZE_ORDER,
    Army,
    BattleCard,
    BattleSheet,
    OwnRules,
    TableRoll,
)
from forlorn.rules.mechanics.events.effects import in_brief
from forlorn.rules.mechanics.fixtures.sizes import on_table, scaling_on_the_card
from forlorn.rules.mechanics.missions.house import house_mission, house_notes
from forlorn.rules.mechanics.missions.instructions import on_the_card
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.territory.control import place_name
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.mechanics.words import capitalised, listed, signed
from forlorn.rules.reports.overview import board, whereabouts

BLANK = "_" * 32


def to_play(view: View) -> list[Battle]:
    due = (b for b in unsettled(view) if b.stage != "final")
    return [b for b in due if not b.result or (b.played and b.kind != FRIENDLY)]


def _on_paper(view: View) -> Iterator[tuple[Battle, OwnRules | None]]:
    yield from ((battle, None) for battle in to_play(view))
    for battle in sorted(view.all(Battle), key=lambda battle: battle.place):
        if battle.way and battle.stage == "open":
            yield from ((battle, own) for own in OWN_RULES(view.public(), battle))


def battle_sheets(view: View) -> list[BattleSheet]:
    """All of them for the umpire, and their own for a player."""
    return [
        _sheet(view.shared_by(*battle.sides), battle, own)
        for battle, own in _on_paper(view)
        if view.seat in (UMPIRE, *battle.sides)
    ]


def battle_cards(view: View) -> list[BattleCard]:
    return [_card(view, b, own) for b, own in _on_paper(view) if view.seat in b.sides]


def _battlefield(view: View, battle: Battle) -> list[Note]:
    lasting = hooks.BATTLEFIELD(view, battle.territory) if battle.territory else []
    return [*lasting, *BATTLE_RULES(view, battle)]


def _diagram_and_house_rules(view: View, battle: Battle) -> tuple[Diagram | None, tuple[Note, ...]]:
    for script in SCRIPTS(view, battle):
        return script.diagram, ()
    for id, more in HOUSE_MISSION(view, battle):
        return house_mission(view, id).diagram(2), (*house_notes(view, id), *more)
    return None, ()


def _sheet(view: View, battle: Battle, own: OwnRules | None) -> BattleSheet:
    scene = hooks.SCENE(view, battle.territory) if battle.territory else []
    diagram, house = _diagram_and_house_rules(view, battle)
    return BattleSheet(
        heading=heading(view),
        number=battle.number,
        title=own.title if own else battle.title,
        where=whereabouts(view, battle.territory) if battle.territory else "",
        territory=battle.territory,
        board=_board_for(view, battle),
        armies=own.armies if own else tuple(_army(view, battle, side) for side in battle.sides),
        ground=own.ground if own else tuple(_ground(view, battle, house)),
        rolls=own.rolls if own else _rolls(view, battle),
        stakes=Section("What the result does", own.stakes if own else _outcomes(view, battle)),
        result=own.result if own else _boxes(view, replace(battle, result=None)),
        scene=" ".join(note.text for note in scene),
        diagram=(own.diagram if own else None) or diagram,
    )


def _ground(view: View, battle: Battle, house: tuple[Note, ...]) -> Iterator[Section]:
    told = MISSION(view, battle)  # the first names it
    mission = [*told[:1], *house, *told[1:]] or [Note("Agree on one between you")]
    yield Section("Mission (house rule)" if house else "Mission", (*mission, *_carried(battle)))
    yield from MISSION_SECTIONS(view, battle)
    plain = "No special rules." if battle.territory else ""
    yield Section("Battlefield", tuple(_battlefield(view, battle)), plain)


def _rolls(view: View, battle: Battle) -> tuple[TableRoll, ...]:
    rolls = TABLE_ROLLS(view, battle)
    if battle.seize:
        rolls.append((SEIZE_ORDER, _seize_roll(view, battle)))
    return tuple(roll for _, roll in sorted(rolls, key=lambda pair: pair[0]))


def _outcomes(view: View, battle: Battle) -> tuple[Note, ...]:
    outcomes = [(f"If {view.name(side)} wins", side) for side in battle.sides] + [("A draw", "")]
    return tuple(Note(title, stakes(view, battle, side), player=side) for title, side in outcomes)


_public_board = for_now(board)  # once for all the sheets


def _board_for(view: View, battle: Battle) -> Board:
    """The public board, with no other battle marked."""
    whole = _public_board(view)
    return replace(whole, clashes=tuple(c for c in whole.clashes if c.number == battle.number))


def _boxes(view: View, battle: Battle) -> list[Field]:
    write_ins, boxes = WRITE_INS(view, battle), list[Field]()
    for group, asked in groupby(result_fields(view, battle), lambda field: field.group):
        boxes += [field for field in write_ins if field.group == group] or asked
    return boxes


def _carried(battle: Battle) -> Iterator[Note]:
    if turn := battle.carried_into:
        yield Note("Carried over", f"From turn {turn - 1} to {turn}. It cannot carry again.")


def _army(view: View, battle: Battle, player: str) -> Army:
    role = "Defender" if battle.defends(player) else "Attacker"
    return Army(
        banner_of(view, player),
        role if battle.territory else "",
        (
            Section("Forces", tuple(FIELDED(view, battle, player))),
            Section("Bonuses and penalties", tuple(_edges(view, battle, player)), "None."),
        ),
    )


def _edges(view: View, battle: Battle, player: str) -> Iterator[Note]:
    if seize := seize_note(battle, player):
        yield seize
    for edge in battle.edges.get(player, ()):
        use, units = nominated(view, battle, player, edge)
        lines = [
            use or edge.text,
            *(f"Unit: {unit}." for unit in units if unit),
            *(f"( ) {each}" for each in edge.uses if not use),
            *(f"Unit: {BLANK}" for unit in units if not unit),
        ]
        yield replace(edge.note(), text="\n".join(lines), aside="")


def _seize_roll(view: View, battle: Battle) -> TableRoll:
    rows = [
        (signed(sum(bonus.amount for bonus in battle.seize.get(side, ()))), view.name(side))
        for side in battle.sides
    ]
    how = ("", "Whoever is to go second may roll, and goes first on 6 or more.")
    return TableRoll("Just before the first turn", "Seize the initiative", "D6", (how, *rows))


def _card(view: View, battle: Battle, own: OwnRules | None) -> BattleCard:
    me, rivals = view.seat, battle.rivals(view.seat)
    against = [Note(rivals_of(view, battle, me), label="Against")] if own or rivals[1:] else []
    if own:
        return BattleCard(
            battle.number, own.card_title, None, own.size, (*against, *own.card_notes)
        )
    mine, *others = (
        " + ".join(f"{part:,}" for part in on_table(view, battle, side)) for side in (me, *rivals)
    )
    theirs = listed(filter(None, others))
    losses = dict.fromkeys(stakes(view, battle, rival, reader=me) for rival in rivals)
    stacking = [n for n in FIELDED(view, battle, me) if n.label == "Stacking"]
    seize, held = seize_note(battle, me), battle.edges.get(me, ())
    edges = [
        *(f"stacking {note.aside}" for note in stacking),
        *([seize.title] if seize else []),
        *in_brief(held),
    ]
    penalties = "; ".join(in_brief(held, bad=True))
    ground = [note.title for note in _battlefield(view, battle) if note.label != "Terrain"]
    edge = "; ".join(edges) or "none"
    verb = "defend" if battle.defends(me) else "attack"
    place = place_name(view, battle.territory) if battle.territory else ""
    return BattleCard(
        number=battle.number,
        title=f"{battle.label}: {verb} {place}" if place else battle.label,
        opponent=None if against else banner_of(view, rivals[0]),
        size=worded(view, f"your {mine} pts to their {theirs}") if mine and theirs else "",
        notes=(
            *against,
            *(Note(note.text, label="Carried") for note in _carried(battle)),
            *on_the_card(view, battle),
            *scaling_on_the_card(view, battle),
            Note(capitalised(edge), label="Edge"),
            *([Note(penalties, label="Penalty")] if penalties else []),
            *([Note("; ".join(ground) or "No special rules", label="Ground")] if place else []),
            Note(stakes(view, battle, me, reader=me), label="Win"),
            *(Note(text, label="Lose") for text in losses),
        ),
    )
