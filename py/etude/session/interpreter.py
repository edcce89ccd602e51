"""Makes Pyodide behave as learners expect Python to."""

import functools
import gc
import importlib.util
import os
import random
import sys
import tempfile

# Each level of a cached recursion takes two frames, so this allows the usual thousand levels.
RECURSION_LIMIT = 2200


def adjust_interpreter() -> None:
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.dont_write_bytecode = True
    sys.argv = ["main.py"]
    tempfile.tempdir = "/tmp"
    _cache_without_c_stack()
    _undo_start_up_shortcuts()


def _undo_start_up_shortcuts() -> None:
    if sys.modules.pop("sitecustomize", None):
        del sys.modules["asyncio"], sys.modules["_colorize"]
        # Frozen objects are never searched again, so no run pays for what start-up made.
        gc.freeze()
        gc.enable()


def _cache_without_c_stack() -> None:
    """The C wrapper of `functools.cache` overflows a browser's small stack, which kills Python."""
    assert functools.__spec__ and functools.__spec__.loader
    pure = importlib.util.module_from_spec(functools.__spec__)
    accelerator, sys.modules["_functools"] = sys.modules["_functools"], None  # type: ignore[assignment]
    functools.__spec__.loader.exec_module(pure)
    sys.modules["_functools"] = accelerator
    vars(functools)["_lru_cache_wrapper"] = pure._lru_cache_wrapper


def make_chance_repeat(seed: str) -> None:
    """A replayed run must draw what it drew before, even from generators that seed themselves from the system."""
    source = random.Random(seed)
    os.urandom = vars(random)["_urandom"] = source.randbytes
    reseed = random.Random.seed

    def repeatable_seed(self: random.Random, a: int | None = None, version: int = 2) -> None:
        reseed(self, source.getrandbits(128) if a is None else a, version)

    random.Random.seed = repeatable_seed  # type: ignore[method-assign,assignment]
    random.seed = vars(random)["_inst"].seed
    random.seed()
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(source.getrandbits(32))
