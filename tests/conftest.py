from pathlib import Path

import hypothesis
import pytest

pytest_plugins = ["tests.fixtures"]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("There is no ../shared folder of reference data.")
    return folder
