"""A real profile on disk for each sample: a private window has no compiled-code cache, which would slow the peers."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import BrowserContext, Page, Playwright

from etude.bundled_files import bundled_course
from harness.browsers import chromium_options
from harness.sites import SLUG

PROBES = (Path(__file__).parent / "probes.js").read_text()


NEXT_SLUG = "scale-new-rows"


def _seed_draft(slug: str) -> str:
    code = (bundled_course() / "problems" / slug / "solution.py").read_text("utf-8")
    record = json.dumps(json.dumps({"version": 1, "code": code, "at": 0}))
    return f"try {{ localStorage['etude:feature-scaling::draft:{slug}'] ??= {record} }} catch {{}}\n"


PRELUDE = _seed_draft(SLUG) + _seed_draft(NEXT_SLUG) + PROBES


def settle(seconds: float = 0.4) -> None:
    """Waits until the machine is idle, so that no sample pays for the one before."""
    give_up = time.monotonic() + 15
    while psutil.cpu_percent(seconds) > 12 and time.monotonic() < give_up:
        pass


@contextmanager
def new_profile(playwright: Playwright) -> Iterator[BrowserContext]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        context = playwright.chromium.launch_persistent_context(folder, **chromium_options())
        context.set_default_timeout(120_000)
        context.add_init_script(PRELUDE)
        try:
            yield context
        finally:
            context.close()


def visit(context: BrowserContext, url: str) -> Page:
    """Returns at the first result, which the page has timed by its own clock."""
    page = context.new_page()
    settle()
    page.goto(url, wait_until="commit")
    page.wait_for_function("globalThis.firstResult", polling=50)
    return page


def resident_megabytes() -> float:
    """Of every process that holds a page, a frame or a worker. Shared memory is counted once."""
    renderers = [
        p for p in psutil.Process().children(recursive=True) if "--type=renderer" in " ".join(p.cmdline())
    ]
    sizes = [process.memory_full_info() for process in renderers]
    return sum(getattr(size, "pss", size.uss) for size in sizes) / 1e6


def rest() -> None:
    """A few seconds, as a learner takes to read a result."""
    time.sleep(1.5)
    settle()
