"""Where the shipped maps, rule data, templates, fonts and rule books are."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parent
# The docs' rule pages double as the window's Help, so the wheel carries them too.
RULE_BOOKS = FOLDER.parent / "docs" / "rules"
