"""When run.py installs, with pip stood in for. .ci/run tries the real thing."""

import runpy
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests import ROOT


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("first")
    script = runpy.run_path(shutil.copy(ROOT / "run.py", tmp_path))
    script["SCRIPTS"].mkdir(parents=True)
    script["PYTHON"].touch()
    checkout = SimpleNamespace(**script, installed=[], pip_status=0)

    def pip(command, **_):
        checkout.installed.append(command[-1])
        return checkout.pip_status

    monkeypatch.setattr(subprocess, "call", pip)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(returncode=0))
    return checkout


def test_it_installs_once_and_the_test_tools_only_when_wanted(checkout):
    for part in ("app", "app", "dev", "dev", "app"):
        checkout.install(part)
    assert checkout.installed == [".", ".[dev]"]


def test_it_installs_again_when_the_project_changes(checkout, tmp_path):
    checkout.install("dev")
    (tmp_path / "pyproject.toml").write_text("second")
    for part in ("app", "dev"):
        checkout.install(part)
    assert checkout.installed == [".[dev]", ".", ".[dev]"]


def test_a_failed_installation_is_taken_up_again(checkout):
    checkout.pip_status = 1
    with pytest.raises(SystemExit, match="run this again"):
        checkout.install("app")
    checkout.pip_status = 0
    checkout.install("app")
    assert checkout.installed == [".", "."]


def test_an_old_python_is_told_which_it_needs(checkout, monkeypatch):
    with monkeypatch.context() as old, pytest.raises(SystemExit, match=r"3\.11 .* this is 3\.9"):
        old.setattr(sys, "version_info", (3, 9, 2))
        checkout.main([])
