import json
import shlex
import shutil
from dataclasses import dataclass

import pytest

from forlorn.app import api
from forlorn.app.cli import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)


@pytest.fixture(scope="session")
def mid_play(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "c.forlorn"
    api.demo(path, players=3, turns=1, seed=1, until="battles").close()
    return path


@pytest.fixture
def forlorn(tmp_path, mid_play, monkeypatch, capsys, qapp):
    """Runs a command line in a folder that holds c.forlorn, a campaign with battles waiting."""
    shutil.copy(mid_play, tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        status = main([*shlex.split(line), *more])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def files(tmp_path):
    return lambda: {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
