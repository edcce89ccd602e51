"""The inputs that a solution is tried on. The build works out the answers from solution.py.

Most columns are lopsided, so that the mean is not half-way between the ends.
"""

from flat_sales import flat_sales


def _with_year_and_floor(n: int, seed: int) -> list[list[float]]:
    X, _ = flat_sales(n, seed)
    return [[*row, 2020 - round(row[1], 0), float(i * 7 % 12 - 1)] for i, row in enumerate(X)]


EXAMPLES = {
    "the year built": {"X": [[1960], [2000], [2020], [2020]]},
    "area and floor": {"X": [[60, 4], [80, -1], [160, 3]]},
}

HIDDEN = {
    "only two rows": {"X": [[70], [115]]},
    "a mean that is not whole": {"X": [[55, 1], [72, 2], [140, 4], [91, 4]]},
    "every value is negative": {"X": [[-3.0, -40.0], [-8.5, -12.0], [-1.5, -19.0]]},
    "values on both sides of zero": {"X": [[-7, 2], [1, -5], [3, 9], [12, 0]]},
    "as many features as rows": {"X": [[95, 41, 2], [210, 7, 6], [130, 23, 9]]},
    "more features than rows": {"X": [[72.5, 30, 1.2, 2, 5], [148.0, 11, 6.4, 4, 3]]},
    "features smaller than one": {"X": [[0.12, 0.0031], [0.85, 0.0007], [0.41, 0.0072]]},
    "a narrow column far from zero": {"X": [[98.6], [99.1], [105.0], [100.4]]},
    "one flat far larger than the rest": {"X": [[60], [64], [58], [71], [66], [900]]},
    "a column that is already centred": {"X": [[-2, 80], [-1, 95], [3, 170]]},
    "forty flats": {"X": flat_sales(40, 1)[0]},
    "the most rows and features": {"X": _with_year_and_floor(400, 2)},
}
