def gradient_step(
    X: list[list[float]], y: list[float], w: list[float], b: float, lr: float
) -> tuple[list[float], float]:
    """Return the weights and the bias after one step of gradient descent."""
    # The whole gradient is found before anything moves.
    dw, db = gradient(X, y, w, b)
    new_w = list(w)
    for j in range(len(w)):
        new_w[j] -= lr * dw[j]
    new_b = b - lr * db
    return new_w, new_b


def gradient(X: list[list[float]], y: list[float], w: list[float], b: float) -> tuple[list[float], float]:
    """The slope of the mean squared error along each weight, and along the bias."""
    n, d = len(X), len(w)
    errors = [sum(w[j] * X[i][j] for j in range(d)) + b - y[i] for i in range(n)]
    dw = [2 * sum(errors[i] * X[i][j] for i in range(n)) / n for j in range(d)]
    db = 2 * sum(errors) / n
    return dw, db
