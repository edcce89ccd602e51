"""Made-up flat sales to practise on.

The data must be the same in every Python, so it comes from Random.random(), the four arithmetic operators
and round() alone. Random's other methods, the maths library and sum() all vary by version or platform.
"""

import random

_MOST_SALES = 100_000


def flat_sales(n: int, seed: int = 0) -> tuple[list[list[float]], list[float]]:
    """Return (X, y) for n sales of flats. The same n and seed always give the same data.

    X[i] is [area in m², age in years, distance from the centre in km], and y[i] is the price in thousands.
    """
    n, seed = _whole_number("n", n), _whole_number("seed", seed)
    if not 1 <= n <= _MOST_SALES:
        raise ValueError(f"flat_sales: n must be from 1 to {_MOST_SALES:,}, not {n}")

    rng = random.Random(seed)
    X: list[list[float]] = []
    y: list[float] = []
    while len(X) < n:
        flat = _flat(rng)
        # If the first two flats differ in every feature, no column can be constant.
        if len(X) == 1 and any(a == b for a, b in zip(X[0], flat, strict=True)):
            continue
        X.append(flat)
        y.append(_price(flat, rng))
    return X, y


def _whole_number(name: str, value: object) -> int:
    # __index__ lets NumPy's integers in. It keeps out a seed of None, which would differ on every call,
    # and a float seed, whose hash differs between a browser and a desktop.
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"flat_sales: {name} must be a whole number (an int), not {value!r}")
    return int(value.__index__())


def _flat(rng: random.Random) -> list[float]:
    # Flats further out tend to be larger and newer.
    remoteness = rng.random()
    area = 70 + 70 * remoteness + 180 * rng.random()
    age = 1 + 18 * (1 - remoteness) + 50 * rng.random()
    distance = 0.5 + 8.5 * remoteness
    return [round(area, 1), round(age, 1), round(distance, 2)]


def _price(flat: list[float], rng: random.Random) -> float:
    area, age, distance = flat
    noise = 40 * (rng.random() + rng.random() + rng.random() - 1.5)
    return round(180 + 2.4 * area - 1.6 * age - 14 * distance + noise, 1)
