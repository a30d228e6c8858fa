"""First moves, arrays, reviews and scrambles for a physical puzzle."""

import json

import numpy as np
import pytest

from parlour import check_moves, scramble, solve_board, solve_boards, to_arrays


def test_arrays_hold_a_row_for_each_board():
    boards = scramble(size="3x2", count=2500, seed=1)
    solutions = list(solve_boards([*boards, "2 1 3/4 5 0"], first_moves=True))
    arrays = to_arrays(iter(solutions))
    assert (arrays.boards.shape, arrays.boards.dtype) == ((2501, 2, 3), np.uint8)
    assert arrays.boards[:-1].tolist() == [board.rows for board in boards]
    assert arrays.lengths.tolist() == [each.length for each in solutions[:-1]] + [-1]
    assert arrays.optimal.tolist() == [True] * 2500 + [False]
    letters = ["".join(np.array(list("UDLR"))[row]) for row in arrays.first_moves]
    assert letters == [each.first_moves or "" for each in solutions]
    assert to_arrays(solve_boards(arrays.boards[:3])).first_moves is None
    assert to_arrays([]).first_moves.shape == (0, 4)


def test_results_that_make_no_array_are_refused():
    with pytest.raises(ValueError, match="item 2 is 4x1 and the first is 2x2"):
        to_arrays(solve_boards(["1 2/0 3", "1 2 0 3/"]))
    with pytest.raises(ValueError, match="item 1 is invalid"):
        to_arrays(solve_boards(["1 1/0 3"], keep_invalid=True))
    with pytest.raises(ValueError, match="only some"):
        to_arrays([solve_board("1 2/0 3"), solve_board("1 2/0 3", first_moves=True)])
    with pytest.raises(TypeError, match="results of solve_boards"):
        to_arrays(["1 2/0 3"])


def test_a_review_is_the_program_s(program):
    printed = program("puzzle", "check", "1 2/0 3", "--moves=DUL", "--review", "--format=json")
    check = check_moves("1 2/0 3", "DUL", review=True)
    assert check.to_dict() == json.loads(printed.stdout)
    assert (check.mistakes[0]["best"], check.shorter, check.unproved) == ("L", "L", None)
    assert check_moves("1 2/0 3", "DUL").mistakes is None
    with pytest.raises(ValueError, match="needs the moves"):
        check_moves("1 2/0 3", review=True)


@pytest.mark.parametrize("notation", ["tile", "blank", "numbers"])
@pytest.mark.parametrize("metric", ["single", "multi"])
def test_scramble_moves_lead_to_the_seed_s_boards(notation, metric):
    options = {"size": "3x3", "seed": 4, "count": 5, "metric": metric}
    routes = scramble(format="moves", notation=notation, **options)
    for board, moves in zip(scramble(**options), routes, strict=True):
        check = check_moves(
            "1 2 3/4 5 6/7 8 0", moves, goal=board, notation=notation, metric=metric
        )
        assert check.optimal


def test_unique_scrambles_differ_or_are_refused():
    assert len({str(board) for board in scramble(size="2x2", count=12, unique=True)}) == 12
    with pytest.raises(ValueError, match="only 12 boards"):
        scramble(size="2x2", count=13, unique=True)
    with pytest.raises(ValueError, match="format"):
        scramble(format="grid")
