"""Made-up sheets, as long or as awkward as a test needs."""

from msgspec.structs import replace

from forlorn.campaign.colours import COLOURS
from forlorn.campaign.crests import EMBLEMS
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.order_text.paper import OrderLine
from forlorn.campaign.prompts import Choice, fields
from forlorn.rules.mechanics.display import sheets
from forlorn.rules.mechanics.display.board import Banner
from tests.app.painting.boards import AWKWARD_NAME, BOARD

HEADING = sheets.Heading("The Forlorn Reach", "Forlorn", "Turn 6 of 6", "Battles")
LONG_NAME = "The Most Worshipful Company of Wandering Wardens of Widdecomb"[:60]


def banners(count, name="Player"):
    names = [AWKWARD_NAME, *(f"{name[:57]} {seat}" for seat in range(2, count + 1))]
    return [
        Banner(f"p{seat + 1}", each, COLOURS[seat % 13], EMBLEMS[seat % 16])
        for seat, each in enumerate(names)
    ]


def section(title, count, text="", **details):
    return Section(title, tuple(Note(f"{title} {n:03}", text, **details) for n in range(count)))


def standings(players):
    rows = (sheets.Standing(n + 1, each, (40 - n, 9)) for n, each in enumerate(players))
    return sheets.Standings((sheets.Column("VP", "vp"), sheets.Column("Flags")), tuple(rows))


def briefing(players=5, battles=2, effects=4, name="Player", **changes):
    everyone = banners(players, name)
    notes = (
        Note("+2 to seize the initiative; Recon can add up to 300 pts", label="Edge"),
        Note("Open skies: reserves may arrive from the first round", label="Planet"),
        Note("Win to take the flag, the Factory and 2 VP", label="Stakes"),
    )
    lines = section("Won the battle", 4, label="Turn 5", aside="+2").notes
    usual = sheets.Briefing(
        turn_word="turn",
        heading=HEADING,
        banner=everyone[0],
        battles=tuple(
            sheets.BattleCard(n + 1, "Attack F14, Forlorn", everyone[1], "750 v 700 pts", notes)
            for n in range(battles)
        ),
        no_battles="Nobody has attacked you.",
        board=replace(BOARD, banners={**BOARD.banners, **{each.id: each for each in everyone}}),
        standings=standings(everyone),
        ledgers=(
            sheets.Ledger("Victory points", "VP", "Since turn 5", 8, lines, 16),
            sheets.Ledger("Resource points", "RP", "Since turn 5", -4, lines, 4),
        ),
        effects=section("Boon", effects, "Re-roll one reserves roll", aside="Turn 6", tone="good"),
        forces=section("Force", 4, "In supply", icon="tank", territory="F10", aside="1,500"),
        sections=(
            section("Change", 8, label="Turn 5", player="p2"),
            section("Scouted", 3, "Yields 2 RP a turn"),
            section("Target", 4, "F2, F6, F7 and F10"),
        ),
        orders=sheets.OrderForm(
            {
                "Turn 4": (
                    OrderLine("Move the Combat Force", "From F10"),
                    OrderLine("Reinforce", "1 RP for 50 pts", ("Combat", "Recon")),
                    OrderLine("Anything else"),
                )
            }
        ),
    )
    return replace(usual, **changes)


RESULT = (
    fields.Select(
        key="winner",
        label="Who won",
        choices=[Choice("a", "Attacker"), Choice("d", "Defender"), Choice("x", "A draw")],
    ),
    fields.Toggle(key="tabled", label="Tabled", when=("winner", ("a", "d"))),
    fields.Number(key="lost", label="Points lost", high=1500, unit="pts", group="Losses"),
    fields.Several(key="slain", label="Slain", choices=[Choice("w", "Warlord")], group="Losses"),
    fields.Place(key="to", label="Retreat to", legal=["F2"], why_not=str, group="Afterwards"),
    fields.Text(key="story", label="Story", lines=2, group="Afterwards"),
)


def battle(**changes):
    fielded = (section("Fields", 2, aside="750 pts"), section("Edge", 1, "+2", tone="good"))
    table = (("1–2", "Nothing stirs"), ("3–6", "The ruins are dangerous terrain"))
    usual = sheets.BattleSheet(
        heading=HEADING,
        number=1,
        title="Invasion of F14",
        where="Forlorn, western continent",
        territory="F14",
        board=BOARD,
        armies=tuple(
            sheets.Army(banner, role, fielded)
            for banner, role in zip(banners(2), ("Attacker", "Defender"), strict=True)
        ),
        ground=(section("Ground", 2, "Reserves may arrive from the first round. " * 2),),
        rolls=(
            sheets.TableRoll("Before deployment", "Ruins", "D6", table),
            sheets.TableRoll("After deployment", "Weather", "D6", table, "4, a storm"),
        ),
        stakes=section("Stakes", 3, label="Win"),
        result=RESULT,
    )
    return replace(usual, **changes)
