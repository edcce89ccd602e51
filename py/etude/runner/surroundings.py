"""The helpers and data files that a course puts around the code."""

import builtins
import importlib
import shutil
import sys
from binascii import a2b_base64
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import mkdtemp

from etude.runner.records import Setting

# The judge runs in the same interpreter afterwards, and leans on these.
_SHIELDED = ("math", "json", "re", "ast", "time", "difflib", "unicodedata")


@contextmanager
def surroundings(setting: Setting) -> Iterator[dict[str, object]]:
    """Work in a new folder that holds the course's files. Yields the names that need no import."""
    folder = Path(mkdtemp())
    files = {f"{name}.py": source.encode() for name, source in setting["helpers"].items()}
    for name, content in (files | {k: a2b_base64(v) for k, v in setting["files"].items()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    search_path = list(sys.path)
    sys.path.insert(0, str(folder))
    try:
        with chdir(folder), _shield():
            yield _helper_names(setting)
    finally:
        sys.path[:] = search_path
        for name in setting["helpers"]:
            sys.modules.pop(name, None)
        shutil.rmtree(folder, ignore_errors=True)


def _helper_names(setting: Setting) -> dict[str, object]:
    return {
        name: value
        for module in setting["helpers"]
        for name, value in vars(importlib.import_module(module)).items()
        if not name.startswith("_") and getattr(value, "__module__", None) == module
    }


@contextmanager
def _shield() -> Iterator[None]:
    modules = [builtins, *(sys.modules[name] for name in _SHIELDED if name in sys.modules)]
    saved = [(vars(module), dict(vars(module))) for module in modules]
    depth = sys.getrecursionlimit()
    try:
        yield
    finally:
        for names, originals in saved:
            names.update(originals)
        sys.setrecursionlimit(depth)
