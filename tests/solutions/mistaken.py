"""Writes fit_standardised as a learner might, with chosen mistakes in it.

Nothing here is derived from the course's solution or its edits, so a diagnosis of these programs shows that
mistakes are recognised by what the code does.
"""

from collections.abc import Mapping
from textwrap import indent

STAGES: dict[str, list[str]] = {
    "Scaling": [
        "sample-deviation",
        "variance-not-deviation",
        "whole-matrix-statistics",
        "range-not-deviation",
        "not-centred",
        "no-scaling",
    ],
    "Descent": [
        "missing-factor-two",
        "sum-not-mean",
        "one-weight-at-a-time",
        "per-row-updates",
        "gradient-not-reset",
        "wrong-sign",
        "bias-not-trained",
        "one-step-too-many",
        "one-step-too-few",
        "returns-inside-loop",
    ],
    "Way back": [
        "not-translated-back",
        "bias-not-corrected",
        "weights-not-converted",
        "bias-wrong-sign",
        "bias-not-divided",
        "weights-times-deviation",
    ],
    "Any problem": ["rounded-answer", "swapped-return", "printed-not-returned"],
}

_VARIANTS = {
    "range-not-deviation": ["from the mean", "from the minimum"],
    "not-centred": ["with the way back", "without the way back"],
    "no-scaling": ["with the way back", "without the way back"],
    "missing-factor-two": ["everywhere", "in the weights", "in the bias"],
    "sum-not-mean": ["everywhere", "in the weights", "in the bias"],
    "one-weight-at-a-time": ["bias from the old errors", "bias from the new errors"],
    "per-row-updates": ["2", "2/n", "running sums"],
    "gradient-not-reset": ["raw sums", "divided by n", "multiplied by 2/n"],
    "wrong-sign": ["in the update", "in the error"],
    "returns-inside-loop": ["and after it", "only"],
    "weights-times-deviation": ["in the weights", "in the bias too"],
    "rounded-answer": ["0", "2", "4"],
    "printed-not-returned": ["bare", "labelled"],
}

FORMS: dict[str, int] = {id_: len(_VARIANTS.get(id_, [""])) for ids in STAGES.values() for id_ in ids}

# A mistake's id, and the name of its variant.
_Slips = Mapping[str, str]


def source(style: str, mistakes: Mapping[str, int]) -> str:
    """The text of a program in the style "loops" or "numpy". `mistakes` maps each id to one of its forms."""
    for stage, ids in STAGES.items():
        if len(mistakes.keys() & ids) > 1:
            raise ValueError(f"more than one mistake in the stage {stage!r}")
    for id_, form in mistakes.items():
        if form not in range(FORMS.get(id_, 0)):
            raise ValueError(f"there is no form {form} of {id_!r}")
    slips = {id_: _VARIANTS.get(id_, [""])[form] for id_, form in mistakes.items()}
    return {"loops": _with_loops, "numpy": _with_numpy}[style](slips)


def _with_loops(slips: _Slips) -> str:
    loop = "for step in range(steps):"
    if "one-step-too-many" in slips:
        loop = "for step in range(0, steps + 1):"
    if "one-step-too-few" in slips:
        loop = "for step in range(1, steps):"
    start = ["weights = [0] * k", "bias = 0", "sums = [0] * k", "bias_sum = 0", loop]
    return _program("", [*_loops_scaling(slips), *start], _loops_step(slips), _loops_way_back(slips), slips)


def _loops_scaling(slips: _Slips) -> list[str]:
    cells = "[v for row in X for v in row]" if "whole-matrix-statistics" in slips else "[row[j] for row in X]"
    count = "(len(cells) - 1)" if "sample-deviation" in slips else "len(cells)"
    centre, spread, value = "average", f"(squares / {count}) ** 0.5", "(row[j] - means[j]) / spreads[j]"
    if "variance-not-deviation" in slips:
        spread = "squares / len(cells)"
    if "range-not-deviation" in slips:
        spread = "max(cells) - min(cells)"
    if slips.get("range-not-deviation") == "from the minimum":
        centre = "min(cells)"
    if "not-centred" in slips:
        value = "row[j] / spreads[j]"
    if "no-scaling" in slips:
        value = "row[j]"
    if slips.get("not-centred") == "without the way back":
        centre = "0"
    if slips.get("no-scaling") == "without the way back":
        centre, spread = "0", "1"
    return [
        "n = len(X)",
        "k = len(X[0])",
        "means = []",
        "spreads = []",
        "for j in range(k):",
        f"    cells = {cells}",
        "    average = sum(cells) / len(cells)",
        "    squares = 0",
        "    for v in cells:",
        "        squares += (v - average) * (v - average)",
        f"    means.append({centre})",
        f"    spreads.append({spread})",
        "rows = []",
        "for row in X:",
        f"    rows.append([{value} for j in range(k)])",
    ]


