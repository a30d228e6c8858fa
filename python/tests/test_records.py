"""Dicts, tables and files, which are read as the programs read records."""

import io
import json
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.json
import pytest

from parlour import check_moves, reward, solve_board, solve_boards, solve_hand, solve_hands

STEADY = {"seconds": 0, "nodes": 0}
HANDS = [
    {"id": 1, "nums": [44, 19, 35], "target": 98, "answer": "44+19+35"},
    {"id": 2, "nums": [3, 8], "target": None, "answer": "3+8"},
    {"id": 3, "nums": [], "target": 5, "answer": "5"},
]


def printed(done):
    return [json.loads(line) | STEADY for line in done.stdout.splitlines()]


def returned(results):
    return [each.to_dict() | STEADY for each in results]


@pytest.mark.parametrize(
    "table", [list, pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.Table.from_pylist]
)
def test_records_give_what_the_program_prints(table, program):
    done = program("make24", "batch", "-", stdin=json.dumps(HANDS))
    results = returned(solve_hands(table(HANDS), keep_invalid=True))
    assert [each["status"] for each in results] == ["right", "wrong", "invalid"]
    assert [each | {"line": 0} for each in results] == [
        each | {"line": 0} for each in printed(done)
    ]


@pytest.mark.filterwarnings("ignore:line 1 was skipped")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "solve", "text"),
    [
        ("puzzle", solve_boards, "Mine\nname;board;goal\nZoë;1 2/0 3;snail\n\nBo;1 1/0 3;\n"),
        ("puzzle", solve_boards, "2\n1 2 3\n4 0 5\n\n1 2 3\n0 4 5\n"),
        ("puzzle", solve_boards, '{"board": "1 2/0 3", "goal": [1, 2, 3, 0], "a": {"b": [1]}}\n{"'),
        ("make24", solve_hands, "n1;n2;target\r\n0,5;5;2,5\r\n;1;1\r\n"),
    ],
)
def test_a_file_gives_what_the_program_prints(name, solve, text, encoding, tmp_path, program):
    file = tmp_path / "batch"
    file.write_text(text, encoding)
    results = returned(solve(file, keep_invalid=True))
    assert (len(results), results) == (2, printed(program(name, "batch", file)))


def test_a_file_s_faults_and_notes_reach_the_caller(tmp_path):
    file = tmp_path / "boards.csv"
    with pytest.raises(FileNotFoundError):
        solve_boards(file)
    file.write_bytes(b"PK\x03\x04")
    with pytest.raises(ValueError, match="workbook"):
        list(solve_boards(file, keep_invalid=True))
    file.write_text("Mine\nid,board\n\n1,1 1/0 3")
    with pytest.warns(RuntimeWarning, match="title"), pytest.raises(ValueError, match="line 4 of"):
        list(solve_boards(file))
    with pytest.raises(IsADirectoryError):
        list(solve_boards(tmp_path))


def test_one_record_stands_for_its_puzzle():
    record = {"nums": np.array([Fraction(1, 2), 4]), "target": 2, "answer": object()}
    assert solve_hand(record).expression == "(1/2)*4"
    assert reward(record, "Answer: 4*0.5") == 1.0
    with pytest.raises(ValueError, match="target"):
        solve_hand(record, target=3)
    record = {"board": [1, 0, 2, 3, 4, 5], "goal": [[0, 1, 2], [3, 4, 5]], "photo": object()}
    solution = solve_board(record)
    assert (solution.moves, solution.goal) == ("R", "0 1 2/3 4 5")
    assert solution.input["photo"] is record["photo"]
    assert solution._repr_svg_() == solve_board(record["board"], goal=record["goal"])._repr_svg_()
    assert check_moves(record, "R").status == "right"


def test_labels_are_never_taken_for_cards_or_tiles():
    table = pd.DataFrame({"n1": [3], "n2": [8], "target": [11]})
    for rows in table, table.itertuples(), (row for _, row in table.iterrows()):
        assert [each.expression for each in solve_hands(rows)] == ["3+8"]
    grid = pd.DataFrame([[1, 2, 3, 4], [5, 6, 0, 7]])
    assert solve_board(grid).moves == "L"
    assert [each.numbers for each in solve_hands(grid)] == [[1, 2, 3, 4], [5, 6, 0, 7]]
    assert solve_hand(grid.iloc[1]).numbers == [5, 6, 0, 7]
    with pytest.raises(TypeError, match="DataFrame"):
        solve_hand(grid)
    with pytest.raises(TypeError, match="in a list"):
        solve_hands({"nums": [3, 8], "target": 11})


@pytest.mark.parametrize("dtype", ["float64", "float32", "Int64"])
def test_a_missing_value_is_an_empty_cell(dtype):
    table = pd.DataFrame({"t1": [1], "t2": [2], "t3": [None], "t4": [3]}, dtype=dtype)
    assert next(solve_boards(table)).moves == "L"
    assert "t3 is empty" in next(solve_hands(table, keep_invalid=True)).error


def test_columns_are_chosen_as_the_refusal_or_the_warning_suggests():
    records = [{"input": "2,3,4", "output": "20"}]
    with pytest.raises(ValueError, match="the `column` option"):
        next(solve_hands(records))
    with pytest.warns(RuntimeWarning, match="target=output"):
        next(solve_hands(records, column="input"))
    assert next(solve_hands(records, column="input,target=output")).expression == "(2+3)*4"


def test_data_tools_read_numbers_as_text(program):
    records = [
        {"nums": [3, 8], "answer": "3+8"},
        {"nums": [3, 8], "answer": "3-8=-5"},
        {"nums": [3, 8], "answer": "3*8=25, 25*1=24"},
        {"nums": ["1/2", -4], "target": -2},
        {"nums": [10**25, 2], "target": 2 * 10**25},
        {"nums": [3, 8]},
        {"nums": "x"},
    ]
    lines = "\n".join(map(json.dumps, records))
    mixed = program("make24", "batch", "-", "--steps", stdin=lines).stdout
    with pytest.raises(pa.ArrowInvalid):
        pyarrow.json.read_json(io.BytesIO(mixed.encode()))
    done = program("make24", "batch", "-", "--steps", "--numbers-as-text", stdin=lines)
    targets = ["24", "24", "24", "-2", str(2 * 10**25), "24"]
    table = pyarrow.json.read_json(io.BytesIO(done.stdout.encode()))
    assert table["target"].to_pylist() == [*targets, None]
    assert table["line"].to_pylist()[-1] == 7
    assert pd.read_json(io.StringIO(done.stdout), lines=True)["numbers"][3] == ["1/2", "-4"]
    frame = pd.read_json(io.StringIO(done.stdout), lines=True, dtype=False)
    assert frame["target"].dropna().tolist() == targets
    results = solve_hands(records, steps=True, numbers_as_text=True, keep_invalid=True)
    assert returned(results) == printed(done)
