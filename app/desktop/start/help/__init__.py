"""The rule books, inside the window."""

from forlorn.app.desktop.start.help.window import HelpWindow

__all__ = ["HelpWindow"]
