"""What both kinds of work need of Dask, which is imported only once they run."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from ._native import set_interrupt_check

if TYPE_CHECKING:
    from distributed import Client, Future

_PATIENCE = 5
"""The seconds without workers that pass unremarked, since Dask restarts a dead one sooner."""


def seconds_of_waiting(
    client: Client, futures: Collection[Future[Any]], waiter: str, stacklevel: int
) -> Iterator[None]:
    """Waits for any of `futures`, and yields about once a second meanwhile.

    It warns whenever the cluster is left without workers. Python shows a warning only once unless
    its text differs, so `waiter` should say how far the work has come.
    """
    import distributed

    seconds_without = 0
    while not any(future.done() for future in futures):
        with suppress(distributed.TimeoutError):
            distributed.wait(list(futures), timeout=1, return_when="FIRST_COMPLETED")
            return
        seconds_without = 0 if client.nthreads() else seconds_without + 1
        if seconds_without == _PATIENCE:
            message = f"the cluster has no workers, so {waiter}"
            warnings.warn(message, RuntimeWarning, stacklevel=stacklevel + 1)
        yield


@contextmanager
def stopping_if_cancelled() -> Iterator[None]:
    """Dask only marks a running task that nobody wants any more. This ends its searches."""
    from distributed import Reschedule, get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def check() -> None:
        if task.state == "cancelled":
            # Unlike an error, this does no harm if the task is wanted again meanwhile.
            raise Reschedule

    set_interrupt_check(check)
    try:
        yield
    finally:
        set_interrupt_check(None)
