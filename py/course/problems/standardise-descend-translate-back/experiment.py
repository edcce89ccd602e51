X, y = flat_sales(60, seed=1)
n, last = len(X), 60


def errors(w, b):
    return [sum(w[j] * X[i][j] for j in range(3)) + b - y[i] for i in range(n)]


def loss(w, b):
    return sum(e * e for e in errors(w, b)) / n


def raw_descent(lr, steps):
    w, b = [0.0] * 3, 0.0
    losses = [loss(w, b)]
    for _ in range(steps):
        e = errors(w, b)
        w = [w[j] - lr * 2 / n * sum(e[i] * X[i][j] for i in range(n)) for j in range(3)]
        b -= lr * 2 / n * sum(e)
        losses.append(loss(w, b))
    return losses


curves = {"raw, lr 0.00001": raw_descent(0.00001, last)}
print(f"Raw features, lr 0.1: the loss is {raw_descent(0.1, 3)[-1]:.1e} after just 3 steps.")
print(f"Raw features, lr 0.00001: {curves['raw, lr 0.00001'][-1]:,.0f} after {last} steps.")

if fit_standardised(X, y, 0.1, 1) is None:
    print("Finish fit_standardised to see it beside this.")
else:
    steps = [*range(10), *range(10, last + 1, 5)]
    losses = [loss(*fit_standardised(X, y, 0.1, k)) for k in steps]
    curves["yours, lr 0.1"] = (steps, losses)
    print(f"Your function, lr 0.1: {losses[-1]:,.0f} after {last} steps.")

plot(curves, log_y=True, x_label="step", y_label="mean squared error")
