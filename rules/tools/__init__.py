"""The organiser's tools, which work on any rule set."""
