"""Plant secrets in one player's answers, and search all that a rival can be shown.

A bid or a role cannot be unique, so each campaign has a twin with other secrets. To the rival the
two must be the same, word for word.
"""

from datetime import UTC, datetime
from random import Random

import pytest

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import UMPIRE, LogLine, tag_of
from forlorn.rules.catalogue import RULE_SETS, map_for
from forlorn.rules.tools.bots.play import bot_answer
from tests.app.driver import Driver
from tests.app.printing import reading
from tests.app.safety import sweep
from tests.rules.games.treachery.club import crusaders
from tests.rules.random_play.player import records

MARK, OWNER = "Xyzzy", "p1"
NAMES = ("Ann", "Bob", "Cat", "Dee")


def choice(key, place=0):
    """The first twin takes one choice, and the second the next."""

    def plant(prompt, twin):
        [field] = [each for each in prompt.fields if each.key == key]
        return prompt.example() | {key: field.choices[place + twin].id}

    return plant


def agendas(prompt, twin):
    return {f.key: f.choices[twin].id for f in prompt.fields if f.key in ("personal", "campaign")}


def points(prompt, twin):
    return prompt.example() | {
        "combat_points": 577 - twin,
        "recon_points": 500,
        "occupation_points": 500,
    }


def roster(prompt, twin):
    roles = ["HQ", *["Troops"] * 6]
    units = [
        {"name": f"{MARK} {twin}{n}", "role": role, "points": 250 + twin}
        for n, role in enumerate(roles)
    ]
    return prompt.example() | {"army": "roster", "roster": units}


def scan(prompt, twin):
    [craft] = [each for each in prompt.fields if each.key == "craft"]
    return prompt.example() | {"orbital_scan": True, "orbital_scan_territory": craft.legal[twin]}


def nomination(prompt, twin):
    return {field.key: f"{MARK} {twin}" for field in prompt.fields if field.label == "Unit"}


def on_a_map(id, until, **plants):
    """Bots play up to a step, once the owner has answered each of the steps that is planted in."""

    given = {}  # to both twins alike, since a bot would act on the secrets

    def play(twin):
        rules, waiting = RULE_SETS[id], dict(plants)
        entrants = [Entrant(name) for name in NAMES]
        founding = Founding(name="War", rules=rules, map=map_for(rules), entrants=entrants)
        campaign = Campaign.found(founding, generator=Random(1))
        while step_of(asked := campaign.prompts(UMPIRE)[0]) != until or waiting:
            campaign.generator = generator = Random(campaign.head.serial)
            own = [a for a in campaign.prompts(UMPIRE) if a.seat == OWNER and step_of(a) in waiting]
            if own:
                asked, answer = own[0], waiting.pop(step_of(own[0]))(own[0].prompt, twin)
            elif asked.seat == OWNER or step_of(asked) == "result":  # which could reveal them
                answer = asked.prompt.example()
            else:
                answer = given.setdefault(asked.id, bot_answer(campaign, asked, generator))
            campaign.answer(asked.id, answer)
        return campaign

    return play


def step_of(asked):
    return tag_of(type(asked.step)).rpartition(".")[2]


def at_a_table(mission, title, answers, deed=""):
    def play(twin):
        game = crusaders()
        game.choose(mission)
        game.answer("use the companion", {})
        if deed:
            game.deed(2, deed, OWNER)
        answer = answers(game.reach(title, OWNER).prompt, twin)
        game.answer(title, answer, OWNER)
        return game.campaign

    return play


def at_the_sitting(mission, choices):
    def answers(prompt, twin):
        return prompt.example() | choices(twin)

    return at_a_table(mission, "your secret choices", answers)


def either(prompt, twin):
    return prompt.choices[twin].id


SECRETS = {
    "forlorn: agendas, points, stratagem": on_a_map(
        "forlorn", "challenge", choose=agendas, deploy=points, resupply=choice("forced_march", 1)
    ),
    "forlorn: log book": on_a_map("forlorn", "move", resupply=scan),
    "flags: agendas, nomination": on_a_map("flags", "result", choose=agendas, nominate=nomination),
    "detachments: roster": on_a_map("detachments", "close", deploy=roster),
    "treachery: agendas": at_the_sitting(
        "probe", lambda n: {"agendas": ["oath", ("knife", "dutiful")[n]]}
    ),
    "treachery: bid": at_the_sitting("probe", lambda twin: {"bid": twin}),
    "treachery: reserves": at_the_sitting("probe", lambda twin: {"riders": f"{MARK} {twin}"}),
    "treachery: role": at_the_sitting(
        "beacon", lambda n: {"role": ("Activator", "Deactivator")[n]}
    ),
    "treachery: note": at_a_table("device", "secret note", either, "investigate"),
    "treachery: die": at_a_table("archeotech", "hidden die", lambda _, twin: [twin + 1], "search"),
}


@pytest.fixture(autouse=True)
def one_moment(monkeypatch):
    monkeypatch.setattr("forlorn.campaign.engine.time", datetime(2030, 1, 1, tzinfo=UTC).timestamp)


def saved(campaign, folder):
    folder.mkdir()
    campaign.save_as(folder / "c.forlorn")
    return campaign


def shown_to(seat, campaign, qtbot):
    """The owner of the secrets has the screen first, as they would on a club night."""
    driver, name = Driver(qtbot, campaign), campaign.view().name(seat)
    for player in (OWNER, seat):
        driver.session.take_seat(player)
        driver.screen.show_session()
    found = {
        **sweep.in_the_window(driver),
        **{file: reading.text(pdf) for file, pdf in sweep.on_paper(campaign, seat).items()},
        **sweep.from_commands(campaign.path, name),
        **sweep.exported(campaign.path, name, bool(campaign.rules.map)),
    }
    picture = driver.table.map.grab().toImage()
    driver.window.close()
    return found, picture


def stranger(twins):
    """A rival whom the rules have told none of it."""

    def known(campaign, seat):
        facts = [*records(campaign).values(), *campaign.view(seat).filed(LogLine)]
        return [fact for fact in facts if seat in fact.audience]

    assert known(twins[0], OWNER) != known(twins[1], OWNER)
    return next(
        seat for seat in ("p2", "p3", "p4") if known(twins[0], seat) == known(twins[1], seat)
    )


@pytest.mark.parametrize("play", SECRETS.values(), ids=SECRETS)
def test_a_rival_is_shown_nothing_of_a_secret(qtbot, tmp_path, play):
    twins = [saved(play(twin), tmp_path / str(twin)) for twin in (0, 1)]
    rival = stranger(twins)
    (first, map), (second, other_map) = (shown_to(rival, twin, qtbot) for twin in twins)
    assert list(first) == list(second) and map == other_map
    for place, words in first.items():
        assert MARK not in words, place
        assert words == second[place], place


def test_the_search_finds_a_secret_in_its_owners_seat(qtbot, tmp_path):
    campaign = saved(SECRETS["treachery: reserves"](0), tmp_path / "0")
    found = {place for place, words in shown_to(OWNER, campaign, qtbot)[0].items() if MARK in words}
    assert found >= {"table", "secrets-Ann.pdf", "status --as Ann"}
