import numpy as np


def fit_standardised(X, y, lr, steps):
    X, y = np.array(X), np.array(y)
    m, s = X.mean(axis=0), X.std(axis=0)
    Z = (X - m) / s
    u, c = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        errors = Z @ u + c - y
        u = u - lr * 2 / len(y) * (Z.T @ errors)
        c = c - lr * 2 * errors.mean()
    return u / s, c - np.sum(u * m / s)
