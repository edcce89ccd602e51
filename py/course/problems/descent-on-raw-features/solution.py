def descend(
    X: list[list[float]], y: list[float], lr: float, steps: int
) -> tuple[list[float], float, list[float]]:
    """Train a linear model on X as it is, and return its weights, its bias and the loss history."""
    w, b = [0.0] * len(X[0]), 0.0
    losses = [loss(X, y, w, b)]
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        for j in range(len(w)):
            w[j] -= lr * dw[j]
        b -= lr * db
        losses.append(loss(X, y, w, b))
    return w, b, losses


def errors(X: list[list[float]], y: list[float], w: list[float], b: float) -> list[float]:
    return [sum(w[j] * X[i][j] for j in range(len(w))) + b - y[i] for i in range(len(X))]


def loss(X: list[list[float]], y: list[float], w: list[float], b: float) -> float:
    return sum(e * e for e in errors(X, y, w, b)) / len(y)


def gradient(X: list[list[float]], y: list[float], w: list[float], b: float) -> tuple[list[float], float]:
    """The slope of the loss along each weight, and along the bias."""
    n, e = len(X), errors(X, y, w, b)
    dw = [2 * sum(e[i] * X[i][j] for i in range(n)) / n for j in range(len(w))]
    db = 2 * sum(e) / n
    return dw, db
