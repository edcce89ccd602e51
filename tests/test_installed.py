"""Etude as a teacher gets it: installed, away from the checkout."""

import os
import subprocess
import sys

from harness.sites import ROOT, bundled_site

OUTSIDE = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "ETUDE_CACHE")}


def run(*command, **options):
    result = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, **{"env": OUTSIDE} | options
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(source, folder):
    run(sys.executable, "-m", "uv", "venv", folder / "venv", "--python", sys.executable)
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "uv", "pip", "install", "--python", scripts / "python", source)
    return scripts / "etude"


def files_in(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != ".etude-files.json"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_wheel_builds_the_same_site_with_no_network(tmp_path):
    run(
        sys.executable,
        "-m",
        "uv",
        "build",
        "--wheel",
        "--no-build-isolation",
        "--python",
        sys.executable,
        "-o",
        tmp_path,
        ROOT,
    )
    etude = install(next(tmp_path.glob("*.whl")), tmp_path)
    # With no index to ask, any download would fail.
    offline = OUTSIDE | {"ETUDE_CACHE": str(tmp_path / "cache"), "PIP_NO_INDEX": "1", "PATH": ""}
    run(etude, "build", "--out", "site", cwd=tmp_path, env=offline)
    built, expected = files_in(tmp_path / "site"), bundled_site()
    assert built.keys() == expected.keys()
    assert [path for path in built if built[path] != expected[path]] == []
