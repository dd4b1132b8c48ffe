import os
import subprocess
import sys

import pytest

from tests import ROOT


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It forks the processes that it kills")
def test_a_killed_process_reopens_at_the_last_accepted_answer():
    # In a process of its own, because one with Qt's threads must not fork.
    command = [sys.executable, "-m", "tests.app.safety.kills", "8"]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ended.stdout.endswith("8 kills, and nothing lost.\n"), ended.stderr
