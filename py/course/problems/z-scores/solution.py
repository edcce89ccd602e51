from math import sqrt


def standardise(X: list[list[float]]) -> tuple[list[list[float]], list[float], list[float]]:
    """Return the z-scores of X by row, and the mean and deviation of each column."""
    d = len(X[0])

    columns = [[row[j] for row in X] for j in range(d)]
    means = [mean(column) for column in columns]
    deviations = [deviation(column) for column in columns]

    Z = [[(row[j] - means[j]) / deviations[j] for j in range(d)] for row in X]
    return Z, means, deviations


def mean(values: list[float]) -> float:
    return sum(values) / len(values)


def deviation(values: list[float]) -> float:
    centre = mean(values)
    variance = sum((x - centre) ** 2 for x in values) / len(values)
    return sqrt(variance)
