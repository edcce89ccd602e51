"""Runs inside Pyodide before Pyodide's own modules load, to make their loading quick.

`etude.session.interpreter` turns the collector and asyncio back on.
"""

import gc
import sys
import zipimport
from importlib import import_module
from types import ModuleType
from typing import Any

# Start-up makes little garbage, and looking for it takes a sixth of the time.
gc.disable()


def _from_asyncio(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    return lambda *arguments, **options: getattr(import_module("asyncio"), name)(*arguments, **options)


# Pyodide's C code takes a few functions from asyncio as it starts. Most runs never call them,
# and the real module is a third of all the importing.
sys.modules["asyncio"] = ModuleType("asyncio")
vars(sys.modules["asyncio"])["__getattr__"] = _from_asyncio


def _get_filename(self: zipimport.zipimporter, fullname: str) -> str:
    """The original unmarshals the whole module just to name its file. Ours hold only bytecode."""
    stem = self.prefix + fullname.rpartition(".")[2] + ("/__init__" if self.is_package(fullname) else "")
    if self.archive.startswith(("/lib/", "/assets/")):
        return f"{self.archive}/{stem}.pyc"
    return _original_get_filename(self, fullname)


_original_get_filename = zipimport.zipimporter.get_filename
zipimport.zipimporter.get_filename = _get_filename  # type: ignore[method-assign]