def _loops_step(slips: _Slips) -> list[str]:
    error = "y[i] - guess" if slips.get("wrong-sign") == "in the error" else "guess - y[i]"
    move = "+=" if slips.get("wrong-sign") == "in the update" else "-="
    weight_factor, bias_factor = _factors(slips)
    each_row = [
        "for i in range(n):",
        "    guess = bias",
        "    for p in range(k):",
        "        guess += weights[p] * rows[i][p]",
        f"    error = {error}",
    ]
    add_up = ["    bias_sum += error", "    for j in range(k):", "        sums[j] += error * rows[i][j]"]
    reset = ["sums = [0] * k", "bias_sum = 0"]
    update = [
        "for j in range(k):",
        f"    weights[j] {move} lr * {weight_factor} * sums[j]",
        f"bias {move} lr * {bias_factor} * bias_sum",
    ]

    if "one-weight-at-a-time" in slips:
        one = ["total = 0", *each_row, "    total += error * rows[i][j]", "weights[j] -= lr * 2 * total / n"]
        weights = ["for j in range(k):", *_nested(one)]
        bias = ["bias_sum = 0", *each_row, "    bias_sum += error"]
        old = slips["one-weight-at-a-time"] == "bias from the old errors"
        return [*(bias + weights if old else weights + bias), update[-1]]
    if slips.get("per-row-updates") == "running sums":
        return [*reset, *each_row, *add_up, *_nested(update)]
    if factor := slips.get("per-row-updates"):
        return [
            *each_row,
            f"    bias -= lr * {factor} * error",
            "    for j in range(k):",
            f"        weights[j] -= lr * {factor} * error * rows[i][j]",
        ]
    if slips.get("gradient-not-reset") == "raw sums":
        return [*each_row, *add_up, *update]
    if carried := slips.get("gradient-not-reset"):
        scale, rest = ("/= n", "2 * ") if carried == "divided by n" else ("*= 2 / n", "")
        return [
            *each_row,
            *add_up,
            "for j in range(k):",
            f"    sums[j] {scale}",
            f"    weights[j] -= lr * {rest}sums[j]",
            f"bias_sum {scale}",
            f"bias -= lr * {rest}bias_sum",
        ]
    return [*reset, *each_row, *add_up, *(update[:-1] if "bias-not-trained" in slips else update)]


def _loops_way_back(slips: _Slips) -> list[str]:
    weight, correction = "weights[j] / spreads[j]", "b -= weights[j] / spreads[j] * means[j]"
    if slips.keys() & {"not-translated-back", "weights-not-converted"}:
        weight = "weights[j]"
    if slips.keys() & {"not-translated-back", "bias-not-corrected"}:
        correction = ""
    if "bias-wrong-sign" in slips:
        correction = "b += w[j] * means[j]"
    if "bias-not-divided" in slips:
        correction = "b -= weights[j] * means[j]"
    if "weights-times-deviation" in slips:
        weight = "weights[j] * spreads[j]"
    if slips.get("weights-times-deviation") == "in the bias too":
        correction = "b -= w[j] * means[j]"
    lines = ["w = []", "b = bias", "for j in range(k):", f"    w.append({weight})"]
    if correction:
        lines.append(f"    {correction}")
    if places := slips.get("rounded-answer"):
        digits = "" if places == "0" else f", {places}"
        lines += [f"w = [round(v{digits}) for v in w]", f"b = round(b{digits})"]
    return lines


def _with_numpy(slips: _Slips) -> str:
    last = "<= steps" if "one-step-too-many" in slips else "< steps"
    start = [
        "A = np.column_stack([Z, np.ones(n)])",
        "theta = np.zeros(A.shape[1])",
        "grad = np.zeros_like(theta)",
        "factor = np.array([{}] * X.shape[1] + [{}])".format(*_factors(slips)),
        f"done = {1 if 'one-step-too-few' in slips else 0}",
        f"while done {last}:",
    ]
    step = [*_numpy_step(slips), "done += 1"]
    return _program(
        "import numpy as np\n\n\n", [*_numpy_scaling(slips), *start], step, _numpy_way_back(slips), slips
    )


