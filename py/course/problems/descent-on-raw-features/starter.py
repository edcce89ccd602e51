def descend(X, y, lr, steps):
    """Train a linear model by gradient descent, without scaling X.

    Return (w, b, losses), where losses has steps + 1 items.
    """
    # 1. Start from all zeros, and record the loss.

    # 2. Take `steps` steps, and record the loss after each.

    # 3. Return the weights, the bias and the losses.


# Run executes this block. Submit skips it.
if __name__ == "__main__":
    X, y = flat_sales(100, seed=1)
    result = descend(X, y, lr=0.00001, steps=50)
    if result is None:
        print("Finish descend to see its loss history.")
    else:
        w, b, losses = result
        print("Weights:", w, "Bias:", b)
        print("Last loss:", losses[-1])
        plot(losses, log_y=True, x_label="step", y_label="mean squared error")
