"""The inputs that a solution is tried on. The build works out the answers from solution.py."""

from flat_sales import flat_sales


def _with_rooms_and_floor(n: int, seed: int) -> list[list[float]]:
    X, _ = flat_sales(n, seed)
    return [[*row, row[0] // 45, float(i * 7 % 12)] for i, row in enumerate(X)]


EXAMPLES = {
    "area and bedrooms": {"X": [[50, 1], [200, 4], [120, 5]]},
    "one feature, with a zero": {"X": [[0], [40], [10], [30]]},
}

HIDDEN = {
    "only one flat": {"X": [[85, 12, 3]]},
    "only one value": {"X": [[7.5]]},
    "the maxima come first": {"X": [[300.0, 60.0], [110.0, 45.0], [70.0, 8.0]]},
    "the maxima come last": {"X": [[65, 2], [90, 3], [140, 7]]},
    "as many features as rows": {"X": [[95, 41, 2], [210, 7, 6], [130, 23, 9]]},
    "more features than rows": {"X": [[72.5, 30, 1.2, 2, 0], [148.0, 11, 6.4, 4, 3]]},
    "features smaller than one": {"X": [[0.12, 0.0031], [0.85, 0.0007], [0.41, 0.0072]]},
    "a maximum that occurs twice": {"X": [[90, 3], [150, 1], [150, 3], [60, 2]]},
    "a column that never changes": {"X": [[80, 4], [125, 4], [101, 4]]},
    "a column that is nearly all zeros": {"X": [[77, 0], [92, 0], [58, 2], [164, 0]]},
    "values in the millions": {"X": [[1_250_000, 3], [480_000, 11], [2_100_000, 7]]},
    "forty flats": {"X": flat_sales(40, 1)[0]},
    "the most rows and features": {"X": _with_rooms_and_floor(400, 2)},
}
