import itertools

import numpy as np
import pytest

from parlour import scramble, solve_board, solve_boards, solve_hands


@pytest.mark.parametrize("threads", [1, 3])
def test_results_keep_their_order(threads):
    boards = scramble(size="3x3", count=300, seed=1) + scramble(size="2x2", count=20_000, seed=1)
    solutions = list(solve_boards(iter(boards), threads=threads))
    assert [solution.board for solution in solutions] == boards
    plain = [solve_board(board, algorithm="astar").length for board in boards[:400]]
    assert [solution.length for solution in solutions[:400]] == plain


def test_an_array_is_a_batch():
    boards = np.array(scramble(size="3x3", count=5, distance=9))
    for array in boards, boards.reshape(5, 3, 3):
        assert [solution.length for solution in solve_boards(array)] == [9] * 5
    assert list(solve_boards(boards[:0])) == []


def test_the_known_count_of_solvable_hands():
    hands = itertools.combinations_with_replacement(range(1, 14), 4)
    assert sum(solution.status == "solved" for solution in solve_hands(hands)) == 1362


def test_an_endless_input_is_read_only_a_bounded_way_ahead():
    targets = itertools.count()
    solutions = solve_hands((f"1 = {target}" for target in targets), threads=2)
    assert next(itertools.islice(solutions, 50_000, None)).target == 50_000
    assert next(targets) < 60_000


def test_few_big_boards_are_read_ahead():
    board, read = scramble(0, size="100x100"), itertools.count()
    assert next(solve_boards((board for _ in read), threads=2)).length == 0
    assert next(read) <= 5


def test_a_buffer_may_be_reused():
    def hands():
        hand = [0]
        for hand[0] in range(100):
            yield hand

    assert [solution.numbers[0] for solution in solve_hands(hands())] == list(range(100))


@pytest.mark.parametrize(("bad", "error"), [("1 2/2 0", ValueError), (None, TypeError)])
def test_a_bad_item_raises_in_its_turn_or_is_kept(bad, error):
    boards = ["1 2/0 3", bad, "1 2/3 0"]
    solutions = solve_boards(boards)
    assert next(solutions).moves == "L"
    with pytest.raises(error, match="item 2") as raised:
        next(solutions)
    _, invalid, last = solve_boards(boards, keep_invalid=True)
    assert (invalid.status, invalid.line, invalid.board, last.length) == ("invalid", 2, None, 0)
    assert str(raised.value).startswith(invalid.error)


def test_results_before_a_failure_of_the_input_are_not_lost():
    def hands():
        yield from [[4, 6]] * 3
        raise ValueError("the source broke")

    solutions = solve_hands(hands(), keep_invalid=True)
    assert [next(solutions).expression for _ in range(3)] == ["4*6"] * 3
    with pytest.raises(ValueError, match=r"^the source broke$"):
        next(solutions)


def test_bad_arguments_are_refused_before_the_first_result():
    with pytest.raises(TypeError, match="not str"):
        solve_boards("1 2/0 3")
    with pytest.raises(ValueError, match="metric"):
        solve_boards([], metric="double")
