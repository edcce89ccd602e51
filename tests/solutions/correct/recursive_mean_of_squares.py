def descend(Z, y, u, c, lr, steps):
    if steps == 0:
        return u, c
    new_u, new_c = u[:], c
    for z, target in zip(Z, y):
        push = 2 * lr * (sum(a * b for a, b in zip(u, z)) + c - target) / len(y)
        new_u = [a - push * b for a, b in zip(new_u, z)]
        new_c -= push
    return descend(Z, y, new_u, new_c, lr, steps - 1)


def fit_standardised(X, y, lr, steps):
    m, s = [], []
    for column in zip(*X):
        m.append(sum(column) / len(X))
        s.append((sum(x * x for x in column) / len(X) - m[-1] ** 2) ** 0.5 or 1.0)
    Z = [[(x - m[j]) / s[j] for j, x in enumerate(row)] for row in X]
    u, c = descend(Z, y, [0] * len(m), 0, lr, steps)
    return [a / s[j] for j, a in enumerate(u)], c - sum(a * m[j] / s[j] for j, a in enumerate(u))
