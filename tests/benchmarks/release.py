"""Baselines from the last release, which is unpacked from git and run in a process of its own."""

import inspect
import json
import os
import shutil
import sys
from pathlib import Path

from tests.benchmarks.figures import run

COMMIT = "16dd4ed"
CALL = """
import json, pathlib, sys
from PySide6.QtWidgets import QApplication
from forlorn.app.tuning import tune
from tests.benchmarks.saves import Saves
{source}
tune()
application = QApplication([])
print(json.dumps({name}(Saves(pathlib.Path.cwd()), *json.loads(sys.argv[1]))))
"""


def on_release(saves, measure, *arguments):
    """What `measure(saves, *arguments)` returns there, with the release's own `saves`.

    Only the function's text travels, so it makes its own imports, by the release's names.
    Arguments and result are JSON.
    """
    code = CALL.format(source=inspect.getsource(measure), name=measure.__name__)
    return json.loads(release_python(saves, "-c", code, json.dumps(arguments)).splitlines()[-1])


def release_python(saves, *arguments):
    """As `figures.python`, where `forlorn` and `tests` are the release's."""
    root = saves.folder.resolve() / COMMIT
    if not root.exists():
        archive = saves.scratch() / "release.tar"
        run("git", "archive", "--output", archive, COMMIT, cwd=Path(__file__).parents[2])
        shutil.unpack_archive(archive, root)
    environment = os.environ | {"PYTHONPATH": str(root / ".dev")}
    return run(sys.executable, *arguments, cwd=root, env=environment)
