X, y = flat_sales(100, seed=1)
n = len(X)

# Train a model on the z-scores of past sales.
columns = [[row[j] for row in X] for j in range(3)]
m = [sum(column) / n for column in columns]
s = [(sum((x - m[j]) ** 2 for x in columns[j]) / n) ** 0.5 for j in range(3)]
Z = [[(row[j] - m[j]) / s[j] for j in range(3)] for row in X]
u, c = [0.0] * 3, 0.0


def predict(z):
    return sum(u[j] * z[j] for j in range(3)) + c


for _ in range(60):
    e = [predict(Z[i]) - y[i] for i in range(n)]
    u = [u[j] - 0.3 * 2 / n * sum(e[i] * Z[i][j] for i in range(n)) for j in range(3)]
    c -= 0.3 * 2 / n * sum(e)

# The new flats happen to be large ones.
flats, prices = flat_sales(80, seed=2)
large = [i for i in range(80) if flats[i][0] > 240]
X_new, actual = [flats[i] for i in large], [prices[i] for i in large]

if scale_new_rows(X, X_new) is None:
    print("Finish scale_new_rows to see what the model makes of some large new flats.")
else:
    print(f"{len(actual)} large flats sold for {sum(actual) / len(actual):.0f} thousand on average.")
    series = {}
    for name, measured in [("against training rows", X), ("against each other", X_new)]:
        predicted = [predict(z) for z in scale_new_rows(measured, X_new)]
        series[name] = (actual, predicted)
        print(f"Scaled {name}, they are predicted to fetch {sum(predicted) / len(predicted):.0f}.")
    ends = [min(actual), max(actual)]
    plot(
        {**series, "perfect": (ends, ends)},
        scatter=list(series),
        x_label="actual price",
        y_label="predicted price",
    )
