"""Sliding tiles."""

from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from typing import Any, Literal, TypeAlias, overload

from ._native import BoardRequest
from ._records import items_of
from ._results import Board, BoardSolution, Drawing, MovesCheck, ProofEstimate

BoardLike: TypeAlias = str | Iterable[Any]
Only: TypeAlias = str | Iterable[int | str]
Metric: TypeAlias = Literal["single", "multi"]
Notation: TypeAlias = Literal["tile", "blank", "numbers"]
Algorithm: TypeAlias = Literal["auto", "astar", "idastar", "bfs", "greedy"]
Heuristic: TypeAlias = Literal["auto", "misplaced", "manhattan", "linear-conflict", "patterns"]


def _of_tiles(heuristic: Heuristic | Callable[[Board], float]) -> object:
    """A user's function, as one of tiles and a width."""
    if callable(heuristic):
        return lambda tiles, width: heuristic(Board(tiles, width))
    return heuristic


def solve_board(
    board: BoardLike,
    *,
    size: str | None = None,
    goal: BoardLike = "blank-last",
    only: Only | None = None,
    metric: Metric = "single",
    algorithm: Algorithm = "auto",
    heuristic: Heuristic | Callable[[Board], float] = "auto",
    weight: float | None = None,
    optimal: bool = False,
    fast: bool = False,
    all: bool = False,
    first_moves: bool = False,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    checkpoint: str | PathLike[str] | None = None,
) -> BoardSolution:
    """Solve a board. An unsolvable board, or a limit that runs out, is a result and not an error.

    >>> solve_board([[1, 2, 3], [4, 5, 6], [0, 7, 8]]).moves
    'LL'

    Args:
        board: Text in any form that `puzzle` reads, a list of tiles, a list of rows or an array.
            The blank is 0. A record such as `{"board": ..., "goal": ...}` does too.
        size: Columns by rows, as in `"4x3"`, for a flat board that isn't square.
        goal: `"blank-last"`, `"blank-first"`, `"snail"` or a board. Its tiles may be any labels
            and may repeat, if the board has the same ones. `"?"` is a cell where anything may end.
        only: The part of the goal that counts: `"row"`, `"fringe"` or a list of tiles.
        metric: `"multi"` counts a push of several tiles as one move.
        algorithm: The search. The default is the fastest.
        heuristic: The estimate that guides it. For A* or greedy search it may be your own function
            of a `Board`. That may be too high, so it never makes a solution `optimal`.
        weight: Run weighted A*, whose solution is at most this many times as long as a shortest.
        optimal: Give a solution only if it is proved shortest. By default a small board gets a
            shortest one, and a big board the best that a few seconds find.
        fast: Give the best solution found in the time limit.
        all: Also list every shortest solution, up to 100,000.
        first_moves: Also give every move that starts a shortest solution. It implies `optimal`.
        time_limit: In seconds, the building of tables included.
        memory_limit: Bytes, or a size such as `"4G"`. The default is a quarter of the machine's.
        threads: The default is one for each core.
        checkpoint: A file in which an optimal search saves its progress, and from which it resumes.

    Raises:
        ValueError: If the board can't be read, or the options don't fit it or each other.
        OSError: If the checkpoint can't be used.
    """
    limits = (time_limit, memory_limit, threads)
    search = (algorithm, _of_tiles(heuristic), weight, optimal, fast, all, first_moves)
    request = BoardRequest(size, goal, metric, limits, search, only)
    return BoardSolution(
        request.solve(board, checkpoint), Drawing(request.goal, metric, only=request.only)
    )


def solve_boards(
    boards: Iterable[BoardLike] | PathLike[str],
    *,
    size: str | None = None,
    goal: BoardLike = "blank-last",
    only: Only | None = None,
    metric: Metric = "single",
    algorithm: Algorithm = "auto",
    heuristic: Heuristic | Callable[[Board], float] = "auto",
    weight: float | None = None,
    optimal: bool = False,
    fast: bool = False,
    all: bool = False,
    first_moves: bool = False,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    keep_invalid: bool = False,
    column: str | None = None,
) -> Iterator[BoardSolution]:
    """Solve boards on every core, and yield a result for each, in order.

    `boards` is read only a bounded way ahead, so it may be endless. Dropping the iterator stops the
    work. The options are those of `solve_board`, and the time limit is for each board.

    >>> [solution.length for solution in solve_boards(["1 2/0 3", "0 2/1 3"])]
    [1, 2]

    A bad board raises when its turn comes. With `keep_invalid` it gives a result whose status is
    `"invalid"` instead, as in `puzzle batch`.

    Dicts, the rows of a pandas, Polars or Arrow table, and the file at a `Path` are read as
    `puzzle batch` reads records: each may have its own `goal`, and other fields come back in
    `input`. `column` names their fields, as in `"start"` or `"board=start,goal=end"`.
    """
    limits = (time_limit, memory_limit, threads)
    search = (algorithm, _of_tiles(heuristic), weight, optimal, fast, all, first_moves)
    request = BoardRequest(size, goal, metric, limits, search, only, column=column)
    drawing = Drawing(request.goal, metric, only=request.only)
    records = request.solve_many(items_of(boards, request), keep_invalid)
    return (BoardSolution(record, drawing) for record in records)


