"""What a teacher waits for."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Playwright

from bench.figures import Figures
from bench.visits import new_profile, settle
from etude.bundled_files import bundled_course
from etude.cache import cache_path
from harness.commands import etude, serving
from harness.host import Host
from harness.sites import ROOT, SLUG, SOLUTION


def _seconds(*arguments: object, **options: object) -> float:
    started = time.perf_counter()
    etude(*arguments, **options)
    return time.perf_counter() - started


def _course_of(count: int, folder: Path) -> Path:
    """The bundled problems but the flagship, over and over, each changed so that no proof is shared."""
    shutil.copytree(bundled_course(), folder)
    models = [path for path in sorted(folder.glob("problems/*")) if path.name != SLUG]
    for number in range(count - len(models) - 1):
        copy = shutil.copytree(models[number % len(models)], folder / f"problems/copy-{number}")
        with (copy / "cases.py").open("a") as cases:
            cases.write(f"# {number}\n")
    return folder


def commands(playwright: Playwright, _host: Host, figures: Figures) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for count in (10, 100):
            # Nothing proved yet, but the runtime packed, as after any earlier build.
            shutil.copytree(cache_path("gzip"), folder / f"cache-{count}/gzip")
            cold = {"env": os.environ | {"ETUDE_CACHE": str(folder / f"cache-{count}")}}
            course = _course_of(count, folder / f"course-{count}")
            took = _seconds("build", course, "--out", folder / f"site-{count}", **cold)
            figures.add(
                f"First build of {count} problems",
                "Etude",
                took,
                unit="s",
                goal="60 s; 12 times 10" * (count == 100),
            )
            figures.add(
                f"`etude check` of {count} problems, unchanged",
                "Etude",
                _seconds("check", course, **cold),
                unit="s",
            )
        shutil.copytree(folder / "cache-100", cache_path(""), dirs_exist_ok=True)
        _time_edits(playwright, course, figures)

        subprocess.run([sys.executable, ROOT / "build.py"], check=True, capture_output=True)
        started = time.perf_counter()
        subprocess.run([sys.executable, ROOT / "build.py"], check=True, capture_output=True)
        figures.add(
            "`python3 build.py`, unchanged", "Etude", time.perf_counter() - started, unit="s", goal="2 s"
        )

        for count in (30, 300):
            (work := folder / f"work-{count}").mkdir()
            for number in range(count):
                code = (SOLUTION if number % 3 else SOLUTION.replace("2 * sum", "sum")) + f"# {number}"
                records = {f"draft:{SLUG}": {"code": code}, "profile:learner": {"studentId": str(number)}}
                (work / f"{number}.json").write_text(
                    json.dumps(
                        {
                            "format": "etude-work",
                            "version": 1,
                            "course": "feature-scaling",
                            "records": records,
                        }
                    )
                )
            took = _seconds("grade", work, "--out", folder / "marks.csv")
            figures.add(f"`etude grade`, {count} learners, the flagship", "Etude", took, unit="s")


def _time_edits(playwright: Playwright, course: Path, figures: Figures) -> None:
    statement = course / f"problems/{SLUG}/statement.md"
    with serving(course) as address, new_profile(playwright) as context:
        (page := context.new_page()).goto(f"{address}problems/{SLUG}/")
        for edit in range(5):
            page.wait_for_timeout(3000)
            settle()
            saved = time.perf_counter()
            statement.write_text(statement.read_text("utf-8") + f"\n\nEdit number {edit}.", "utf-8")
            page.wait_for_function(f"document.body?.textContent.includes('Edit number {edit}.')")
            figures.add(
                "A saved edit shows, 100 problems", "Etude", 1000 * (time.perf_counter() - saved), goal="1 s"
            )
