"""The learner's own descent, drawn under their results."""

from collections.abc import Callable

from etude.runner.charts import plot
from flat_sales import flat_sales

Rows = list[list[float]]
Fit = Callable[[Rows, list[float], float, int], tuple[list[float], float]]

STEPS = [0, 1, 2, 3, 5, 7, 10, 14, 19, 25, 32, 40]
RATE = 0.1
# Just under the rate at which descent on these raw features blows up.
RAW_RATE = 1e-5


def draw(learner: Fit, reference: Fit) -> None:
    X, y = flat_sales(40, seed=1)

    def predictions(w: list[float], b: float) -> list[float]:
        return [sum(wj * xj for wj, xj in zip(w, row, strict=True)) + b for row in X]

    def loss(w: list[float], b: float) -> float:
        errors = [p - price for p, price in zip(predictions(w, b), y, strict=True)]
        return sum(e * e for e in errors) / len(y)

    fits = [learner(X, y, RATE, steps) for steps in STEPS]
    w, b, raw = [0.0] * 3, 0.0, []
    for _ in range(STEPS[-1] + 1):
        raw.append(loss(w, b))
        moves = [2 * RAW_RATE * (p - price) / len(y) for p, price in zip(predictions(w, b), y, strict=True)]
        w = [w[j] - sum(move * row[j] for move, row in zip(moves, X, strict=True)) for j in range(3)]
        b -= sum(moves)

    losses = {
        "yours": [loss(*fit) for fit in fits],
        "reference": [loss(*reference(X, y, RATE, steps)) for steps in STEPS],
        "raw features": [raw[steps] for steps in STEPS],
    }
    plot(
        STEPS,
        losses,
        scatter=["reference"],
        log_y=True,
        title="Loss on 40 flats",
        x_label="step",
        y_label="mean squared error",
    )
    ends = [min(y), max(y)]
    plot(
        {"your fit": (y, predictions(*fits[-1])), "perfect": (ends, ends)},
        scatter=["your fit"],
        title=f"After {STEPS[-1]} steps",
        x_label="actual price",
        y_label="predicted price",
    )
