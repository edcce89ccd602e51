"""Splits Pyodide's standard library in two, as bytecode: a core to start from, and the rest for later."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from bundler.front_end import PYODIDE, ROOT
from etude.archives import make_zip, read_zip
from etude.bundled_files import RUNTIME, WHEELS, runtime_assets
from etude.cache import cached_file, digest
from etude.headless import Headless
from etude.wheels import compile_wheel, download, to_bytecode

# In the core though start-up does not need them: a first Run is likely to.
# Pyodide also reaches for asyncio from C, as in `input()`, where a missing module could not be replayed.
_LIKELY = """
    __future__ _colorize _sitebuiltins asyncio bisect collections copy dataclasses encodings.ascii
    encodings.unicode_escape fractions heapq random statistics string
""".split()  # noqa: SIM905

# The runner has its own `time.sleep`, which knows of deadlines.
_START_LOOP = b"\n_initialize_event_loop()\ntime.sleep = _orig_sleep\n"


def engine_files() -> list[Path]:
    package = ROOT / "py/etude"
    folders = [package / name for name in ("runner", "judge", "session")]
    return [package / "__init__.py", *(path for folder in folders for path in folder.glob("*.py"))]


def build() -> None:
    shutil.copyfile(PYODIDE / "pyodide.asm.wasm", RUNTIME / "wasm")
    sources = _start_event_loop_with_asyncio(read_zip(PYODIDE / "python_stdlib.zip"))
    engine = {path.relative_to(ROOT / "py").as_posix(): path.read_bytes() for path in engine_files()}
    engine["sitecustomize.py"] = (ROOT / "py/bundler/sitecustomize.py").read_bytes()
    with TemporaryDirectory() as folder:
        # The compiler itself starts from source.
        uncompiled = Path(folder) / "core"
        uncompiled.write_bytes(make_zip(sources | engine | {"etude/library.txt": b""}))
        with Headless(runtime_assets() | {"core": uncompiled}) as python:

            def compile_once(files: dict[str, bytes], *, slim: bool) -> dict[str, bytes]:
                name = f"library/{digest(make_zip(files), slim, engine['etude/session/bytecode.py'])}"
                return read_zip(cached_file(name, lambda: make_zip(to_bytecode(files, python, slim=slim))))

            needed = set(python.request("bytecode.list_modules", names=_LIKELY))
            first = {path: sources.pop(path) for path in list(sources) if _module_name(path) in needed}
            core = compile_once(first, slim=True) | to_bytecode(engine, python, slim=True)
            library = compile_once(sources, slim=False)
    index = "\n".join(_module_name(path) for path in sorted(library) if path.endswith(".pyc"))
    (RUNTIME / "core").write_bytes(make_zip(core | {"etude/library.txt": index.encode()}))
    # Each worker holds a copy of this one, so it stays compressed.
    (RUNTIME / "library").write_bytes(make_zip(library, compress=True))


def build_wheels() -> None:
    shutil.rmtree(WHEELS, ignore_errors=True)
    WHEELS.mkdir(parents=True)
    with TemporaryDirectory() as folder, Headless(runtime_assets()) as python:
        download(["--no-deps", "--require-hashes", "-r", str(ROOT / "py/bundler/wheels.lock")], Path(folder))
        for wheel in Path(folder).iterdir():
            (WHEELS / wheel.name).write_bytes(compile_wheel(wheel, python))


def _start_event_loop_with_asyncio(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Pyodide imports asyncio to set up its event loop. Turn that round, so that both wait until needed."""
    eager, found, _ = sources["pyodide/__init__.py"].partition(b"from .webloop import _initialize_event_loop")
    assert found, "Pyodide no longer starts its event loop there"
    return sources | {
        # Snapshots expect the JavaScript objects that the loop imports to be the first that Python holds.
        "pyodide/__init__.py": eager + b"from pyodide_js._api import scheduleCallback as _\n",
        "pyodide/webloop.py": sources["pyodide/webloop.py"] + _START_LOOP,
        "asyncio/__init__.py": sources["asyncio/__init__.py"] + b'\n__import__("pyodide.webloop")\n',
    }


def _module_name(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix(".py").removesuffix("/__init__").replace("/", ".")
