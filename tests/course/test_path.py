"""The problems before and after the flagship, checked without the engine."""

import copy
import runpy
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pytest

COURSE = Path(__file__).parents[2] / "py/course"

Case = dict[str, Any]


@cache
def load(path: str) -> dict[str, Any]:
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(COURSE / "helpers")
        patch.syspath_prepend(COURSE.parent)
        return runpy.run_path(str(COURSE / path))


@cache
def load_toml(slug: str, name: str = "problem.toml") -> dict[str, Any]:
    return tomllib.loads((COURSE / "problems" / slug / name).read_text(encoding="utf-8"))


def solution(slug: str) -> Callable[..., Any]:
    return load(f"problems/{slug}/solution.py")[load_toml(slug)["function"]]


def cases(slug: str, *groups: str) -> dict[str, Case]:
    defined = load(f"problems/{slug}/cases.py")
    return {name: case for group in groups or ("EXAMPLES", "HIDDEN") for name, case in defined[group].items()}


flat_sales = load("helpers/flat_sales.py")["flat_sales"]


def with_ones(X: Any) -> Any:
    return np.c_[X, np.ones(len(X))]


def loss(X: Any, y: Any, w: Any, b: float) -> float:
    return np.linalg.norm(with_ones(X) @ [*w, b] - y) ** 2 / len(y)


def step(X: Any, y: Any, w: Any, b: float, lr: float) -> tuple[Any, float]:
    A, model = with_ones(X), np.array([*w, b])
    model = model - 2 * lr / len(y) * (A.T @ A @ model - A.T @ y)
    return model[:-1], model[-1]


def descent(X: Any, y: Any, lr: float, steps: int) -> tuple[Any, float, Any]:
    """In closed form: each step multiplies the distance from the least-squares fit by one matrix."""
    A = with_ones(X)
    best = np.linalg.lstsq(A, y)[0]
    shrink = np.eye(len(best)) - 2 * lr / len(y) * A.T @ A
    models = [best - np.linalg.matrix_power(shrink, k) @ best for k in range(steps + 1)]
    return models[-1][:-1], models[-1][-1], np.array([loss(X, y, model[:-1], model[-1]) for model in models])


def largest_rate(X: Any, y: Any, candidates: list[float], steps: int) -> float | None:
    return max((lr for lr in candidates if np.all(np.diff(descent(X, y, lr, steps)[2]) < 0)), default=None)


def z_scores(X_train: Any, X_new: Any) -> Any:
    return (X_new - np.mean(X_train, axis=0)) / np.std(X_train, axis=0)


class Problem(NamedTuple):
    oracle: Callable[..., Any]
    # The least and the most that the constraints allow of each of `sizes`.
    limits: dict[str, tuple[int, int]]
    columns_vary: bool = False


PATH = {
    "divide-by-the-maximum": Problem(lambda X: X / np.max(X, axis=0), {"X": (1, 400), "features": (1, 5)}),
    "mean-normalisation": Problem(
        lambda X: (X - np.mean(X, axis=0)) / np.ptp(X, axis=0), {"X": (2, 400), "features": (1, 5)}, True
    ),
    "z-scores": Problem(
        lambda X: (z_scores(X, X), np.mean(X, axis=0), np.std(X, axis=0)),
        {"X": (2, 400), "features": (1, 5)},
        True,
    ),
    "which-features-need-rescaling": Problem(
        lambda X: np.flatnonzero(np.any(np.abs(X) > 5, axis=0) | (np.ptp(X, axis=0) < 0.5)),
        {"X": (2, 400), "features": (1, 6)},
        True,
    ),
    "mean-squared-error": Problem(loss, {"X": (1, 400), "features": (1, 5)}),
    "one-gradient-step": Problem(step, {"X": (1, 400), "features": (1, 5)}),
    "descent-on-raw-features": Problem(descent, {"X": (1, 400), "features": (1, 5), "steps": (0, 300)}),
    "scale-new-rows": Problem(z_scores, {"X_train": (2, 400), "X_new": (1, 400), "features": (1, 5)}, True),
    "choose-a-learning-rate": Problem(
        largest_rate, {"X": (2, 400), "features": (1, 5), "candidates": (1, 8), "steps": (1, 50)}
    ),
}

each_problem = pytest.mark.parametrize("slug", PATH)


def table(case: Case) -> Any:
    return np.array(case.get("X") or case["X_train"])


def sizes(case: Case) -> dict[str, int]:
    lengths = {name: len(value) if isinstance(value, list) else value for name, value in case.items()}
    return lengths | {"features": table(case).shape[1]}


