def divide_by_maximum(X: list[list[float]]) -> list[list[float]]:
    """Return the rows of X, with every value divided by the largest in its column."""
    d = len(X[0])

    # One maximum for each column, all found before anything is divided.
    maxima = [max(row[j] for row in X) for j in range(d)]

    scaled = []
    for row in X:
        scaled.append([row[j] / maxima[j] for j in range(d)])
    return scaled
