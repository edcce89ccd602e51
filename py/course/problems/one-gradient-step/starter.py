def gradient_step(X, y, w, b, lr):
    """Take one step of gradient descent on the mean squared error.

    Return (w, b): the new list of weights and the new bias.
    """
    # 1. Find the error on every row.

    # 2. Find the slope along each weight, and along the bias.

    # 3. Step against the slopes.


# Run executes this block. Submit skips it.
if __name__ == "__main__":
    X, y = flat_sales(100, seed=1)
    print("The first flat's [area, age, distance]:", X[0])
    print("One step from all zeros:", gradient_step(X, y, [0.0, 0.0, 0.0], 0.0, lr=0.00001))
