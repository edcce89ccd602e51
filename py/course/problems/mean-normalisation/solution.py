def mean_normalise(X: list[list[float]]) -> list[list[float]]:
    """Return the rows of X, with each column centred on 0 and divided by its range."""
    d = len(X[0])

    columns = [[row[j] for row in X] for j in range(d)]
    means = [sum(column) / len(column) for column in columns]
    ranges = [max(column) - min(column) for column in columns]

    scaled = []
    for row in X:
        scaled.append([(row[j] - means[j]) / ranges[j] for j in range(d)])
    return scaled
