import numpy as np


def divide_by_maximum(X):
    X = np.array(X)
    return X / X.max(axis=0)
