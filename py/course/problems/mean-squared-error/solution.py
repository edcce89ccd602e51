def mean_squared_error(X: list[list[float]], y: list[float], w: list[float], b: float) -> float:
    """Return the loss of the linear model (w, b) on the rows X and their targets y."""
    n = len(X)
    errors = [predict(X[i], w, b) - y[i] for i in range(n)]
    total = sum(e**2 for e in errors)
    return total / n


def predict(row: list[float], w: list[float], b: float) -> float:
    return sum(w[j] * row[j] for j in range(len(w))) + b
