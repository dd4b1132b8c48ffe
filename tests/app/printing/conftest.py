import pytest

from forlorn.rules.catalogue import DEFAULT_RULES, rule_set
from forlorn.rules.tools.bots.demo import demo_campaign


@pytest.fixture(autouse=True)
def _fonts_need_an_application(qapp):
    return qapp


@pytest.fixture(scope="session")
def at_war():
    """Three players, with battles to fight. Shared, so a test may add only to its log."""
    return demo_campaign(rule_set(DEFAULT_RULES), players=3, turns=3, seed=1, until="battles")
