"""The inputs that a solution is tried on. The build works out the answers from solution.py.

Integers stay small, since NumPy's are 32 bits wide in the browser.
"""

from flat_sales import flat_sales


def _case(X: object, y: object, *, w: list[float], b: float) -> dict[str, object]:
    return {"X": X, "y": y, "w": w, "b": b}


def _with_rooms_and_floor(n: int, seed: int) -> tuple[list[list[float]], list[float]]:
    X, y = flat_sales(n, seed)
    return [[*row, row[0] // 45, float(i * 7 % 12)] for i, row in enumerate(X)], y


def _priced_in_pounds(n: int, seed: int) -> tuple[list[list[float]], list[float]]:
    X, y = flat_sales(n, seed)
    return X, [round(1000 * price, 0) for price in y]


EXAMPLES = {
    "price from area": _case([[50], [80], [100]], [150, 200, 270], w=[2], b=50),
    "errors that would cancel": _case([[100, 10], [150, 40]], [325, 385], w=[2.5, -1.5], b=80),
}

HIDDEN = {
    "only one flat": _case([[90, 20]], [260], w=[3, -2], b=37),
    "a perfect model": _case([[1, 4], [2, 9], [6, 5]], [3, 0, 17], w=[3, -1], b=4),
    "a model of all zeros": _case([[60], [85], [120], [70]], [170, 215, 330, 190], w=[0], b=0),
    "only a bias": _case([[60, 3], [85, 9], [120, 1]], [170, 215, 330], w=[0, 0], b=240),
    "no bias": _case([[1.5, 4.0], [2.0, 1.5], [3.5, 5.5]], [8.2, 5.1, 13.4], w=[1.7, 1.1], b=0),
    "negative numbers throughout": _case(
        [[-3, 2], [-1, 1], [0, -2], [2, -1]], [4, -1, -6, -7], w=[-2, 1], b=-3
    ),
    "errors smaller than one": _case([[0.12], [0.35], [0.41], [0.68]], [1.4, 2.3, 3.1, 3.6], w=[4.2], b=0.7),
    "as many features as rows": _case([[2, 7, 1], [4, 3, 5], [9, 1, 6]], [11, 14, 26], w=[2, 0.5, 1], b=1.5),
    "more features than rows": _case(
        [[72.5, 30, 1.2, 2, 5], [148.0, 11, 6.4, 4, 3]], [290, 440], w=[2.4, -1.6, -14, 3, 1], b=170
    ),
    "forty flats": _case(*flat_sales(40, 1), w=[2.4, -1.6, -14], b=180),
    "prices in the hundreds of thousands": _case(
        *_priced_in_pounds(30, 2), w=[2000.0, -1000.0, -9000.0], b=150_000.0
    ),
    "the most rows and features": _case(*_with_rooms_and_floor(400, 3), w=[2.1, -1.2, -10, 8, 0.5], b=160.0),
}
