"""The learner's loss history at three learning rates, drawn under their results."""

from collections.abc import Callable

from etude.runner.charts import plot
from flat_sales import flat_sales

Rows = list[list[float]]
Descend = Callable[[Rows, list[float], float, int], tuple[list[float], float, list[float]]]

STEPS = 30
# Descent on these flats diverges between the last two.
RATES = ["0.000001", "0.00001", "0.000025"]
# The loss of their least-squares fit.
BEST = 448.7


def draw(learner: Descend, reference: Descend) -> None:
    X, y = flat_sales(100, seed=1)
    histories = {f"lr {rate}": learner(X, y, float(rate), STEPS)[2] for rate in RATES}
    plot(
        {**histories, "best possible": ([0, STEPS], [BEST, BEST])},
        log_y=True,
        title="Your descent on 100 raw flats",
        x_label="step",
        y_label="mean squared error",
    )
