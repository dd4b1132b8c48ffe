"""The few kinds of question that a rule can ask.

The window, the command line, the bots and the validator all read this one description.
"""

from forlorn.campaign.prompts.allocation import Allocation, Bin, Item, Placed
from forlorn.campaign.prompts.base import Answer, Choice, Prompt, Tally
from forlorn.campaign.prompts.fields import Field, Number, Place, Select, Several, Text, Toggle
from forlorn.campaign.prompts.form import Form
from forlorn.campaign.prompts.picks import Choose, PickPath, PickTerritory, RollDice
from forlorn.campaign.prompts.seating import Seating
from forlorn.campaign.prompts.tables import Grid, GridRow, Imported, Importer, Rows, Table

__all__ = [
    "Allocation",
    "Answer",
    "Bin",
    "Choice",
    "Choose",
    "Field",
    "Form",
    "Grid",
    "GridRow",
    "Imported",
    "Importer",
    "Item",
    "Number",
    "PickPath",
    "PickTerritory",
    "Place",
    "Placed",
    "Prompt",
    "RollDice",
    "Rows",
    "Seating",
    "Select",
    "Several",
    "Table",
    "Tally",
    "Text",
    "Toggle",
]
