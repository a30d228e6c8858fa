import json
import pickle
from xml.etree import ElementTree

import pytest

import parlour

RESULTS = [
    lambda: parlour.solve_board("1 2 3/4 0 5", goal="snail", metric="multi"),
    lambda: parlour.solve_board("1 2/0 3", all=True),
    lambda: parlour.check_moves("1 2/0 3", "3", notation="numbers"),
    lambda: parlour.check_moves("1 2/0 3", "LL"),
    lambda: parlour.solve_hand([3, 3, 8, 8], steps=True),
    lambda: parlour.solve_hand([1, 2], rules="countdown", target=100),
    lambda: parlour.check_reply([4, 6], None),
]


@pytest.mark.parametrize(
    "make", [*RESULTS, lambda: parlour.scramble(size="3x2"), lambda: parlour.deal(target=10)]
)
def test_results_pickle_with_their_pictures(make):
    result = make()
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, str(copy), copy._repr_svg_()) == (result, str(result), result._repr_svg_())
    assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize("make", RESULTS)
def test_a_dict_is_a_plain_copy(make):
    result = make()
    record = result.to_dict()
    assert json.loads(json.dumps(record)) == record
    assert None not in record.values()
    record.get("board", record.get("numbers")).clear()
    assert result.to_dict() != record


def test_a_picture_is_the_one_that_the_program_draws(program, tmp_path):
    program("puzzle", "render", "1 2 3/4 5 6/0 7 8", "--output", tmp_path / "steps.svg")
    picture = parlour.solve_board("1 2 3/4 5 6/0 7 8")._repr_svg_()
    assert picture == (tmp_path / "steps.svg").read_text(encoding="utf-8")


def test_an_answer_stays_text_in_a_picture():
    picture = ElementTree.fromstring(parlour.check_answer([4, 6], "<script/>&\0")._repr_svg_())
    assert "<script/>& " in picture.itertext()
    assert not any(element.tag.endswith("script") for element in picture.iter())
