"""Settings of the interpreter that make the command start sooner. A script keeps its own."""

import atexit
import builtins
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

_tuned = False


def tune() -> None:
    """Call it before importing the rest of Forlorn."""
    global _tuned
    if _tuned:
        return
    _tuned = True
    # By default the collector walks a map's territories over and over while they are being made,
    # though none of them is garbage. The middle generation stays small enough to walk unnoticed.
    gc.set_threshold(50_000, 2, 40)
    # numpy would start a thread for each core, which only large matrices could use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Every file is closed by then, so there is no need to search memory for garbage.
    atexit.register(gc.freeze)


@contextmanager
def importing() -> Iterator[None]:
    """Modules last as long as the process, so the collector need never walk them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def importing_qt() -> Iterator[None]:
    """Undoes PySide's hook on imports, which reads the source of each later module in case it
    asks for a `__feature__`. So import PySide in this block, and what uses it afterwards.
    """
    plain_import = builtins.__import__
    try:
        yield
    finally:
        if _tuned:
            builtins.__import__ = plain_import
