import numpy as np


def fit_standardised(X, y, lr, steps):
    # Whole numbers stay as narrow as they are in the browser, for as long as possible.
    X, y = (a.astype(np.int32) if a.dtype.kind == "i" else a for a in (np.array(X), np.array(y)))
    n = len(y)
    totals = X.sum(axis=0, dtype=X.dtype)
    scatter = n * (X.T @ X) - np.outer(totals, totals)
    m, s = totals / n, np.sqrt(np.diag(scatter)) / n
    correlation = scatter / n**2 / np.outer(s, s)
    pull = (X.T @ y / n - m * y.mean()) / s
    u, c = np.zeros(len(m)), 0
    for _ in range(steps):
        u -= 2 * lr * (correlation @ u - pull)
        c -= 2 * lr * (c - y.mean())
    return (u / s).tolist(), float(c - (u / s) @ m)
