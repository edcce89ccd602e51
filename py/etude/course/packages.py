"""The packages that a course gives its learners."""

import zipfile
from dataclasses import dataclass
from email import message_from_bytes
from pathlib import Path

from packaging.utils import parse_wheel_filename

from etude.bundled_files import WHEELS
from etude.course.faults import Fault, line_of
from etude.course.model import Course
from etude.runner.records import Package

INSTALLER = "micropip"


@dataclass(frozen=True)
class Wheel:
    path: Path
    package: Package
    licence: str


def gather_wheels(course: Course, faults: list[Fault]) -> dict[str, Wheel]:
    bundled = {str(parse_wheel_filename(path.name)[0]): path for path in WHEELS.iterdir()}
    wheels = {}
    for name in [INSTALLER, *course.settings.packages]:
        if name in bundled:
            wheels[name] = _describe(bundled[name])
        else:
            place = line_of(course.settings_path, "packages", name)
            faults.append(Fault(course.settings_path, place, f"There is no package `{name}`.", "Use numpy."))
    return wheels


def _describe(path: Path) -> Wheel:
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        about = [name for name in names if name.split("/")[0].endswith(".dist-info")]
        metadata = message_from_bytes(
            archive.read(next(name for name in about if name.endswith("/METADATA")))
        )
        texts = [archive.read(name) for name in about if "LICEN" in name.upper() or "COPYING" in name.upper()]
    imports = {name.split("/")[0].split(".")[0] for name in names if name.endswith((".pyc", ".py", ".so"))}
    licence = b"\n\n".join(texts).decode(errors="replace") or f"Licence: {metadata['License']}"
    return Wheel(path, {"wheel": path.name, "imports": sorted(imports), "requires": []}, licence)
