"""Time limits. Code can catch the exception or never reach a check, so the page keeps a watchdog too."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import perf_counter
from types import FrameType

from etude.runner.failures import learner_line
from etude.runner.host import Host


class TimeLimit(BaseException):
    pass


class Clock:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.deadline = inf
        self.expired = False
        self.line: int | None = None
        self.skip_sleeps = False

    @contextmanager
    def limit(self, label: str, seconds: float) -> Iterator[None]:
        self.expired, self.line = False, None
        handler = signal.signal(signal.SIGINT, self._expire)
        sleep, time.sleep = time.sleep, self._sleep  # type: ignore[assignment]
        self._set(seconds, label)
        try:
            yield
        finally:
            self._set(inf)
            time.sleep = sleep
            signal.signal(signal.SIGINT, handler)

    @contextmanager
    def paused(self) -> Iterator[None]:
        remaining = self.deadline - perf_counter()
        self._set(inf)
        try:
            yield
        finally:
            self._set(remaining)

    def _set(self, seconds: float, label: str = "") -> None:
        self.deadline = perf_counter() + seconds
        self.host.set_deadline(seconds, label)

    def _expire(self, _signal: int, frame: FrameType | None) -> None:
        if self.deadline == inf:
            return
        self.expired, self.line = True, learner_line(frame)
        self.host.emit("overdue", line=self.line)
        raise TimeLimit

    def _sleep(self, seconds: float) -> None:
        """A sleeping interpreter checks no signals, and would lose the line."""
        if self.skip_sleeps:
            return
        remaining = max(self.deadline - perf_counter(), 0)
        if seconds <= remaining:
            return self.host.sleep(seconds)
        self.host.set_deadline(inf)
        self.host.sleep(remaining)
        self._expire(signal.SIGINT, sys._getframe())
