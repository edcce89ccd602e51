"""A draft and the course's helpers as one file for desktop Python."""

import re
from json import loads

from etude.judge.records import Problem
from etude.runner.surroundings import course_files
from etude.session.tasks import Request, Session

_PREAMBLE = '''\
# Etude problem: {slug}
# Name: {name}
# Student ID: {student_id}
{futures}

def _set_up_course(files):
    """Make the course's helpers and data files available, as they are in the browser."""
    import atexit, os, pathlib, shutil, sys, tempfile

    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name, content in files.items():
        path = pathlib.Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    sys.path.insert(0, folder)
    if not all(name.endswith(".py") for name in files):
        os.chdir(folder)


def plot(*data, **options):
    print("(A plot is drawn here in the browser.)")


_set_up_course({files!r})
{imports}
# Your code starts here.

'''

_FUTURE = re.compile(r"^from __future__ import .*\n?", re.MULTILINE)
_MICROPIP = re.compile(r"^([ \t]*)(import micropip|await micropip\.install\(.*\))[ \t]*(#.*)?$", re.MULTILINE)


async def script(request: Request, session: Session) -> str:
    problem: Problem = loads(request["problem"])
    setting, code = problem["setting"], request["code"].removeprefix("\ufeff")
    names = (await session.surroundings(setting)).names()
    imports = "".join(f"from {value.__module__} import {name}\n" for name, value in names.items())
    files = course_files(setting)
    name, student_id = (" ".join(request.get(field, "").split()) for field in ("name", "studentId"))
    futures = "".join(_FUTURE.findall(code))
    preamble = _PREAMBLE.format(
        slug=request["slug"], name=name, student_id=student_id, futures=futures, files=files, imports=imports
    )
    return preamble + _MICROPIP.sub(r"\1pass  # Browser only; use pip here: \2", _FUTURE.sub("", code))
