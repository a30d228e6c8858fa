"""A board from a screenshot or a photo."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypeAlias

from . import _native
from ._results import Board, _Result
from ._tiles import check_moves

PictureLike: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview


class Reading(_Result):
    """A board as a picture shows it."""

    width: int
    """The number of columns."""
    height: int
    """The number of rows."""
    kind: Literal["numbers", "pieces", "guess"]
    """What the tiles were read by."""
    corners: list[tuple[float, float]]
    """The board's corners in pixels, clockwise from the top left."""
    cells: list[dict[str, Any]]
    """Row by row: each cell's `tile`, `confidence`, `alternatives` and `corners`."""
    doubt: Literal["cells", "frame", "several-boards", "guess"] | None = None
    """Why a person should look the board over before it is used."""
    warning: str | None = None
    """A sentence on the doubt."""
    likeliest_swap: tuple[int, int] | None = None
    """The two tiles that were likeliest to be taken for each other."""
    note: str | None = None
    """A sentence that names those tiles, if the board can't reach `goal`."""

    @property
    def board(self) -> Board:
        """The tiles that were read."""
        return Board((cell["tile"] for cell in self.cells), self.width)

    @property
    def goal(self) -> Board:
        """The tiles of the solved picture, in which alike ones share a number; or `1, 2, ... 0`."""
        return Board(vars(self).get("goal") or [*range(1, len(self.cells)), 0], self.width)

    def __repr__(self) -> str:
        return f"Reading(board='{self.board}', kind={self.kind!r}, doubt={self.doubt!r})"


class DoubtfulReading(ValueError):
    """A picture that may have been misread."""

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.reading = reading
        """The best guess."""

    def __str__(self) -> str:
        return f"{self.reading.warning}. The best guess is {self.reading.board}"


def read_picture(
    picture: PictureLike,
    *,
    solved: PictureLike | None = None,
    size: str | None = None,
    crop: str | Iterable[int] | None = None,
    corners: str | Iterable[Iterable[float]] | None = None,
) -> Reading:
    """Find a board in a screenshot or a photo, and read it.

    Solve it with `solve_board(reading.board, goal=reading.goal)`.

    Args:
        picture: A PNG, JPEG or WebP file: its path or its bytes.
        solved: The finished picture, for tiles that show pieces of it.
        size: Columns by rows, as in `"4x3"`.
        crop: The left, top, width and height of the part that holds the board, in pixels.
        corners: The x and y of the board's four corners in a photo, clockwise from the top left.

    Raises:
        DoubtfulReading: If the board may have been misread. It holds the best guess.
        ValueError: If the file isn't such a picture, passes a limit, or shows no puzzle.
        OSError: If a file can't be read.
    """
    files = _bytes("picture", picture), None if solved is None else _bytes("solved", solved)
    record, warning, advice = _native.read_picture(*files, size, _text(crop), _text(corners))
    reading = Reading(record)
    if check_moves(reading.board, goal=reading.goal).status == "unsolvable":
        reading.note = advice
    if warning:
        reading.warning = warning
        raise DoubtfulReading(reading)
    return reading


def _bytes(name: str, picture: PictureLike) -> bytes:
    if isinstance(picture, bytes | bytearray | memoryview):
        return bytes(picture)
    if not isinstance(picture, str | os.PathLike):
        raise TypeError(f"{name} must be a path or a file's bytes, not {type(picture).__name__}")
    with Path(picture).open("rb") as file:
        return file.read(_native.MAX_PICTURE_BYTES + 1)


def _text(numbers: Any) -> str | None:
    """Numbers or pairs of them, as `puzzle` takes them."""
    if numbers is None or isinstance(numbers, str):
        return numbers
    if isinstance(numbers, Iterable):
        return ",".join(str(_text(part)) for part in numbers)
    return str(numbers)
