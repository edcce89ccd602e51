"""Records a call line by line, for the learner to step through."""

import re
import sys
from linecache import getline
from time import perf_counter
from types import FrameType
from typing import Any, TypedDict

from etude.runner.failures import brief, is_data
from etude.runner.records import FILENAME

MAX_STEPS = 2000
MAX_SECONDS = 3
_MAX_VARIABLES = 30
_COMPREHENSION = re.compile(r"\S +for ")
_UNCHANGING = (int, float, str, bool, type(None))


class Step(TypedDict):
    line: int
    function: str
    depth: int
    # Each is a name and a place in the recording's `texts`, since most values outlast many steps.
    variables: list[tuple[str, int]]
    event: str  # what the line has just done, if it returned or raised
    printed: int


class RecordingFull(BaseException):
    pass


class Recorder:
    def __init__(self, hidden: dict[str, object]) -> None:
        self.steps: list[Step] = []
        self.texts: list[str] = []
        self.full = False
        self.printed: list[str] = []
        self._hidden = hidden
        self._places: dict[str, int] = {}
        self._depth = 0
        self._raising = False
        self._last: tuple[FrameType, int] | None = None
        self._give_up = perf_counter() + MAX_SECONDS

    def trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        name = frame.f_code.co_name
        if frame.f_code.co_filename != FILENAME or (name.startswith("<") and name != "<module>"):
            return None
        if event == "call":
            self._depth += 1
            return self.trace
        note = ""
        if event == "exception":
            note = f"raises {argument[0].__name__}"
        elif event == "return":
            note = "ends" if name == "<module>" else f"returns {brief(argument)}"
        # A comprehension comes back to its line for every item, which nobody wants to step through.
        looping = (
            event == "line"
            and self._last == (frame, frame.f_lineno)
            and _COMPREHENSION.search(getline(FILENAME, frame.f_lineno))
        )
        if not looping and not (event == "return" and self._raising):
            self._record(frame, note)
        self._raising, self._last = event == "exception", (frame, frame.f_lineno)
        self._depth -= event == "return"
        return self.trace

    def _record(self, frame: FrameType, note: str) -> None:
        if len(self.steps) == MAX_STEPS or perf_counter() > self._give_up:
            self.full = True
            sys.settrace(None)
            raise RecordingFull
        shown = [
            (name, value)
            for name, value in frame.f_locals.items()
            if name.isidentifier()
            and not name.startswith("__")
            and name not in self._hidden
            and is_data(value)
        ]
        step: Step = {
            "line": frame.f_lineno,
            "function": frame.f_code.co_name,
            "depth": self._depth,
            "variables": [(name, self._place(value)) for name, value in shown[:_MAX_VARIABLES]],
            "event": note,
            "printed": len(self.printed),
        }
        self.steps.append(step)

    def _place(self, value: object) -> int:
        # For short values `repr` is many times quicker than `brief`, and tells whether they have changed.
        quick = type(value) in _UNCHANGING or (type(value) in (list, tuple) and len(value) <= 50)  # type: ignore[arg-type]
        try:
            key = repr(value) if quick else brief(value)
        except Exception:
            key = brief(value)
        if key not in self._places:
            self._places[key] = len(self.texts)
            self.texts.append(brief(value) if quick else key)
        return self._places[key]
