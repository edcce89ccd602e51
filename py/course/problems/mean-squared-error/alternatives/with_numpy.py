import numpy as np


def mean_squared_error(X, y, w, b):
    errors = np.array(X) @ np.array(w) + b - np.array(y)
    return errors @ errors / len(y)
