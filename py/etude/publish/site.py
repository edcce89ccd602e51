"""A course as the files of a static site."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from etude.bundled_files import FRONT_END
from etude.cache import digest
from etude.course.faults import Fault, FaultyCourse, suggest
from etude.course.proved import ProvedCourse, prove_course
from etude.errors import EtudeError
from etude.headless import Headless
from etude.publish.contents import Contents, Page
from etude.publish.pages import PageWriter, templates


@dataclass
class Draft:
    """A proved course with its pages rendered."""

    proved: ProvedCourse
    contents: Contents


def check_course(
    folder: Path, slugs: list[str], announce: Callable[[str], None], *, scored: bool = False
) -> Draft:
    """Raises `FaultyCourse` with every fault. With no `slugs`, takes every problem."""
    faults: list[Fault] = []
    proved = prove_course(folder, faults, announce)
    known = [problem.slug for problem in proved.course.problems]
    chosen = [slug.lower() for slug in slugs] or known
    problems = [problem for problem in proved.course.problems if problem.slug in chosen]
    with Headless(proved.assets()) as python:
        contents = PageWriter(proved, problems, python, faults, scored).write_all()
    if faults:
        raise FaultyCourse(faults)
    for slug in set(chosen) - set(known):
        raise EtudeError(
            f"The course has no problem `{slug}`. {suggest(slug, known, 'It has: ' + ', '.join(known))}"
        )
    return Draft(proved, contents)


def hosted_site(draft: Draft) -> dict[str, bytes]:
    """Each file by its path. Pages come last, so that a copy in this order is never missing what they need."""
    contents, course = draft.contents, draft.proved.course.settings
    paths = {path.name: path for path in sorted((FRONT_END / "modules").iterdir())} | draft.proved.assets()
    assets = {
        name: contents.add_asset(name.removesuffix(".js"), path.read_bytes()) for name, path in paths.items()
    }
    script = contents.add_static("etude.js", (FRONT_END / "etude.js").read_bytes())
    style = contents.add_static("etude.css", (FRONT_END / "etude.css").read_bytes())
    engine = digest(assets, script, style, course.model_dump())

    browser_files = [path for path in contents.files if path.startswith("static/")]
    inventory = {"assets": contents.assets, "files": browser_files + [page.path for page in contents.pages]}
    assets["inventory"] = contents.add_asset("inventory", json.dumps(inventory).encode())
    build = digest(engine, assets, [[page.title, page.body] for page in contents.pages])

    def wrap(page: Page) -> bytes:
        about = {"id": course.id, "title": course.title}
        config = {"course": about, "build": build, "engine": engine, "path": page.path, "assets": assets}
        shell = templates().get_template("shell.html")
        context = {"script": script, "style": style, "links": contents.links, "root": page.root}
        return shell.render(course=course, page=page, config=config, **context).encode()

    fixed = {"offline.js": (FRONT_END / "offline.js").read_bytes(), ".nojekyll": b""}
    return contents.files | fixed | {page.path: wrap(page) for page in contents.pages}
