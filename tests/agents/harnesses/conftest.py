import pytest

from nocbench.suites.load import load_suite
from tests.support.lab import write_lab
from tests.support.model_server import ModelServer, Refuse
from tests.support.outside_programs import isolate


@pytest.fixture(autouse=True)
def programs(monkeypatch, tmp_path):
    """The folder that is the PATH. A request that a test does not expect goes to a server of our own."""
    folder = isolate(monkeypatch, tmp_path)
    with ModelServer(lambda request: Refuse(400, "unexpected")) as server:
        for provider in ("OPENAI", "ANTHROPIC"):
            monkeypatch.setenv(f"{provider}_BASE_URL", server.url)
        yield folder


@pytest.fixture
def lab(tmp_path):
    return load_suite(write_lab(tmp_path / "lab"))


@pytest.fixture
def one_task(lab):
    return lab.select(tasks=["1"])
