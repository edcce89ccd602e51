"""Real Pyodide for the commands: the site's own worker, under Deno, with no access to anything."""

import json
import os
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from deno import find_deno_bin

from etude.bundled_files import RUNTIME

_MAX_REPLY_BYTES = 200_000_000


class Died(Exception):
    """A request ended without a result."""

    def __init__(self, ending: dict[str, Any]) -> None:
        self.timed_out = ending["kind"] == "time-limit"
        label = ending.get("label", "Python")
        if self.timed_out:
            super().__init__(f"{label} took longer than {ending['limit']:g} s")
        else:
            super().__init__(f"{label} crashed the interpreter: {ending.get('detail', '').strip()}")


class Headless:
    """Starts on first use. `assets` are the only files that it can read."""

    def __init__(self, assets: dict[str, Path]) -> None:
        self._assets = assets
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def request(self, task: str, *, reuse: bool = True, patience: float = 900, **fields: object) -> Any:
        """Unless `reuse`, the next request gets a new interpreter. `patience` bounds the whole request."""
        process = self._process or self._start()
        assert process.stdin and process.stdout
        started = time.monotonic()
        backstop = threading.Timer(patience, process.kill)
        backstop.start()
        try:
            with suppress(BrokenPipeError):
                process.stdin.write(json.dumps({"task": task, "reuse": reuse, **fields}).encode() + b"\n")
                process.stdin.flush()
            while line := process.stdout.readline(_MAX_REPLY_BYTES):
                if line.startswith(b'{"kind":'):
                    ending = json.loads(line)
                    if ending["kind"] == "result":
                        return json.loads(ending["json"])
                    raise Died(ending)
            self.close()
            if time.monotonic() - started >= patience:
                raise Died({"kind": "time-limit", "label": "The code", "limit": patience})
            raise Died({"kind": "crash", "detail": "Deno stopped"})
        finally:
            backstop.cancel()

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._home.cleanup()
            self._process = None

    def _start(self) -> subprocess.Popen[bytes]:
        # Deno gives even an unprivileged script some storage, so each process has a folder to itself.
        self._home = TemporaryDirectory(prefix="etude-", ignore_cleanup_errors=True)
        paths = {name: str(path.resolve()) for name, path in self._assets.items()}
        readable = ",".join(path.replace(",", ",,") for path in paths.values())
        closed = ["--no-prompt", "--no-config", "--no-remote", "--no-npm", "--deny-import", "--no-code-cache"]
        script = str(RUNTIME / "headless.js")
        environment = {"DENO_DIR": self._home.name, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        self._process = subprocess.Popen(
            [find_deno_bin(), "run", *closed, f"--allow-read={readable}", script, json.dumps(paths)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._home.name,
            # Windows cannot start a program without SYSTEMROOT.
            env=environment | {key: value for key, value in os.environ.items() if key == "SYSTEMROOT"},
        )
        return self._process
