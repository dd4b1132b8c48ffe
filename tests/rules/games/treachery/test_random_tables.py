"""The companion, played at random through every mission."""

from random import Random

import pytest
from msgspec.structs import replace

from forlorn import resources
from forlorn.campaign.acts import ACTS
from forlorn.campaign.engine import Campaign
from forlorn.campaign.records import PUBLIC, UMPIRE, may_see
from forlorn.campaign.steps import STEP_KINDS
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.games.treachery.battle import mission_of
from forlorn.rules.games.treachery.companion.secrets import Secret
from forlorn.rules.games.treachery.companion.table import TableQuestion, TableState
from forlorn.rules.games.treachery.crusade.victors import Claim
from forlorn.rules.mechanics.companion.scorecard import Scorecard
from forlorn.rules.tools.desk.skipping import Skip
from tests.rules.games.treachery.club import ANN, BOB, CAT, EVERY_MISSION, begun, crusaders
from tests.rules.random_play.player import asked_of, everything_shown, records
from tests.rules.random_play.test_secrets import swapped


def at_random(asked, generator):
    """Any answer but one that ends the battle early."""
    while "'then': 'stop'" in repr(answer := asked.prompt.random(generator)):
        pass
    return answer


def _untried(game):
    deeds = mission_of(game.umpire, game.tables[0]).deeds
    return [deed for deed in deeds if deed != "swarm" and (deed, CAT) not in game.play.state.done]


def test_every_mission_plays_to_its_end_and_every_question_links_to_its_rule():
    book, reached = (resources.RULE_BOOKS / "treachery.md").read_text("utf-8"), set()
    for seed, mission in enumerate(EVERY_MISSION):
        game, generator = crusaders(turns=1, dice=("app", "typed")[seed % 2]), Random(seed)
        game.choose(mission)
        game.answer("use the companion", {})
        while prompts := game.campaign.prompts(UMPIRE):
            asked = prompts[0]
            asked.prompt.check(asked.seen_from(PUBLIC).example())
            answer = at_random(asked, generator)
            if "final score" in asked.title:
                answer = {"p1_points": 90, "p1_painted": True}
            elif ": round 2" in asked.title and (deeds := _untried(game)):
                answer = {"then": deeds[0], "player": CAT}
            elif "Crusade cards" in asked.title:
                answer = {}
            list(asked.prompt.preview(asked.prompt.check(answer)))
            reached.add(type(asked.step))
            assert not asked.step or f"# {asked.prompt.topic}\n" in book
            game.campaign.answer(asked.id, answer)
        assert game.umpire.clock.winners == (ANN,)
        assert not game.umpire.all(Secret) and not game.umpire.all(TableState)
        assert not game.umpire.all(Scorecard)
    kinds = {kind for kind in STEP_KINDS if issubclass(kind, TableQuestion | Claim)}
    assert sorted(kind.__name__ for kind in kinds - reached) == [
        "Claim",
        "StartCompanion",
        "TableQuestion",
        "_Sitting",
    ]


@pytest.mark.parametrize("mission", ["beacon", "archeotech", "device"])
def test_changing_every_secret_changes_nothing_that_i_am_shown(mission):
    game, generator, kinds = begun(mission, players=3, dice="app"), Random(2), set()
    while "final score" not in (asked := game.reach("")).title:
        seat = generator.choice([PUBLIC, ANN, BOB, CAT])
        others = [
            replace(each, words="changed", number=each.number + 1, choices=("sabotage",))
            for each in records(game.campaign).values()
            if isinstance(each, Secret) and not may_see(seat, each.audience)
        ]
        if others:
            kinds |= {each.kind for each in others}
            mine = everything_shown(game.campaign, seat)
            with swapped(game.campaign, others):
                assert everything_shown(game.campaign, seat) == mine
        answer = at_random(asked, generator)
        if mission == "device" and ": round" in asked.title and not game.play.state.done:
            answer = {"then": "investigate", "player": BOB}
        game.campaign.answer(asked.id, answer)
    own = {"beacon": "role", "archeotech": "die", "device": "note"}[mission]
    assert kinds == {"agendas", "bid", "reserves", own}


@pytest.mark.parametrize(
    ("mission", "title"), [("shrines", "secret choices"), ("device", "secret note")]
)
def test_who_is_asked_and_what_is_logged_never_depend_on_a_secret(mission, title):
    def transcript(choice):
        game, seen = begun(mission), []
        while ": round 5" not in (asked := game.reach("")).title:
            answer = game._neutral(asked)
            if title in asked.title and asked.actor == BOB:
                role = {"role": ("Protector", "Destroyer")[choice]}
                answer = answer | role if mission == "shrines" else asked.prompt.choices[choice].id
            elif mission == "device" and ": round" in asked.title and len(game.play.state.done) < 2:
                deed, player = [("investigate", BOB), ("repair", CAT)][len(game.play.state.done)]
                answer = {"then": deed, "player": player}
            game.campaign.answer(asked.id, answer)
            seen.append((everything_shown(game.campaign, ANN), bool(game.campaign.undoable())))
        return seen, game.umpire.all(Secret)

    (first, kept), (second, other) = transcript(0), transcript(1)
    assert kept != other
    assert first == second


@pytest.mark.parametrize("mission", ["archeotech", "device", "debris"])
def test_reopening_or_undoing_at_any_question_changes_nothing(mission, tmp_path):
    game, generator, undone = begun(mission, players=3), Random(1), 0
    with game.campaign as campaign:
        campaign.save_as(tmp_path / "c.forlorn")
        while ": round 3" not in (asked := game.reach("")).title:
            before, answer = records(campaign), at_random(asked, generator)
            with Campaign.open(campaign.path, RULE_SETS) as reopened:
                assert asked_of(reopened, UMPIRE) == asked_of(campaign, UMPIRE)
            campaign.answer(asked.id, answer)
            if campaign.undoable():
                campaign.undo()
                undone += 1
                assert game.reach("").step == asked.step
                assert all(each in before.values() for each in game.umpire.all(Secret))
                assert game.play.card in before.values() and game.play.state in before.values()
                campaign.answer(game.reach("").id, answer)
    assert undone > 5


@pytest.mark.parametrize("mission", ["beacon", "archeotech", "device"])
def test_the_organiser_can_skip_every_answer_that_a_player_owes(mission):
    game, generator = begun(mission, players=3, dice="app"), Random(1)
    while "final score" not in (asked := game.reach("")).title:
        assert isinstance(asked.step, TableQuestion)
        if asked.actor in (ANN, BOB, CAT):
            skips = (act for act in ACTS(game.umpire) if isinstance(act, Skip))
            skip = next(each for each in skips if each.whose == asked.actor)
            game.campaign.act(skip.id, {"reason": "Gone for chips"})
        else:
            game.campaign.answer(asked.id, at_random(asked, generator))
