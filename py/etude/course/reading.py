"""Reads a course folder."""

import re
import sys
import tomllib
from functools import cache
from math import inf
from pathlib import Path

from etude.course.faults import Fault, FaultyCourse, line_of
from etude.course.files import Reader, entries, find
from etude.course.model import Course, Problem, Source
from etude.course.settings import CourseSettings, Mistake, ProblemSettings
from etude.errors import EtudeError

_SHARED = ["helpers", "files"]
_COURSE_FILES = ["course.toml", "problems", *_SHARED]
_PROBLEM_FILES = [
    "problem.toml",
    "statement.md",
    "solution.py",
    "cases.py",
    "starter.py",
    "alternatives",
    "mistakes.toml",
    "picture.py",
    "experiment.py",
    *_SHARED,
]


def read_course(folder: Path, faults: list[Fault]) -> Course:
    """Adds to `faults`, and leaves out any problem that cannot be read."""
    folder = folder.resolve()
    path = find(folder, "course.toml")
    if not path.is_file():
        raise EtudeError(f"{folder} is not a course: it has no course.toml. `etude new DIR` starts one.")
    reader = Reader(faults)
    reader.check_names(folder, _COURSE_FILES)
    data = (source := reader.source(path)) and reader.toml(source)
    settings = None if data is None else reader.validate(CourseSettings, data, path)
    # With stand-in settings the problems can still be proved, and every fault listed at once.
    course = Course(folder, path, settings or CourseSettings(format=1, id="unread", title="Unread"))

    helpers, files = _read_helpers(reader, folder), reader.tree(find(folder, "files"))
    folders = [entry for entry in entries(find(folder, "problems")) if entry.is_dir()]
    if not folders:
        remedy = "Add a folder here that holds statement.md, solution.py and cases.py."
        raise FaultyCourse([*faults, Fault(folder / "problems", None, "The course has no problems.", remedy)])
    for entry in folders:
        problem = _read_problem(reader, entry, helpers, files)
        if problem and any(other.slug == problem.slug for other in course.problems):
            faults.append(Fault(entry, None, "Another problem's name differs only in case.", "Rename one."))
        elif problem:
            course.problems.append(problem)
    course.problems.sort(key=_place)
    return course


def _place(problem: Problem) -> tuple[float, str]:
    order = problem.settings.order
    # Padded, so that "part-2" comes before "part-10".
    return inf if order is None else order, re.sub(r"\d+", lambda digits: digits[0].zfill(9), problem.slug)


def _read_problem(
    reader: Reader, folder: Path, helpers: dict[str, Source], files: dict[str, bytes]
) -> Problem | None:
    slug = reader.slug(folder, folder.name)
    reader.check_names(folder, _PROBLEM_FILES)
    path = find(folder, "problem.toml")
    source = reader.source(path)
    data = reader.toml(source) if source else {}
    settings = None if data is None else reader.validate(ProblemSettings, data, path)
    statement = reader.source(find(folder, "statement.md"), purpose="it tells the learner what to do")
    solution = reader.source(find(folder, "solution.py"), purpose="the expected answers come from it")
    cases = reader.source(find(folder, "cases.py"), purpose="it holds EXAMPLES and HIDDEN")
    mistakes = _read_mistakes(reader, find(folder, "mistakes.toml"))
    if not (settings and statement and solution and cases):
        return None
    heading, statement = split_title(statement)
    settings.title = settings.title or heading or slug.replace("-", " ").capitalize()
    return Problem(
        slug=slug,
        settings_path=path,
        settings=settings,
        statement=statement,
        solution=solution,
        cases=cases,
        starter=reader.source(find(folder, "starter.py")),
        alternatives=reader.sources(find(folder, "alternatives"), ".py"),
        picture=reader.source(find(folder, "picture.py")),
        experiment=reader.source(find(folder, "experiment.py")),
        mistakes_path=find(folder, "mistakes.toml"),
        mistakes=mistakes,
        helpers=helpers | _read_helpers(reader, folder),
        files=files | reader.tree(find(folder, "files")),
    )


def _read_mistakes(reader: Reader, path: Path) -> dict[str, Mistake]:
    mistakes = {}
    for name, table in (((source := reader.source(path)) and reader.toml(source)) or {}).items():
        mistake = reader.validate(Mistake, table, path, within=name)
        if mistake and (mistake.forms or name in common_mistakes()):
            mistakes[name] = mistake
        elif mistake:
            remedy = 'Add a line: forms = [{ "text in solution.py" = "what replaces it" }]'
            reader.faults.append(Fault(path, line_of(path, f"[{name}"), f"`{name}` has no edit.", remedy))
    return mistakes


@cache
def common_mistakes() -> dict[str, Mistake]:
    tables = tomllib.loads(Path(__file__).with_name("common_mistakes.toml").read_text("utf-8"))
    return {name: Mistake(**table) for name, table in tables.items()}


def split_title(source: Source) -> tuple[str, Source]:
    """An opening `# Heading` is the title. Its line stays, empty, so that line numbers hold."""
    heading = re.match(r"(\s*)# +(.+)", source.text)
    if not heading:
        return "", source
    return heading[2].strip(), Source(source.path, heading[1] + source.text[heading.end() :])


def _read_helpers(reader: Reader, folder: Path) -> dict[str, Source]:
    helpers = {}
    for source in reader.sources(find(folder, "helpers"), ".py"):
        name = source.path.stem
        if name.isidentifier() and name not in {*sys.stdlib_module_names, "etude", "main", "cases"}:
            helpers[name] = source
        else:
            remedy = "Rename the file with letters, digits and underscores, unlike any module of Python's."
            reader.faults.append(Fault(source.path, None, f"A helper cannot be called `{name}`.", remedy))
    return helpers
