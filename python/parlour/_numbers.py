"""The 24 game, Countdown and Krypto."""

from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Literal, SupportsFloat, TypeAlias

from . import _native
from ._records import items_of, numbers_as_strings
from ._results import AnswerCheck, Coverage, HandSolution, StepCheck

NumberLike: TypeAlias = str | SupportsFloat
HandLike: TypeAlias = str | Iterable[NumberLike]
Rules: TypeAlias = Literal["24", 24, "countdown", "krypto", "countdown-task"]
Extras: TypeAlias = str | Iterable[str]
Span: TypeAlias = int | str | range | tuple[int, int]


def solve_hand(
    numbers: HandLike,
    *,
    target: NumberLike | None = None,
    rules: Rules | None = None,
    ops: str | None = None,
    no_fractions: bool | None = None,
    allow: Extras | None = None,
    in_order: bool | None = None,
    all: bool = False,
    steps: bool = False,
    rate: bool = False,
    algorithm: Literal["auto", "enumerate"] = "auto",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> HandSolution:
    """Solve a hand exactly. No solution, or a limit that runs out, is a result and not an error.

    >>> solve_hand([2, 5, 5, 10]).expression
    '(5-2/10)*5'

    Args:
        numbers: Up to 16, as a list, an array, text such as `"25 50 3 6 = 303"`, or a record such
            as `{"nums": [4, 6], "target": 10}`. A float stands for the decimal that it prints as.
        target: The number to make. The 24 rules fall back on 24, and the others need one.
        rules: `"24"`, the default, uses every number and allows fractions. `"countdown"` uses any
            of them, with whole values above zero. `"krypto"` uses every number, with whole values
            from zero up. `"countdown-task"` is `"24"` with negation. For this option and the next
            four, the default of a dealt `Hand` is what it was dealt under.
        ops: The operators allowed, by default `"+-*/"`.
        no_fractions: Allow only whole values along the way.
        allow: Any of `power`, `factorial`, `root`, `join`, `point` and `minus`, or `all`, as a list
            or with commas between them. Values are then searched up to the result's `bound`.
        in_order: Keep the numbers in the order given.
        all: List the distinct solutions, for up to 8 numbers.
        steps: Show the working.
        rate: Estimate the difficulty, for up to 6 numbers.
        algorithm: `"enumerate"` tries every expression, and gives the same answers more slowly.
        time_limit: In seconds. By default there is none up to 8 numbers, and 10 s beyond. With
            extras the 10 s hold past 5 numbers, and for `all`.
        memory_limit: Bytes, or a size such as `"4G"`. The default is 1 GiB.

    Raises:
        ValueError: If the hand can't be read, or doesn't fit the rules.
    """
    search = (all, steps, rate, algorithm, time_limit, memory_limit)
    request = _native.HandRequest((target, rules, ops, no_fractions, allow, in_order), search)
    return HandSolution(request.solve(numbers))


def solve_targets(
    numbers: HandLike,
    targets: Span,
    *,
    rules: Rules | None = None,
    ops: str | None = None,
    no_fractions: bool | None = None,
    allow: Extras | None = None,
    in_order: bool | None = None,
    all: bool = False,
    steps: bool = False,
    rate: bool = False,
    algorithm: Literal["auto", "enumerate"] = "auto",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> Coverage:
    """Solve a hand for up to 100,000 targets, which share one search and its limits.

    `targets` is text such as `"1-100"`, a pair or a range. The options are those of `solve_hand`.

    >>> coverage = solve_targets([4, 4, 4, 4], "10-20", allow="join,root")
    >>> coverage.made, coverage.missing, coverage.results[0].expression
    (10, [19], '(44-4)/4')

    Raises:
        ValueError: If the hand can't be read, doesn't fit the rules, or names a target.
    """
    search = (all, steps, rate, algorithm, time_limit, memory_limit)
    request = _native.HandRequest((None, rules, ops, no_fractions, allow, in_order), search)
    return Coverage(request.solve_targets(numbers, targets))


def solve_hands(
    hands: Iterable[HandLike] | PathLike[str],
    *,
    target: NumberLike | None = None,
    rules: Rules | None = None,
    ops: str | None = None,
    no_fractions: bool | None = None,
    allow: Extras | None = None,
    in_order: bool | None = None,
    all: bool = False,
    steps: bool = False,
    rate: bool = False,
    algorithm: Literal["auto", "enumerate"] = "auto",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    targets: Span | None = None,
    threads: int | None = None,
    keep_invalid: bool = False,
    column: str | None = None,
    numbers_as_text: bool = False,
) -> Iterator[HandSolution]:
    """Solve hands on every core, and yield a result for each, in order.

    `hands` is read only a bounded way ahead, so it may be endless. Dropping the iterator stops the
    work. The options are those of `solve_hand`, and a hand's own target comes before `target`.

    >>> [solution.status for solution in solve_hands(["9 7 7 6", "9 7 7 6 = 29"])]
    ['unsolvable', 'solved']

    A bad hand raises when its turn comes. With `keep_invalid` it gives a result whose status is
    `"invalid"` instead, as in `make24 batch`. With `targets`, each result is a `Coverage`, as from
    `solve_targets`.

    Dicts, the rows of a pandas, Polars or Arrow table, and the file at a `Path` are read as
    `make24 batch` reads records: one with an `answer` is checked, and other fields come back in
    `input`. `column` names their fields, as in `"numbers=input,target=output"`. With
    `numbers_as_text`, every card, target and value in the results is a string.
    """
    search = (all, steps, rate, algorithm, time_limit, memory_limit)
    request = _native.HandRequest(
        (target, rules, ops, no_fractions, allow, in_order), search, column=column
    )
    records = request.solve_many(items_of(hands, request), threads, keep_invalid, targets)
    result = HandSolution if targets is None else Coverage
    return map(result, map(numbers_as_strings, records) if numbers_as_text else records)


def check_answer(
    numbers: HandLike,
    answer: str,
    *,
    target: NumberLike | None = None,
    rules: Rules | None = None,
    ops: str | None = None,
    no_fractions: bool | None = None,
    allow: Extras | None = None,
    in_order: bool | None = None,
) -> AnswerCheck:
    """Check an expression, its working or "No solution". The options are those of `solve_hand`.

    >>> check_answer([1, 2, 7, 7], "7*7/2*1").reason
    'it makes 49/2, not 24'
    >>> check_answer([1, 4, 6, 8], "8-4=4, 4x6=26, 26x1=26").step
    2

    Raises:
        ValueError: If the hand can't be read, or doesn't fit the rules. No answer causes one.
    """
    game = (target, rules, ops, no_fractions, allow, in_order)
    checked = _native.check_answer(numbers, answer, False, game)
    return AnswerCheck(checked.status, checked.record)


def check_reply(
    numbers: HandLike,
    reply: str | bytes | None,
    *,
    target: NumberLike | None = None,
    rules: Rules | None = None,
    ops: str | None = None,
    no_fractions: bool | None = None,
    allow: Extras | None = None,
    in_order: bool | None = None,
) -> AnswerCheck:
    r"""Check the last answer in a language model's whole reply, as `check_answer` does.

    An answer stands in `<answer>…</answer>`, in `\boxed{…}` or after `Answer:`, or else ends the
    reply. It may use `\times`, `\div` and `\frac`. Nothing counts inside `<think>…</think>`. A
    reply that holds no answer is wrong. Finding it takes linear time, and no reply causes an error.

    >>> check_reply([4, 6], r"Hence \boxed{4 \times 6}.").answer
    '4 * 6'
    """
    game = (target, rules, ops, no_fractions, allow, in_order)
    checked = _native.check_answer(numbers, reply, True, game)
    return AnswerCheck(checked.status, checked.record)


def check_step(
    numbers: HandLike,
    working: str,
    *,
    target: NumberLike | None = None,
    rules: Rules | None = None,
    ops: str | None = None,
    no_fractions: bool | None = None,
    allow: Extras | None = None,
    in_order: bool | None = None,
) -> StepCheck:
    """Judge a step, or all the steps so far, as legal and as still leaving a solution.

    >>> step = check_step([3, 3, 8, 8], "8 + 3 = 11")
    >>> step.legal, step.left, step.solvable
    (True, [3, 8, 11], False)
    """
    request = _native.HandRequest((target, rules, ops, no_fractions, allow, in_order))
    return StepCheck(request.check_step(numbers, working))


def reward(
    numbers: HandLike,
    reply: str | bytes | None,
    *,
    target: NumberLike | None = None,
    rules: Rules | None = None,
    ops: str | None = None,
    no_fractions: bool | None = None,
    allow: Extras | None = None,
    in_order: bool | None = None,
) -> float:
    """Score a language model's whole reply: 1.0 if `check_reply` finds it right, and else 0.0.

    >>> reward([4, 6], "Answer: 4*6"), reward([4, 6], "Answer: 24")
    (1.0, 0.0)
    """
    game = (target, rules, ops, no_fractions, allow, in_order)
    return float(_native.check_answer(numbers, reply, True, game).is_right)
