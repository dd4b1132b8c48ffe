"""The ways to come by a map, which the wizard shares."""
