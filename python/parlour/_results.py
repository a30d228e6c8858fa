"""What the functions return."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any, Literal, NamedTuple, cast

from ._cards import draw_hand
from ._native import BoardRequest


class Board(list[Any]):
    """A list of tiles row by row, with 0 for the blank, that remembers its shape.

    It prints as `1 2 3/4 5 6/7 0 8`, and shows as a picture in a notebook. If any tile's label
    isn't a number, all are strings.
    """

    __slots__ = ("width",)

    def __init__(self, tiles: Iterable[int | str], width: int) -> None:
        super().__init__(tiles)
        self.width = width

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self) // self.width

    @property
    def rows(self) -> list[list[Any]]:
        """The tiles as a list of rows."""
        return [self[start : start + self.width] for start in range(0, len(self), self.width)]

    def __str__(self) -> str:
        return "/".join(" ".join(map(str, row)) for row in self.rows) + "/" * (self.height == 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (list(self), self.width)

    def _repr_svg_(self) -> str:
        is_ordinary = set(self) == set(range(len(self)))
        return (Drawing() if is_ordinary else Drawing(str(Board("?" * len(self), self.width)))).of(
            self
        )


class Hand(list[int]):
    """A list of numbers that remembers its target, and the rules that it was dealt under.

    It prints as `3 3 8 8 = 24`, and shows as a picture in a notebook.
    """

    __slots__ = ("allow", "in_order", "no_fractions", "ops", "rules", "target")

    def __init__(
        self,
        numbers: Iterable[int],
        target: int | str = 24,
        rules: str | None = None,
        ops: str | None = None,
        no_fractions: bool | None = None,
        allow: str | None = None,
        in_order: bool | None = None,
    ) -> None:
        super().__init__(numbers)
        self.target = target
        self.rules = rules
        self.ops = ops
        self.no_fractions = no_fractions
        self.allow = allow
        self.in_order = in_order

    def __str__(self) -> str:
        return f"{' '.join(map(str, self))} = {self.target}"

    def __reduce__(self) -> tuple[Any, ...]:
        rules = (self.rules, self.ops, self.no_fractions, self.allow, self.in_order)
        return Hand, (list(self), self.target, *rules)

    def _repr_svg_(self) -> str:
        return draw_hand(self, self.target)


class Drawing(NamedTuple):
    """What a board's picture needs beyond the record."""

    goal: str = "blank-last"
    metric: str = "single"
    moves: str = ""
    notation: str = "tile"
    only: str | None = None

    def of(self, board: Board) -> str:
        request = BoardRequest(None, self.goal, self.metric, None, None, self.only)
        return request.draw(board, self.moves, self.notation)


class _Result:
    """A program's JSON record, as attributes. A field that doesn't apply is `None`."""

    def __init__(self, record: dict[str, Any]) -> None:
        self.__dict__ = record

    def _record(self) -> dict[str, Any]:
        return vars(self)

    def to_dict(self) -> dict[str, Any]:
        """The record that the program prints as JSON, without the fields that don't apply."""
        return deepcopy(self._record())

    def __eq__(self, other: object) -> bool:
        return self._record() == other._record() if isinstance(other, _Result) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (vars(self).copy(),)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._record().items())
        return f"{type(self).__name__}({fields})"


class _BoardResult(_Result):
    __slots__ = ("_drawing",)

    width: int | None = None
    """The number of columns."""
    height: int | None = None
    """The number of rows."""
    goal: Any = None
    """The goal that a record brought."""
    input: dict[Any, Any] | None = None
    """A record's other fields."""

    def __init__(self, record: dict[str, Any], drawing: Drawing) -> None:
        self.__dict__ = record
        self._drawing = drawing._replace(goal=self.goal) if self.goal else drawing

    @property
    def board(self) -> Board | None:
        """The board that was asked about."""
        return Board(vars(self)["board"], self.width) if self.width else None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (vars(self).copy(), self._drawing)


