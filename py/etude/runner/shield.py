"""Keeps what code does to Python itself away from the judge, which shares the interpreter."""

import builtins
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SHIELDED = ("math", "json", "re", "ast", "difflib", "unicodedata")


class Shield:
    """The code's changes hold while the shield is lowered, and are put aside in between."""

    def __init__(self) -> None:
        self._scopes = [
            vars(builtins),
            *(vars(sys.modules[name]) for name in _SHIELDED if name in sys.modules),
        ]
        self._aside = [scope.copy() for scope in self._scopes]
        self._depth = sys.getrecursionlimit()
        self._is_lowered = False

    @contextmanager
    def lowered(self) -> Iterator[None]:
        if self._is_lowered:
            yield
            return
        self._swap()
        try:
            yield
        finally:
            self._swap()

    def _swap(self) -> None:
        # No builtin is used here, since any of them may have been replaced.
        self._is_lowered = not self._is_lowered
        current = [scope.copy() for scope in self._scopes]
        for scope in self._scopes:
            scope.update(self._aside.pop(0))
        self._aside, depth, self._depth = current, self._depth, sys.getrecursionlimit()
        sys.setrecursionlimit(depth)
