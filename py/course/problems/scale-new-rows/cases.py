"""The inputs that a solution is tried on. The build works out the answers from solution.py.

Integers stay small, since NumPy's are 32 bits wide in the browser.
"""

from flat_sales import flat_sales


def _case(X_train: object, X_new: object) -> dict[str, object]:
    return {"X_train": X_train, "X_new": X_new}


def _with_year_and_floor(n: int, seed: int) -> list[list[float]]:
    X, _ = flat_sales(n, seed)
    return [[*row, 2020 - round(row[1], 0), float(i * 7 % 12 - 1)] for i, row in enumerate(X)]


EXAMPLES = {
    "three large flats": _case([[70], [90], [100], [110], [130]], [[120], [150], [180]]),
    "one new flat": _case([[80, 5], [160, 5], [80, 1], [160, 1]], [[100, 7]]),
}

HIDDEN = {
    "the fewest rows": _case([[70], [115]], [[88]]),
    "more new rows than training rows": _case([[60, 9], [140, 2]], [[75, 4], [90, 1], [210, 6], [55, 12]]),
    "as many new rows as training rows": _case([[55, 1], [72, 2], [140, 4]], [[91, 5], [64, 1], [180, 3]]),
    "the new rows are the training rows": _case(
        [[95, 41], [210, 7], [130, 23]], [[95, 41], [210, 7], [130, 23]]
    ),
    "a new column that never changes": _case([[80, 30], [125, 12], [101, 55]], [[90, 0], [140, 0], [66, 0]]),
    "a new flat that is exactly average": _case([[60, 4], [80, -1], [160, 3]], [[100, 2]]),
    "far outside the training rows": _case([[60.5], [64.0], [58.5], [71.0]], [[900.0], [12.0]]),
    "negative features": _case([[-7, 2], [1, -5], [3, 9], [-12, 0]], [[-4, -8], [6, 1]]),
    "features smaller than one": _case(
        [[0.12, 0.031], [0.85, 0.097], [0.41, 0.172]], [[0.3, 0.2], [0.9, 0.05]]
    ),
    "a column far from zero": _case([[1961], [1987], [2004], [2019]], [[2024], [1930]]),
    "sixty past sales, ten new flats": _case(flat_sales(60, 1)[0], flat_sales(10, 2)[0]),
    "the most training rows and features": _case(_with_year_and_floor(400, 3), _with_year_and_floor(5, 4)),
    "the most new rows": _case(flat_sales(12, 5)[0], flat_sales(400, 6)[0]),
}
