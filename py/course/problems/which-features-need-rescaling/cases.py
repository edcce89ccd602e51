"""The inputs that a solution is tried on. The build works out the answers from solution.py.

A column on a limit is made of halves and quarters, which floats hold exactly. Every other is well clear.
"""

from flat_sales import flat_sales


def _in_mixed_units(n: int, seed: int) -> list[list[float]]:
    X, _ = flat_sales(n, seed)
    return [[area / 100, area, age / 1000, km / 2 - 2, -age, age / 20] for area, age, km in X]


EXAMPLES = {
    "area, bedrooms and distance": {"X": [[85, 2, 2.1], [140, 3, 2.3], [60, 1, 2.2]]},
    "the six rows of the table": {"X": [[-1, -3, 0, -100, -0.001, 98.6], [1, 3, 3, 100, 0.0001, 105]]},
    "exactly on the limits": {"X": [[-5, 1.0], [5, 1.5], [0, 1.25]]},
}

HIDDEN = {
    "one feature that is fine": {"X": [[-0.8], [0.9]]},
    "one feature that is too large": {"X": [[70], [115]]},
    "every feature needs it": {"X": [[120, 0.002, 1998], [75, 0.004, 2011], [210, 0.001, 1964]]},
    "too far below zero only": {"X": [[-40, -4, -12], [2, -1, -9], [-3, -2, -10]]},
    "narrow, but not near zero": {"X": [[3.1, -2.4, 1.0], [3.3, -2.3, 2.0], [3.2, -2.2, 4.0]]},
    "both too far and too narrow": {"X": [[1, 51.501], [2, 51.507], [3, 51.498]]},
    "a wide range within the limits": {"X": [[-4.5, 6.0], [4.5, 7.0], [0.5, 8.0]]},
    "small values with enough range": {"X": [[-0.3, -0.1], [0.4, 0.2], [0.1, 0.0]]},
    "just past the limits": {"X": [[0, -5.25, 1.0, 4.75], [5.25, 0, 1.4375, -4.75]]},
    "touching one limit each": {"X": [[5, -5, -0.25, 9], [2, -1, 0.25, 1]]},
    "the extremes are in the middle rows": {"X": [[1, 0.5, 2], [30, -2.0, 3], [2, 3.0, -8], [3, 0.6, 1]]},
    "forty flats": {"X": flat_sales(40, 1)[0]},
    "the most rows and features": {"X": _in_mixed_units(400, 2)},
}
