"""Settings of the interpreter that make the command start sooner. A script keeps its own."""

import gc
import os


def tune() -> None:
    """Call it before importing the rest of Forlorn."""
    # By default the collector walks the modules, and a map's territories, over and over while
    # they are being made, though none of them is garbage.
    gc.set_threshold(50_000)
    # numpy would start a thread for each core, which only large matrices could use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
