import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import dask
import pytest
from clusters import local_client

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Keeps the tests' tables out of the user's cache folder."""
    os.environ["PARLOUR_CACHE"] = str(tmp_path_factory.mktemp("tables"))


@pytest.fixture
def program():
    """Runs `puzzle` or `make24` from the workspace's dev build."""
    folder = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug"

    def run(name, *arguments, stdin=None):
        command = [folder / name, *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=60)

    return run


@pytest.fixture
def script(tmp_path):
    """Runs code in a new process with no tables, and returns what it prints."""

    def run(code):
        command = [sys.executable, "-c", "import parlour\n" + textwrap.dedent(code)]
        environment = os.environ | {"PARLOUR_CACHE": str(tmp_path / "tables")}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        # By default the cluster gives up on a killed worker that a busy machine restarts slowly.
        dask.config.set({"distributed.deploy.lost-worker-timeout": "10 minutes"}),
        local_client(tmp_path_factory.mktemp("dask"), workers=2) as client,
    ):
        yield client


@pytest.fixture
def ctrl_c_is_heard():
    """A shell's background jobs start with it ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)
