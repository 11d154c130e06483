"""Where things are, in a checkout and in an installed wheel."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_IS_INSTALLED = (_PACKAGE / "templates").is_dir()

# The wheel carries templates/ and static/ inside the package.
ASSETS_DIR = _PACKAGE if _IS_INSTALLED else _PACKAGE.parent


def default_data_dir() -> Path:
    if not _IS_INSTALLED:
        return _PACKAGE.parent / "data"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "adjudica"