class BoardSolution(_BoardResult):
    """What a search of a board found. A notebook shows the board after each move."""

    status: Literal["solved", "unsolvable", "limit", "invalid"]
    """How the search ended."""
    length: int | None = None
    """The solution's length in the chosen metric."""
    moves: str | None = None
    """A letter for each single-tile move: the direction in which the tile slides."""
    optimal: bool | None = None
    """True only when the solution is proved shortest."""
    first_moves: str | None = None
    """With `first_moves`, the letters of every move that starts a shortest solution."""
    lower_bound: int | None = None
    """No solution is shorter than this."""
    nodes: int | None = None
    """The nodes generated."""
    seconds: float | None = None
    """The time spent searching, without the loading or building of tables."""
    note: str | None = None
    """Why there is no solution, or what stopped the search."""
    solutions: list[str] | None = None
    """With `all`, every shortest solution."""
    line: int | None = None
    """An invalid item's place in its batch, counting from 1."""
    error: str | None = None
    """What is wrong with an invalid item."""

    def _repr_svg_(self) -> str | None:
        board = self.board
        return self._drawing._replace(moves=self.moves or "").of(board) if board else None


class ProofEstimate(_BoardResult):
    """Roughly what a proof would take."""

    status: Literal["estimated", "unsolvable", "limit"]
    """Whether there is an estimate."""
    lower_bound: int | None = None
    """No solution is shorter than this."""
    upper_bound: int | None = None
    """A solution of this length exists."""
    nodes: float | None = None
    """The nodes that the proof would generate."""
    seconds: float | None = None
    """Its time on this machine, once its tables are ready."""
    bytes: int | None = None
    """The memory that it would use."""
    note: str | None = None
    """Why there is no estimate, or that the true figures are larger still."""


class MovesCheck(_BoardResult):
    """The verdict on a board, or on moves from it. A notebook shows legal moves."""

    status: Literal["right", "wrong", "solvable", "unsolvable"]
    """One of the first two if moves were given, and else one of the last two."""
    solvable: bool
    """Whether any moves can solve the board."""
    legal: bool | None = None
    """Whether every move is legal."""
    illegal_move: int | None = None
    """The first illegal move, counting single-tile moves from 1."""
    illegal_board: int | None = None
    """The first board of a path that doesn't follow, counting from 1."""
    reversed: bool | None = None
    """Whether a path was listed from the goal to the start."""
    note: str | None = None
    """What else is amiss with a path's text."""
    length: int | None = None
    """The length of legal moves in the chosen metric."""
    optimal: bool | None = None
    """Whether right moves are a shortest solution, if that was proved either way."""
    excess: int | None = None
    """How much longer right moves are than a shortest solution, if that was proved."""
    lower_bound: int | None = None
    """No solution is shorter than this. It comes with right moves."""
    reason: str | None = None
    """Why the moves are wrong, or the board unsolvable."""
    mistakes: list[dict[str, Any]] | None = None
    """With `review`, each `move` that lost, with what was `played`, the `best` and its `cost`."""
    shorter: str | None = None
    """With `review`, the shortest solution found."""
    unproved: int | None = None
    """With `review`, how many of the first moves could not be judged one by one, if any."""

    def _repr_svg_(self) -> str | None:
        board = self.board
        return self._drawing.of(board) if board else None


class HandSolution(_Result):
    """What a search of a hand found. Negative numbers and fractions are text, such as `'1/2'`."""

    status: Literal["solved", "unsolvable", "limit", "invalid", "right", "wrong"]
    """How the search ended or, in a batch, the verdict on a record's `answer`."""
    numbers: list[int | str] | None = None
    """The hand, in the order given."""
    target: int | str | None = None
    """The number to make."""
    expression: str | None = None
    """The most elegant answer for up to 6 numbers, and a tidy one for more."""
    closest: dict[str, Any] | None = None
    """For a Countdown round with no solution, the nearest `value` and its `expression`."""
    solutions: list[str] | None = None
    """With `all`, the distinct solutions, most elegant first."""
    steps: list[dict[str, Any]] | None = None
    """With `steps`, each operation's `operands`, `operator`, `result` and the numbers `left`."""
    difficulty: float | None = None
    """With `rate`, a number that grows with hardness."""
    limit: Literal["time", "memory"] | None = None
    """The limit that stopped the work early."""
    note: str | None = None
    """What to know about a hand that has no solution, or about a list of solutions with extras."""
    bound: int | None = None
    """With extras, there is no solution whose numerators and denominators keep within this."""
    answer: str | None = None
    """The answer that a record in a batch brought to be checked."""
    reason: str | None = None
    """What is wrong with that answer."""
    value: int | str | None = None
    """What it makes, when it keeps the rules but misses the target."""
    step: int | None = None
    """Its first step that fails, counting from 1."""
    input: dict[Any, Any] | None = None
    """In a batch, a record's other fields."""
    line: int | None = None
    """An invalid item's place in its batch, counting from 1."""
    error: str | None = None
    """What is wrong with an invalid item."""

    def _repr_svg_(self) -> str | None:
        if self.numbers is None:
            return None
        answer = f"{self.expression} = {self.target}" if self.expression else self.status
        closest = self.closest and "closest: {expression} = {value}".format_map(self.closest)
        return draw_hand(self.numbers, self.target, answer, closest or None)


