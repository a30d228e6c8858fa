"""Real worker processes, which listen on 127.0.0.1 alone."""

import time
from contextlib import contextmanager

from distributed import Client, LocalCluster


@contextmanager
def local_client(folder, workers, threads=1, **options):
    with (
        LocalCluster(
            host="127.0.0.1",
            n_workers=workers,
            threads_per_worker=threads,
            dashboard_address=None,
            worker_dashboard_address=None,
            # Even with no dashboard, two schedulers would both want its port.
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=folder,
            **options,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
