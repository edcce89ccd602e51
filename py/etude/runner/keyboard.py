"""Standard input: typed by the learner under Run, and absent while a function is judged."""

import io
from collections.abc import Callable

from etude.runner.clock import Clock
from etude.runner.host import replay
from etude.runner.output import Screen


class NoInput(EOFError):
    pass


class _Lines(io.RawIOBase):
    def __init__(self, next_line: Callable[[], str | None]) -> None:
        self._next_line = next_line
        self._pending = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if not self._pending and (line := self._next_line()) is not None:
            self._pending = (line + "\n").encode(errors="replace")
        chunk, self._pending = self._pending[: len(buffer)], self._pending[len(buffer) :]
        buffer[: len(chunk)] = chunk
        return len(chunk)


def _stream(next_line: Callable[[], str | None]) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedReader(_Lines(next_line)), "utf-8")


def typed(clock: Clock, screen: Screen, answers: list[str | None]) -> io.TextIOWrapper:
    """`answers` are the lines typed before a replay."""
    earlier = list(answers)
    clock.skip_sleeps = bool(earlier)

    def next_line() -> str | None:
        if earlier:
            line = earlier.pop(0)
            clock.skip_sleeps = bool(earlier)
        elif clock.host.can_wait():
            with clock.paused():
                line = clock.host.read_line()
        else:
            replay(clock.host)
        if line is not None:
            screen.write("input", line + "\n")
        return line

    return _stream(next_line)


def given(text: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")


def absent() -> io.TextIOWrapper:
    def refuse() -> str:
        raise NoInput("there is no input to read")

    return _stream(refuse)
