"""Etude and its peers on one host, each set up as its documentation advises, and doing the same work."""

import gzip
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from etude.bundled_files import WHEELS, bundled_course
from etude.cache import cached_file
from etude.wheels import download
from harness.host import Host, Reply
from harness.sites import FLAGSHIP, ROOT, SOLUTION, bundled_site

PAGES = {"Etude": FLAGSHIP, "Pyodide": "stock.html", "PyScript": "pyscript.html"}

HELPER = (bundled_course() / "helpers/flat_sales.py").read_text("utf-8")
EXAMPLES = """
print(fit_standardised([[1], [2], [3], [4], [5], [6]], [9, 11, 15, 16, 21, 24], 0.1, 50))
print(fit_standardised([[1, 10], [2, 30], [3, 20], [4, 40]], [5, 9, 8, 13], 0.1, 1))
"""
WORK = HELPER + SOLUTION + EXAMPLES


NUMPY = next(WHEELS.glob("numpy-*")).name


def _published_numpy() -> bytes:
    with TemporaryDirectory() as folder:
        download(["--no-deps", "--require-hashes", "-r", str(ROOT / "py/bundler/wheels.lock")], Path(folder))
        return Path(folder, NUMPY).read_bytes()


def peer_files() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in (Path(__file__).parent / "pages").iterdir()}
    for name, folder in {
        "pyodide": "site/node_modules/pyodide",
        "pyscript": "tests/node_modules/@pyscript/core/dist",
    }.items():
        files |= {
            f"{name}/{path.name}": path.read_bytes() for path in (ROOT / folder).iterdir() if path.is_file()
        }
    # Stock Pyodide gets the wheel as it is published.
    files[NUMPY] = cached_file(f"stock/{NUMPY}", _published_numpy).read_bytes()
    return files | {"work.py": WORK.encode()}


@cache
def _gzip(body: bytes) -> bytes:
    return gzip.compress(body, 9)


def _as_a_good_host(path: str, reply: Reply) -> None:
    reply.headers["Cache-Control"] = "no-cache" if path.endswith(".html") else "max-age=31536000, immutable"
    if reply.status == 200 and not path.endswith((".bin", ".whl")):
        reply.body, reply.headers["Content-Encoding"] = _gzip(reply.body), "gzip"


def shared_host() -> Host:
    host = Host(bundled_site() | peer_files(), prefix="/")
    host.alter = _as_a_good_host
    for path, body in host.files.items():
        if not path.endswith(".map"):
            _as_a_good_host(path, Reply(body))
    return host
