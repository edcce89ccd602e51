from fractions import Fraction


def fit_standardised(X, y, lr, steps):
    n, features = len(X), range(len(X[0]))
    m = [sum(Fraction(row[j]) for row in X) / n for j in features]
    s = [(sum((Fraction(row[j]) - m[j]) ** 2 for row in X) / n) ** 0.5 for j in features]
    Z = [[float(row[j] - m[j]) / s[j] for j in features] for row in X]
    u, c = [0 for j in features], 0
    for _ in range(steps):
        e = [sum(u[j] * z[j] for j in features) + c - t for z, t in zip(Z, y)]
        u = [u[j] - 2 * lr * sum(e[i] * Z[i][j] for i in range(n)) / n for j in features]
        c -= 2 * lr * sum(e) / n
    w = [Fraction(u[j]) / Fraction(s[j]) for j in features]
    return w, Fraction(c) - sum(w[j] * m[j] for j in features)
