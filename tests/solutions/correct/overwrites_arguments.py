def fit_standardised(X, y, lr, steps):
    n = len(X)
    scales = []
    for j in range(len(X[0])):
        mean = sum(row[j] for row in X) / n
        for row in X:
            row[j] -= mean
        std = (sum(row[j] ** 2 for row in X) / n) ** 0.5
        for row in X:
            row[j] /= std
        scales.append((mean, std))
    for row in X:
        row.append(1)

    w = [0] * len(X[0])
    while steps > 0:
        # y holds what is still to be explained.
        moves = [2 * lr / n * sum(y[i] * X[i][j] for i in range(n)) for j in range(len(w))]
        for j, move in enumerate(moves):
            w[j] += move
            for i in range(n):
                y[i] -= move * X[i][j]
        steps -= 1

    b = w.pop()
    for j, (mean, std) in enumerate(scales):
        w[j] /= std
        b -= w[j] * mean
    X.clear()
    return w, b
