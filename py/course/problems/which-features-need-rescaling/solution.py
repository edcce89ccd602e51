FURTHEST = 5
NARROWEST = 0.5


def features_to_rescale(X: list[list[float]]) -> list[int]:
    """Return the positions of the columns that reach too far from zero, or are too narrow."""
    positions = []
    for j in range(len(X[0])):
        column = [row[j] for row in X]
        low, high = min(column), max(column)
        too_far = low < -FURTHEST or high > FURTHEST
        too_narrow = high - low < NARROWEST
        if too_far or too_narrow:
            positions.append(j)
    return positions
