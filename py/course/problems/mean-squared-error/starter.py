def mean_squared_error(X, y, w, b):
    """Score the linear model with weights w and bias b.

    Return the mean of its squared errors on the rows of X.
    """
    # 1. Predict the target of each row.

    # 2. Find each error: the prediction minus the target.

    # 3. Return the mean of their squares.


# Run executes this block. Submit skips it.
if __name__ == "__main__":
    X, y = flat_sales(100, seed=1)
    print("[area, age, distance] -> price")
    for i in range(3):
        print(X[i], "->", y[i])
    print("Loss with all zeros:", mean_squared_error(X, y, [0, 0, 0], 0))

    # Can you get this below 1000?
    print("Loss of a guess:", mean_squared_error(X, y, [2, -1, -5], 150))
