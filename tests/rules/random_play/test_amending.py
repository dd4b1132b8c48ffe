"""An amended campaign is the one that would have been, in every rule set."""

from collections import Counter
from random import Random

import pytest

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import UMPIRE, tag_of
from forlorn.rules.battles.entry import EnterResult
from forlorn.rules.bots.play import bot_answer
from forlorn.rules.desk.friendlies import KeepAsFriendly
from tests.rules.random_play.player import every_rule_set, random_campaign
from tests.rules.random_play.test_desk import answers, game_state


class Club:
    """Players who, asked the same thing again, say the same if they may. So do their dice."""

    def __init__(self, seed):
        self.said, self.generator = {}, Random(seed)

    def play(self, campaign):
        times = Counter()
        while prompts := campaign.prompts(UMPIRE):
            asked, view = prompts[0], campaign.view()
            if asked.kind == "roll":
                campaign.answer(asked.id, self._faces(asked, view))
                continue
            if isinstance(asked.step, KeepAsFriendly):
                campaign.answer(asked.id, "forget")
                continue
            key = view.turn, tag_of(type(asked.step)), asked.actor, asked.step.subject
            times[key] += 1
            self._answer(campaign, asked, self.said.setdefault((*key, times[key]), []))

    def _answer(self, campaign, asked, earlier):
        for answer in earlier:
            try:
                return campaign.answer(asked.id, answer)
            except Refusal:
                continue
        answer = asked.prompt.check(bot_answer(campaign, asked, self.generator))
        if isinstance(answer, dict):  # an empty box is left out, as it may not be there next time
            defaults = {field.key: field.default for field in asked.prompt.fields}
            answer = {key: each for key, each in answer.items() if each or each != defaults[key]}
        earlier.append(answer)
        return campaign.answer(asked.id, answer)

    def _faces(self, asked, view):
        seats = {player.name: player.seat for player in view.players}
        return [
            (view.turn + seats.get(label, place + asked.prompt.thrown)) % asked.prompt.sides + 1
            for place, label in enumerate(asked.prompt.labels)
        ]


def five_turns(rules, seed):
    return random_campaign(rules, seed, players=4, turns=5, dice="typed", length="games")


@every_rule_set
@pytest.mark.parametrize("seed", range(2))
def test_amending_a_result_of_turn_2_gives_the_campaign_in_which_it_was_right(rules, seed):
    club, amended, right = Club(seed), five_turns(rules, seed), five_turns(rules, seed)
    club.play(amended)
    as_played = game_state(amended)
    results = (e for e in answers(amended) if e.turn >= 2 and e.step == tag_of(EnterResult))
    entry = next(results)
    winner = "defender" if entry.answer["winner"] == "attacker" else "attacker"
    truth = {"winner": winner}
    club.said[entry.turn, entry.step, entry.actor, entry.subject, 1] = [truth]

    Amendment(OldQuestion(amended, entry.number), truth).commit()
    club.play(amended)
    club.play(right)

    assert (entry.turn, right.view().turn) == (2, 5)
    assert game_state(amended) == game_state(right) != as_played
