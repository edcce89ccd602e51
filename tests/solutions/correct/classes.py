from __future__ import annotations

from dataclasses import dataclass
from math import dist, fsum, sqrt
from typing import NamedTuple


@dataclass
class Scaler:
    mean: float
    std: float

    @classmethod
    def fit(cls, values):
        mean = fsum(values) / len(values)
        return cls(mean, dist(values, [mean] * len(values)) / sqrt(len(values)))

    def __call__(self, value):
        return (value - self.mean) / self.std


class Model(NamedTuple):
    w: list[float]
    b: float

    def predict(self, row):
        return fsum(w * x for w, x in zip(self.w, row)) + self.b

    def improved(self, rows, targets, lr):
        errors = [self.predict(row) - target for row, target in zip(rows, targets)]
        rate = 2 * lr / len(rows)
        w = [w - rate * fsum(e * row[j] for e, row in zip(errors, rows)) for j, w in enumerate(self.w)]
        return Model(w, self.b - rate * fsum(errors))


def fit_standardised(X, y, lr, steps):
    scalers = [Scaler.fit(column) for column in zip(*X)]
    rows = [[scale(x) for scale, x in zip(scalers, row)] for row in X]
    model = Model([0.0] * len(scalers), 0.0)
    for _ in range(steps):
        model = model.improved(rows, y, lr)
    origin = [scale(0) for scale in scalers]
    return Model([w / scale.std for w, scale in zip(model.w, scalers)], model.predict(origin))
