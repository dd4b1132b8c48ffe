"""House rules in the window and on paper."""
