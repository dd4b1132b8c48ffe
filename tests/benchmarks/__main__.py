"""Measures each figure beside its baseline, and prints the table in docs/speed.md."""

import os
import sys
import tempfile
from pathlib import Path

import click
from PySide6.QtWidgets import QApplication

from forlorn.app.tuning import tune
from tests.benchmarks import (
    amending,
    answers,
    export,
    frames,
    growth,
    history,
    launch,
    memory,
    opening,
    pack,
    phones,
    saving,
    simulation,
    sittings,
    stalls,
)
from tests.benchmarks.saves import Saves

# The lab forks, so it goes before any window has started a thread.
ROWS = {
    each.__name__.rpartition(".")[2]: each.measure
    for each in (
        simulation,
        launch,
        frames,
        answers,
        opening,
        pack,
        export,
        memory,
        history,
        saving,
        amending,
        growth,
        stalls,
        sittings,
        phones,
    )
}
HEADINGS = ("Work", "Figure", "Baseline", "Ratio", "Target", "")


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--keep", type=Path, metavar="DIR", help="Keep the campaigns here for the next run.")
def main(rows, keep):
    """Measure the named rows, or all. The exit status is 1 if a target is missed."""
    with tempfile.TemporaryDirectory() as scratch:
        _isolate(scratch)
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        tune()
        application = QApplication([])
        click.echo(f"Platform {application.platformName()}, load {os.getloadavg()[0]:.1f}\n")
        _print(HEADINGS)
        _print(["---"] * len(HEADINGS))
        missed = False
        for row in rows or ROWS:
            for figure in ROWS[row](Saves(folder)):
                _print(figure.cells())
                missed |= figure.missed
    sys.exit(missed)


def _isolate(scratch):
    """Leave the user's settings alone, and let each child keep bytecode, as an install does."""
    tempfile.tempdir = scratch
    os.environ |= {"XDG_CONFIG_HOME": scratch, "PYTHONPYCACHEPREFIX": f"{scratch}/bytecode"}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"


def _print(cells):
    click.echo(f"| {' | '.join(cells)} |")


main()
