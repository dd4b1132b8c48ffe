"""The plain data in which a mechanic describes itself, for the reports to gather."""
