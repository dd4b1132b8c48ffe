import subprocess
import sys
from random import Random

import pytest

from tests import ROOT
from tests.app.safety.fuzz.parsers import PARSERS

capped = pytest.importorskip("tests.app.safety.fuzz.capped", reason="Windows has no such limits")

FAULTY = """
from tests.app.safety.fuzz.capped import CampaignError, verdicts
def refuse(words): raise CampaignError(words)
attempts = [lambda: sum(range(10**12)), lambda: bytes(2**31)]
attempts += [lambda: refuse(""), lambda: refuse("No")]
for attempt in attempts:
    for _, said, _ in verdicts(lambda _: ("", attempt), range(2), seconds=0.05):
        print(said.splitlines()[-1])
"""


@pytest.mark.parametrize("name", PARSERS)
def test_spoilt_text_is_taken_or_clearly_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    case, seeds = PARSERS[name](Random(name)), range(100 if name in ("dice", "lists") else 15)
    assert {capped.verdict(case(Random(seed))[1]) for seed in seeds} == {"taken", "refused"}


@pytest.mark.skipif(sys.platform != "linux", reason="macOS does not enforce a cap on memory")
def test_the_caps_hold_and_the_run_goes_on():
    said = subprocess.check_output([sys.executable, "-c", FAULTY], cwd=ROOT, text=True)
    expected = ["Out of time", "MemoryError", "An unclear refusal: ''", "refused"]
    assert said.splitlines() == [each for each in expected for _ in range(2)]
