"""Programs that some tests need."""

import os
import shutil

import pytest


def require(*names):
    """The path of the first of these programs on PATH. With none, CI fails and others skip."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"{names[0]} is not installed."
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)
