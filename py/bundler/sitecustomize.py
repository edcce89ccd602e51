"""Runs inside Pyodide before Pyodide's own modules load, to make their loading quick.

`etude.session.interpreter` puts back the collector and the real modules.
"""

import gc
import sys
import zipimport
from importlib import import_module
from types import ModuleType
from typing import Any

# Start-up makes little garbage, and looking for it takes a sixth of the time.
gc.disable()


def _stand_in(module: str) -> None:
    """Until start-up is over, a module that does nothing but pass calls on to the real one."""

    def get(name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *arguments, **options: getattr(import_module(module), name)(*arguments, **options)

    sys.modules[module] = ModuleType(module)
    vars(sys.modules[module])["__getattr__"] = get


# Pyodide's C code takes a few functions from asyncio, and traceback calls a few of _colorize.
# Most runs need neither, and they are nearly half of all the importing.
_stand_in("asyncio")
_stand_in("_colorize")


def _get_filename(self: zipimport.zipimporter, fullname: str) -> str:
    """The original unmarshals the whole module just to name its file. Ours hold only bytecode."""
    stem = self.prefix + fullname.rpartition(".")[2] + ("/__init__" if self.is_package(fullname) else "")
    if self.archive.startswith(("/lib/", "/assets/")):
        return f"{self.archive}/{stem}.pyc"
    return _original_get_filename(self, fullname)


_original_get_filename = zipimport.zipimporter.get_filename
zipimport.zipimporter.get_filename = _get_filename  # type: ignore[method-assign]
