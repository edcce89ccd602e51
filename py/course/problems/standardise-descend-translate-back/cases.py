"""The inputs that a solution is tried on. The build works out the answers from solution.py.

A run that has converged hides most slips, so most cases take few steps on correlated features. Every case is
stable: lr is below 1 / the top eigenvalue of the correlation matrix. Integers stay small, since NumPy's are
32 bits wide in the browser.
"""

from flat_sales import flat_sales


def _case(X: object, y: object, *, lr: float, steps: int) -> dict[str, object]:
    return {"X": X, "y": y, "lr": lr, "steps": steps}


def _areas_only(n: int, seed: int) -> tuple[list[list[float]], list[float]]:
    X, y = flat_sales(n, seed)
    return [row[:1] for row in X], y


def _with_rooms_and_floor(n: int, seed: int) -> tuple[list[list[float]], list[float]]:
    X, y = flat_sales(n, seed)
    return [[*row, row[0] // 45 + i % 2, float(i * 7 % 12)] for i, row in enumerate(X)], y


def _in_whole_numbers(n: int, seed: int) -> tuple[list[list[int]], list[int]]:
    X, y = flat_sales(n, seed)
    return [[round(x) for x in row] for row in X], [round(price) for price in y]


def _priced_in_pounds(n: int, seed: int) -> tuple[list[list[float]], list[float]]:
    X, y = flat_sales(n, seed)
    return X, [round(1000 * price, 0) for price in y]


def _with_year_built(n: int, seed: int) -> tuple[list[list[float]], list[float]]:
    X, y = flat_sales(n, seed)
    return [[area, 2020 - round(age, 0), distance] for area, age, distance in X], y


EXAMPLES = {
    "one feature, fifty steps": _case(
        [[1], [2], [3], [4], [5], [6]], [9, 11, 15, 16, 21, 24], lr=0.1, steps=50
    ),
    "two features, one step": _case([[1, 10], [2, 30], [3, 20], [4, 40]], [5, 9, 8, 13], lr=0.1, steps=1),
}

HIDDEN = {
    # Small enough to follow on paper. Between them, these and the examples tell the known mistakes apart.
    "no steps at all": _case([[1, 4], [2, 9], [6, 5]], [3, 8, 10], lr=0.1, steps=0),
    "only two rows": _case([[2], [7]], [5, 18], lr=0.15, steps=2),
    "one feature, three steps": _case([[1], [2], [4], [7], [8]], [4, 5, 11, 15, 20], lr=0.05, steps=3),
    "two features that rise together": _case(
        [[1, 3], [2, 4], [3, 8], [5, 9], [6, 14]], [7, 9, 16, 19, 28], lr=0.12, steps=2
    ),
    "negative features and targets": _case(
        [[-3, 2], [-1, 1], [0, -2], [2, -1], [4, -6], [-5, 3]], [4, -1, -6, -7, -17, 6], lr=0.08, steps=4
    ),
    "the largest learning rate": _case(
        [[1.5, 4.0], [2.0, 1.5], [3.5, 5.5], [4.0, 2.5], [6.5, 6.0]],
        [8.2, 5.1, 13.4, 9.7, 18.3],
        lr=0.5,
        steps=3,
    ),
    "features smaller than one": _case(
        [[0.12, 0.031], [0.35, 0.044], [0.41, 0.072], [0.68, 0.065], [0.83, 0.098], [0.27, 0.019]],
        [1.4, 2.3, 3.1, 3.6, 4.9, 1.5],
        lr=0.2,
        steps=5,
    ),
    "as many features as rows": _case([[2, 7, 1], [4, 3, 5], [9, 1, 6]], [11, 14, 26], lr=0.07, steps=3),
    "five features, two steps": _case(
        [
            [1.2, 14.0, -3.0, 0.5, 6.0],
            [2.9, 18.0, -1.0, 0.9, 2.0],
            [3.1, 25.0, -2.0, 0.4, 5.0],
            [4.6, 23.0, 2.0, 1.3, 1.0],
            [5.8, 34.0, 1.0, 1.1, 4.0],
            [7.3, 31.0, 5.0, 1.8, 3.0],
            [8.4, 42.0, 4.0, 1.5, 0.0],
        ],
        [12.5, 19.0, 21.5, 30.0, 35.5, 44.0, 52.5],
        lr=0.06,
        steps=2,
    ),
    "a tiny learning rate": _case(*flat_sales(8, 11), lr=0.0001, steps=4),
    # Larger.
    "forty flats, one step": _case(*flat_sales(40, 1), lr=0.3, steps=1),
    "sixty flats, ten steps": _case(*flat_sales(60, 2), lr=0.05, steps=10),
    "whole numbers only": _case(*_in_whole_numbers(30, 3), lr=0.1, steps=7),
    "prices in the hundreds of thousands": _case(*_priced_in_pounds(50, 4), lr=0.15, steps=6),
    "a column far from zero": _case(*_with_year_built(45, 5), lr=0.1, steps=8),
    "one column is twice another": _case(
        [[x, 2 * x] for x in range(1, 41)], [3 * x + x * x % 7 for x in range(1, 41)], lr=0.2, steps=5
    ),
    "every target is the same": _case(flat_sales(30, 6)[0], [250.0] * 30, lr=0.1, steps=9),
    "one feature, four hundred rows": _case(*_areas_only(400, 7), lr=0.02, steps=12),
    "enough steps to converge": _case(*flat_sales(40, 8), lr=0.3, steps=300),
    "the most steps, at a slow rate": _case(*_with_rooms_and_floor(20, 9), lr=0.004, steps=300),
    "the most rows and features": _case(*_with_rooms_and_floor(400, 9), lr=0.02, steps=20),
}
