"""A batch's results as NumPy arrays. NumPy is imported only when they are asked for."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from ._results import BoardSolution

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Results take many times the room of their rows, so only this many are held at once.
_CHUNK = 1024


class BoardArrays(NamedTuple):
    """A row for each result, in order."""

    boards: NDArray[Any]
    """Boards by rows by columns, in the smallest type that holds the tiles."""
    lengths: NDArray[np.int32]
    """The length of each solution, or -1 where the status isn't `"solved"`."""
    first_moves: NDArray[np.bool_] | None
    """A column for each of `UDLR`, if the boards were solved with `first_moves=True`."""
    optimal: NDArray[np.bool_]
    """Whether each length is proved shortest."""


def to_arrays(solutions: Iterable[BoardSolution]) -> BoardArrays:
    """Gather the results of `solve_boards` in NumPy arrays.

    >>> from parlour import solve_boards
    >>> arrays = to_arrays(solve_boards(["1 2/0 3", "0 3/2 1"], first_moves=True))
    >>> arrays.boards.shape, arrays.lengths.tolist()
    ((2, 2, 2), [1, 6])
    >>> arrays.first_moves.astype(int).tolist()
    [[0, 0, 1, 0], [1, 0, 1, 0]]

    Raises:
        ValueError: If a result is invalid, the boards differ in size, or only some solutions have
            their first moves.
    """
    import numpy as np

    boards: list[NDArray[Any]] = []
    lengths: list[int] = []
    optimal, first_moves = bytearray(), bytearray()
    first: BoardSolution | None = None
    has_first_moves: set[bool] = set()
    items = iter(solutions)
    while chunk := list(islice(items, _CHUNK)):
        for each in chunk:
            first = first or each
            _require_fit(each, first, len(lengths) + 1)
            length = each.length if each.status == "solved" else None
            lengths.append(-1 if length is None else length)
            optimal.append(length is not None and bool(each.optimal))
            first_moves.extend(letter in (each.first_moves or "") for letter in "UDLR")
            if length is not None:
                has_first_moves.add(each.first_moves is not None)
        tiles = np.array([each.board for each in chunk])
        if tiles.dtype.kind == "i" and tiles.min() >= 0:
            tiles = tiles.astype(np.min_scalar_type(tiles.max()))
        boards.append(tiles.reshape(len(chunk), -1, chunk[0].width or 1))
    if len(has_first_moves) > 1:
        raise ValueError("only some of the boards were solved with first_moves=True")
    moves = np.frombuffer(first_moves, np.bool_).reshape(-1, 4)
    return BoardArrays(
        np.concatenate(boards) if boards else np.zeros((0, 0, 0), np.uint8),
        np.array(lengths, np.int32),
        None if False in has_first_moves else moves,
        np.frombuffer(optimal, np.bool_),
    )


def _require_fit(solution: BoardSolution, first: BoardSolution, number: int) -> None:
    if not isinstance(solution, BoardSolution):
        raise TypeError(
            f"to_arrays takes the results of solve_boards, not {type(solution).__name__}"
        )
    if solution.status == "invalid":
        raise ValueError(f"item {number} is invalid, and has no board: {solution.error}")
    if (solution.width, solution.height) != (first.width, first.height):
        raise ValueError(
            f"an array holds boards of one size, but item {number} is "
            f"{solution.width}x{solution.height} and the first is {first.width}x{first.height}"
        )
