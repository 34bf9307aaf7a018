"""Runs a test in a network namespace of its own, which has nothing but loopback."""

import functools
import os
import shutil
import subprocess
import sys

import pytest

_INSIDE = "NOCBENCH_TEST_IN_OWN_NETWORK"
_UNSHARE = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def in_own_network(test):
    """Starts pytest again for this one test, inside the namespace."""

    @functools.wraps(test)
    def outside(*arguments, **fixtures):
        if os.environ.get(_INSIDE):
            return test(*arguments, **fixtures)
        if not shutil.which("unshare") or subprocess.run([*_UNSHARE, "true"], capture_output=True).returncode:
            pytest.skip("needs unshare, ip, and the right to make a network namespace")
        name = f"{test.__code__.co_filename}::{test.__name__}"
        command = [*_UNSHARE, sys.executable, "-m", "pytest", "-q", "-m", "", "-p", "no:cacheprovider", name]
        done = subprocess.run(
            command, env=os.environ | {_INSIDE: "1"}, capture_output=True, text=True, timeout=600
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return None

    return outside
