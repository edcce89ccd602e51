import shutil

import pytest

from harness.sites import SMALL_COURSE


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(SMALL_COURSE, tmp_path / "course")
