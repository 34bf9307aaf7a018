import pytest

from nocbench.suites.load import load_suite
from tests.support.lab import served, write_lab


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    return load_suite(write_lab(tmp_path_factory.mktemp("lab")))


@pytest.fixture
def serve(lab, tmp_path, monkeypatch):
    monkeypatch.setattr("nocbench.runs.serving.user_config_path", lambda name: tmp_path / "config")
    return lambda suite=lab, **options: served(suite, tmp_path / "run", **options)
