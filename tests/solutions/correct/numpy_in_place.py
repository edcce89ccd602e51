def fit_standardised(X, y, lr, steps):
    import numpy

    data = numpy.asarray(X, dtype=float)
    target = numpy.asarray(y, dtype=float).reshape(-1, 1)
    mean = data.mean(0)
    data -= mean
    std = numpy.sqrt((data**2).mean(0))
    data /= std
    w = numpy.zeros((data.shape[1], 1))
    b = numpy.zeros(())
    for _ in range(steps):
        error = data.dot(w) + b
        error -= target
        error *= 2 * lr / len(data)
        w -= data.T.dot(error)
        b -= error.sum()
    w = w.ravel()
    w /= std
    b -= w.dot(mean)
    return list(w), b
