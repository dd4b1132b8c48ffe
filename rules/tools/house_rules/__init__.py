"""House rules: the options, tables, numbers and wordings that an organiser may change."""
