"""Whatever is said of a named territory uses its name. Its id may follow, in brackets."""

import re
from random import Random

import msgspec
import pytest

from forlorn.campaign.dice import Roll
from forlorn.campaign.notes import NotesOnDemand
from forlorn.campaign.prompts import PickPath, PickTerritory
from forlorn.campaign.records import UMPIRE, LedgerLine, LogLine
from forlorn.campaign.seat import Seat
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS, template_rules
from tests.rules.random_play.player import at_each_prompt, random_campaign

WITH_A_MAP = {id: rules for id, rules in RULE_SETS.items() if rules.map in ("forlorn", "city")} | {
    id: template_rules(id) for id in ("land-grab", "kingdoms", "far-shore")
}
WORDS = ("title", "text", "label", "detail", "aside", "help", "blocked", "reason", "purpose")


def words_in(shown, key="text"):
    """Every sentence, and every title or label. A lone id under any other key is data."""
    if isinstance(shown, str):
        if key in WORDS or (" " in shown and key not in ("id", "subject", "key")):
            yield shown
    elif isinstance(shown, msgspec.Struct):
        yield from words_in(msgspec.structs.asdict(shown))
    elif isinstance(shown, dict):  # but a mission's zones, which are lettered as hexes are
        for name, each in shown.items():
            if name != "diagram":
                yield from words_in(each, name)
    elif isinstance(shown, list | tuple | NotesOnDemand):
        for each in shown:
            yield from words_in(each, key)


def said_by(prompt, map):
    yield prompt
    yield list(prompt.preview(prompt.check(prompt.random(Random(0)))))
    if isinstance(prompt, PickTerritory | PickPath):
        legal = prompt.legal if isinstance(prompt, PickTerritory) else prompt.routes
        yield [prompt.why_not(id) for id in list(map.territories)[::5] if id not in legal]


def pages(campaign):
    umpire = campaign.view(UMPIRE)
    yield reports.battle_sheets(umpire)
    for player in umpire.players[:2]:
        view = campaign.view(player.id)
        yield [reports.briefing(view), reports.slip(view), reports.seat_sections(view)]
        yield [(each.summary, each.preview) for each in Seat(campaign, player.id).plan().orders]


@pytest.mark.parametrize("rules", WITH_A_MAP.values(), ids=WITH_A_MAP)
def test_no_bare_id_is_shown(rules):
    campaign = random_campaign(rules, 0, players=4, turns=4)
    view, said, stage = campaign.view(UMPIRE), set(), None
    for _ in at_each_prompt(campaign, 0):
        said.update(words_in(list(said_by(campaign.open_prompts().first().prompt, view.map))))
        if stage != (stage := (view.turn, view.clock.phase)):
            said.update(words_in(list(pages(campaign))))
    said.update(words_in([view.filed(kind) for kind in (LogLine, LedgerLine, Roll)]))
    said.update(words_in([reports.territory_card(view, id) for id in view.map.territories]))

    ids = [id for id in view.map.territories if view.map.labelled(id) != view.map.called(id)]
    assert len(ids) >= len(view.map.territories) - 1
    names = re.compile("|".join(re.escape(view.map.called(id)) + rf"( \({id}\))?" for id in ids))
    bare = re.compile(rf"\b({'|'.join(ids)})\b")
    assert any(map(names.search, said))
    # An order is written with ids, so its pattern and a long list of targets are too.
    said = {text.partition("To disrupt:")[0] for text in said if "> …" not in text}
    # D3 and D6 are dice, as well as hexes.
    found = [text for text in said if set(bare.findall(names.sub("", text))) - {"D3", "D6"}]
    assert found == []
