import numpy as np


def descend(X, y, lr, steps):
    X, y = np.array(X), np.array(y)
    w, b = np.zeros(X.shape[1]), 0.0
    losses = [np.mean(y**2)]
    errors = -y
    for _ in range(steps):
        w -= lr * 2 * (X.T @ errors) / len(y)
        b -= lr * 2 * errors.mean()
        errors = X @ w + b - y
        losses.append(np.mean(errors**2))
    return w, b, losses
