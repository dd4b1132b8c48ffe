import csv
from html.parser import HTMLParser
from random import Random

import pytest
from msgspec.structs import replace

from forlorn.app.printing.bulletin.text import recap_markdown
from forlorn.app.printing.sharing.chronicle import chronicle_html
from forlorn.app.printing.sharing.ledger import ledger_csv
from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import PUBLIC, UMPIRE, may_see
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.rules.catalogue import map_for, rule_set
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.bots.play import play
from tests.rules.random_play.player import every_rule_set

NAMES = ["T'au & <b>Sons</b>", "=1+1", '@"x",</style>', "\N{FULLWIDTH PLUS SIGN}Железная"]
REPORT = "We held.\n<script>alert(1)</script> *Just*."


@pytest.fixture(autouse=True)
def small_pictures(qapp, monkeypatch):
    monkeypatch.setattr("forlorn.app.printing.sharing.pictures._WIDTH", 300)
    monkeypatch.setattr("forlorn.app.printing.sharing.pictures._NARROWEST", 300)


@pytest.fixture(scope="module")
def club():
    """Turn 2, with a report on its first battle."""
    rules, generator = rule_set("forlorn"), Random(1)
    entrants = [Entrant(name) for name in NAMES]
    founding = Founding(name="R&D <i>", rules=rules, map=map_for(rules), entrants=entrants)
    campaign = Campaign.found(founding, generator=generator)
    play(campaign, generator, lambda a: campaign.view().turn == 2 and a.title.startswith("Battle"))
    asked = campaign.prompts()[0]
    campaign.answer(asked.id, asked.example() | {"report": REPORT})
    return campaign


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def without_secrets(campaign):
    """The same campaign, as if nothing hidden had ever been written down."""
    journal = MemoryJournal()

    def public(fact):
        return fact if fact and may_see(PUBLIC, fact.audience) else None

    for entry, filed in campaign.journal.history():
        changes = [type(c)(c.turn, public(c.before), public(c.after)) for c in entry.changes]
        kept = tuple(change for change in changes if change.record)
        filing = [each for each in filed if public(each.fact)]
        journal.append(campaign.head, replace(entry, answer=None, changes=kept), filing)
    return Campaign(campaign.rules, campaign.map, journal)


@every_rule_set
def test_no_secret_has_any_bearing_on_what_is_shared(rules):
    campaign = demo_campaign(rules, players=4, turns=2, seed=1)
    bare = without_secrets(campaign)
    assert len(bare.journal.records()) < len(campaign.journal.records())
    assert chronicle_html(campaign) == chronicle_html(bare)
    assert recap_markdown(campaign) == recap_markdown(bare)
    assert ledger_csv(campaign.view(UMPIRE)) == ledger_csv(bare.view(UMPIRE))


def test_the_ledger_adds_up_and_no_cell_is_a_formula(club):
    rows = list(csv.DictReader(ledger_csv(club.view()).decode("utf-8-sig").splitlines()))
    assert {row["player"] for row in rows} == {NAMES[0], *(f"'{name}" for name in NAMES[1:])}
    mine = [row for row in rows if (row["player"], row["currency"]) == ("'=1+1", "rp")]
    total = club.view().total("p2", "rp")
    assert sum(int(row["amount"]) for row in mine) == int(mine[-1]["total"]) == total > 0
