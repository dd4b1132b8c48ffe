"""The one door for anyone who is not trusted: one player's view, prompts, orders and undo."""

from collections.abc import Mapping, Sequence
from functools import partial

from forlorn.campaign.asking import Asked
from forlorn.campaign.engine import NOT_OPEN, Campaign
from forlorn.campaign.errands import PHOTO, Errand, photo_id
from forlorn.campaign.errors import Refusal
from forlorn.campaign.journal import Terms
from forlorn.campaign.orders.plan import Plan, plan_of
from forlorn.campaign.orders.planning import Slot
from forlorn.campaign.orders.records import Order, open_sitting
from forlorn.campaign.orders.sitting import Seal, SetStanding, TakeBack, Unseal, Withdraw, is_bound
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Answer, Form, Prompt
from forlorn.campaign.records import tag_of
from forlorn.campaign.steps import Question
from forlorn.campaign.undoing import NOTHING_TO_UNDO


class Seat:
    """It holds no state of its own, so any number can be open on one campaign.

    Whoever makes one has already checked who is sitting down. Every fault is a `Refusal`.
    """

    def __init__(self, campaign: Campaign, player: str) -> None:
        if campaign.view().find(Player, player) is None:
            raise Refusal("There is no such player.")
        self._campaign, self.player = campaign, player
        self.view = campaign.view(player)

    def prompts(self) -> list[Asked]:
        """Those that are theirs to answer, with the orders that they have yet to give."""
        return self._campaign.open_prompts().of(self.player)

    def delegated(self) -> list[Asked]:
        """Those of the organiser's that they may answer too, such as their own battle's score."""
        return list(self._campaign.open_prompts().delegated(self.player))

    def answer(self, prompt_id: str, answer: Answer) -> None:
        asked = self._campaign.open_prompts().find(prompt_id)
        if asked is None or asked.actor != self.player:
            answer = _prompt_of(self.delegated(), prompt_id).check(answer)
        self._campaign.answer(prompt_id, answer)

    def errands(self) -> list[Asked]:
        return list(self._campaign.open_prompts().errands(self.player))

    def errand(self, kind: type[Errand]) -> Asked:
        for asked in self.errands():
            if isinstance(asked.step, kind):
                return asked
        raise Refusal(NOT_OPEN)

    def run_errand(
        self, prompt_id: str, answer: Mapping[str, Answer], picture: bytes = b""
    ) -> None:
        """If it brings the players to agree on an answer of the organiser's, that is given too."""
        campaign, errands = self._campaign, self.errands()
        photo = photo_id(picture)
        prompt = _prompt_of(errands, prompt_id)
        takes_one = isinstance(prompt, Form) and PHOTO in prompt.fields
        checked = prompt.check({**answer, PHOTO.key: photo} if takes_one else dict(answer))
        asked = next(each for each in errands if each.id == prompt_id)
        assert isinstance(asked.step, Errand)
        if picture and takes_one:
            campaign.keep_photo(photo, picture)
        campaign.respond(asked, checked)
        campaign.keep_trying(partial(self._settle, asked.step))  # the errand itself is saved

    def _settle(self, errand: Errand) -> None:
        campaign = self._campaign
        if settled := errand.settles(campaign.view()):
            for question in campaign.open_prompts().queued():
                if question.step == settled[0]:
                    campaign.respond(question, settled[1])
                    break

    def plan(self) -> Plan:
        return plan_of(self.view, self._campaign.open_prompts().slots(self.player))

    def give(
        self,
        word: str,
        answer: Answer,
        fallbacks: Sequence[Answer] = (),
        condition: Mapping[str, Answer] = {},
    ) -> None:
        """Give an order, or put this in place of the one that was given."""
        asked = self._campaign.open_prompts().order_prompt(self._slot(word))
        self._campaign.respond(asked, answer, terms=Terms(tuple(fallbacks), dict(condition)))

    def withdraw(self, word: str) -> None:
        step = Withdraw(self.player, Order.id_for(self._slot(word).step))
        self._do(step, {}, "You have not given that order.")

    def set_standing(self, values: Mapping[str, str]) -> None:
        """Those that are left out stay as they are."""
        self._do(SetStanding(self.player), dict(values), "You have no standing orders to give.")

    def seal(self) -> None:
        self._do(Seal(self.player), {}, "You have no orders to seal at present.")

    def unseal(self) -> None:
        why_not = "Orders can be unsealed only once you have sealed, and until everyone has."
        self._do(Unseal(self.player), {}, why_not)

    def can_undo(self) -> bool:
        return self._owns_the_last_entry() or self._way_back() is not None

    def undo(self) -> None:
        """Their latest answer, seal or change of orders. Nobody else's prompts are disturbed."""
        if self._owns_the_last_entry():
            self._campaign.undo(by=self.player)
        elif asked := self._way_back():
            self._campaign.respond(asked, {}, undoable=False)
        else:
            raise Refusal(NOTHING_TO_UNDO)

    def _owns_the_last_entry(self) -> bool:
        # In a sitting, a seal is undone by unsealing, whoever has sealed since.
        return not open_sitting(self.view) and self._campaign.undoable_by(self.player) is not None

    def _way_back(self) -> Asked | None:
        return self._find(Unseal(self.player)) or self._find(TakeBack(self.player))

    def _find(self, step: Question) -> Asked | None:
        return self._campaign.open_prompts().ahead(tag_of(type(step)), step.actor, step.subject)

    def _do(self, step: Question, answer: Answer, why_not: str) -> None:
        if not (asked := self._find(step)):
            raise Refusal(why_not)
        self._campaign.respond(asked, answer)

    def _slot(self, word: str) -> Slot:
        if is_bound(self.view, self.player):
            raise Refusal("Your orders for this turn are sealed.")
        slots = {each.word: each for each in self._campaign.open_prompts().slots(self.player)}
        if word not in slots:
            words = f"Yours: {', '.join(slots)}" if slots else "You have none to give at present"
            raise Refusal(f"There is no order “{word[:40]}”. {words}.")
        return slots[word]


def _prompt_of(offered: Sequence[Asked], id: str) -> Prompt:
    if prompt := next((asked.prompt for asked in offered if asked.id == id), None):
        return prompt
    raise Refusal(NOT_OPEN)
