import itertools
import json
import math
import pickle

import pytest

import parlour

BOARD = "4 1 3/7 5 0/8 2 6"
HARD = "8 6 7/2 5 4/3 0 1"


def manhattan(board):
    homes = (
        (divmod(cell, board.width), divmod(tile - 1, board.width))
        for cell, tile in enumerate(board)
        if tile
    )
    return sum(abs(at[0] - home[0]) + abs(at[1] - home[1]) for at, home in homes)


def test_ones_own_heuristic_gives_the_same_search_but_no_proof():
    own = parlour.solve_board(HARD, heuristic=manhattan)
    ours = parlour.solve_board(HARD, algorithm="astar", heuristic="manhattan")
    assert (own.moves, own.nodes) == (ours.moves, ours.nodes)
    assert (own.optimal, ours.optimal) == (False, True)
    wild = parlour.solve_board(HARD, heuristic=lambda board: 5.5 * manhattan(board) + 1)
    assert wild.length > 31 >= wild.lower_bound
    assert parlour.check_moves(HARD, wild.moves).status == "right"


def test_ones_own_heuristic_may_call_ours_and_sees_labels():
    def patterns(board):
        return parlour.estimate(board, "patterns")

    assert [it.length for it in parlour.solve_boards([HARD, BOARD], heuristic=patterns)] == [31, 9]
    seen = []
    parlour.solve_board("R G/0 R", goal="R G/R 0", heuristic=lambda it: seen.append(str(it)) or 0)
    assert "R G/R 0" in seen


@pytest.mark.parametrize(
    ("function", "error"),
    [
        (lambda board: 1 / (board[0] - 4 if board[0] != 8 else 1), ZeroDivisionError),
        (lambda board: None, TypeError),
        (lambda board: "3", TypeError),
        (lambda board: math.nan, ValueError),
    ],
)
def test_a_fault_in_ones_own_heuristic_is_raised(function, error):
    with pytest.raises(error):
        parlour.solve_board(HARD, heuristic=function)
    with pytest.raises(error):
        list(parlour.solve_boards([HARD], heuristic=function))


@pytest.mark.parametrize(
    "option", [{"optimal": True}, {"all": True}, {"first_moves": True}, {"algorithm": "idastar"}]
)
def test_ones_own_heuristic_is_refused_where_a_proof_is_needed(option):
    with pytest.raises(ValueError, match="of your own"):
        parlour.solve_board(BOARD, heuristic=manhattan, **option)


def test_ones_own_heuristic_is_refused_where_ours_would_stand_in_for_it():
    for call in (
        lambda: parlour.explain(BOARD, heuristic=manhattan),
        lambda: parlour.estimate(BOARD, manhattan),
        lambda: parlour.compare_boards([BOARD], heuristic=manhattan),
        lambda: parlour.compare_boards([BOARD], heuristic=["misplaced", manhattan]),
    ):
        with pytest.raises(TypeError, match="solve_board"):
            call()


def test_ones_own_heuristic_is_held_to_the_limits():
    board = parlour.scramble(seed=1)
    assert parlour.solve_board(board, heuristic=lambda _: 0, time_limit=0.05).status == "limit"
    assert "memory" in parlour.solve_board(board, heuristic=lambda _: 0, memory_limit="1M").note


def test_the_rest_of_the_syllabus():
    assert parlour.solve_board(BOARD, algorithm="bfs").optimal
    assert parlour.solve_board(HARD, algorithm="greedy").optimal is False
    assert 31 <= parlour.solve_board(HARD, weight=2, heuristic="misplaced").length <= 62
    with pytest.raises(TypeError, match="weight"):
        parlour.solve_board(HARD, weight="2")


def test_estimates_agree_with_a_plain_count():
    for board in parlour.scramble(size="4x3", count=20, seed=2):
        values = parlour.estimate(board)
        assert values["manhattan"] == manhattan(board) == parlour.estimate(board, "manhattan")
        assert values["misplaced"] == sum(0 < tile != cell + 1 for cell, tile in enumerate(board))
        assert parlour.estimate(board, "auto") <= parlour.solve_board(board).length
    assert "patterns" not in parlour.estimate("2 1/3 0")
    with pytest.raises(ValueError, match="parity"):
        parlour.estimate("2 1/3 0", "patterns")


def test_explanations_and_studies_are_the_programs(program):
    explanation = pickle.loads(pickle.dumps(parlour.explain(BOARD)))
    assert explanation.to_dict() == json.loads(program("puzzle", "explain", BOARD, "-fjson").stdout)
    assert f"{explanation}\n" == program("puzzle", "explain", BOARD).stdout
    study = parlour.compare_boards([BOARD, "2 1/3 0"], heuristic=["misplaced", "manhattan"])
    flags = ["--batch", "-", "--heuristic", "misplaced,manhattan", "-fjson"]
    lines = program("puzzle", "compare", *flags, stdin=BOARD).stdout.splitlines()
    assert [row | {"seconds": 0} for row in study] == [
        json.loads(line) | {"seconds": 0} for line in lines
    ]
    assert (len(study), study.unsolvable) == (4, 1)
    assert explanation._repr_svg_().startswith("<svg")
    assert study._repr_svg_().startswith("<svg")


def test_paths_are_text_or_lists(program):
    assert parlour.check_path(program("puzzle", BOARD).stdout, BOARD, review=True).mistakes == []
    assert parlour.check_path([[[1, 2], [0, 3]], [[2, 1], [3, 0]]]).illegal_board == 2
    assert parlour.check_path([[1, 2, 3, 4, 0, 5], [1, 2, 3, 4, 5, 0]], size="3x2").optimal
    assert parlour.check_path("no solution", BOARD).status == "wrong"
    with pytest.raises(ValueError, match="longer than the limit"):
        parlour.check_path(itertools.repeat("1 2/0 3" + " " * 10_000))
