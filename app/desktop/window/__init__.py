"""The main window, and the session that it shows."""
