#!/usr/bin/env python3
"""Runs Forlorn from a checkout, installing it into .venv first if need be.

python3 run.py                    open the app
python3 run.py test [ARGUMENTS]   run the tests; the arguments go to pytest
python3 run.py bundle             build a Forlorn that needs no Python, in dist/
python3 run.py ARGUMENTS          the same as: forlorn ARGUMENTS
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
NO_VENV = (
    "This Python lacks its venv module. On Debian or Ubuntu, install it with: "
    "sudo apt install python3-venv"
)
NOT_INSTALLED = "The installation failed. Check the connection, then run this again."
PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "Forlorn needs Python {}.{} or later, and this is {}.{}. Install a newer one from "
            "python.org and run this file with it.".format(*OLDEST_PYTHON, *sys.version_info[:2])
        )
    if arguments[:1] == ["test"]:
        install("dev")
        os.chdir(ROOT)
        cores = ["-n", "auto", "--dist", "worksteal"]
        return hand_over([str(PYTHON), "-m", "pytest", *cores, *arguments[1:]])
    if arguments == ["bundle"]:
        return build_bundle()
    install("app")
    return hand_over([str(SCRIPTS / "forlorn"), *arguments])


def install(part: str) -> None:
    """Install "app", or "dev", which adds the test tools, unless that has been done."""
    # A venv holds absolute paths, so a checkout that has moved is installed again too.
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()
    stamps = [VENV / f"installed-{each}" for each in {"app", part}]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing Forlorn into .venv. This takes a minute, once.", file=sys.stderr)
    if not succeeds([str(PYTHON), "-c", f"import sys; assert sys.version_info >= {OLDEST_PYTHON}"]):
        make_venv()
    if not succeeds([str(PYTHON), "-m", "pip", "--version"]):
        add_pip()
    target = ".[dev]" if part == "dev" else "."
    # Standard output is kept for the command, whose JSON a script may be reading.
    if subprocess.call([PYTHON, *PIP_INSTALL, "--editable", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit(NOT_INSTALLED)
    # Stamped last, so that an interrupted installation is taken up again.
    for stamp in stamps:
        stamp.write_text(wanted)


def build_bundle() -> int:
    """From an installation of its own, so that nothing of the checkout's gets into it."""
    venv = ROOT / "build" / "venv"
    python = str(venv / PYTHON.relative_to(VENV))
    if not succeeds([sys.executable, "-m", "venv", "--clear", str(venv)]):
        sys.exit(NO_VENV)
    if subprocess.call([python, *PIP_INSTALL, "--no-compile", ".[bundle]"], cwd=ROOT):
        sys.exit(NOT_INSTALLED)
    recipe = ["--noconfirm", "--clean", "--log-level=WARN", "bundle/forlorn.spec"]
    if status := subprocess.call([python, "-m", "PyInstaller", *recipe], cwd=ROOT):
        return status
    print(f"The bundle is in {ROOT / 'dist'}.")
    return 0


def make_venv() -> None:
    if not succeeds([sys.executable, "-c", "import venv"]):
        sys.exit(NO_VENV)
    if not succeeds([sys.executable, "-m", "venv", "--clear", "--without-pip", str(VENV)]):
        sys.exit(f"{VENV} could not be made. Move Forlorn to a folder that you may write to.")


def add_pip() -> None:
    if not succeeds([str(PYTHON), "-m", "ensurepip", "--upgrade"]):
        sys.exit(NO_VENV)


def succeeds(command: "list[str]") -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def hand_over(command: "list[str]") -> int:
    # On Windows, exec would give the prompt back while the command was still running.
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
