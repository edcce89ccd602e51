def standardise(X):
    """Turn each column of X into z-scores.

    Return (Z, means, deviations): the scaled rows, and two lists
    with one number for each column.
    """
    # 1. Find the mean of each column.

    # 2. Find the deviation of each column, dividing by n.

    # 3. Build the rows of z-scores.


# Run executes this block. Submit skips it.
if __name__ == "__main__":
    X, y = flat_sales(50, seed=1)
    print("The first flat's [area, age, distance]:", X[0])
    result = standardise(X)
    if result is not None:
        Z, means, deviations = result
        print("Means:", means)
        print("Deviations:", deviations)
        print("Its z-scores:", Z[0])
