from operator import mul


def fit_standardised(X, y, lr, steps):
    n = len(y)
    columns = tuple(zip(*X))
    m = tuple(sum(column) / n for column in columns)
    s = tuple((sum((x - mj) ** 2 for x in column) / n) ** 0.5 for column, mj in zip(columns, m))
    Z = tuple(tuple((x - mj) / sj for x, mj, sj in zip(row, m, s)) for row in X)

    def errors(u, c):
        return tuple(sum(map(mul, u, z)) + c - target for z, target in zip(Z, y))

    u, c = (0,) * len(m), 0
    for _ in range(steps):
        c -= lr * 2 / n * sum(errors(u, c))
        # These errors see the new bias. It makes no difference, as every column of Z sums to zero.
        e = errors(u, c)
        u = tuple(uj - lr * 2 / n * sum(map(mul, e, column)) for uj, column in zip(u, zip(*Z)))
    w = tuple(uj / sj for uj, sj in zip(u, s))
    return w, c - sum(map(mul, w, m))
