"""The few kinds of question that a rule can ask.

The window, the command line, the bots and the validator all read this one description.
"""

from forlorn.campaign.prompts.base import Answer, Choice, Prompt
from forlorn.campaign.prompts.fields import (
    Field,
    Number,
    Place,
    Select,
    Several,
    Text,
    Toggle,
)
from forlorn.campaign.prompts.form import Form
from forlorn.campaign.prompts.picks import Choose, PickPath, PickTerritory, RollDice

__all__ = [
    "Answer",
    "Choice",
    "Choose",
    "Field",
    "Form",
    "Number",
    "PickPath",
    "PickTerritory",
    "Place",
    "Prompt",
    "RollDice",
    "Select",
    "Several",
    "Text",
    "Toggle",
]
