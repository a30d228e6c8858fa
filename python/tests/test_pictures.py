import json
import pickle
from pathlib import Path

import pytest

import parlour

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
SCREENSHOT, PIECES, SOLVED = (
    EXAMPLES / f"{name}.png" for name in ("screenshot", "pieces", "solved")
)


@pytest.mark.parametrize(
    "form", [Path, str, Path.read_bytes, lambda path: bytearray(path.read_bytes())]
)
def test_a_path_or_bytes(form):
    reading = parlour.read_picture(form(SCREENSHOT))
    assert (str(reading.board), str(reading.goal)) == ("4 1 3/7 2 6/0 5 8", "1 2 3/4 5 6/7 8 0")
    assert (reading.kind, reading.doubt, reading.note) == ("numbers", None, None)


def test_hints_take_numbers_or_text():
    reading = parlour.read_picture(SCREENSHOT)
    for hint in [
        {"corners": reading.corners},
        {"crop": (0, 40, 300, 280)},
        {"crop": "0,40,300,280"},
        {"size": "3x3"},
    ]:
        assert parlour.read_picture(SCREENSHOT, **hint).board == reading.board


def test_alike_pieces_solve_as_in_the_program(program):
    reading = parlour.read_picture(PIECES, solved=SOLVED)
    solution = parlour.solve_board(reading.board, goal=reading.goal)
    record = json.loads(program("puzzle", "-i", PIECES, "--solved", SOLVED, "-f", "json").stdout)
    assert str(reading.goal) == "1 1 3/4 5 6/7 8 0"
    assert (solution.board, solution.length) == (record["board"], record["length"])


def test_a_doubtful_reading_raises_with_its_guess():
    with pytest.raises(parlour.DoubtfulReading, match="best guess") as raised:
        parlour.read_picture(PIECES)
    reading = pickle.loads(pickle.dumps(raised.value)).reading
    assert (reading.doubt, sorted(reading.board)) == ("guess", list(range(9)))
    assert all(cell["confidence"] <= 0.5 for cell in reading.cells)


@pytest.mark.parametrize(
    ("picture", "hints", "error", "words"),
    [
        (SOLVED, {}, ValueError, "no sliding puzzle"),
        (b"1 2/3 0", {}, ValueError, "not a PNG"),
        (PIECES, {"solved": b""}, ValueError, "solved: this is not"),
        (PIECES, {"crop": (1, 2, 3)}, ValueError, "X,Y,W,H"),
        (PIECES, {"crop": "0,0,99,99", "corners": "0"}, ValueError, "not both"),
        (EXAMPLES / "lost.png", {}, FileNotFoundError, "lost.png"),
        ([1, 2, 3, 0], {}, TypeError, "a path or a file's bytes"),
    ],
)
def test_bad_input(picture, hints, error, words):
    with pytest.raises(error, match=words):
        parlour.read_picture(picture, **hints)
