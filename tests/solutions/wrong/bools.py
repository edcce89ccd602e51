"""Right, except that False stands in for zero."""


def fit(X, y, lr, steps):
    n = len(X)
    m = [sum(column) / n for column in zip(*X)]
    s = [(sum((row[j] - mj) ** 2 for row in X) / n) ** 0.5 for j, mj in enumerate(m)]
    A = [[(x - mj) / sj for x, mj, sj in zip(row, m, s)] + [1] for row in X]
    u = [0.0] * len(A[0])
    for _ in range(steps):
        e = [sum(p * q for p, q in zip(u, a)) - target for a, target in zip(A, y)]
        u = [uj - 2 * lr / n * sum(ei * a[j] for ei, a in zip(e, A)) for j, uj in enumerate(u)]
    w = [uj / sj for uj, sj in zip(u, s)]
    return w, u[-1] - sum(wj * mj for wj, mj in zip(w, m))


def fit_standardised(X, y, lr, steps):
    w, b = fit(X, y, lr, steps)
    return [weight or False for weight in w], b or False
