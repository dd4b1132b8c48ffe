"""The organiser's corrections to one player's units. A rule set supplies the form."""

from abc import abstractmethod

from forlorn.campaign.prompts import Answer
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.units.service import Service, put_service


class ArmyCorrection(Correction, frozen=True):
    player: str

    def what(self, view: View) -> str:
        return f"{self.noun} of {view.name(self.player)}"


class ServiceCorrection(ArmyCorrection, frozen=True):
    @abstractmethod
    def changes(self, view: View, answer: Answer) -> dict[str, Service]:
        """By unit."""

    def apply(self, tx: Transaction, answer: Answer) -> None:
        for unit, service in self.changes(tx, answer).items():
            put_service(tx, self.player, unit, service)