def _numpy_scaling(slips: _Slips) -> list[str]:
    mu, sigma, scaled = "X.mean(axis=0)", "X.std(axis=0)", "(X - mu) / sigma"
    if "sample-deviation" in slips:
        sigma = "X.std(axis=0, ddof=1)"
    if "variance-not-deviation" in slips:
        sigma = "X.var(axis=0)"
    if "whole-matrix-statistics" in slips:
        mu, sigma = "X.mean()", "X.std()"
    if "range-not-deviation" in slips:
        sigma = "np.ptp(X, axis=0)"
    if slips.get("range-not-deviation") == "from the minimum":
        mu = "X.min(axis=0)"
    if "not-centred" in slips:
        scaled = "X / sigma"
    if "no-scaling" in slips:
        scaled = "X"
    if slips.get("not-centred") == "without the way back":
        mu = "0"
    if slips.get("no-scaling") == "without the way back":
        mu, sigma = "0", "1"
    return ["X, y = np.array(X), np.array(y)", "n = y.size", f"mu, sigma = {mu}, {sigma}", f"Z = {scaled}"]


def _numpy_step(slips: _Slips) -> list[str]:
    slope = "A.T @ (A @ theta - y)"
    match next(((id_, slips[id_]) for id_ in STAGES["Descent"] if id_ in slips), None):
        case "one-weight-at-a-time", bias:
            errors = "before" if bias == "bias from the old errors" else "A @ theta - y"
            return [
                "before = A @ theta - y",
                "for j, column in enumerate(Z.T):",
                "    theta[j] -= 2 * lr * np.mean((A @ theta - y) * column)",
                f"theta[-1] -= 2 * lr * np.mean({errors})",
            ]
        case "per-row-updates", "running sums":
            return [
                "grad[:] = 0",
                "for a, target in zip(A, y):",
                "    grad += (a @ theta - target) * a",
                "    theta -= lr * factor * grad",
            ]
        case "per-row-updates", factor:
            return ["for a, target in zip(A, y):", f"    theta -= lr * {factor} * (a @ theta - target) * a"]
        case "gradient-not-reset", "raw sums":
            return [f"grad += {slope}", "theta -= lr * factor * grad"]
        case "gradient-not-reset", "divided by n":
            return [f"grad += 2 * {slope}", "grad /= n", "theta -= lr * grad"]
        case "gradient-not-reset", _:
            return [f"grad += {slope}", "grad *= factor", "theta -= lr * grad"]
        case "wrong-sign", "in the update":
            return [f"theta += lr * factor * ({slope})"]
        case "wrong-sign", _:
            return ["theta -= lr * factor * (A.T @ (y - A @ theta))"]
        case "bias-not-trained", _:
            return [f"theta[:-1] -= (lr * factor * ({slope}))[:-1]"]
        case _:
            return [f"theta -= lr * factor * ({slope})"]


def _numpy_way_back(slips: _Slips) -> list[str]:
    w, b = "u / sigma", "c - np.sum(u * (mu / sigma))"
    if slips.keys() & {"not-translated-back", "weights-not-converted"}:
        w = "u"
    if slips.keys() & {"not-translated-back", "bias-not-corrected"}:
        b = "c"
    if "bias-wrong-sign" in slips:
        b = "c + np.sum(w * mu)"
    if "bias-not-divided" in slips:
        b = "c - np.sum(u * mu)"
    if "weights-times-deviation" in slips:
        w = "u * sigma"
    if slips.get("weights-times-deviation") == "in the bias too":
        b = "c - np.sum(w * mu)"
    lines = ["u, c = theta[:-1], theta[-1]", f"w = {w}", f"b = {b}"]
    if places := slips.get("rounded-answer"):
        lines.append(f"w, b = w.round({places}), b.round({places})")
    return lines


def _factors(slips: _Slips) -> tuple[str, str]:
    """What multiplies the sums in the gradient: for the weights, and for the bias."""
    for id_, factor in [("missing-factor-two", "1 / n"), ("sum-not-mean", "2")]:
        if where := slips.get(id_):
            return (
                "2 / n" if where == "in the bias" else factor,
                "2 / n" if where == "in the weights" else factor,
            )
    return "2 / n", "2 / n"


def _program(imports: str, start: list[str], step: list[str], way_back: list[str], slips: _Slips) -> str:
    answer = ["return b, w" if "swapped-return" in slips else "return w, b"]
    if printed := slips.get("printed-not-returned"):
        answer = ["print(w, b)" if printed == "bare" else 'print(f"weights: {w}, bias: {b}")', "return"]
    finish = way_back + answer
    early = slips.get("returns-inside-loop")
    body = [*start, *_nested(step + finish if early else step), *([] if early == "only" else finish)]
    return f"{imports}def fit_standardised(X, y, lr, steps):\n" + indent("\n".join(body), "    ") + "\n"


def _nested(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]
