"""The parts of the map widget."""
