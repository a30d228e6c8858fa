"""One proof on a Dask cluster. The library keeps the account, and this carries the messages."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from ._dask import seconds_of_waiting, stopping_if_cancelled
from ._native import BoardRequest, Proof, Prover
from ._results import BoardSolution, Drawing
from ._tiles import BoardLike, Metric, Only

if TYPE_CHECKING:
    from distributed import Client, Future

_LEAST_NODES = 2e7
"""A shorter round is over before it could be shared out."""
_PARTS_PER_THREAD = 3
"""With more than two, Dask gives each to whichever thread is free, wherever the filter is."""
_PART_SECONDS = (0.05, 10.0)
_PART_SHARE = 0.1
"""A part is searched for this share of the time that its pass has taken, within those limits."""
_SAVE_SECONDS = 15


def prove(
    board: BoardLike,
    client: Client,
    *,
    size: str | None = None,
    goal: BoardLike = "blank-last",
    only: Only | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    checkpoint: str | PathLike[str] | None = None,
) -> BoardSolution:
    """Find a shortest solution and prove it, with every thread of a cluster.

    The result is that of `solve_board` with `optimal`. Ctrl-C also stops the work on the cluster.
    If the cluster has no workers, it gives a `RuntimeWarning` and waits for some.

    Args:
        board: As for `solve_board`, like `size`, `goal`, `only` and `metric`.
        client: The cluster. Its workers need the same version of `parlour`.
        time_limit: In seconds, for the whole proof.
        memory_limit: For each worker process. The default is a quarter of its machine's.
        checkpoint: A file in which to save the progress, and from which to resume. Only this
            process needs to reach it. `solve_board` and `puzzle` read and write the same.

    Raises:
        ValueError: If the board can't be read, or the options don't fit it.
        OSError: If the checkpoint can't be used.
        MemoryError: If a worker has less room than the one that planned the round.
    """
    began = time.monotonic()
    request = BoardRequest(size, goal, metric, (time_limit, memory_limit, None), None, only)
    kept: dict[str, Any] = {}
    tiles, width, height = request.read(board, kept)
    record = {"board": tiles, "width": width, "height": height}
    record |= {"goal": kept["goal"]} if "goal" in kept else {}
    proof = request.proof(record, checkpoint)
    job = _Job(record, request.goal, request.only, metric, memory_limit)
    deadline = began + (math.inf if time_limit is None else time_limit)
    run = _Run(client, proof, job, deadline, is_saved=checkpoint is not None)
    try:
        with suppress(_OutOfTime):
            while not proof.is_done:
                run.next_pass()
    finally:
        run.release()
        proof.save()
    result = proof.result(time.monotonic() - began) | kept
    return BoardSolution(result, Drawing(request.goal, metric, only=request.only))


@dataclass(frozen=True)
class _Job:
    """What every task needs to know."""

    board: dict[str, Any]
    goal: str
    only: str | None
    metric: str
    memory_limit: int | str | None

    def prover(self, threads: int) -> Prover:
        limits = (None, self.memory_limit, threads)
        request = BoardRequest(None, self.goal, self.metric, limits, None, self.only)
        return request.prover(self.board)


class _OutOfTime(Exception):
    pass


@dataclass
class _Run:
    client: Client
    proof: Proof
    job: _Job
    deadline: float
    is_saved: bool
    passes: int = 0
    saved: float = field(default_factory=time.monotonic)
    held: list[Future[Any]] = field(default_factory=list)
    """What the tasks of this pass depend on."""
    out: list[Future[Any]] = field(default_factory=list)
    """The tasks whose results are awaited."""

    def next_pass(self) -> None:
        self.passes += 1
        threads = self.client.nthreads().values() or [1]
        crew = {
            "threads": sum(threads),
            "most_threads": max(threads),
            "least_nodes": _LEAST_NODES,
            "seconds_left": None if math.isinf(self.deadline) else self.deadline - time.monotonic(),
            "is_saved": self.is_saved,
        }
        self.out.append(self._submit(_lead, self.job, self.proof.standing(), crew))
        orders, has_filter = self.proof.begin(*self._results())
        self.proof.save()
        filled = self._fill(orders, sum(threads)) if has_filter else None
        began, is_first, wanted = time.monotonic(), True, _PARTS_PER_THREAD * sum(threads)
        while self.proof.is_in_pass:
            seconds = (time.monotonic() - began) * _PART_SHARE
            seconds = min(max(seconds, _PART_SECONDS[0]), _PART_SECONDS[1])
            if seconds > 1:
                wanted = _PARTS_PER_THREAD * max(sum(self.client.nthreads().values()), 1)
            for part in self.proof.deal(wanted):
                self.out.append(self._submit(_search, self.job, orders, filled, part, seconds))
            for report in self._results():
                self.proof.report(report)
            if is_first:
                # The first part has waited for the filter.
                began, is_first = time.monotonic(), False
        self.release()

    def _fill(self, orders: object, count: int) -> Future[Any]:
        """The whole filter, from a share for each thread, merged in pairs."""
        pieces = [self._submit(_fill, self.job, orders, index, count) for index in range(count)]
        while len(pieces) > 1:
            pairs = zip(pieces[::2], pieces[1::2], strict=False)
            pieces = [self._submit(_merge, *pair) for pair in pairs] + pieces[len(pieces) & ~1 :]
        self.held += pieces
        return pieces[0]

    def _submit(self, task: Callable[..., Any], *arguments: object) -> Future[Any]:
        # Dask groups tasks by their names, and each pass's parts should be a group of their own.
        key = (f"parlour{task.__name__}-{id(self):x}{self.passes:08x}", uuid4().hex)
        return self.client.submit(task, *arguments, key=key, pure=False)

    def _results(self) -> list[Any]:
        """Waits for some of the tasks that are out."""
        waiter = f"prove is waiting for some (pass {self.passes}). Start workers, or press Ctrl-C"
        self._keep_time()
        for _ in seconds_of_waiting(self.client, self.out, waiter, stacklevel=4):
            self._keep_time()
        done = {future for future in self.out if future.done()}
        results = self.client.gather(list(done))
        self.out = [future for future in self.out if future not in done]
        return list(results)

    def _keep_time(self) -> None:
        now = time.monotonic()
        if now >= self.deadline:
            raise _OutOfTime
        if now >= self.saved + _SAVE_SECONDS:
            self.proof.save()
            self.saved = now

    def release(self) -> None:
        """Stops the tasks. A notebook keeps the traceback of a Ctrl-C, and so would keep them."""
        while self.out or self.held:
            (self.out or self.held).pop().release()


@stopping_if_cancelled()
def _lead(job: _Job, standing: object, crew: dict[str, object]) -> object:
    from distributed import get_worker

    return job.prover(get_worker().state.nthreads).lead(standing, crew)


@stopping_if_cancelled()
def _fill(job: _Job, orders: object, index: int, count: int) -> tuple[object, bytes]:
    return job.prover(1).fill(orders, index, count)


def _merge(first: tuple[object, bytes], second: tuple[object, bytes]) -> tuple[object, bytes]:
    return Prover.merge(first, second)


@stopping_if_cancelled()
def _search(
    job: _Job, orders: object, filled: tuple[object, bytes] | None, part: object, seconds: float
) -> object:
    return job.prover(1).search(orders, filled, part, seconds)
