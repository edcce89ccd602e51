import os

from hypothesis import settings

from harness.browsers import absent_engines

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("quick")


def pytest_terminal_summary(terminalreporter):
    if absent_engines() and not os.environ.get("CI"):
        terminalreporter.write_line(
            f"Engines not tried, as they are not installed: {', '.join(absent_engines())}"
        )
