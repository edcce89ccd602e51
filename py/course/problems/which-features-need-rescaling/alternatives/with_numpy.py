import numpy as np


def features_to_rescale(X):
    X = np.array(X)
    return np.flatnonzero((np.abs(X).max(axis=0) > 5) | (np.ptp(X, axis=0) < 0.5))
