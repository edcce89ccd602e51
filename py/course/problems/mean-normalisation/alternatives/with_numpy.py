import numpy as np


def mean_normalise(X):
    X = np.array(X)
    return (X - X.mean(axis=0)) / (X.max(axis=0) - X.min(axis=0))
