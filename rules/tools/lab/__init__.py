"""The balance lab: bots play many campaigns, to show whether a map and its rules are fair."""
