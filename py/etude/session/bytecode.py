"""Compiles Python for the browser. Only Pyodide's own version of Python can."""

import marshal
import sys
import warnings
from binascii import a2b_base64, b2a_base64
from importlib import import_module
from importlib.util import MAGIC_NUMBER, source_hash

from etude.session.tasks import Request, Session

_UNCHECKED_HASH = (1).to_bytes(4, "little")


async def compile_files(request: Request, _session: Session) -> dict[str, str]:
    """Base64 sources by path in, Base64 bytecode out. A file that does not compile is left out."""
    compiled = {}
    for path, encoded in request["files"].items():
        source = a2b_base64(encoded)
        try:
            with warnings.catch_warnings(action="ignore"):
                code = compile(source, path, "exec", dont_inherit=True)
        except SyntaxError:
            continue
        content = MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(source) + marshal.dumps(code)
        compiled[path] = b2a_base64(content).decode()
    return compiled


async def list_modules(request: Request, _session: Session) -> list[str]:
    """Every module in use, once Pyodide has started and those named are imported."""
    for name in request["names"]:
        import_module(name)
    return sorted({getattr(module.__spec__, "name", name) for name, module in sys.modules.items()})
