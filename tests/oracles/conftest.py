import os

import pytest

from tests.support.real.lab import lacking


@pytest.fixture(autouse=True)
def real_programs(request):
    """`make oracles` turns these tests on. Then a missing program is a failure, never a silent skip."""
    reason = lacking(*request.module.PROGRAMS)
    if not os.environ.get("NOCBENCH_TEST_ORACLES"):
        pytest.skip(reason or "starts real routers: run `make oracles`")
    if reason:
        pytest.fail(reason, pytrace=False)
