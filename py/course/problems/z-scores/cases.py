"""The inputs that a solution is tried on. The build works out the answers from solution.py.

Integers stay small, since NumPy's are 32 bits wide in the browser.
"""

from flat_sales import flat_sales


def _with_year_and_floor(n: int, seed: int) -> list[list[float]]:
    X, _ = flat_sales(n, seed)
    return [[*row, 2020 - round(row[1], 0), float(i * 7 % 12 - 1)] for i, row in enumerate(X)]


EXAMPLES = {
    "five areas": {"X": [[70], [90], [100], [110], [130]]},
    "area and distance": {"X": [[80, 5], [160, 5], [80, 1], [160, 1]]},
}

HIDDEN = {
    "only two rows": {"X": [[70], [115]]},
    "a mean that is not whole": {"X": [[55, 1], [72, 2], [140, 4], [91, 4]]},
    "every value is negative": {"X": [[-3.0, -40.0], [-8.5, -12.0], [-1.5, -19.0]]},
    "values on both sides of zero": {"X": [[-7, 2], [1, -5], [3, 9], [12, 0]]},
    "as many features as rows": {"X": [[95, 41, 2], [210, 7, 6], [130, 23, 9]]},
    "more features than rows": {"X": [[72.5, 30, 1.2, 2, 5], [148.0, 11, 6.4, 4, 3]]},
    "features smaller than one": {"X": [[0.12, 0.031], [0.85, 0.097], [0.41, 0.172]]},
    "a column far from zero": {"X": [[1961], [1987], [2004], [2019]]},
    "a z-score above three": {"X": [[x] for x in [60, 64, 58, 71, 66, 62, 69, 57, 63, 70, 61, 900]]},
    "a column that is already standardised": {"X": [[-1, 80], [1, 95], [1, 170], [-1, 122]]},
    "forty flats": {"X": flat_sales(40, 1)[0]},
    "the most rows and features": {"X": _with_year_and_floor(400, 2)},
}
