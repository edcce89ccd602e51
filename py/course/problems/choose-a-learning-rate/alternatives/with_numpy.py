import numpy as np


def choose_learning_rate(X, y, candidates, steps):
    """Runs every trial to its end, all at once: column k of W is the model for candidate k."""
    A = np.c_[X, np.ones(len(X))]
    rates = np.array(candidates)
    W = np.zeros((A.shape[1], len(rates)))
    losses = []
    for _ in range(steps + 1):
        errors = A @ W - np.array(y)[:, None]
        losses.append(np.mean(errors**2, axis=0))
        W -= rates * 2 / len(A) * (A.T @ errors)
    return max(rates[np.all(np.diff(losses, axis=0) < 0, axis=0)], default=None)
