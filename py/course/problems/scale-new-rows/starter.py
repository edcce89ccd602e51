def scale_new_rows(X_train, X_new):
    """Scale the new rows exactly as the training rows were scaled.

    Return the z-scores of X_new, as a list of rows.
    """
    # 1. Find the mean and the deviation of each training column.

    # 2. Scale the new rows with them.


# Run executes this block. Submit skips it.
if __name__ == "__main__":
    X_train, y = flat_sales(100, seed=1)
    penthouses = [[290, 5, 1.0], [310, 2, 0.6], [350, 8, 1.5]]
    print("Against past sales:", scale_new_rows(X_train, penthouses))
    print("Against each other:", scale_new_rows(penthouses, penthouses))
