"""Settings of the interpreter that make the command start sooner. A script keeps its own."""

import atexit
import builtins
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, util

_tuned = False


def tune() -> None:
    """Call it before importing the rest of Forlorn."""
    global _tuned
    if _tuned:
        return
    _tuned = True
    # By default the collector walks a map's territories over and over while they are being made,
    # though none of them is garbage.
    gc.set_threshold(50_000)
    # numpy would start a thread for each core, which only large matrices could use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Every file is closed by then, so there is no need to search memory for garbage.
    atexit.register(gc.freeze)
    _put_off("dateutil.parser")  # which sqlite-utils imports, for work that Forlorn never gives it


def _put_off(name: str) -> None:
    """A module of a package is not run until something in it is used."""
    if name not in sys.modules and (spec := util.find_spec(name)) and spec.loader:
        spec.loader = util.LazyLoader(spec.loader)
        sys.modules[name] = module = util.module_from_spec(spec)
        spec.loader.exec_module(module)
        package, _, child = name.rpartition(".")
        setattr(import_module(package), child, module)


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
