import numpy as np


def standardise(X):
    X = np.array(X)
    means, deviations = X.mean(axis=0), X.std(axis=0)
    return (X - means) / deviations, means, deviations