def random_case(slug: str, seed: int) -> Case:
    rng = np.random.default_rng(seed)
    n, d = rng.integers(8, 30), rng.integers(1, 6)
    scales = 10 ** rng.uniform(-1.5, 1.5, d)
    X = rng.normal(rng.normal(size=d), 1, (n, d)) * scales
    stable = 1 / np.linalg.eigvalsh(with_ones(X).T @ with_ones(X) / n).max()
    values = {
        "X": np.abs(X) if slug == "divide-by-the-maximum" else X,
        "X_train": X,
        "X_new": rng.normal(size=(rng.integers(1, 9), d)) * scales,
        "y": rng.normal(5, 10, n),
        "w": rng.normal(size=d),
        "b": rng.normal(),
        "lr": stable * rng.uniform(0.1, 1.2),
        "candidates": stable * rng.uniform(0.6, 2, 4),
        "steps": rng.integers(1, 7),
    }
    return {name: np.asarray(values[name]).tolist() for name in next(iter(cases(slug).values()))}


def assert_agrees_with_numpy(slug: str, case: Case, name: str) -> None:
    given = copy.deepcopy(case)
    got, want = solution(slug)(**given), PATH[slug].oracle(**case)
    assert given == case, name
    if want is None:
        assert got is None, name
        return
    for mine, theirs in zip(got, want, strict=True) if isinstance(want, tuple) else [(got, want)]:
        assert np.shape(mine) == np.shape(theirs), name
        np.testing.assert_allclose(mine, theirs, rtol=1e-9, atol=1e-10, err_msg=name)


@each_problem
def test_the_solution_agrees_with_numpy_on_its_cases(slug: str) -> None:
    for name, case in cases(slug).items():
        assert_agrees_with_numpy(slug, case, name)


@each_problem
def test_the_solution_agrees_with_numpy_on_random_input(slug: str) -> None:
    for seed in range(30):
        assert_agrees_with_numpy(slug, random_case(slug, seed), f"seed {seed}")


@pytest.mark.parametrize("seed", range(5))
def test_a_step_follows_the_finite_differences_of_the_loss(seed: int) -> None:
    X, y, w, b, lr = random_case("one-gradient-step", seed).values()
    score, model, h = solution("mean-squared-error"), np.array([*w, b]), 1e-3
    slopes = [
        (score(X, y, up[:-1], up[-1]) - score(X, y, down[:-1], down[-1])) / (2 * h)
        for up, down in zip(model + h * np.eye(len(model)), model - h * np.eye(len(model)), strict=True)
    ]
    new_w, new_b = solution("one-gradient-step")(X, y, w, b, lr)
    assert (model - [*new_w, new_b]) / lr == pytest.approx(slopes, rel=1e-6)


def test_the_earlier_problems_add_up_to_the_flagship() -> None:
    X, y = flat_sales(30, 1)
    X_new = flat_sales(5, 2)[0]
    u, c, _ = solution("descent-on-raw-features")(solution("z-scores")(X)[0], y, 0.1, 7)
    w, b = solution("standardise-descend-translate-back")(X, y, 0.1, 7)
    assert np.dot(solution("scale-new-rows")(X, X_new), u) + c == pytest.approx(np.dot(X_new, w) + b)


@pytest.mark.parametrize(
    ("low", "high", "rescale"),
    [
        (-1, 1, False),
        (-3, 3, False),
        (0, 3, False),
        (-100, 100, True),
        (-0.001, 0.0001, True),
        (98.6, 105, True),
    ],
)
def test_the_rule_sorts_the_ranges_on_the_card(low: float, high: float, rescale: bool) -> None:
    assert solution("which-features-need-rescaling")([[low], [high]]) == ([0] if rescale else [])


@each_problem
def test_the_hidden_cases_reach_the_limits_and_no_case_passes_them(slug: str) -> None:
    for size, limits in PATH[slug].limits.items():
        for groups in [(), ("HIDDEN",)]:
            seen = [sizes(case)[size] for case in cases(slug, *groups).values()]
            assert (min(seen), max(seen)) == limits, size


@each_problem
def test_the_cases_have_the_stated_shape(slug: str) -> None:
    for name, case in cases(slug).items():
        rows, features = table(case).shape
        assert "y" not in case or len(case["y"]) == rows, name
        assert "w" not in case or len(case["w"]) == features, name
        assert "X_new" not in case or np.shape(case["X_new"])[1] == features, name
        assert not PATH[slug].columns_vary or np.all(np.ptp(table(case), axis=0) > 0), name


