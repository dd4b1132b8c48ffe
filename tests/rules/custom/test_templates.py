import re
from random import Random

import pytest

from forlorn.campaign.acts import ACTS
from forlorn.campaign.records import UMPIRE, LogLine
from forlorn.rules import reports
from forlorn.rules.catalogue import templates
from forlorn.rules.custom.files import to_toml
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.bots.play import play

ANOTHER_GAME = r"\b(?:[Ff]lags?(?![-'\w])|VP|RP|[Dd]etachments?|[Pp]lanets?|[Oo]rbit\w*|[Aa]gendas?|[Ww]arlords?|[Ss]paceports?|seize the)\b"  # noqa: E501


def told(campaign):
    """All the words that anyone is shown at this point."""
    umpire = campaign.view(UMPIRE)
    acts = (campaign.act_prompt(act.id, UMPIRE) for act in ACTS(campaign.view()))
    for prompt in (asked.prompt for asked in (*campaign.prompts(UMPIRE), *acts)):
        yield from (prompt.title, prompt.text, prompt.confirm)
        for field in getattr(prompt, "fields", ()):
            yield from (field.label, field.help, *(c.label for c in getattr(field, "choices", ())))
    yield from map(repr, reports.battle_sheets(umpire))
    briefing = repr(reports.briefing(campaign.view("p1")))
    yield re.sub(r"Section\(title='\w+', notes=\(\), empty=''\)", "", briefing)  # never shown


@pytest.mark.parametrize("id", templates())
def test_a_template_plays_to_its_end_and_speaks_of_no_other_game(id):
    rules = templates()[id]
    campaign, words = demo_campaign(rules, players=4, turns=0, seed=1), set()
    seen = set()

    def listen(asked):
        if (kind := (type(asked.step), campaign.view().turn > 1)) not in seen:
            seen.add(kind)
            words.update(told(campaign))
        return campaign.view().turn > 40

    play(campaign, Random(1), listen)
    assert campaign.view().clock.finished
    words.update(line.text for line in campaign.view(UMPIRE).filed(LogLine))
    own = re.findall(ANOTHER_GAME, to_toml(rules.definition))
    own += ["VP"] * bool(rules.definition.missions.written)  # what its own missions score in
    strays = {
        text[max(0, found.start() - 40) : found.end() + 40]
        for text in words
        for found in re.finditer(ANOTHER_GAME, text)
        if found[0] not in own
    }
    assert not strays
