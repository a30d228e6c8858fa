from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, BinaryIO, TypeAlias, final

from typing_extensions import Self

__all__ = [
    "Batch",
    "BoardRequest",
    "Checked",
    "FileRow",
    "FileRows",
    "HandRequest",
    "__version__",
    "check_answer",
    "set_interrupt_check",
]
__version__: str

_Record: TypeAlias = dict[str, Any]
_Game: TypeAlias = tuple[object, object, str, bool]

@final
class Batch:
    def __iter__(self) -> Self: ...
    def __next__(self) -> _Record: ...

@final
class BoardRequest:
    def __new__(
        cls,
        size: str | None,
        goal: object,
        metric: str,
        limits: tuple[float | None, int | str | None, int | None] | None = None,
        search: tuple[str, str, bool, bool, bool, bool] | None = None,
        only: object = None,
        /,
        *,
        column: str | None = None,
    ) -> Self: ...
    @property
    def goal(self) -> str: ...
    @property
    def only(self) -> str | None: ...
    def rows(self, file: BinaryIO) -> FileRows: ...
    def is_named_by(self, names: Iterable[object]) -> bool: ...
    def read(self, item: object, kept: _Record) -> tuple[list[Any], int, int]: ...
    def solve(self, board: object, checkpoint: str | PathLike[str] | None) -> _Record: ...
    def solve_many(self, boards: object, keep_invalid: bool) -> Batch: ...
    def check(self, board: object, moves: str | None, notation: str, review: bool) -> _Record: ...
    def draw(self, board: object, moves: str, notation: str) -> str: ...
    def build_tables(self) -> bool: ...
    def scramble(
        self,
        make: Callable[[list[Any], int], object],
        count: int,
        seed: int | None,
        mixing: tuple[int | None, int | None, bool],
        notation: str | None,
    ) -> list[Any]: ...

@final
class Checked:
    @property
    def is_right(self) -> bool: ...
    def record(self) -> _Record: ...

@final
class FileRow:
    @property
    def line(self) -> int: ...

@final
class FileRows:
    def __iter__(self) -> Self: ...
    def __next__(self) -> FileRow: ...

@final
class HandRequest:
    def __new__(
        cls,
        game: _Game,
        search: tuple[bool, bool, bool, str, float | None, int | str | None] | None = None,
        /,
        *,
        column: str | None = None,
    ) -> Self: ...
    def rows(self, file: BinaryIO) -> FileRows: ...
    def is_named_by(self, names: Iterable[object]) -> bool: ...
    def solve(self, numbers: object) -> _Record: ...
    def solve_many(self, hands: object, threads: int | None, keep_invalid: bool) -> Batch: ...
    def deal(
        self, count: int, seed: int | None, difficulty: str | None, max: int
    ) -> list[tuple[list[int], int | str | None]]: ...

def check_answer(numbers: object, answer: object, is_reply: bool, game: _Game, /) -> Checked: ...
def set_interrupt_check(check: Callable[[], object] | None) -> None: ...
