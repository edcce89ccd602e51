from collections.abc import Callable
from functools import cache
from statistics import fmean, pstdev

from _valley import Valley
from etude.runner.charts import plot
from etude.runner.panels import facts, panel
from flat_sales import flat_sales

X, PRICES = flat_sales(60, seed=1)
COLUMNS = {name: [row[j] for row in X] for j, name in enumerate(["area", "age", "distance"])}
# Descent that needs more steps than this is crawling.
PATIENCE = 1000

# What to subtract from a column, and then what to divide it by.
SCALINGS: dict[str, Callable[[list[float]], tuple[float, float]]] = {
    "none": lambda column: (0, 1),
    "by the maximum": lambda column: (0, max(column)),
    "mean normalisation": lambda column: (fmean(column), max(column) - min(column)),
    "z-score": lambda column: (fmean(column), pstdev(column)),
}


@cache
def scaled(name: str, scaling: str) -> list[float]:
    shift, divisor = SCALINGS[scaling](COLUMNS[name])
    return [(x - shift) / divisor for x in COLUMNS[name]]


@cache
def valley_of(names: tuple[str, str], scaling: str) -> Valley:
    return Valley(scaled(names[0], scaling), scaled(names[1], scaling), PRICES)


def render(features: str, scaling: str, raw_rate: float, scaled_rate: float, steps: int) -> None:
    first, second = features.split(" and ")
    panel("Raw")
    show((first, second), "none", raw_rate, steps)
    panel(f"Scaled: {scaling}")
    show((first, second), scaling, scaled_rate, steps)


def show(names: tuple[str, str], scaling: str, rate: float, steps: int) -> None:
    valley = valley_of(names, scaling)
    needed = valley.steps_to_converge(rate)
    # Past this, a diverging run has left every chart, and would soon overflow.
    taken = next((k for k in range(steps) if valley.cost_after(rate, k) > 1e30), steps)
    costs = [valley.cost_after(rate, k) for k in range(taken + 1)]
    path = [valley.weights_after(rate, k) for k in range(taken + 1)]
    last = max(steps, 20)
    story = behaviour(valley, rate, needed)
    print(story)

    shape = f"The contours are {(valley.steepness[0] / valley.steepness[1]) ** 0.5:.3g} times as long as they are wide."
    valley.plot_contours(names, {"descent": path}, f"{shape} {story}")
    facts(
        {
            "Steps to converge (99% of the way)": "never" if needed is None else f"{needed:,}",
            "Largest stable rate": f"{valley.largest_rate:.3g}"
            if valley.largest_rate > 0.01
            else f"{valley.largest_rate:.7f}",
            f"Cost at step {taken}": f"{costs[-1]:,.0f}" if costs[-1] < 1e9 else f"{costs[-1]:.1e}",
        }
        | {f"Range of {name}": judge_range(scaled(name, scaling)) for name in names}
    )
    plot(
        {"cost": costs, "lowest possible": ([0, last], [valley.lowest] * 2)},
        log_y=True,
        x_range=(0, last),
        y_range=(0.8 * valley.lowest, 1.5 * max(costs)),
        title="Loss by step",
        x_label="step",
        y_label="mean squared error",
    )
    columns = [scaled(name, scaling) for name in names]
    ends = min(0, *columns[0], *columns[1]) * 1.1, max(*columns[0], *columns[1]) * 1.1
    plot(
        *columns,
        scatter=True,
        x_range=ends,
        y_range=ends,
        square=True,
        title="The flats",
        x_label=names[0],
        y_label=names[1],
    )


def behaviour(valley: Valley, rate: float, needed: int | None) -> str:
    if needed is None:
        return "It diverges: each step overshoots the valley by more than the last."
    if rate > 0.75 * valley.largest_rate:
        return "It zigzags: each step overshoots the floor of the valley and lands on the far side."
    if needed > PATIENCE:
        return "It crawls: the steps are too short to get far along the valley."
    return "It converges steadily."


def judge_range(column: list[float]) -> str:
    low, high = min(column), max(column)
    return f"{low:.3g} to {high:.3g}: {'rescale' if needs_rescaling(low, high) else 'fine'}"


def needs_rescaling(low: float, high: float) -> bool:
    """The rule of the problem “Which Features Need Rescaling?”."""
    return low < -5 or high > 5 or high - low < 0.5
