import itertools

import numpy as np
import pytest

from parlour import Board, build_tables, check_moves, scramble, solve_board

ROWS = [[1, 2, 3], [4, 0, 5]]


@pytest.mark.parametrize(
    "board",
    [
        "1 2 3/4 _ 5",
        ROWS,
        ((1, 2, 3), (4, None, 5)),
        [["1", "2", "3"], ["4", "_", "5"]],
        [[0, 1, 2], [3, -1, 4]],
        Board([1, 2, 3, 4, 0, 5], 3),
        np.array(ROWS, dtype=np.uint8),
        np.array(ROWS, dtype=np.float32),
        np.array(ROWS).T.copy().T,
        list(np.array(ROWS)),
    ],
    ids=repr,
)
def test_each_form_of_a_board_is_read(board):
    solution = solve_board(board)
    assert (solution.board.rows, solution.moves, solution.optimal) == (ROWS, "L", True)


def test_a_flat_board_takes_its_shape_from_the_size_or_the_goal():
    flat = [1, 2, 3, 4, 0, 5]
    assert solve_board(np.array(flat), size="3x2").moves == "L"
    assert solve_board(flat, goal=[[1, 2, 3], [0, 4, 5]]).moves == "R"
    assert solve_board(ROWS, goal=[1, 0, 3, 4, 2, 5]).moves == "D"


@pytest.mark.parametrize("size", ["8x2", "2x8", "4x1", "1x4", "1x1"])
def test_shapes_survive_a_round_trip(size):
    solution = solve_board(scramble(5, size=size, seed=1))
    for board in solution.board, str(solution.board), solution.board.rows:
        again = solve_board(board)
        assert f"{again.width}x{again.height}" == size


@pytest.mark.parametrize(
    ("board", "error", "words"),
    [
        (None, TypeError, "not NoneType"),
        (812043765, TypeError, "not int"),
        (b"1 2/3 0", TypeError, "not bytes"),
        ({0, 1, 2, 3}, TypeError, "not set"),
        ([True, 2, 3, 0], TypeError, "not bool"),
        ([[[1, 2]], [[3, 0]]], TypeError, "not list"),
        ([], ValueError, "no board"),
        ([[1, 2], 3, 0], ValueError, "not of both"),
        ([[1, 2], [], [3, 0]], ValueError, "empty"),
        ([1.5, 2, 3, 0], ValueError, "not a tile"),
        ([float("nan"), 2, 3, 0], ValueError, "not a tile"),
        ([65537, 2, 3, 0], ValueError, "out of range"),
        ([10**20, 2, 3, 0], ValueError, "out of range"),
        (["1 2", "3 0"], ValueError, "not a single tile"),
        ("1 2/3 \ud800", ValueError, "not a tile"),
        (itertools.count(), ValueError, "too many tiles"),
        ([itertools.count()], ValueError, "too many tiles"),
        (np.broadcast_to(0, (10**9, 10**9)), ValueError, "too many tiles"),
        (np.zeros((2, 2, 2)), ValueError, "dimensions"),
    ],
)
def test_a_bad_board_is_refused(board, error, words):
    with pytest.raises(error, match=words):
        solve_board(board)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"metric": "double"}, ValueError, "single, multi"),
        ({"metric": 2}, TypeError, "metric"),
        ({"goal": "spiral"}, ValueError, "snail"),
        ({"size": "999x999"}, ValueError, "out of range"),
        ({"size": (3, 2)}, TypeError, "4x3"),
        ({"optimal": True, "fast": True}, ValueError, "not both"),
        ({"time_limit": -1}, ValueError, "time_limit"),
        ({"time_limit": float("nan")}, ValueError, "time_limit"),
        ({"time_limit": "soon"}, TypeError, "time_limit"),
        ({"memory_limit": "4X"}, ValueError, "512M"),
        ({"memory_limit": -5}, ValueError, "512M"),
        ({"threads": 0}, ValueError, "from 1 to 1024"),
        ({"threads": 10**30}, ValueError, "from 1 to 1024"),
        ({"threads": 1.5}, TypeError, "threads"),
    ],
)
def test_a_bad_option_is_refused(options, error, words):
    with pytest.raises(error, match=words):
        solve_board(ROWS, **options)


def test_limits_are_results():
    hard = scramble(size="5x5", seed=1)
    stopped = solve_board(hard, optimal=True, time_limit=0.01)
    assert (stopped.status, stopped.moves) == ("limit", None)
    assert "time limit" in stopped.note
    assert "memory" in solve_board(hard, algorithm="astar", memory_limit="1M").note
    assert solve_board(ROWS, time_limit=float("inf"), memory_limit=1 << 70).moves == "L"


def test_a_checkpoint_is_written_and_checked(tmp_path):
    file = tmp_path / "search"
    solve_board(scramble(size="5x5", seed=1), checkpoint=file, time_limit=0.05)
    with pytest.raises(OSError, match="search"):
        solve_board(scramble(size="5x5", seed=2), checkpoint=file, time_limit=0.05)


def test_a_big_board_gets_a_solution_that_checks():
    board = scramble(size="8x7", seed=1)
    solution = solve_board(board, fast=True, time_limit=0.3)
    assert check_moves(board, solution.moves, time_limit=0).status == "right"


def test_an_illegal_move_is_wrong_but_unreadable_moves_are_an_error():
    assert check_moves(ROWS, "LL").illegal_move == 2
    assert check_moves(ROWS, "").status == "wrong"
    assert check_moves(ROWS).status == "solvable"
    with pytest.raises(ValueError, match="Q"):
        check_moves(ROWS, "LQ")


def test_scrambles():
    assert scramble(seed=1) == scramble(seed=1, count=5000)[0]
    assert scramble() != scramble()
    assert scramble(count=0) == []
    assert solve_board(scramble(size="4x3", distance=15)).length == 15
    with pytest.raises(TimeoutError):
        scramble(distance=80, time_limit=0.01)
    for options in {"count": 10**12}, {"seed": -1}, {"steps": 10**12}:
        with pytest.raises(ValueError, match="must be from 0 to"):
            scramble(**options)
    with pytest.raises(ValueError, match="not both"):
        scramble(3, distance=3)


def test_building_tables_says_whether_it_finished():
    assert build_tables("4x3")
    assert not build_tables("5x5", time_limit=0.01)
