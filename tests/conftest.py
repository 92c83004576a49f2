import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["serving"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data beside the checkout. CI must have it."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        if os.environ.get("CI"):
            pytest.fail(f"CI needs the public data in {folder}")
        pytest.skip("needs the public data in ../shared")
    return folder
