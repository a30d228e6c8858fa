import itertools
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from parlour import check_answer, check_reply, deal, reward, solve_hand

HAND = [3, 3, 8, 8]


@pytest.mark.parametrize(
    "hand", ["3,3,8,8", (3, 3.0, "8", np.int8(8)), np.array(HAND), np.array(HAND, dtype=float)]
)
def test_each_form_of_a_hand_is_read(hand):
    assert solve_hand(hand).expression == "8/(3-8/3)"


def test_numbers_are_exact():
    solution = solve_hand([0.1, Decimal("0.2"), Fraction(-1, 3), 10**30], target=Fraction(1, 7))
    assert (solution.numbers, solution.target) == (["1/10", "1/5", "-1/3", 10**30], "1/7")
    assert solve_hand([0.1, 0.2], target=0.3).status == "solved"
    assert check_answer([65536, 65536, 24], "65536*65536+24").status == "wrong"


@pytest.mark.parametrize(
    ("hand", "error", "words"),
    [
        (None, TypeError, "not NoneType"),
        (b"3388", TypeError, "not bytes"),
        ({3, 8}, TypeError, "not set"),
        ([HAND], TypeError, "not list"),
        (np.array([HAND]), TypeError, "not ndarray"),
        ([True, 3], TypeError, "not bool"),
        ([], ValueError, "no numbers"),
        ([float("inf")], ValueError, "not a number"),
        ([10**3000], ValueError, "too long"),
        (itertools.count(), ValueError, "too many"),
    ],
)
def test_a_bad_hand_is_refused(hand, error, words):
    with pytest.raises(error, match=words):
        solve_hand(hand)


@pytest.mark.parametrize("rules", ["24", 24, "countdown", "krypto"])
def test_dealt_hands_keep_their_targets(rules):
    for hand in deal(count=5, rules=rules):
        solution = solve_hand(hand, rules=rules)
        assert solution.target == hand.target
        assert reward(hand, f"Answer: {solution.expression}", rules=rules) == 1


def test_an_impossible_deal_is_refused():
    for count in 0, -1, 10**30:
        with pytest.raises(ValueError, match="count must be from 1 to 1000000"):
            deal(count=count)
    with pytest.raises(ValueError, match="only 566"):
        deal(count=567)


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("<answer>3*8</answer> No: <answer>8/(3-8/3)</answer>", 1),
        ("<answer>8/(3-8/3)</answer> No: <answer>3*8</answer>", 0),
        (r"So $\boxed{8 \div \left(3 - \frac{8}{3}\right)}$.", 1),
        ("Let me think.\n**Answer:** 8/(3-8/3) = 24\nDone.", 1),
        (b"\xff Answer: 8/(3-8/3)", 1),
        ("\ud800\0 Answer: 8/(3-8/3)", 1),
        ("8/(3-8/3)", 1),
        ("Answer: 24", 0),
        ("Answer: 9**9**9", 0),
        ("Answer: __import__('os')", 0),
        ("", 0),
        (None, 0),
    ],
)
def test_rewards(reply, score):
    assert reward(HAND, reply) == score
    assert check_reply(HAND, reply).status == ["wrong", "right"][score]


PIECES = ["<answer>", "</answer>", "\\boxed{", "\\frac", "Answer:", *"{}()\\ \n3*/-9é\ud800"]


def test_no_reply_raises_or_hangs():
    generator = random.Random(1)
    for _ in range(5000):
        assert reward(HAND, "".join(generator.choices(PIECES, k=12))) == 0
    for piece in PIECES:
        assert reward(HAND, "Answer: " + piece * 300_000) == 0
        assert reward(HAND, "\\boxed{" + piece * 300_000 + "}" * 300_000) == 0
