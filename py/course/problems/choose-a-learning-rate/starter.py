def choose_learning_rate(X, y, candidates, steps):
    """Find the largest candidate that lowers the loss at every step.

    Return that rate, or None if there is none.
    """
    # 1. For each candidate, descend from all zeros and watch the loss.

    # 2. Return the largest that passed.


# Run executes this block. Submit skips it.
if __name__ == "__main__":
    from statistics import fmean, pstdev

    X, y = flat_sales(60, seed=1)
    m = [fmean(row[j] for row in X) for j in range(3)]
    s = [pstdev(row[j] for row in X) for j in range(3)]
    Z = [[(row[j] - m[j]) / s[j] for j in range(3)] for row in X]

    rates = [0.000001, 0.00001, 0.0001, 0.001, 0.01, 0.1, 0.3, 1]
    print("Raw features:", choose_learning_rate(X, y, rates, steps=10))
    print("Standardised:", choose_learning_rate(Z, y, rates, steps=10))
