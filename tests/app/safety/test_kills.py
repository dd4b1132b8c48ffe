import os
import subprocess
import sys

import pytest

from forlorn.campaign.errors import SaveError
from forlorn.rules.catalogue import RULE_SETS
from tests import ROOT

if not hasattr(os, "fork"):
    pytest.skip("It forks the processes that it kills", allow_module_level=True)

from tests.app.safety.kills.killing import inspect, twins


def test_a_killed_process_reopens_at_the_last_accepted_answer():
    # In a process of its own, because one with Qt's threads must not fork.
    command = [sys.executable, "-m", "tests.app.safety.kills", "8"]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ended.stdout.endswith("8 kills, and nothing lost.\n"), ended.stderr


def test_a_file_that_is_behind_or_torn_fails_the_inspection(tmp_path):
    path, twin = twins(RULE_SETS["missions"], 1, tmp_path)
    with twin.campaign:
        twin.play_until(3)
    old, new = path.read_bytes(), twin.campaign.path.read_bytes()
    assert inspect(path, twin, accepted=0) == twin.serials[0]
    with pytest.raises(AssertionError, match="an accepted answer was lost"):
        inspect(path, twin, accepted=1)
    path.write_bytes(new[: len(old) // 2] + old[len(old) // 2 :])
    with pytest.raises((AssertionError, SaveError), match="damaged"):
        inspect(path, twin, accepted=3)
