import pytest

from etude.runner.compiling import compile_code, syntax_failure


def test_code_that_was_checked_is_not_compiled_again():
    assert syntax_failure("x = 1") is None
    assert compile_code("x = 1") is compile_code("x = 1")
    assert compile_code("x = 'other'").co_consts[0] == "other"


def test_a_warning_is_still_given_when_checked_code_runs():
    assert syntax_failure("x = 1\nx is 1") is None
    with pytest.warns(SyntaxWarning):
        compile_code("x = 1\nx is 1")
