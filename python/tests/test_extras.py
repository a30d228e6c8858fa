import json
import pickle

import pytest

from parlour import check_answer, deal, reward, solve_hand, solve_hands, solve_targets, worksheet


@pytest.mark.parametrize("allow", ["root,factorial", ["factorial", "root"], {"all"}])
def test_extras_are_text_or_a_collection(allow):
    assert solve_hand([16], allow=allow).expression == "sqrt(16)!"
    assert reward([16], r"\boxed{\sqrt{16}!}", allow=allow) == 1.0


def test_bad_extras_are_named():
    with pytest.raises(ValueError, match="choose from power"):
        solve_hand([16], allow="sqrt")
    with pytest.raises(TypeError, match="allow"):
        solve_hand([16], allow=True)


def test_no_solution_names_its_bound():
    assert solve_hand([1, 1], allow="power").bound == 10**18
    assert check_answer([1, 1], "No solution", allow="power").bound == 10**18
    assert solve_hand([1, 1]).bound is None


def test_a_dealt_hand_remembers_its_extras_and_order():
    hands = pickle.loads(
        pickle.dumps(deal(count=30, cards=3, seed=1, allow=["join"], in_order=True))
    )
    assert {result.status for result in solve_hands(hands)} == {"solved"}
    assert "unsolvable" in {result.status for result in solve_hands(hands, allow="")}
    assert check_answer([1, 2, 3, 4], "4*3*2*1", in_order=True).status == "wrong"


def test_many_targets_give_the_programs_record(program):
    ran = program("make24", "batch", "-", "--targets", "1-30", "--allow", "power", stdin="2 3 4\n")
    coverage = solve_targets([2, 3, 4], (1, 30), allow="power")
    assert coverage.to_dict() == json.loads(ran.stdout)
    assert list(solve_hands([[2, 3, 4]], targets="1-30", allow="power")) == [coverage]
    assert coverage.results[23] == solve_hand([2, 3, 4], allow="power")
    assert "1 to 30" in coverage._repr_svg_()


def test_a_dealt_hand_can_try_other_targets():
    assert solve_targets(deal(seed=1), "24-25").results[0].status == "solved"


def test_a_worksheet_of_hands_and_targets_is_a_challenge(program):
    page = program("make24", "worksheet", 4, 4, 4, 4, "--targets", "1-20", "--allow", "all").stdout
    assert worksheet(["4 4 4 4"], targets=range(1, 21), allow="all") == page
