import pickle

import pytest

import parlour

BOARD = "12 1 10 2/7 11 4 14/5 0 9 15/8 13 6 3"


@pytest.mark.parametrize("only", ["row", "1,2,3,4", [1, 2, 3, 4], range(1, 5)])
def test_only_keeps_a_part_of_the_goal(only):
    solution = parlour.solve_board(BOARD, only=only)
    assert (solution.length, solution.optimal) == (20, True)
    assert parlour.check_moves(BOARD, solution.moves, only=only).excess == 0
    assert parlour.check_moves(BOARD, solution.moves).status == "wrong"
    assert next(parlour.solve_boards([BOARD], only=only)).length == 20


def test_labels_come_back_as_given_and_can_be_passed_on():
    goal = [["R", "R", "R"], ["G", "G", "B"], ["B", "B", 0]]
    solution = pickle.loads(pickle.dumps(parlour.solve_board("R G B/G B R/B 0 R", goal=goal)))
    assert (solution.length, solution.board) == (13, list("RGBGBRB0R"))
    assert parlour.solve_board(solution.board, goal=goal).length == 13
    assert ">R<" in solution._repr_svg_()
    assert ">R<" in solution.board._repr_svg_()
    assert parlour.solve_board("7 7/0 9", goal="7 7/9 0").board == [7, 7, 0, 9]


def test_scrambles_have_the_labels_of_their_goal():
    goal = "a a b/b ? ?"
    board = parlour.scramble(goal=goal, distance=7, seed=1)
    assert sorted(board) == list("0?aabb")
    assert parlour.solve_board(board, goal=goal).length == 7


def test_slips_are_refused():
    with pytest.raises(ValueError, match="meant to be alike"):
        parlour.solve_board([1, 1, 2, 0])
    with pytest.raises(ValueError, match='no tile "16"'):
        parlour.solve_board(BOARD, only=[1, 16])
    with pytest.raises(TypeError, match="only"):
        parlour.solve_board(BOARD, only=4)
