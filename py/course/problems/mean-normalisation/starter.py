def mean_normalise(X):
    """Centre each column on 0, and divide it by its range.

    Return the scaled table as a list of rows.
    """
    # 1. Find the mean and the range of each column.

    # 2. Build the new rows, and return them.


# Run executes this block. Submit skips it.
if __name__ == "__main__":
    X, y = flat_sales(4, seed=1)
    scaled = mean_normalise(X)
    print("[area, age, distance]")
    for row in X:
        print(row)
    print("Scaled:", scaled)
    if scaled is not None:
        print("The scaled areas should add up to about 0:", sum(row[0] for row in scaled))
