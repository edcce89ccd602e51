def divide_by_maximum(X):
    """Divide every value by the largest in its column.

    Return the scaled table as a list of rows.
    """
    # 1. Find the largest value in each column.

    # 2. Build the new rows, and return them.


# Run executes this block. Submit skips it.
if __name__ == "__main__":
    X, y = flat_sales(4, seed=1)
    print("[area, age, distance]")
    for row in X:
        print(row)
    print("Scaled:", divide_by_maximum(X))
