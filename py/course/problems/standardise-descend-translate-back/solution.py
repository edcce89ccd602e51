from math import sqrt


def fit_standardised(
    X: list[list[float]], y: list[float], lr: float, steps: int
) -> tuple[list[float], float]:
    """Fit a linear model on standardised features, and return (w, b) in the original units."""
    d = len(X[0])

    # 1. Standardise: each column has its own mean m[j] and deviation s[j].
    columns = [[row[j] for row in X] for j in range(d)]
    m = [mean(column) for column in columns]
    s = [deviation(column) for column in columns]
    Z = [[(row[j] - m[j]) / s[j] for j in range(d)] for row in X]

    # 2. Descend: find the whole gradient, and only then move u and c.
    u, c = [0.0] * d, 0.0
    for _ in range(steps):
        du, dc = gradient(Z, y, u, c)
        for j in range(d):
            u[j] -= lr * du[j]
        c -= lr * dc

    # 3. Translate back, so that w·x + b equals u·z + c for every row.
    w = [u[j] / s[j] for j in range(d)]
    b = c - sum(u[j] * m[j] / s[j] for j in range(d))
    return w, b


def mean(values: list[float]) -> float:
    return sum(values) / len(values)


def deviation(values: list[float]) -> float:
    centre = mean(values)
    variance = sum((x - centre) ** 2 for x in values) / len(values)
    return sqrt(variance)


def gradient(Z: list[list[float]], y: list[float], u: list[float], c: float) -> tuple[list[float], float]:
    """The slope of the mean squared error along each weight u[j], and along the bias c."""
    n, d = len(Z), len(u)
    errors = [sum(u[j] * Z[i][j] for j in range(d)) + c - y[i] for i in range(n)]
    du = [2 * sum(errors[i] * Z[i][j] for i in range(n)) / n for j in range(d)]
    dc = 2 * sum(errors) / n
    return du, dc
