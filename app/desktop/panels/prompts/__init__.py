"""One panel for each kind of prompt. A new kind is one more class, and a line in this table."""

from typing import Any

from forlorn.app.desktop.panels.prompts.base import PromptPanel
from forlorn.app.desktop.panels.prompts.choose import ChoosePanel
from forlorn.app.desktop.panels.prompts.form import FormPanel
from forlorn.app.desktop.panels.prompts.picks import PathPanel, TerritoryPanel
from forlorn.app.desktop.panels.prompts.roll import RollPanel
from forlorn.campaign.prompts import Choose, Form, PickPath, PickTerritory, Prompt, RollDice

PANELS: dict[type[Prompt], type[PromptPanel[Any]]] = {
    Choose: ChoosePanel,
    PickTerritory: TerritoryPanel,
    PickPath: PathPanel,
    Form: FormPanel,
    RollDice: RollPanel,
}
