"""The inputs that a solution is tried on. The build works out the answers from solution.py.

Most cases stop well short of convergence, which would hide slips. Those that diverge stop long before anything
overflows. Integers stay small, since NumPy's are 32 bits wide in the browser.
"""

from flat_sales import flat_sales


def _case(X: object, y: object, *, lr: float, steps: int) -> dict[str, object]:
    return {"X": X, "y": y, "lr": lr, "steps": steps}


def _with_rooms_and_floor(n: int, seed: int) -> tuple[list[list[float]], list[float]]:
    X, y = flat_sales(n, seed)
    return [[*row, row[0] // 45, float(i * 7 % 12)] for i, row in enumerate(X)], y


EXAMPLES = {
    "two steps downhill": _case([[1], [2]], [3, 5], lr=0.1, steps=2),
    "a rate too large for areas": _case([[100], [200]], [300, 500], lr=0.0001, steps=2),
    "no steps at all": _case([[1, 4], [2, 9]], [3, 7], lr=0.1, steps=0),
    "four rows, one step": _case([[1], [2], [3], [4]], [2, 4, 5, 9], lr=0.1, steps=1),
}

HIDDEN = {
    "only one flat": _case([[3, 2]], [11], lr=0.02, steps=3),
    "only one step": _case([[1, 10], [2, 30], [3, 20], [4, 40]], [5, 9, 8, 13], lr=0.001, steps=1),
    "no steps, three features": _case([[70, 4, 1], [95, 9, 2]], [210, 260], lr=0.01, steps=0),
    "one feature, five rows": _case([[1], [2], [4], [7], [8]], [4, 5, 11, 15, 20], lr=0.01, steps=4),
    "two features that rise together": _case(
        [[1, 3], [2, 4], [3, 8], [5, 9], [6, 14]], [7, 9, 16, 19, 28], lr=0.004, steps=3
    ),
    "negative features and targets": _case(
        [[-3, 2], [-1, 1], [0, -2], [2, -1]], [4, -1, -6, -7], lr=0.08, steps=4
    ),
    "the largest learning rate": _case([[0.2], [-0.5], [0.9]], [1.4, 0.3, 3.1], lr=0.5, steps=3),
    "as many features as rows": _case([[2, 7, 1], [4, 3, 5], [9, 1, 6]], [11, 14, 26], lr=0.007, steps=3),
    "a loss that falls and then rises": _case([[-2], [2], [1]], [9, 11, 10], lr=0.35, steps=6),
    "every target is zero": _case([[1, 5], [2, 3], [4, 4]], [0, 0, 0], lr=0.01, steps=3),
    "forty flats, crawling": _case(*flat_sales(40, 1), lr=0.00001, steps=25),
    "forty flats, diverging": _case(*flat_sales(40, 1), lr=0.00003, steps=8),
    "the most steps": _case(*flat_sales(20, 2), lr=0.000015, steps=300),
    "the most rows and features": _case(*_with_rooms_and_floor(400, 3), lr=0.000005, steps=10),
}
