"""Small lists in each format."""

import io
import zipfile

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
