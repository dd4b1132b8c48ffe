"""Smooth randomness, for coasts and terrain."""

import math
from random import Random

import numpy as np


def noise(random: Random, places: np.ndarray, frequency: float, radius: float) -> np.ndarray:
    """Waves over the unit disc, each finer and fainter than the last, down to a hex's size.

    `radius` is the disc's, in hexes.
    """
    total, strength, uniform = np.zeros(len(places)), 0.45, random.uniform
    while True:
        for _ in range(6):
            angle, rate = uniform(0, math.tau), frequency * uniform(0.7, 1.4)
            along = places[:, 0] * math.cos(angle) + places[:, 1] * math.sin(angle)
            total += strength * np.sin(rate * along + uniform(0, math.tau))
        frequency, strength = 2 * frequency, 0.58 * strength
        if frequency > 2.5 * radius:
            return np.round(total, 9)  # the last bits of a sine differ between machines


def ranks(values: np.ndarray) -> np.ndarray:
    """Each value's place among the rest, from 0 up to 1."""
    return values.argsort(kind="stable").argsort(kind="stable") / len(values)
