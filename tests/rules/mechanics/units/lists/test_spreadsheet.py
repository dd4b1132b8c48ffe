import pytest

from forlorn.rules.mechanics.units.lists import ListError, read_text
from forlorn.rules.mechanics.units.roster import Unit
from tests.rules.mechanics.units.lists.texts import SHEET

UNITS = (
    Unit(name="Marshal", role="HQ", points=105, save=2),
    Unit(name="Rangers, veteran", role="Troops", points=180, models=10, save=4),
    Unit(name="Titan", role="Heavy Support", points=1200, armour=(14, 13, 12), vehicle=True),
)
SEMICOLONS = SHEET.replace(",", ";").replace('"Rangers; veteran"', "Rangers, veteran")
AS_SAVED = {
    "clean": SHEET,
    "semicolons": SEMICOLONS,
    "excel's hint": f"sep=;\n{SEMICOLONS}",
    "pasted": SEMICOLONS.replace(";", "\t"),
    "byte-order mark": f"\ufeff{SHEET}",
    "windows": SHEET.replace("\n", "\r\n"),
    "from a chat": f"```csv\n{SHEET}```",
    "old mac": SHEET.replace("\n", "\r"),
    "blank rows": SHEET.replace("\n", "\n\n,,,,,,\n"),
    "title": f"Night Watch (1485 pts),,\n\n{SHEET}",
    "total": f"{SHEET}TOTAL,,1485,12,,,\n",
    "bare total": f'{SHEET},,"1,485",,,,\n',
    "numbers": SEMICOLONS.replace("1200", "1.200")
    .replace("105", "105,00")
    .replace("180", "180 pts"),
    "rearranged": """\
 PTS , Front,side,rear,Notes,unit name,SV,Battlefield Role,No. of models
105,,,,Warlord,Marshal,2,hq,
180,-,-,-,,"Rangers, veteran",4+,troop,10
1200,14,13,12,,Titan,-,HEAVY SUPPORT,1
""",
    "roles as headings": """\
Unit;Points;Models;Save;Armour
HQ
Marshal;105;1;2+
Troops;;;;
Rangers, veteran;180;10;4+
Subtotal;285
Heavy Support
Titan;1200;;;14-13-12
""",
}


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(read, how):
    army = read(AS_SAVED[how])
    assert (army.units, army.warnings) == (UNITS, ())


def test_a_sheet_is_called_after_its_title_or_else_its_file(read):
    assert (read(f"Night Watch,,\n{SHEET}").name, read(SHEET).name) == ("Night Watch", "army")


def test_a_wrong_total_and_a_stray_line_are_warnings():
    total, stray = read_text(f"{SHEET}Total,,2000\nPaint these").warnings
    assert "says 2,000 points, but its units come to 1,485" in total
    assert "Line 6 is left out" in stray


def test_a_name_stays_text():
    names = ["<b>Sons</b> & Co", "=1+1", "Total War", "{x}"]
    text = "name\tpoints\n" + "".join(f"{name}\t5\n" for name in names)
    assert [unit.name for unit in read_text(text).units] == names


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Seer,HQ,lots", "Line 5 has “lots” for points"),
        ("Seer,HQ,-5", "Line 5 has “-5” for points"),
        ("Seer,HQ,12.5", "a whole number"),
        ("Seer,HQ,85.000", "a whole number"),
        ("Seer,HQ", "“Seer”, has no points, or is cut short"),
        (",HQ,50", "Line 5 has no name"),
        ("Seer,HQ,50,0", "from 1 to 1,000 models"),
        ("Seer,HQ,50,1,good", "“good” for save"),
        ("Seer,HQ,50,1,,12/11/2010", "not a date"),
        ("Seer,HQ,50,1,,,maybe", "yes or no"),
        ("Seer,HQ,1,200,1,,,no", "more cells than there are headings"),
        ('"Seer, the', "Line 5 is cut short"),
    ],
)
def test_a_bad_row_is_named(row, cause):
    with pytest.raises(ListError, match=cause):
        read_text(SHEET + row)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Marshal\tHQ\t105\t1", "headings “Name” and “Points”"),
        ("Marshal,HQ,105 pts", "headings “Name” and “Points”"),
        ("name,role\nMarshal,HQ", "headings “Name” and “Points”"),
        ("name,points,Points\nMarshal,1,2", "Two columns are headed “points”"),
        ("name,points\n", "no units"),
    ],
)
def test_an_unclear_sheet_is_not_guessed_at(text, cause):
    with pytest.raises(ListError, match=cause):
        read_text(text)


WORKED_OUT = {
    "cost for each model": "Role,Unit,Models,Points (per model)\nTroops,A,10,15\nTroops,B,5,10\n",
    "cost and total": "Role,Unit,Qty,Cost,Total\nTroops,A,10,15,150\nTroops,B,5,10,50\n,,,,200\n",
    "running total": "Role,Unit,Models,Pts,Total\nTroops,A,10,150,150\nTroops,B,5,50,200\n",
    "upgrades": "Role,Unit,Models,Cost,Gear,Total\nTroops,A,10,120,30,150\nTroops,B,5,50,,50\n",
    "translated": "Rolle;Einheit;Anzahl;Punkte\nTroops;A;10;150\nTroops;B;5;50\n;Summe;;200\n",
    "merged roles": "Role,Unit,Models,Total cost\nTroops,A,10,150\n,B,5,50\n",
    "workings": "Unit,Models,Pts\nTroops\nA,10,150\nB,5,50\nTroops total,,200\nRemaining,,1950\n",
    "heading with a subtotal": "Unit,Models,Pts\nTroops,,200\nA,10,150\nB,5,50\n",
    "ruled off": "|Unit|Role|Models|Pts|\n|--|--|-:|-:|\n|A|Troops|10|150|\n|B|Troops|5|50|\n",
}


@pytest.mark.parametrize("text", WORKED_OUT.values(), ids=WORKED_OUT)
def test_a_sheets_own_arithmetic_is_not_taken_for_units_or_their_costs(text):
    units = [(u.name, u.role, u.models, u.points) for u in read_text(text).units]
    assert units == [("A", "Troops", 10, 150), ("B", "Troops", 5, 50)]


def test_utf_8_is_never_taken_for_another_encoding(read):
    army = read("Name;Points\r\nŻołnierz A;251\r\nKâhl €5 A;85\r\n")
    assert [unit.name for unit in army.units] == ["Żołnierz A", "Kâhl €5 A"]


def test_beside_models_a_quantity_is_of_units():
    army = read_text("Unit,Qty,Models,Points\nA,2,5,90")
    assert [(unit.models, unit.points) for unit in army.units] == [(5, 90), (5, 90)]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8"])
@pytest.mark.parametrize("name", ["Général", "Jäger", "Warden’s Tank", "Señor ½", "Größe"])
def test_excels_encodings_keep_every_letter(read, encoding, name):
    assert read(f"Name;Points\r\n{name};105\r\n".encode(encoding)).units[0].name == name
