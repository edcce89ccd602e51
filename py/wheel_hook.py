"""Puts the runtime, the front end and the bundled course in the wheel."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        source = Path(self.root) / "py"
        subprocess.run([sys.executable, "-m", "bundler"], cwd=source, check=True)
        for folder, target in ((source / "etude/bundled", "bundled"), (source / "course", "bundled/course")):
            for path in folder.rglob("*"):
                if path.is_file() and not {"__pycache__", "stamps"} & set(path.relative_to(folder).parts):
                    build_data["force_include"][str(path)] = (
                        f"etude/{target}/{path.relative_to(folder).as_posix()}"
                    )