def estimate_proof(
    board: BoardLike,
    *,
    size: str | None = None,
    goal: BoardLike = "blank-last",
    only: Only | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> ProofEstimate:
    """Say in a few seconds what `solve_board` with `optimal` would take, and solve nothing.

    >>> found = estimate_proof("8 6 7/2 5 4/3 0 1")
    >>> found.upper_bound, found.seconds < 10
    (31, True)

    The options are those of `solve_board`. `time_limit` is for the estimate itself.
    """
    request = BoardRequest(size, goal, metric, (time_limit, memory_limit, threads), None, only)
    return ProofEstimate(
        request.estimate_proof(board), Drawing(request.goal, metric, only=request.only)
    )


def check_moves(
    board: BoardLike,
    moves: str | None = None,
    *,
    review: bool = False,
    notation: Notation = "tile",
    size: str | None = None,
    goal: BoardLike = "blank-last",
    only: Only | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> MovesCheck:
    """Say whether `moves` solve a board or, without moves, whether any can.

    >>> check = check_moves("1 2 3/4 5 6/7 0 8", "RLL")
    >>> check.status, check.excess
    ('right', 2)

    Right moves are measured against a shortest solution, if one is found within `time_limit`, or
    else in 2 seconds. `notation` says whether letters name the direction of the tile or of the
    blank, or the moves are the numbers of tiles. The other options are those of `solve_board`.

    With `review`, right moves also get their `mistakes` and a `shorter` route. That takes a minute
    at most up to 16 cells and 5 seconds beyond, or `time_limit`.

    Raises:
        ValueError: If the board or the moves can't be read. An illegal move is only wrong.
    """
    request = BoardRequest(size, goal, metric, (time_limit, memory_limit, threads), None, only)
    record = request.check(board, moves, notation, review)
    shown = moves if moves and record["legal"] else ""
    return MovesCheck(record, Drawing(request.goal, metric, shown, notation, request.only))


@overload
def scramble(
    steps: int | None = None,
    *,
    count: None = None,
    format: Literal["board"] = "board",
    seed: int | None = None,
    unique: bool = False,
    distance: int | None = None,
    size: str | None = None,
    goal: BoardLike = "blank-last",
    only: Only | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Board: ...
@overload
def scramble(
    steps: int | None = None,
    *,
    count: int,
    format: Literal["board"] = "board",
    seed: int | None = None,
    unique: bool = False,
    distance: int | None = None,
    size: str | None = None,
    goal: BoardLike = "blank-last",
    only: Only | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> list[Board]: ...
@overload
def scramble(
    steps: int | None = None,
    *,
    count: None = None,
    format: Literal["moves"],
    notation: Notation = "tile",
    seed: int | None = None,
    unique: bool = False,
    distance: int | None = None,
    size: str | None = None,
    goal: BoardLike = "blank-last",
    only: Only | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> str: ...
@overload
def scramble(
    steps: int | None = None,
    *,
    count: int,
    format: Literal["moves"],
    notation: Notation = "tile",
    seed: int | None = None,
    unique: bool = False,
    distance: int | None = None,
    size: str | None = None,
    goal: BoardLike = "blank-last",
    only: Only | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> list[str]: ...
def scramble(
    steps: int | None = None,
    *,
    count: int | None = None,
    format: Literal["board", "moves"] = "board",
    notation: Notation = "tile",
    seed: int | None = None,
    unique: bool = False,
    distance: int | None = None,
    size: str | None = None,
    goal: BoardLike = "blank-last",
    only: Only | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> Board | list[Board] | str | list[str]:
    """Make a random solvable board, or a list of `count` of them.

    >>> solve_board(scramble(size="3x3", distance=20)).length
    20

    Args:
        steps: Walk this many random steps from the goal. By default all boards are equally likely.
        count: At most ten million, and fewer for boards larger than 4x4.
        format: `"moves"` gives the moves that take the goal to each board, in `notation`.
        seed: Gives the boards that `puzzle scramble` does, on every platform and in every version.
        unique: Give no board twice.
        distance: The exact length of a shortest solution, for up to 16 cells.
        size: Columns by rows. The default is `"4x4"`.
        time_limit: The seconds to look for each board at a `distance`, 60 by default.

    The other options are those of `solve_board`.

    Raises:
        ValueError: If there aren't enough `unique` boards.
        TimeoutError: If no board at `distance`, or no new one, was found in time.
    """
    if format not in ("board", "moves"):
        raise ValueError(f"unknown format {format!r}: choose from board, moves")
    request = BoardRequest(size, goal, metric, (time_limit, memory_limit, threads), None, only)
    mixing, written = (steps, distance, unique), notation if format == "moves" else None
    boards = request.scramble(Board, 1 if count is None else count, seed, mixing, written)
    return boards[0] if count is None else boards


def build_tables(
    size: str | None = None,
    *,
    goal: BoardLike = "blank-last",
    only: Only | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Load or build the largest tables for `size`, 4x4 by default, as `puzzle tables build` does.

    Searches do this by themselves, as far as their work repays it. Call it before timing them, or
    before forking workers, which then share one copy. It returns false if a limit stopped it.
    """
    limits = (time_limit, memory_limit, threads)
    return BoardRequest(size, goal, metric, limits, None, only).build_tables()
