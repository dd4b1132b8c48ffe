"""Makes a checkout's top-level folders importable as `forlorn.app`, `forlorn.map` and so on."""

from pathlib import Path

_here = Path(__file__).parent
# Git on Windows checks the links beside this file out as plain text files.
if not (_here / "app").is_dir():
    __path__.append(str(_here.parent.parent))
