from statistics import fmean, mean, pstdev


def fit_standardised(X, y, lr, steps):
    columns = list(zip(*X))
    centres = list(map(mean, columns))
    spreads = list(map(pstdev, columns))
    scores = [[(x - m) / s for x in column] for column, m, s in zip(columns, centres, spreads)]
    weights, bias = [0.0 for _ in columns], 0.0
    for _ in range(steps):
        errors = [bias - target for target in y]
        for weight, column in zip(weights, scores):
            errors = [e + weight * z for e, z in zip(errors, column)]
        for j, column in enumerate(scores):
            weights[j] -= 2 * lr * fmean(e * z for e, z in zip(errors, column))
        bias -= 2 * lr * fmean(errors)
    weights = [weight / s for weight, s in zip(weights, spreads)]
    return weights, bias - sum(weight * m for weight, m in zip(weights, centres))
