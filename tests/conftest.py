import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# The suite's modules and fixtures are millions of objects, which the collector would search again and again.
gc.set_threshold(100_000, 3, 4)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("NOCBENCH_REFERENCE_DATA")
    if not folder:
        pytest.skip("set NOCBENCH_REFERENCE_DATA to the folder of reference data")
    return Path(folder)


@pytest.fixture(autouse=True)
def no_model_credentials(monkeypatch):
    """No test may use the developer's keys, or reach the servers that they name."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_")):
            monkeypatch.delenv(name)
