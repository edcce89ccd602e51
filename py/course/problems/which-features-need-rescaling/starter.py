def features_to_rescale(X):
    """Find the columns of X that need rescaling.

    Return a list of their positions, counting from 0.
    """
    # 1. Find the smallest and the largest value in each column.

    # 2. Keep the position of a column that reaches too far, or is too narrow.


# Run executes this block. Submit skips it.
if __name__ == "__main__":
    X, y = flat_sales(50, seed=1)
    print("The first flat:", X[0])
    print("To rescale:", features_to_rescale(X))

    # Can you find units in which no column needs it?
    other_units = [[area / 100, age / 1000, distance] for area, age, distance in X]
    print("In other units:", features_to_rescale(other_units))