class Coverage(HandSolution):
    """What a hand makes of a run of targets. It is solved if any is made."""

    made: int | None = None
    """How many of the targets are made."""
    missing: list[int | str] | None = None
    """The targets that have no solution."""
    undecided: list[int | str] | None = None
    """The targets that a limit left open, if any."""

    @property
    def results(self) -> list[HandSolution]:
        """The result for each target, lowest first."""
        return [HandSolution(record) for record in vars(self).get("results", [])]

    def _repr_svg_(self) -> str | None:
        results = self.results
        if self.numbers is None or not results:
            return super()._repr_svg_()
        targets = f"{results[0].target} to {results[-1].target}"
        missing = self.missing and "not made: " + ", ".join(map(str, self.missing))
        return draw_hand(self.numbers, targets, f"made {self.made}", missing or None)


class AnswerCheck(_Result):
    """The verdict on an answer. Negative numbers and fractions are text, such as `'1/2'`."""

    __slots__ = ("_make_record", "status")

    status: Literal["right", "wrong", "limit"]
    """Whether the answer solves the hand. `limit` is for a "No solution" that can't be settled."""

    def __init__(
        self, status: Literal["right", "wrong", "limit"], make_record: Callable[[], dict[str, Any]]
    ) -> None:
        self.status = status
        self._make_record = make_record

    def _record(self) -> dict[str, Any]:
        if not vars(self):
            self.__dict__ = self._make_record()
        return vars(self)

    @property
    def numbers(self) -> list[int | str]:
        """The hand, in the order given."""
        return cast("list[int | str]", self._record().get("numbers"))

    @property
    def target(self) -> int | str:
        """The number to make."""
        return cast("int | str", self._record().get("target"))

    @property
    def answer(self) -> str | None:
        """The answer that was checked, unless a reply held none."""
        return cast("str | None", self._record().get("answer"))

    @property
    def reason(self) -> str | None:
        """What is wrong with it."""
        return cast("str | None", self._record().get("reason"))

    @property
    def value(self) -> int | str | None:
        """What it makes, when it keeps the rules but misses the target."""
        return cast("int | str | None", self._record().get("value"))

    @property
    def step(self) -> int | None:
        """In wrong working, the first step that fails, counting from 1."""
        return cast("int | None", self._record().get("step"))

    @property
    def bound(self) -> int | None:
        """With extras, "No solution" is right for numerators and denominators up to this."""
        return cast("int | None", self._record().get("bound"))

    def __reduce__(self) -> tuple[Any, ...]:
        return AnswerCheck, (self.status, self._record().copy)

    def _repr_svg_(self) -> str:
        verdict = f"{self.status}: {self.reason}" if self.reason else self.status
        return draw_hand(self.numbers, self.target, self.answer, verdict)


class StepCheck(_Result):
    """The verdict on unfinished working."""

    numbers: list[int | str]
    """The hand, in the order given."""
    target: int | str
    """The number to make."""
    legal: bool
    """Whether every step is true, uses numbers that are there, and keeps the rules."""
    left: list[int | str] | None = None
    """The numbers that legal steps leave, with the latest result last."""
    solvable: bool | None = None
    """Whether those can still make the target, if the search settled it."""
    reason: str | None = None
    """What is wrong with steps that aren't legal."""
    step: int | None = None
    """The first of them, counting from 1."""
    bound: int | None = None
    """With extras, no solution is left whose numerators and denominators keep within this."""


class Marks(_Result):
    """One pupil's marks."""

    total: int
    """How many answers are right."""

    @property
    def questions(self) -> list[AnswerCheck]:
        """The verdict for each question, in order."""
        return [AnswerCheck(record["status"], record.copy) for record in vars(self)["questions"]]
