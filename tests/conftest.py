import gc
from pathlib import Path

import hypothesis
import pytest

pytest_plugins = ["tests.fixtures"]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_collection_finish():
    """As in the server: the collector need not go through the loaded modules again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("There is no ../shared folder of reference data.")
    return folder
