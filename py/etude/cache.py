"""Slow results kept on disk, under a hash of everything that they depend on."""

import hashlib
import json
import os
from collections.abc import Callable
from pathlib import Path

import platformdirs


def digest(*parts: object) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        content = part if isinstance(part, bytes) else json.dumps(part).encode()
        hasher.update(hashlib.sha256(content).digest())
    return hasher.hexdigest()[:16]


def cache_path(name: str) -> Path:
    return Path(os.environ.get("ETUDE_CACHE") or platformdirs.user_cache_dir("etude")) / name


def cached_file(name: str, make: Callable[[], bytes]) -> Path:
    path = cache_path(name)
    if not path.exists():
        write_whole(path, make())
    return path


def write_whole(path: Path, content: bytes) -> None:
    """Nobody sees the file half written, even if the command is interrupted."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
