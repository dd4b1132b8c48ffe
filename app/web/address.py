"""Where the server listens unless it is told otherwise."""

from typing import Final

THIS_MACHINE: Final = "127.0.0.1"
USUAL_PORT: Final = 8040  # always the same, so that a printed link works next week
