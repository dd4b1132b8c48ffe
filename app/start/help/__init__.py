"""The rule books, inside the window."""

from forlorn.app.start.help.window import HelpWindow

__all__ = ["HelpWindow"]
