import numpy as np


def scale_new_rows(X_train, X_new):
    return (np.array(X_new) - np.mean(X_train, axis=0)) / np.std(X_train, axis=0)
