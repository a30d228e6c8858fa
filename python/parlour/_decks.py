"""Dealing hands, and setting and marking them for a class."""

import warnings
from collections.abc import Iterable
from typing import Literal, TypeAlias, overload

from . import _native
from ._numbers import Extras, HandLike, NumberLike, Rules, Span
from ._results import Hand, Marks

Difficulty: TypeAlias = Literal["easy", "medium", "hard", "expert"]


@overload
def deal(
    *,
    count: None = None,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    max: int = 10,
    cards: Span | None = None,
    target: NumberLike | None = None,
    targets: Span | None = None,
    rules: Rules = "24",
    ops: str = "+-*/",
    no_fractions: bool = False,
    allow: Extras = "",
    in_order: bool = False,
) -> Hand: ...
@overload
def deal(
    *,
    count: int,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    max: int = 10,
    cards: Span | None = None,
    target: NumberLike | None = None,
    targets: Span | None = None,
    rules: Rules = "24",
    ops: str = "+-*/",
    no_fractions: bool = False,
    allow: Extras = "",
    in_order: bool = False,
) -> list[Hand]: ...
def deal(
    *,
    count: int | None = None,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    max: int = 10,
    cards: Span | None = None,
    target: NumberLike | None = None,
    targets: Span | None = None,
    rules: Rules = "24",
    ops: str = "+-*/",
    no_fractions: bool = False,
    allow: Extras = "",
    in_order: bool = False,
) -> Hand | list[Hand]:
    """Deal a solvable hand, or a list of `count` different ones. Each remembers its rules.

    >>> deal(rules="countdown", seed=1).target
    993

    Args:
        count: At most a million. A larger count begins with the hands of a smaller one.
        seed: Gives the hands that `make24 deal` does.
        difficulty: Only hands in this band.
        max: The highest card, up to 100. Countdown's cards are fixed.
        cards: How many a hand has, up to 8: a number, or `"3-4"`, `(3, 4)` or `range(3, 5)`.
        target: One target for every hand. All rules but `"24"` otherwise draw one for each.
        targets: The targets to draw from, written as `cards` is.

    The other options are those of `solve_hand`.

    Raises:
        ValueError: If the deck hasn't that many such hands.
    """
    _mention_fixed_cards(rules, max)
    allow = allow if isinstance(allow, str) else ",".join(allow)
    request = _native.HandRequest((target, rules, ops, no_fractions, allow, in_order))
    dealt = request.deal((1 if count is None else count, seed, difficulty, max, cards, targets))
    remembered = (str(rules), ops, no_fractions, allow, in_order)
    hands = [Hand(numbers, own, *remembered) for numbers, own in dealt]
    return hands[0] if count is None else hands


def worksheet(
    hands: Iterable[HandLike] | None = None,
    *,
    title: str | None = None,
    count: int = 12,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    max: int = 10,
    cards: Span | None = None,
    target: NumberLike | None = None,
    targets: Span | None = None,
    rules: Rules | None = None,
    ops: str | None = None,
    no_fractions: bool | None = None,
    allow: Extras | None = None,
    in_order: bool | None = None,
) -> str:
    """An HTML page to print, with an answer key, of `hands` or else of those that `deal` gives.

    >>> "<h1>Friday</h1>" in worksheet(["3 3 8 8", "9 7 7 6"], title="Friday")
    True

    With `targets`, each of `hands` is a challenge such as four fours: to make them all.

    Raises:
        ValueError: If there are over 1,000 hands, or one doesn't fit the rules.
    """
    dealer = (count, seed, difficulty, max, cards, targets)
    if hands is not None and dealer[:-1] != (12, None, None, 10, None):
        raise ValueError("give either hands, or the options that deal them")
    _mention_fixed_cards(rules, max)
    return _native.HandRequest((target, rules, ops, no_fractions, allow, in_order)).worksheet(
        dealer, hands, title
    )


def mark(
    hands: Iterable[HandLike],
    answers: Iterable[object],
    *,
    target: NumberLike | None = None,
    rules: Rules | None = None,
    ops: str | None = None,
    no_fractions: bool | None = None,
    allow: Extras | None = None,
    in_order: bool | None = None,
) -> Marks:
    """Mark one pupil's answers to `hands`, in order. `None`, NaN and a missing one are empty.

    >>> marks = mark(["1 2 3 4", "9 7 7 6", "3 3 8 8"], ["1x2x3x4", "No solution", "3x8"])
    >>> marks.total, marks.questions[2].reason
    (2, '3 and 8 are not used')

    Raises:
        ValueError: If a hand doesn't fit the rules, or there are more answers than hands.
    """
    return Marks(
        _native.HandRequest((target, rules, ops, no_fractions, allow, in_order)).mark(
            hands, answers
        )
    )


def _mention_fixed_cards(rules: Rules | None, max: int) -> None:
    if max != 10 and str(rules).lower() == "countdown":
        warnings.warn(
            "max is ignored, since Countdown's cards are fixed: for any cards up to it, use "
            'rules="countdown-task"',
            RuntimeWarning,
            stacklevel=3,
        )
