import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.installation import ROOT

pytestmark = pytest.mark.installation

SHOW_PAGE_AND_STYLE = """
from django.contrib.staticfiles.finders import find
from django.template.loader import get_template
print(get_template("base.html").origin.name, find("css/tokens.css"))
"""


def test_the_wheel_carries_its_pages_and_styles(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    command = [sys.executable, "-c", "from adjudication.cli import main; main()"]
    printed = subprocess.check_output(
        [*command, "shell", "--no-imports", "-v0", "-c", SHOW_PAGE_AND_STYLE],
        cwd=site,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "adjudication.config.settings"},
        text=True,
    )
    package = site / "adjudication"
    assert printed == f"{package}/templates/base.html {package}/static/css/tokens.css\n"
