"""Changing the definition of a campaign that is being played."""

from functools import partial
from pathlib import Path
from typing import Final

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.desk.act import AnswerDialog
from forlorn.app.desktop.widgets.messages import run, show_error
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Form
from forlorn.campaign.records import ORGANISER, UMPIRE
from forlorn.rules.custom.changing import Redefine, is_between_turns
from forlorn.rules.custom.checks.review import read_checked
from forlorn.rules.custom.files import definition_text, to_toml
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.mechanics.own_words import worded

_ACT: Final = Redefine(ORGANISER).id
_NOT_NOW: Final = (
    "The rules can change only between turns, while attendance is being taken. "
    "Save them now, and open them here when that time comes."
)


def redefine_from(path: Path, campaign: Campaign, parent: QWidget) -> bool:
    try:
        definition = read_checked(definition_text(path))
    except Refusal as refusal:
        show_error(parent, "The rules were not changed", str(refusal))
        return False
    return redefine(campaign, definition, parent)


def redefine(campaign: Campaign, definition: Definition, parent: QWidget) -> bool:
    """After a preview. Says whether the organiser went ahead."""
    if not is_between_turns(campaign.view()):
        show_error(parent, "The rules were not changed", worded(campaign.view(), _NOT_NOW))
        return False
    form, answer = campaign.act_prompt(_ACT, UMPIRE).prompt, {"definition": to_toml(definition)}
    assert isinstance(form, Form)
    fault, notes = form.fault(answer), partial(form.preview, answer)
    filled = replace(form, fields=[], fault=lambda _: fault, preview=lambda _: notes())
    return run(AnswerDialog(filled, campaign.view(), lambda _: campaign.act(_ACT, answer), parent))
