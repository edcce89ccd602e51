"""The inputs that a solution is tried on. The build works out the answers from solution.py.

No trial converges so far that rounding could decide a comparison, and none overflows if it is run to its end.
Integers stay small, since NumPy's are 32 bits wide in the browser.
"""

from flat_sales import flat_sales


def _case(X: object, y: object, candidates: list[float], *, steps: int) -> dict[str, object]:
    return {"X": X, "y": y, "candidates": candidates, "steps": steps}


def _scaled(n: int, seed: int) -> tuple[list[list[float]], list[float]]:
    """Close to z-scores, and the same in every Python."""
    X, y = flat_sales(n, seed)
    return [
        [round((a - 195) / 56, 2), round((t - 35) / 15, 2), round((k - 4.75) / 2.5, 2)] for a, t, k in X
    ], y


def _with_rooms_and_floor(n: int, seed: int) -> tuple[list[list[float]], list[float]]:
    Z, y = _scaled(n, seed)
    return [[*row, round(row[0], 0), (i * 7 % 12 - 5.5) / 4] for i, row in enumerate(Z)], y


# At a rate of 0.3, the loss on these falls three times and rises at the fourth step.
_LATE_RISE = [[-2], [2]], [19, 21]

EXAMPLES = {
    "candidates in any order": _case([[-1], [1]], [2, 6], [0.1, 1.5, 0.75, 0.25], steps=2),
    "a loss that falls and then rises": _case([[-2], [2]], [9, 11], [0.05, 0.2, 0.4], steps=2),
    "no rate is small enough": _case([[100], [200]], [300, 500], [0.1, 0.01, 0.001], steps=3),
}

HIDDEN = {
    "one candidate, which passes": _case([[1], [2], [4]], [4, 5, 11], [0.05], steps=3),
    "one candidate, which fails": _case([[1], [2], [4]], [4, 5, 11], [0.2], steps=3),
    "every candidate passes": _case([[1, 3], [2, 4], [3, 8]], [7, 9, 16], [0.001, 0.01, 0.003], steps=4),
    "only the smallest passes": _case([[1, 3], [2, 4], [3, 8]], [7, 9, 16], [0.3, 0.1, 0.04, 0.02], steps=4),
    "only one step": _case([[1, 10], [2, 30], [3, 20]], [5, 9, 8], [0.0003, 0.001, 0.003, 0.01], steps=1),
    "a rise at the very last step": _case(*_LATE_RISE, [0.1, 0.3, 0.2], steps=4),
    "a rise just after the trial ends": _case(*_LATE_RISE, [0.1, 0.3, 0.2], steps=3),
    "the largest to pass is not the fastest": _case([[-1], [0], [1]], [2, 5, 6], [0.4, 0.9, 0.1, 3], steps=5),
    "negative features and targets": _case(
        [[-3, 2], [-1, 1], [0, -2], [2, -1]], [4, -1, -6, -7], [0.03, 0.1, 0.15, 0.25, 0.5], steps=6
    ),
    "small features, where the bias sets the limit": _case(
        [[0.12], [0.35], [0.41], [0.08]], [1.4, 2.3, 3.1, 1.1], [0.3, 0.8, 1.2, 3], steps=5
    ),
    "rates less than a millionth apart": _case(
        [[900, 3], [1400, 2], [2000, 5]], [210, 290, 430], [1e-7, 3e-7, 6e-7, 1e-6], steps=3
    ),
    "a fall, then a rise above the start": _case(*_LATE_RISE, [0.2, 0.15, 0.45], steps=5),
    "a good rate after one that fails": _case(*_LATE_RISE, [0.45, 0.3, 0.2], steps=3),
    "forty raw flats": _case(*flat_sales(40, 1), [1e-6, 3e-6, 1e-5, 3e-5, 1e-4, 0.001], steps=10),
    "forty scaled flats, the most candidates": _case(
        *_scaled(40, 1), [0.3, 0.001, 3, 0.03, 1.2, 0.003, 0.1, 0.01], steps=8
    ),
    "the most steps": _case(*_scaled(20, 2), [0.003, 0.01, 0.03, 1.2], steps=50),
    "the most rows and features": _case(*_with_rooms_and_floor(400, 3), [0.03, 0.3, 0.6, 0.1], steps=6),
}
