import sys

print("loading my solution")


def fit_standardised(data, prices, rate, count):
    n = len(data)
    stats = {}
    for j, column in enumerate(zip(*data)):
        mean = sum(column) / n
        stats[j] = mean, pow(sum(pow(x - mean, 2) for x in column) / n, 0.5)
    print("means and deviations:", stats)
    rows = [{j: (row[j] - mean) / std for j, (mean, std) in stats.items()} for row in data]
    u, c = dict.fromkeys(stats, 0), 0
    for step in range(1, count + 1):
        errors = [c + sum(u[j] * z for j, z in row.items()) - price for row, price in zip(rows, prices)]
        print(f"step {step}: loss {sum(e * e for e in errors) / n:.4f}")
        for j in u:
            u[j] -= rate * sum(2 * e * row[j] for e, row in zip(errors, rows)) / n
        c -= rate * sum(2 * e for e in errors) / n
    print("done ✓", file=sys.stderr)
    return [u[j] / stats[j][1] for j in u], c - sum(u[j] * mean / std for j, (mean, std) in stats.items())


if __name__ == "__main__":
    print(fit_standardised([[1], [2], [4]], [2, 4, 8], 0.1, 3))
