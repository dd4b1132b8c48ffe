"""Small lists in each format."""

import io
import zipfile

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

APP = """\
Night Watch (485 Points)

Wardens
Strike Force (2.000 Points)
Long Vigil (3 Detachment Points)

CHARACTERS

Marshal (105 Points)
  • Attached as: Leader (Character)
  • Old sword (+15 pts)
  • 2x Pistol
    1x Knife

BATTLELINE

Rangers (180 points)
  • 1x Sergeant
     ◦ 1x Rifle
  • 9x Ranger
     ◦ 9x Rifle
  • 1x Banner

Rules Reference (0 Points)

DEDICATED TRANSPORTS

Carrier (200 pts)
  • 1x Hull

Exported with App Version: v1.0
"""

FORGE = """\
++ Night Watch (v3.4) [GF 405pts] [3 Units] ++

Marshal [1] Q3+ D2+ | 75pts | Hero, Tough(3)
Sword (A3)
| Joined to:
Guard [10] Q4+ D4+ | 2XP | 100pts | Banner
10x Rifle (24", A1)

2x Rangers [5] Q4+ D5+ | 115pts |
5x Rifle (24", A1)
"""

SHEET = """\
Name,Role,Points,Models,Save,Armour,Vehicle
Marshal,HQ,105,1,2+,,no
"Rangers, veteran",Troops,180,10,4+,,no
Titan,Heavy Support,1200,1,,14/13/12,yes
"""


def selection(name, *inside, type="unit", number=1, pts=0, cost="pts", role="", **stats):
    traits = "".join(
        f'<characteristic name="{key.replace("_", " ")}">{value}</characteristic>'
        for key, value in stats.items()
    )
    return f"""
    <selection name="{name}" type="{type}" number="{number}">
      <profiles><profile><characteristics>{traits}</characteristics></profile></profiles>
      <selections>{"".join(inside)}</selections>
      <costs><cost name=" PL" value="7.0"/><cost name="{cost}" value="{pts}"/></costs>
      <categories>
        <category name="Infantry" primary="false"/><category name="{role}" primary="true"/>
      </categories>
    </selection>"""


def force(*selections, forces=""):
    return f"<force><selections>{''.join(selections)}</selections><forces>{forces}</forces></force>"


def roster(*forces, total=0):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<roster name="Night Watch" xmlns="http://www.battlescribe.net/schema/rosterSchema">
  <costs><cost name="CP" value="3.0"/><cost name="pts" value="{total}"/></costs>
  <forces>{"".join(forces)}</forces>
</roster>"""


RANGERS = selection(
    "Rangers",
    selection("Sergeant", type="model", pts=20, Save="3+/4++"),
    selection("Ranger", selection("Rifle", type="upgrade", pts=18), type="model", number=9, pts=90),
    role="Troops",
    Save="4+",
)
XML = roster(force(RANGERS), total=128)

JSON = """{"roster": {"name": "Night Watch", "costs": [{"name": "pts", "value": 90}], "forces": [
  {"selections": [{"name": "Rangers", "type": "unit", "number": 1,
    "categories": [{"name": "Troops", "primary": true}],
    "profiles": [{"characteristics": [{"name": "SV", "$text": "4+"}, {"name": "Notes"}]}],
    "selections": [
      {"name": "Ranger", "type": "model", "number": 5, "costs": [{"name": "pts", "value": 90}]}
    ]}]}]}}"""


def zipped(members, how=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", how) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, how)
    return data.getvalue()


SIGMAR = """\
Rime Host 740/1000 pts
-----
Grand Alliance Order | Frost Clans | Long March (10 Points)
General's Handbook 2025-26
Auxiliaries: 2 (+20 Points)
Drops: 4
Manifestation Lore - Cold Fire (20 Points), Thin Air (10 Points) and Sleet
-----
General's Regiment
Jarl (150)
• General
• Old Horn - (20) Points
Huscarls (240)
• Reinforced
---
Regiment 1
Wolves (2 models) (90)
-----
Regiments of Renown
The Lost Band (180)
Band Leader
-----
Faction Terrain
Cairn (20 Points)
-----
Created with Warhammer Age of Sigmar: The App
App: v1.0.0 (1) | Data: v100
"""

OLD_WORLD = """\
===
Rime Host [380 pts]
Warhammer: The Old World, Frost Clans
===

++ Characters [180 pts] ++

Jarl [180 pts]
- Axe
Special Rules: Hatred, Fly (10)

[Jarl] M(4) WS(5) BS(3) S(4) T(4) W(2) I(4) A(3) Ld(10)

++ Core Units [200 pts] ++

20 Huscarls [200 pts]
- Spears
- 2x Hounds [Teeth]

---
Created with "Old World Builder"
"""


def xlsx(hidden=(), **sheets):
    """A cell is text, a number, None, or a formula with its saved value."""

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        formula, value = value if isinstance(value, tuple) else ("", value)
        formula = formula and f"<f>{formula}</f>"
        return f'<c r="{place}">{formula}<v>{"" if value is None else value}</v></c>'

    parts, names, links = {}, "", ""
    for id, (name, rows) in enumerate(sheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        names += f'<sheet name="{name}" sheetId="{id}" state="{state}" r:id="r{id}"/>'
        links += (
            f'<Relationship Id="r{id}" Type="{_OFFICE}/worksheet" Target="worksheets/{id}.xml"/>'
        )
        body = "".join(
            f'<row r="{n}">{"".join(cell(f"{chr(65 + i)}{n}", v) for i, v in enumerate(row))}</row>'
            for n, row in enumerate(rows, 1)
        )
        parts[f"xl/worksheets/{id}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    book = f'<Relationship Id="r" Type="{_OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    return parts | {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{_OFFICE}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }


def ods(rows, after=""):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="Army">{body}{after}</table:table>',
    }