@pytest.mark.parametrize(
    ("slug", "largest"),
    [("one-gradient-step", 1), ("descent-on-raw-features", 0.5), ("choose-a-learning-rate", 3)],
)
def test_the_learning_rates_reach_their_limit(slug: str, largest: float) -> None:
    lists = [case.get("candidates") or [case["lr"]] for case in cases(slug).values()]
    assert all(min(rates) > 0 and len(set(rates)) == len(rates) for rates in lists)
    assert max(map(max, lists)) == largest


def test_every_maximum_is_positive_and_no_value_negative() -> None:
    for name, case in cases("divide-by-the-maximum").items():
        assert table(case).min() >= 0 and table(case).max(axis=0).min() > 0, name


def test_a_column_is_exactly_on_a_limit_or_well_clear() -> None:
    for name, case in cases("which-features-need-rescaling").items():
        for column in table(case).T:
            margin = min(abs(np.ptp(column) - 0.5), abs(np.abs(column).max() - 5))
            assert margin > 0.01 or np.all(column * 4 % 1 == 0), name


def test_no_loss_history_comes_near_overflow() -> None:
    for name, case in cases("descent-on-raw-features").items():
        assert descent(**case)[2].max() < 1e12, name


def test_neither_rounding_nor_overflow_decides_a_trial() -> None:
    tolerance = load_toml("choose-a-learning-rate")["tolerance"]
    for name, case in cases("choose-a-learning-rate").items():
        assert np.all(np.diff(sorted([0, *case["candidates"]])) > 1000 * tolerance), name
        for lr in case["candidates"]:
            losses = descent(case["X"], case["y"], lr, case["steps"])[2]
            assert losses.min() > 1e-6 and losses.max() < 1e100, (name, lr)
            assert np.abs(np.diff(losses) / losses[:-1]).min() > 1e-6, (name, lr)


@pytest.mark.parametrize("slug", [slug for slug in PATH if slug != "divide-by-the-maximum"])
def test_no_case_can_wrap_a_32_bit_integer(slug: str) -> None:
    """Dividing by the maximum neither adds nor multiplies, so it is left out."""
    for name, case in cases(slug).items():
        whole = {key: np.abs(value) for key, value in case.items() if np.array(value).dtype.kind == "i"}
        largest = max((int(values.max()) for values in whole.values()), default=0)
        if {"X", "w"} <= whole.keys():
            largest += int((whole["X"] @ whole["w"]).max() + abs(case["b"]))
        # This bounds both n·Σab and Σa·Σb, for any two columns a and b.
        assert (len(table(case)) * largest) ** 2 < 2**31, name


@each_problem
def test_a_problem_is_complete(slug: str) -> None:
    settings, examples, hidden = load_toml(slug), cases(slug, "EXAMPLES"), cases(slug, "HIDDEN")
    assert all(settings[key] for key in ("difficulty", "level", "tags", "constraints", "goals"))
    assert settings["notes"].keys() == examples.keys()
    assert len(examples) >= 2 and len(hidden) >= 10 and not hidden.keys() & examples.keys()
    assert len(settings["hints"]) >= 3 and len(load_toml(slug, "mistakes.toml")) >= 3
    answer = solution(slug)(**next(iter(examples.values())))
    assert len(settings.get("returns", [])) == (len(answer) if isinstance(answer, tuple) else 0)


@each_problem
@pytest.mark.parametrize("finished", [False, True], ids=["unfinished", "finished"])
def test_the_starter_experiments_under_run(
    slug: str, finished: bool, capsys: pytest.CaptureFixture[str]
) -> None:
    folder, guard = COURSE / "problems" / slug, 'if __name__ == "__main__":'
    draft, experiment = (folder / "starter.py").read_text(encoding="utf-8").split(guard)
    if finished:
        draft = (folder / "solution.py").read_text(encoding="utf-8")
    plot = load("../etude/runner/charts.py")["plot"]
    exec(draft + guard + experiment, {"__name__": "__main__", "flat_sales": flat_sales, "plot": plot})
    output = capsys.readouterr().out
    assert output and not (finished and "None" in output)


def test_raw_descent_behaves_as_its_statement_and_picture_say() -> None:
    X, y = flat_sales(100, 1)
    *w, b = np.linalg.lstsq(with_ones(X), y)[0]
    picture = load("problems/descent-on-raw-features/picture.py")
    assert loss(X, y, w, b) == pytest.approx(picture["BEST"], abs=0.5)
    assert descent(X, y, 0.00001, 50)[2][-1] == pytest.approx(2000, rel=0.05)
    assert np.all(np.diff(descent(X, y, 0.00003, 50)[2]) > 0)
    assert largest_rate(X, y, [float(rate) for rate in picture["RATES"]], picture["STEPS"]) == 0.00001
