"""The parts of the picture, from the sky up to the counters."""
