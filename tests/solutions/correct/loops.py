import math


def fit_standardised(X, y, lr, steps):
    n = len(X)
    d = len(X[0])
    means = [0] * d
    stds = [0] * d
    for j in range(d):
        for i in range(n):
            means[j] += X[i][j]
        means[j] /= n
        for i in range(n):
            stds[j] += (X[i][j] - means[j]) ** 2
        stds[j] = math.sqrt(stds[j] / n)

    u = [0] * d
    c = 0
    for _ in range(steps):
        grad_u = [0] * d
        grad_c = 0
        for i in range(n):
            error = c - y[i]
            for j in range(d):
                error += u[j] * (X[i][j] - means[j]) / stds[j]
            for j in range(d):
                grad_u[j] += 2 / n * error * (X[i][j] - means[j]) / stds[j]
            grad_c += 2 / n * error
        for j in range(d):
            u[j] -= lr * grad_u[j]
        c -= lr * grad_c

    w = []
    for j in range(d):
        w.append(u[j] / stds[j])
        c -= w[j] * means[j]
    return w, c
