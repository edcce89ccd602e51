def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def fit_standardised(X, y, lr, steps):
    n = len(y)
    mu = [sum(col) / n for col in zip(*X)]
    sd = [(sum((v - m) ** 2 for v in col) / n) ** 0.5 for col, m in zip(zip(*X), mu)]
    A = [[1] + [(v - m) / s for v, m, s in zip(row, mu, sd)] for row in X]
    theta = [0] * len(A[0])
    for _ in range(steps):
        residuals = [t - dot(theta, a) for a, t in zip(A, y)]
        theta = [t + 2 * lr * dot(residuals, col) / n for t, col in zip(theta, zip(*A))]
    w = [t / s for t, s in zip(theta[1:], sd)]
    return [w, theta[0] - dot(w, mu)]
