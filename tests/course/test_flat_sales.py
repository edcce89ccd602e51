import hashlib
import json
import math
import random
import runpy
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

HELPER = runpy.run_path(str(Path(__file__).parents[2] / "py/course/helpers/flat_sales.py"))
flat_sales = HELPER["flat_sales"]

repeatable = settings(derandomize=True, deadline=None, database=None)
sizes = st.integers(1, 200)
seeds = st.integers()


@repeatable
@given(sizes, seeds)
def test_sales_are_plain_lists_of_floats(n: int, seed: int) -> None:
    X, y = flat_sales(n, seed)
    assert type(X) is type(y) is list
    assert len(X) == len(y) == n
    assert all(type(row) is list and len(row) == 3 for row in X)
    assert all(type(value) is float for values in [*X, y] for value in values)


@repeatable
@given(sizes, seeds)
def test_flats_and_prices_are_plausible(n: int, seed: int) -> None:
    for (area, age, distance), price in zip(*flat_sales(n, seed), strict=True):
        assert 70 <= area <= 320
        assert 1 <= age <= 70
        assert 0.5 <= distance <= 9
        assert 100 < price < 1000


@repeatable
@given(sizes, seeds)
def test_the_same_arguments_give_the_same_data_whatever_became_of_the_last(n: int, seed: int) -> None:
    X, y = flat_sales(n, seed)
    before = json.dumps([X, y])
    X[0].clear()
    y.clear()
    assert json.dumps(flat_sales(n, seed)) == before


def test_another_seed_gives_other_data() -> None:
    assert len({json.dumps(flat_sales(3, seed)) for seed in range(100)}) == 100


def test_the_data_is_the_same_on_every_python() -> None:
    assert flat_sales(2, 1) == ([[231.9, 54.8, 1.64], [257.6, 12.0, 6.04]], [613.9, 686.4])
    digest = hashlib.sha256(json.dumps(flat_sales(5000, 2**40)).encode()).hexdigest()
    assert digest == "1a0fcc89144758a1af083af9a35b4d84d7cc576b5ded984d462f98cfe8afa995"


@repeatable
@given(sizes, seeds)
def test_the_global_random_state_is_left_alone(n: int, seed: int) -> None:
    before = random.getstate()
    flat_sales(n, seed)
    assert random.getstate() == before


def test_no_column_is_constant_even_with_two_rows() -> None:
    # Left to chance, about one seed in 250 would repeat a value.
    for seed in range(5000):
        (first, second), _ = flat_sales(2, seed)
        assert all(a != b for a, b in zip(first, second, strict=True)), seed


@repeatable
@given(seeds)
def test_prices_rise_with_area_fall_with_age_and_distance_and_are_noisy(seed: int) -> None:
    X, y = flat_sales(200, seed)
    (area, age, distance, _), (squared_error,), *_ = np.linalg.lstsq(np.c_[X, np.ones(200)], y)
    assert area > 0 > max(age, distance)
    assert 10 < math.sqrt(squared_error / 200) < 30


def test_features_are_mildly_correlated() -> None:
    X, _ = flat_sales(5000, 1)
    correlations = np.abs(np.corrcoef(X, rowvar=False)[np.triu_indices(3, 1)])
    assert np.all((correlations > 0.05) & (correlations < 0.5))


def test_numpy_integers_are_whole_numbers() -> None:
    assert flat_sales(np.int32(5), np.int64(3)) == flat_sales(5, 3)


def test_the_largest_n_is_allowed() -> None:
    assert len(flat_sales(100_000, 1)[1]) == 100_000


@pytest.mark.parametrize("n", [0, -1, 100_001, 10**30])
def test_an_n_out_of_range_is_refused(n: int) -> None:
    with pytest.raises(ValueError, match="n must be from 1 to 100,000"):
        flat_sales(n, 1)


@pytest.mark.parametrize("n", [2.5, 10.0, "10", None, True, [3]])
def test_an_n_that_is_not_an_int_is_refused(n: object) -> None:
    with pytest.raises(TypeError, match="n must be a whole number"):
        flat_sales(n, 1)


@pytest.mark.parametrize("seed", [None, 0.5, math.nan, "one", (1, 2)])
def test_a_seed_that_is_not_an_int_is_refused(seed: object) -> None:
    with pytest.raises(TypeError, match="seed must be a whole number"):
        flat_sales(5, seed)


def test_learners_are_given_only_flat_sales() -> None:
    assert [name for name, value in HELPER.items() if callable(value) and name[0] != "_"] == ["flat_sales"]
