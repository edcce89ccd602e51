"""The first problem's content, checked without the engine."""

import copy
import itertools
import runpy
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
PROBLEM = ROOT / "py/course/problems/standardise-descend-translate-back"
SOLUTIONS = ROOT / "tests/solutions"

Case = dict[str, Any]


def load(path: Path) -> dict[str, Any]:
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "py/course/helpers")
        return runpy.run_path(str(path))


def load_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((PROBLEM / name).read_text(encoding="utf-8"))


def numbers(answer: Any) -> list[float]:
    w, b = answer
    return [float(value) for value in [*w, b]]


def close_to(answer: Any, tolerance: float) -> object:
    return pytest.approx(numbers(answer), rel=tolerance, abs=tolerance)


reference = load(PROBLEM / "solution.py")["fit_standardised"]
flat_sales = load(ROOT / "py/course/helpers/flat_sales.py")["flat_sales"]
_cases = load(PROBLEM / "cases.py")
EXAMPLES: dict[str, Case] = _cases["EXAMPLES"]
HIDDEN: dict[str, Case] = _cases["HIDDEN"]
CASES = EXAMPLES | HIDDEN
MISTAKES = load_toml("mistakes.toml")

each_case = pytest.mark.parametrize("case", CASES.values(), ids=list(CASES))


@pytest.fixture(scope="module")
def answers() -> dict[str, Any]:
    return {name: reference(**case) for name, case in CASES.items()}


def test_the_examples_give_the_published_values() -> None:
    first, second = (numbers(reference(**case)) for case in EXAMPLES.values())
    assert first == close_to(([3.0285282033555925], 5.3999229286245924), 1e-13)
    assert second == close_to(([0.46, 0.05], -0.65), 1e-13)


def test_every_note_belongs_to_an_example() -> None:
    assert load_toml("problem.toml")["notes"].keys() <= EXAMPLES.keys()


@pytest.mark.parametrize("seed", range(5))
def test_the_reference_converges_to_least_squares(seed: int) -> None:
    X, y = flat_sales(80, seed)
    *w, b = np.linalg.lstsq(np.c_[X, np.ones(80)], y)[0]
    assert numbers(reference(X, y, 0.3, 300)) == close_to((w, b), 1e-9)


def test_the_starter_experiments_under_run_and_returns_nothing(capsys: pytest.CaptureFixture[str]) -> None:
    starter = runpy.run_path(str(PROBLEM / "starter.py"), {"flat_sales": flat_sales}, "__main__")
    assert str(flat_sales(100, 1)[0][0]) in capsys.readouterr().out
    assert starter["fit_standardised"](**EXAMPLES["two features, one step"]) is None


def test_there_are_enough_hidden_cases_and_none_shadows_an_example() -> None:
    assert len(HIDDEN) >= 18
    assert not HIDDEN.keys() & EXAMPLES.keys()


@each_case
def test_a_case_obeys_the_constraints(case: Case) -> None:
    rows, features = np.shape(case["X"])
    assert 2 <= rows == len(case["y"]) <= 400
    assert 1 <= features <= 5
    assert np.all(np.ptp(case["X"], axis=0) > 0)
    assert 0 <= case["steps"] <= 300
    assert 0 < case["lr"] <= 0.5


def test_the_hidden_cases_reach_every_edge_of_the_constraints() -> None:
    cases = HIDDEN.values()
    assert {2, 400} <= {len(case["X"]) for case in cases}
    assert {1, 2, 3, 5} <= {len(case["X"][0]) for case in cases}
    assert {0, 1, 300} <= {case["steps"] for case in cases}
    assert {0.0001, 0.5} <= {case["lr"] for case in cases}


def test_most_hidden_cases_stop_well_short_of_convergence() -> None:
    unconverged = [
        case
        for case in HIDDEN.values()
        if numbers(reference(**case | {"steps": case["steps"] + 1})) != close_to(reference(**case), 1e-4)
    ]
    assert len(unconverged) >= len(HIDDEN) - 1


@each_case
def test_a_case_is_stable(case: Case) -> None:
    correlations = np.atleast_2d(np.corrcoef(case["X"], rowvar=False))
    assert case["lr"] * np.linalg.eigvalsh(correlations).max() < 0.95


@each_case
def test_a_case_cannot_wrap_a_32_bit_integer(case: Case) -> None:
    whole = [np.abs(values) for values in (case["X"], case["y"]) if np.array(values).dtype.kind == "i"]
    largest = max((int(values.max()) for values in whole), default=0)
    # This bounds both n·Σab and Σa·Σb, for any two columns a and b.
    assert (len(case["y"]) * largest) ** 2 < 2**31


@pytest.mark.parametrize("path", sorted(SOLUTIONS.glob("correct/*.py")), ids=lambda path: path.stem)
def test_honest_solutions_agree_far_within_the_tolerance(path: Path, answers: dict[str, Any]) -> None:
    fit = load(path)["fit_standardised"]
    for name, case in CASES.items():
        assert numbers(fit(*copy.deepcopy(case).values())) == close_to(answers[name], 1e-9), name


def test_every_mistake_has_a_counterpart_in_the_generated_programs() -> None:
    stages = load(SOLUTIONS / "mistaken.py")["STAGES"]
    generated = {id_: stage for stage, ids in stages.items() for id_ in ids if stage != "Any problem"}
    assert {id_: mistake["stage"] for id_, mistake in MISTAKES.items()} == generated


def test_mistakes_from_different_stages_never_edit_the_same_text() -> None:
    solution = (PROBLEM / "solution.py").read_text(encoding="utf-8")
    edited: dict[str, set[int]] = {}
    for mistake in MISTAKES.values():
        for old in itertools.chain.from_iterable(mistake["forms"]):
            assert solution.count(old) == 1, old
            start = solution.index(old)
            edited.setdefault(mistake["stage"], set()).update(range(start, start + len(old)))
    assert all(a.isdisjoint(b) for a, b in itertools.combinations(edited.values(), 2))
