"""Settings of the interpreter that make the command start sooner. A script keeps its own."""

import builtins
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


def tune() -> None:
    """Call it before importing the rest of Forlorn."""
    # By default the collector walks a map's territories over and over while they are being made,
    # though none of them is garbage.
    gc.set_threshold(50_000)
    # numpy would start a thread for each core, which only large matrices could use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@contextmanager
def importing() -> Iterator[None]:
    """Modules last as long as the process, so the collector need never walk them, even at exit.

    It also undoes PySide's hook on imports, which reads the source of each later module in case
    it asks for a `__feature__`. So import PySide in one block, and what uses it in the next.
    """
    plain_import = builtins.__import__
    gc.disable()
    try:
        yield
    finally:
        builtins.__import__ = plain_import
        gc.freeze()
        gc.enable()
