import pytest

from tests.support.radio import real_release, small_release


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NOCBENCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def small(tmp_path):
    return small_release(tmp_path / "release")


@pytest.fixture(scope="session")
def release(reference_data, tmp_path_factory):
    return real_release(reference_data, tmp_path_factory)
