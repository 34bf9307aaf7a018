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
