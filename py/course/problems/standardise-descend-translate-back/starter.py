def fit_standardised(X, y, lr, steps):
    """Fit a linear model on standardised features.

    Return (w, b): a list of weights and a bias, in the original units.
    """
    # 1. Standardise each column of X.

    # 2. Descend: take `steps` steps, starting from all zeros.

    # 3. Translate the weights and the bias back.


# Run executes this block. Submit skips it.
if __name__ == "__main__":
    X, y = flat_sales(100, seed=1)
    print("[area, age, distance] -> price")
    for i in range(3):
        print(X[i], "->", y[i])
    print("Your fit:", fit_standardised(X, y, lr=0.1, steps=100))
