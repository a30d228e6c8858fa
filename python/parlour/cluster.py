"""Labels and proofs on a Dask cluster. The extra `parlour[cluster]` installs Dask."""

from __future__ import annotations

import json
from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from inspect import signature
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ._dask import seconds_of_waiting, stopping_if_cancelled
from ._journal import Record, open_labels, skip_labelled
from ._native import BoardRequest, FileRow
from ._proof import prove
from ._records import as_json, items_of
from ._tiles import BoardLike, solve_boards

if TYPE_CHECKING:
    from distributed import Client, Future

__all__ = ["label_boards", "prove"]

_MAX_CHUNK_SIZE = 100_000
_CHUNKS_PER_THREAD = 8
"""How far the cluster may run ahead of a slow chunk."""
_LEAST_THREADS = 16
"""Workers may be yet to join, and a cluster that adapts starts them only for waiting tasks."""

_Labels: TypeAlias = tuple[bytes, Counter[str]]
"""A chunk's lines, and how many have each status."""


def label_boards(
    boards: Iterable[BoardLike] | str | PathLike[str],
    output: str | PathLike[str],
    client: Client,
    *,
    chunk_size: int = 200,
    **options: Any,
) -> Counter[str]:
    """Solve boards on a cluster, and write the records of `puzzle batch` to `output`, in order.

    Run again with the same boards and options, it continues where it stopped. It keeps the options
    beside `output`, in a file whose name ends in `.resume`. Ctrl-C also stops its work on the
    cluster. If the cluster has no workers, it gives a `RuntimeWarning` and waits for some.

    Args:
        boards: Any iterable of boards, a table, or the path of a file that `puzzle batch` reads.
        output: A JSON Lines file. Only this process needs to reach it, or `boards`.
        client: The cluster. Its workers need `parlour` installed.
        chunk_size: The boards in one task. Aim at a second or so of work.
        options: Those of `solve_boards`, except `threads` and `keep_invalid`: a task has one
            thread, and a bad board gives an `"invalid"` record.

    Returns:
        How many records of the whole file have each status.

    Raises:
        ValueError: If `output` was begun with other boards or options. It is left as it was.
        BlockingIOError: If another run is writing it.
    """
    if not isinstance(chunk_size, int) or not 1 <= chunk_size <= _MAX_CHUNK_SIZE:
        raise ValueError(f"chunk_size must be a whole number from 1 to {_MAX_CHUNK_SIZE}")
    request, options = _checked(options)
    items = _items(items_of(Path(boards) if isinstance(boards, str) else boards, request), request)
    if isinstance(boards, str | PathLike):
        # A file of another kind should be refused before anything is written.
        items = chain(list(islice(items, 1)), items)

    with open_labels(Path(output), options) as (file, began_by_lines):
        statuses, items = skip_labelled(file, items, began_by_lines)
        # As text, a chunk is one object to Dask, which would otherwise search it for futures.
        chunks = map(json.dumps, iter(lambda: list(islice(items, chunk_size)), []))
        # A notebook keeps the traceback of a Ctrl-C, and with it any generator that is left open.
        with closing(_in_order(client, chunks, options)) as results:
            for lines, counts in results:
                file.write(lines)
                file.flush()
                statuses += counts
    return statuses


def _checked(options: dict[str, Any]) -> tuple[BoardRequest, dict[str, Any]]:
    """A reader of boards, and the options that aren't at their defaults, as JSON values."""
    for name in options.keys() & {"threads", "keep_invalid"}:
        raise TypeError(f"label_boards() doesn't take {name}")
    if callable(options.get("heuristic")):
        raise TypeError("label_boards() stores its options, so its heuristic must be a name")
    if options.get("only") is not None:
        options = options | {
            "only": BoardRequest(None, "blank-last", "single", None, None, options["only"]).only
        }
    solve_boards((), **options)
    defaults = {name: each.default for name, each in signature(solve_boards).parameters.items()}
    full = defaults | options
    request = BoardRequest(full["size"], full["goal"], full["metric"], column=full["column"])
    plain = json.loads(json.dumps(options | {"goal": request.goal}, default=float))
    return request, {name: value for name, value in plain.items() if value != defaults[name]}


def _items(boards: Iterable[object], request: BoardRequest) -> Iterator[Record]:
    """Each board in the fields of its record, or else its whole invalid record."""
    for place, board in enumerate(boards, 1):
        line = board.line if isinstance(board, FileRow) else place
        kept: Record = {}
        try:
            tiles, width, height = request.read(board, kept)
        except (TypeError, ValueError) as error:
            item = {"status": "invalid", "line": line, "error": str(error)}
        else:
            item = {"board": tiles, "width": width, "height": height, "line": line}
        yield item | {name: as_json(value) for name, value in kept.items()}


def _in_order(
    client: Client, chunks: Iterator[str], options: dict[str, Any]
) -> Generator[_Labels, None, None]:
    """Each chunk's result. Few are with Dask at once, since `Client.map` would take them all."""
    pending: deque[Future[_Labels]] = deque()
    window = done = 0

    def oldest() -> _Labels:
        nonlocal done
        waiter = (
            f"label_boards is waiting for some (chunks done: {done}). Start workers, or press "
            "Ctrl-C: the same call continues the run later"
        )
        for _ in seconds_of_waiting(client, [pending[0]], waiter, stacklevel=4):
            pass
        done += 1
        return pending.popleft().result()

    try:
        for count, chunk in enumerate(chunks):
            if count % _LEAST_THREADS == 0:
                threads = sum(client.nthreads().values())
                window = _CHUNKS_PER_THREAD * max(threads, _LEAST_THREADS)
            pending.append(client.submit(_label_chunk, chunk, options, pure=False))
            while pending and (len(pending) >= window or pending[0].done()):
                yield oldest()
        while pending:
            yield oldest()
    finally:
        for future in pending:
            future.release()


@stopping_if_cancelled()
def _label_chunk(chunk: str, options: dict[str, Any]) -> _Labels:
    """Runs on a worker, whose threads share one solver, with its tables and its memory limit."""
    items = json.loads(chunk)
    fields = ("board", "width", "height", "goal")
    boards = [
        {name: item[name] for name in fields if name in item} for item in items if "board" in item
    ]
    options = {name: value for name, value in options.items() if name != "column"}
    solutions = solve_boards(boards, threads=1, keep_invalid=True, **options)
    records = []
    for item in items:
        record = vars(next(solutions)) if "board" in item else item
        # A board that the options don't fit keeps its tiles, and its place in the whole input.
        names = item if record["status"] == "invalid" else ("goal", "input")
        records.append(record | {name: item[name] for name in names if name in item})
    lines = "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)
    return lines.encode(), Counter(record["status"] for record in records)
