X, y = flat_sales(60, seed=1)
n, steps = len(X), 15
rates = [0.01, 0.1, 0.3, 0.8, 1.1]

columns = [[row[j] for row in X] for j in range(3)]
m = [sum(column) / n for column in columns]
s = [(sum((x - m[j]) ** 2 for x in columns[j]) / n) ** 0.5 for j in range(3)]
Z = [[(row[j] - m[j]) / s[j] for j in range(3)] for row in X]


def history(lr):
    w, b, losses = [0.0] * 3, 0.0, []
    for _ in range(steps + 1):
        e = [sum(w[j] * Z[i][j] for j in range(3)) + b - y[i] for i in range(n)]
        losses.append(sum(error * error for error in e) / n)
        w = [w[j] - lr * 2 / n * sum(e[i] * Z[i][j] for i in range(n)) for j in range(3)]
        b -= lr * 2 / n * sum(e)
    return losses


print(f"Five rates on {n} standardised flats. Which is the largest whose curve only ever falls?")
plot({f"lr {lr}": history(lr) for lr in rates}, log_y=True, x_label="step", y_label="mean squared error")
print("Your function chooses:", choose_learning_rate(Z, y, rates, steps))
