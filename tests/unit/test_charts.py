import json
from math import inf, nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from etude.runner import charts
from etude.runner.charts import plot


def chart_of(*arguments, **options):
    made = []
    charts.destination = made.append
    plot(*arguments, **options)
    return json.loads(json.dumps(made[0], allow_nan=False))


def points(chart):
    return {series["label"]: series["points"] for series in chart["series"]}


def test_each_way_of_giving_series_works():
    assert points(chart_of([5, 6])) == {"": [[0, 5], [1, 6]]}
    assert points(chart_of(range(1, 3), np.array([5, 6]))) == {"": [[1, 5], [2, 6]]}
    assert points(chart_of([1, 2], {"a": (5, 6), "b": ([7], [8])})) == {"a": [[1, 5], [2, 6]], "b": [[7, 8]]}
    assert [s["kind"] for s in chart_of({"a": [1, 2], "b": [3, 4]}, scatter=["b"])["series"]] == [
        "line",
        "scatter",
    ]


def test_what_cannot_be_drawn_breaks_the_line_and_is_counted():
    chart = chart_of([1, inf, nan, 0, 10**400, 2], log_y=True)
    assert points(chart)[""] == [[0, 1], None, None, None, None, [5, 2]]
    assert "Left out: 4" in chart["note"]


@given(st.lists(st.floats(), max_size=20), st.booleans(), st.booleans())
def test_any_floats_make_valid_json(values, log, scatter):
    assert len(points(chart_of(values, log_y=log, scatter=scatter))[""]) == len(values)


@pytest.mark.parametrize("scatter", [False, True])
def test_thinning_keeps_the_extremes(scatter):
    values = [index % 7 for index in range(100_000)]
    values[31_415], values[77_777], values[5] = 99, -99, nan
    kept = points(chart_of(values, scatter=scatter))[""]
    assert len(kept) <= 2400
    assert [31_415, 99] in kept
    assert [77_777, -99] in kept


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2], [1]), "2 x values and 1 y values"),
        (([[1, 2]],), "item 0 is a list"),
        ((3.5,), "not float"),
        ((range(10**9),), "up to 1,000,000"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        plot(*arguments)
