"""Where the learner's step lands on the loss, drawn under their results."""

from collections.abc import Callable

from etude.runner.charts import plot

Rows = list[list[float]]
Step = Callable[[Rows, list[float], list[float], float, float], tuple[list[float], float]]

# The feature is centred and the bias starts at its best, so only the weight has anywhere to go.
X = [[-1.5], [-0.5], [0.5], [1.5]]
Y = [3.0, 4.0, 8.0, 9.0]
BIAS = 6.0
RATES = [0.1, 0.4, 0.9]


def loss(weight: float) -> float:
    return sum((weight * x + BIAS - target) ** 2 for (x,), target in zip(X, Y, strict=True)) / len(Y)


def draw(learner: Step, reference: Step) -> None:
    steps = {f"lr {lr}": [0.0, learner(X, Y, [0.0], BIAS, lr)[0][0]] for lr in RATES}
    curve = [k / 10 - 1 for k in range(65)]
    plot(
        {name: (weights, [loss(w) for w in weights]) for name, weights in {"loss": curve, **steps}.items()},
        title="Your step from a weight of 0, at three learning rates",
        x_label="weight",
        y_label="mean squared error",
    )
