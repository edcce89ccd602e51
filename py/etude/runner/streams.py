"""Puts a run's own standard streams wherever code looks for them: in `sys`, and behind descriptors 0 to 2."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os import read as _read
from os import write as _write
from typing import Any, TextIO

_NAMES = ("stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__")
_DESCRIPTORS = {0: 0, 1: 1, 2: 2, "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}


@contextmanager
def standard_streams(stdin: TextIO, stdout: TextIO, stderr: TextIO) -> Iterator[None]:
    saved = {name: getattr(sys, name) for name in _NAMES}
    vars(sys).update(zip(_NAMES, (stdin, stdout, stderr) * 2, strict=True))
    vars(os).update(read=_read_descriptor, write=_write_descriptor)
    try:
        yield
    finally:
        vars(sys).update(saved)
        vars(os).update(read=_read, write=_write)


def open_file(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    """What a program gets as `open`."""
    if file in _DESCRIPTORS:
        stream = _stream(_DESCRIPTORS[file])
        return stream.buffer if "b" in mode else stream
    return open(file, mode, *arguments, **options)  # noqa: PTH123


def _stream(descriptor: int) -> Any:
    return (sys.__stdin__, sys.__stdout__, sys.__stderr__)[descriptor]


def _read_descriptor(descriptor: int, length: int) -> bytes:
    if descriptor != 0:
        return _read(descriptor, length)
    # `os.read(0, os.fstat(0).st_size)` is a common way to ask for everything, and that size is 0 here.
    return bytes(_stream(0).buffer.read1(length) if length else _stream(0).buffer.read())


def _write_descriptor(descriptor: int, data: bytes) -> int:
    return int(_stream(descriptor).buffer.write(data)) if descriptor in (1, 2) else _write(descriptor, data)
