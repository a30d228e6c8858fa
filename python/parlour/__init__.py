"""Optimal labels, fresh tasks and exact rewards for sliding tiles and the 24 game.

>>> import parlour
>>> parlour.solve_board("1 2 3/4 5 6/7 0 8").moves
'L'
>>> parlour.solve_hand([3, 3, 8, 8]).expression
'8/(3-8/3)'
>>> parlour.reward([3, 3, 8, 8], "So it is <answer>8/(3-8/3)</answer>")
1.0

Options and result fields have the names that the programs `puzzle` and `make24` give them.
`parlour.rewards` plugs into TRL and verl, and `parlour.cluster` shares work among many machines.
"""

from . import rewards
from ._arrays import BoardArrays, to_arrays
from ._decks import deal, mark, worksheet
from ._learning import Explanation, Study, check_path, compare_boards, estimate, explain
from ._native import __version__
from ._numbers import (
    check_answer,
    check_reply,
    check_step,
    reward,
    solve_hand,
    solve_hands,
    solve_targets,
)
from ._pictures import DoubtfulReading, Reading, read_picture
from ._results import (
    AnswerCheck,
    Board,
    BoardSolution,
    Coverage,
    Hand,
    HandSolution,
    Marks,
    MovesCheck,
    ProofEstimate,
    StepCheck,
)
from ._tiles import build_tables, check_moves, estimate_proof, scramble, solve_board, solve_boards

__all__ = [
    "AnswerCheck",
    "Board",
    "BoardArrays",
    "BoardSolution",
    "Coverage",
    "DoubtfulReading",
    "Explanation",
    "Hand",
    "HandSolution",
    "Marks",
    "MovesCheck",
    "ProofEstimate",
    "Reading",
    "StepCheck",
    "Study",
    "__version__",
    "build_tables",
    "check_answer",
    "check_moves",
    "check_path",
    "check_reply",
    "check_step",
    "compare_boards",
    "deal",
    "estimate",
    "estimate_proof",
    "explain",
    "mark",
    "read_picture",
    "reward",
    "rewards",
    "scramble",
    "solve_board",
    "solve_boards",
    "solve_hand",
    "solve_hands",
    "solve_targets",
    "to_arrays",
    "worksheet",
]
