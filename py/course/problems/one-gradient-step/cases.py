"""The inputs that a solution is tried on. The build works out the answers from solution.py.

Most columns are not centred, so that the order of the updates shows. Integers stay small, since NumPy's are
32 bits wide in the browser.
"""

from flat_sales import flat_sales


def _case(X: object, y: object, *, w: list[float], b: float, lr: float) -> dict[str, object]:
    return {"X": X, "y": y, "w": w, "b": b, "lr": lr}


def _with_rooms_and_floor(n: int, seed: int) -> tuple[list[list[float]], list[float]]:
    X, y = flat_sales(n, seed)
    return [[*row, row[0] // 45, float(i * 7 % 12)] for i, row in enumerate(X)], y


EXAMPLES = {
    "one feature, from zero": _case([[1], [2]], [3, 5], w=[0.0], b=0.0, lr=0.1),
    "two features": _case([[1, 2], [3, 1]], [4, 9], w=[1.0, 2.0], b=1.0, lr=0.05),
    "four rows": _case([[1], [2], [3], [4]], [2, 4, 5, 9], w=[1.0], b=0.0, lr=0.1),
}

HIDDEN = {
    "only one flat": _case([[3, 2]], [11], w=[1.0, 0.5], b=2.0, lr=0.02),
    "one feature, five rows": _case([[1], [2], [4], [7], [8]], [4, 5, 11, 15, 20], w=[1.5], b=0.5, lr=0.01),
    "a perfect model stays put": _case([[1, 4], [2, 9], [6, 5]], [3, 0, 17], w=[3.0, -1.0], b=4.0, lr=0.1),
    "predictions that are all too high": _case(
        [[1, 3], [2, 4], [3, 8]], [7, 9, 16], w=[4.0, 3.0], b=5.0, lr=0.01
    ),
    "negative numbers throughout": _case(
        [[-3, 2], [-1, 1], [0, -2], [2, -1]], [4, -1, -6, -7], w=[-2.5, 1.0], b=-3.5, lr=0.08
    ),
    "whole numbers only": _case([[2, 5], [4, 1], [7, 3]], [13, 12, 25], w=[2, 1], b=3, lr=0.01),
    "the largest learning rate": _case([[0.2], [0.5], [0.9]], [1.4, 2.3, 3.1], w=[1.0], b=0.5, lr=1.0),
    "a step that raises the loss": _case([[60], [85], [120]], [170, 215, 330], w=[2.0], b=10.0, lr=0.01),
    "as many features as rows": _case(
        [[2, 7, 1], [4, 3, 5], [9, 1, 6]], [11, 14, 26], w=[1.0, 0.5, -1.0], b=1.5, lr=0.007
    ),
    "more features than rows": _case(
        [[1.2, 14, -3, 0.5, 6], [2.9, 18, -1, 0.9, 2]], [12.5, 19], w=[1, 0.5, 0, -2, 0.3], b=1.0, lr=0.002
    ),
    "forty flats, a tiny learning rate": _case(*flat_sales(40, 1), w=[0.0, 0.0, 0.0], b=0.0, lr=0.00001),
    "the most rows and features": _case(
        *_with_rooms_and_floor(400, 3), w=[2.1, -1.2, -10, 8, 0.5], b=100.0, lr=0.00002
    ),
}
