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
_LIKELY = [
    *("bisect", "collections", "copy", "dataclasses", "fractions", "heapq", "random", "statistics", "string"),
    *("__future__", "_sitebuiltins", "_ast_unparse", "encodings.ascii", "encodings.unicode_escape"),
]


def engine_files() -> list[Path]:
    package = ROOT / "py/etude"
    folders = [package / name for name in ("runner", "judge", "session")]
    return [package / "__init__.py", *(path for folder in folders for path in folder.glob("*.py"))]


def build() -> None:
    shutil.copyfile(PYODIDE / "pyodide.asm.wasm", RUNTIME / "wasm")
    stock = PYODIDE / "python_stdlib.zip"
    sources = read_zip(stock)
    engine = {path.relative_to(ROOT / "py").as_posix(): path.read_bytes() for path in engine_files()}
    with TemporaryDirectory() as folder:
        # The compiler itself starts from source.
        uncompiled = Path(folder) / "core"
        uncompiled.write_bytes(make_zip(sources | engine | {"etude/library.txt": b""}))
        with Headless(runtime_assets() | {"core": uncompiled}) as python:
            needed = set(python.request("bytecode.list_modules", names=_LIKELY))
            name = f"library/{digest(stock.read_bytes(), engine['etude/session/bytecode.py'])}"
            library = read_zip(cached_file(name, lambda: make_zip(to_bytecode(sources, python))))
            core = to_bytecode(engine, python)
    core |= {path: library.pop(path) for path in list(library) if _module_name(path) in needed}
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


def _module_name(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
