import numpy as np


def gradient_step(X, y, w, b, lr):
    X, w = np.array(X), np.array(w)
    errors = X @ w + b - np.array(y)
    return w - lr * 2 * (X.T @ errors) / len(y), b - lr * 2 * errors.mean()
