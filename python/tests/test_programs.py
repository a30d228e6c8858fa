"""The module and the programs give the same records and messages."""

import json
import re

import pytest

import parlour

CALLS = {
    parlour.solve_board: ["puzzle"],
    parlour.check_moves: ["puzzle", "check"],
    parlour.solve_hand: ["make24"],
    parlour.check_answer: ["make24", "check"],
}


def flags(options):
    for name, value in options.items():
        yield "--" + name.replace("_", "-") + ("" if value is True else f"={value}")


def steady(record):
    return [item for item in record.items() if item[0] not in ("seconds", "nodes")]


@pytest.mark.parametrize(
    ("function", "puzzle", "options"),
    [
        (parlour.solve_board, "1 2 3/4 5 6/7 0 8", {}),
        (parlour.solve_board, "1 2 3/4 5 6/0 7 8", {"metric": "multi", "optimal": True}),
        (parlour.solve_board, "3 1 2 0 4 5", {"size": "3x2", "goal": "blank-first"}),
        (parlour.solve_board, "4 1 2/0 5 3", {"algorithm": "astar", "heuristic": "manhattan"}),
        (parlour.check_moves, "1 2 3/4 5 6/7 0 8", {"moves": "LRR", "notation": "blank"}),
        (parlour.check_moves, "1 2 3/4 5 6/7 0 8", {"moves": "R"}),
        (parlour.solve_hand, "1/2 3 4 6", {"all": True, "steps": True, "rate": True}),
        (parlour.solve_hand, "3 3 8 8", {"no_fractions": True}),
        (parlour.solve_hand, "1 2 3", {"rules": "countdown", "target": 100, "ops": "+*"}),
        (parlour.check_answer, "1 2 7 7", {"answer": "7*7/2*1"}),
    ],
)
def test_records_agree(program, function, puzzle, options):
    printed = program(*CALLS[function], *puzzle.split(), "--format=json", *flags(options))
    result = function(puzzle, **options)
    assert steady(result.to_dict()) == steady(json.loads(printed.stdout))
    assert all(getattr(result, name) == value for name, value in result.to_dict().items())


def test_lists_of_all_solutions_agree(program):
    record = json.loads(program("puzzle", "batch", "-", "--all", stdin="0 3/2 1").stdout)
    assert sorted(parlour.solve_board("0 3/2 1", all=True).solutions) == sorted(record["solutions"])
    assert len(record["solutions"]) == 2


@pytest.mark.parametrize(
    ("function", "puzzle", "options"),
    [
        (parlour.solve_board, "1 2 3 4 5 6 7 7 0", {}),
        (parlour.solve_board, "1 2 3 99", {}),
        (parlour.solve_board, "1 2 3 0", {"goal": "spiral"}),
        (parlour.solve_board, "1 2 3 0", {"fast": True, "all": True}),
        (parlour.solve_hand, "3 3 8 eight", {}),
        (parlour.solve_hand, "1 2 3 4 5 6 7", {"rate": True}),
    ],
)
def test_messages_agree(program, function, puzzle, options):
    printed = program(*CALLS[function], *puzzle.split(), *flags(options))
    message = printed.stderr.strip().removeprefix("error: ")
    for form in puzzle, puzzle.split():
        with pytest.raises(ValueError, match=f"^{re.escape(message)}$"):
            function(form, **options)


def test_two_targets_are_refused():
    with pytest.raises(ValueError, match="two targets, 5 and 6"):
        parlour.solve_hand("2 3 = 5", target=6)


@pytest.mark.parametrize("options", [{}, {"distance": 12}, {"goal": "snail"}])
def test_seeds_give_the_same_boards(program, options):
    options = options | {"size": "3x2", "seed": 7, "count": 4}
    printed = program("puzzle", "scramble", *flags(options)).stdout.splitlines()
    assert [str(board) for board in parlour.scramble(**options)] == printed


@pytest.mark.parametrize("options", [{"difficulty": "hard", "max": 13}, {"rules": "krypto"}])
def test_seeds_give_the_same_hands(program, options):
    options = options | {"seed": 7, "count": 4}
    printed = program("make24", "deal", "--format=json", *flags(options)).stdout.splitlines()
    dealt = [{"numbers": hand, "target": hand.target} for hand in parlour.deal(**options)]
    assert dealt == [json.loads(line) for line in printed]
