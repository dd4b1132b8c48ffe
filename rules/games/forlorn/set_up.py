"""Agendas and deployment."""

from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.rules.games.flags.agendas.warlords import CallAgendaChoices, ChooseAgendas
from forlorn.rules.mechanics.armies.deployment import CallDeployment, Deploy
from forlorn.rules.mechanics.orders.sealing import are_sealed
from forlorn.rules.mechanics.turns.attendance import remaining


class CallWarlordsAndArmies(Step, frozen=True, tag="combined.set_up"):
    """With sealed orders, each player does both in one sitting."""

    def run(self, tx: Transaction) -> None:
        if not are_sealed(tx):
            tx.then(CallAgendaChoices(), CallDeployment())
            return
        for player in remaining(tx):
            tx.then(ChooseAgendas(player), Deploy(player))
