"""The worker's side of the boundary. No other file imports Pyodide."""

import traceback
from json import dumps, loads
from typing import Any

from pyodide.ffi import can_run_sync, run_sync

from etude.session.interpreter import adjust_interpreter
from etude.session.tasks import perform

adjust_interpreter()


class WorkerHost:
    def __init__(self, worker: Any) -> None:
        # Each attribute of a JavaScript object costs a new proxy, so look them up once.
        self._emit, self._fetch, self._read_line = worker.emit, worker.fetch, worker.readLine
        self._write, self._set_deadline = worker.write, worker.setDeadline

    def emit(self, kind: str, **fields: object) -> None:
        self._emit(dumps({"kind": kind, **fields}))

    def write(self, stream: str, text: str) -> None:
        self._write(stream, text)

    def set_deadline(self, seconds: float) -> None:
        self._set_deadline(seconds)

    def can_wait(self) -> bool:
        return bool(can_run_sync())

    def read_line(self) -> str | None:
        line = run_sync(self._read_line())
        return line if isinstance(line, str) else None

    async def fetch(self, asset: str) -> str:
        return str(await self._fetch(asset))


async def handle(request: str, worker: Any) -> None:
    """The one entry point: a JSON request in, events out, and a "result" or "crash" event last."""
    host = WorkerHost(worker)
    try:
        host.emit("result", json=dumps(await perform(loads(request), host)))
    except BaseException as error:
        host.emit("crash", detail="".join(traceback.format_exception(error)))
