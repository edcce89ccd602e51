"""The cost of a linear model on two features, as a surface over their weights. The cards and the lab draw it.

The bias is held at its best value, so the cost is `lowest + d·G·d`: `d` is the way from the best weights,
and `G` holds the means of the features' products. Along each of G's two axes, descent has a closed form.
"""

from math import atan2, cos, hypot, pi, sin, sqrt
from statistics import fmean

from etude.runner.charts import plot

Point = tuple[float, float]

# Descent has converged when this share of the way to the best weights is left.
CLOSE_ENOUGH = 0.01
MOST_STEPS = 10**12


def _mean_product(a: list[float], b: list[float]) -> float:
    return fmean(p * q for p, q in zip(a, b, strict=True))


class Valley:
    def __init__(self, first: list[float], second: list[float], y: list[float]) -> None:
        a, b, t = (
            [value - mean for value in column] for column, mean in ((c, fmean(c)) for c in (first, second, y))
        )
        aa, ab, bb, at, bt = (_mean_product(*pair) for pair in ((a, a), (a, b), (b, b), (a, t), (b, t)))
        self.best = ((at * bb - bt * ab) / (aa * bb - ab**2), (bt * aa - at * ab) / (aa * bb - ab**2))
        self.lowest = _mean_product(t, t) - self.best[0] * at - self.best[1] * bt

        g11, g12, g22 = (
            _mean_product(first, first),
            _mean_product(first, second),
            _mean_product(second, second),
        )
        middle, spread, angle = (g11 + g22) / 2, hypot((g11 - g22) / 2, g12), atan2(2 * g12, g11 - g22) / 2
        # The steep axis, across the valley, and then the gentle one along it.
        self.steepness = (middle + spread, middle - spread)
        self._axes = ((cos(angle), sin(angle)), (-sin(angle), cos(angle)))
        self._start = [-(self.best[0] * u + self.best[1] * v) for u, v in self._axes]
        self.largest_rate = 1 / self.steepness[0]

    def weights_after(self, rate: float, steps: int) -> Point:
        """Descent starts from zero."""
        return self._weights(*self._offsets(rate, steps))

    def cost_after(self, rate: float, steps: int) -> float:
        offsets = zip(self.steepness, self._offsets(rate, steps), strict=True)
        return self.lowest + sum(steepness * offset * offset for steepness, offset in offsets)

    def steps_to_converge(self, rate: float) -> int | None:
        if rate >= self.largest_rate:
            return None
        target = CLOSE_ENOUGH * hypot(*self._start)
        low, high = 0, MOST_STEPS
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if hypot(*self._offsets(rate, middle)) <= target else (middle + 1, high)
        return low

    def plot_contours(self, names: tuple[str, str], paths: dict[str, list[Point]], description: str) -> None:
        """Both axes have one scale, unless that would squeeze a zigzag into a smear."""
        (best_x, best_y), reach = self.best, 1.25 * hypot(*self.best)
        middle_x, middle_y = 0.7 * best_x, 0.7 * best_y
        y_range = (middle_y - reach, middle_y + reach)
        if paths and self.steepness[0] > 100 * self.steepness[1]:
            heights = [0, best_y, self._weights(-self._start[0], self._start[1])[1]]
            margin = 0.12 * (max(heights) - min(heights))
            y_range = (min(heights) - margin, max(heights) + margin)
        # Wide enough to pass the start, however narrow the valley.
        widest = max(sqrt((self.cost_after(0, 0) - self.lowest) / self.steepness[0]), 0.3 * reach) * 1.25
        contours = [self._contour(widest * (ring / 7) ** 1.4) for ring in range(1, 8)]
        lines = {label: _columns(_until_far(path, 100 * reach)) for label, path in paths.items()}
        plot(
            lines | {"lowest cost": ([best_x], [best_y])},
            path=list(paths),
            guides=contours,
            x_range=(middle_x - reach, middle_x + reach),
            y_range=y_range,
            square=True,
            title="Contours of the cost",
            x_label=f"weight of {names[0]}",
            y_label=f"weight of {names[1]}",
            description=description,
        )

    def _offsets(self, rate: float, steps: int) -> Point:
        across, along = (
            start * (1 - 2 * rate * s) ** steps for start, s in zip(self._start, self.steepness, strict=True)
        )
        return across, along

    def _weights(self, across: float, along: float) -> Point:
        (u, v), (p, q) = self._axes
        return self.best[0] + across * u + along * p, self.best[1] + across * v + along * q

    def _contour(self, width: float) -> tuple[list[float], list[float]]:
        length = width * sqrt(self.steepness[0] / self.steepness[1])
        turns = [2 * pi * index / 48 for index in range(49)]
        return _columns([self._weights(width * cos(turn), length * sin(turn)) for turn in turns])


def _until_far(path: list[Point], far: float) -> list[Point]:
    """A browser cannot draw a line to a point that is astronomically far off the chart."""
    return [point for point in path if hypot(*point) < far]


def _columns(points: list[Point]) -> tuple[list[float], list[float]]:
    return [x for x, _ in points], [y for _, y in points]
