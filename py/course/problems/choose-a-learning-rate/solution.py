def choose_learning_rate(
    X: list[list[float]], y: list[float], candidates: list[float], steps: int
) -> float | None:
    """Return the largest candidate that lowers the loss at every step, or None."""
    # From the largest down, so the first to pass is the answer.
    for lr in sorted(candidates, reverse=True):
        if passes(X, y, lr, steps):
            return lr
    return None


def passes(X: list[list[float]], y: list[float], lr: float, steps: int) -> bool:
    """Whether descent from all zeros lowers the loss at every step."""
    n, d = len(X), len(X[0])
    w, b = [0.0] * d, 0.0
    e = errors(X, y, w, b)
    before = loss(e)
    for _ in range(steps):
        w = [w[j] - lr * 2 / n * sum(e[i] * X[i][j] for i in range(n)) for j in range(d)]
        b -= lr * 2 / n * sum(e)
        e = errors(X, y, w, b)
        after = loss(e)
        if after >= before:
            return False
        before = after
    return True


def errors(X: list[list[float]], y: list[float], w: list[float], b: float) -> list[float]:
    return [sum(w[j] * X[i][j] for j in range(len(w))) + b - y[i] for i in range(len(X))]


def loss(e: list[float]) -> float:
    return sum(error * error for error in e) / len(e)
