"""The three features before and after the learner's scaling, drawn under their results."""

from collections.abc import Callable

from etude.runner.charts import plot
from flat_sales import flat_sales

Rows = list[list[float]]
Standardise = Callable[[Rows], tuple[Rows, list[float], list[float]]]

FEATURES = ["area", "age", "distance"]


def draw(learner: Standardise, reference: Standardise) -> None:
    X, _ = flat_sales(30, seed=1)
    Z = learner(X)[0]
    flats = range(1, len(X) + 1)
    for rows, title, label in [(X, "30 flats, raw", "value"), (Z, "The same flats, your scaling", "z-score")]:
        columns = {name: [row[j] for row in rows] for j, name in enumerate(FEATURES)}
        plot(flats, columns, scatter=True, title=title, x_label="flat", y_label=label)
