"""An amended campaign is the one that would have been, in every rule set."""

import re
from collections import Counter, defaultdict
from random import Random

import pytest

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.dice import Roll
from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import UMPIRE, tag_of
from forlorn.rules.tools.bots.play import bot_answer
from forlorn.rules.tools.desk.friendlies import KeepAsFriendly
from tests.rules.random_play.player import every_rule_set, random_campaign
from tests.rules.random_play.test_desk import answers, game_state


class Club:
    """Players who, asked the same thing again, say the same if they may."""

    def __init__(self, seed):
        self.said, self.generator = {}, Random(seed)
        self.repeated = []  # the questions that an earlier answer was good for

    def play(self, campaign, dice=None):
        times = Counter()
        while prompts := campaign.prompts(UMPIRE):
            asked, view = prompts[0], campaign.view()
            if asked.kind == "roll":
                campaign.answer(asked.id, dice and _faces(asked, view, dice))
                continue
            if isinstance(asked.step, KeepAsFriendly):
                campaign.answer(asked.id, "forget")
                continue
            key = view.turn, tag_of(type(asked.step)), asked.actor, asked.step.subject
            times[key] += 1
            self._answer(campaign, asked, self.said.setdefault((*key, times[key]), []))

    def _answer(self, campaign, asked, earlier):
        meanings = asked.step.meanings(campaign.view())
        keys = {meaning: key for key, meaning in meanings.items()}
        for answer in earlier:
            try:
                campaign.answer(asked.id, _rekeyed(answer, keys))
                return self.repeated.append(asked.title)
            except Refusal:
                continue
        answer = asked.prompt.check(bot_answer(campaign, asked, self.generator))
        if isinstance(answer, dict):  # an empty box is left out, as it may not be there next time
            defaults = {field.key: field.default for field in asked.prompt.fields}
            answer = {key: each for key, each in answer.items() if each or each != defaults[key]}
        earlier.append(_rekeyed(answer, meanings))
        return campaign.answer(asked.id, answer)


def _rekeyed(answer, keys):
    return {keys.get(key, key): each for key, each in answer.items()} if keys else answer


def _unnumbered(purpose):
    """An amended campaign keeps the numbers on its printed sheets, so they may differ."""
    return re.sub(r"battle \d+", "battle", purpose)


def dice_of(campaign):
    dice = defaultdict(list)
    for roll in campaign.view(UMPIRE).filed(Roll):
        dice[roll.turn, _unnumbered(roll.purpose)] += roll.faces
    return dice


def _faces(asked, view, dice):
    return [dice[view.turn, _unnumbered(asked.title)].pop(0) for _ in asked.prompt.labels]


def five_turns(rules, seed):
    return random_campaign(rules, seed, players=4, turns=5, dice="typed", length="games")


def played_with_a_result_in_turn_2(rules, first_seed):
    for seed in range(first_seed, 20, 2):
        club, campaign = Club(seed), five_turns(rules, seed)
        club.play(campaign)
        for entry in answers(campaign):
            if entry.turn == 2 and entry.step.endswith(".result"):
                return club, campaign, entry, seed
    pytest.fail("nobody ever fought in turn 2")


def another_winner(result):
    if "winner" in result:
        return {"winner": "defender" if result["winner"] == "attacker" else "attacker"}
    points = {key: value for key, value in result.items() if key.endswith("_points")}
    return {min(points, key=points.get): 90}


@every_rule_set
@pytest.mark.parametrize("seed", range(2))
def test_amending_a_result_of_turn_2_gives_the_campaign_in_which_it_was_right(rules, seed):
    club, amended, entry, seed = played_with_a_result_in_turn_2(rules, seed)
    as_played, right = game_state(amended), five_turns(rules, seed)
    question = OldQuestion(amended, entry.number)
    truth = question.asked.prompt.check(another_winner(entry.answer))
    club.said[entry.turn, entry.step, entry.actor, entry.subject, 1] = [truth]

    Amendment(question, truth).commit()
    club.play(amended)
    assert club.repeated == [], "the replay should have given these answers by itself"
    club.play(right, dice_of(amended))

    assert right.view().turn == 5
    assert game_state(amended) == game_state(right) != as_played
