"""Memory and responsiveness after many runs that end badly."""

import time

from playwright.sync_api import Playwright, expect

from bench.figures import Figures
from bench.visits import new_profile, resident_megabytes, settle, visit
from harness.host import Host
from harness.practice import Practice
from harness.sites import FLAGSHIP, SOLUTION

CYCLES = 200
ENDINGS = [
    (SOLUTION, "passed"),
    ("print('begun')\nwhile True: pass", "stopped"),
    ("import os\nos._exit(0)", "error"),
    ("print('begun')\nsum(range(10**12))", "stopped"),
    ("blocks = [bytearray(10**7) for _ in range(20)]\nimport os\nos.abort()", "error"),
]
# Chromium gives a busy worker two seconds to end, and frees its memory some time after that.
REST_SECONDS = 20


def cycles(playwright: Playwright, host: Host, figures: Figures) -> None:
    with new_profile(playwright) as context:
        practice = Practice(visit(context, host.url + FLAGSHIP))
        practice.page.get_by_text("Available offline").wait_for()
        time.sleep(REST_SECONDS)
        before = resident_megabytes()
        for cycle in range(CYCLES):
            code, verdict = ENDINGS[cycle % len(ENDINGS)]
            practice.start("Run", code)
            if verdict == "stopped":
                expect(practice.output).to_contain_text("begun")
                practice.start("Stop")
            assert practice.verdict() == verdict
        practice.write(SOLUTION)
        time.sleep(REST_SECONDS)
        settle()
        title = f"after {CYCLES} Run, Stop and crash cycles"
        figures.add(
            f"Memory {title}, against before",
            "Etude",
            resident_megabytes() / before,
            unit="times",
            goal="1.5",
        )
        figures.add(f"Run to result {title}", "Etude", practice.page.evaluate("press('run')"))
