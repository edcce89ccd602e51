from math import sqrt


def scale_new_rows(X_train: list[list[float]], X_new: list[list[float]]) -> list[list[float]]:
    """Return the new rows as z-scores, measured against the training rows."""
    d = len(X_train[0])

    # Only the training rows are measured.
    columns = [[row[j] for row in X_train] for j in range(d)]
    m = [mean(column) for column in columns]
    s = [deviation(column) for column in columns]

    return [[(row[j] - m[j]) / s[j] for j in range(d)] for row in X_new]


def mean(values: list[float]) -> float:
    return sum(values) / len(values)


def deviation(values: list[float]) -> float:
    centre = mean(values)
    variance = sum((x - centre) ** 2 for x in values) / len(values)
    return sqrt(variance)
