import json
import pickle

import pytest

from parlour import Hand, check_answer, check_reply, check_step, deal, mark, solve_hands, worksheet


def test_a_dealt_hand_remembers_its_rules():
    hand = pickle.loads(pickle.dumps(deal(rules="countdown", seed=1)))
    assert check_reply(hand, "Answer: 10*100+3-10").status == "right"
    assert check_reply(hand, "Answer: 10*100+3-10", rules="24").status == "wrong"
    assert check_step(hand, "1-3").legal is False
    plain = Hand(hand, hand.target)
    dealt, bare = solve_hands([hand, plain])
    assert dealt.expression.count("10") < 4
    assert dealt.expression != bare.expression
    assert mark([hand], ["10*100+3-10"]).total == 1
    with pytest.raises(ValueError, match="different rules"):
        mark([hand, plain], [])


def test_it_remembers_the_operators_and_fractions_too():
    [hand] = deal(count=1, cards=3, max=2, target=8, ops="+*", no_fractions=True)
    assert (hand, hand.ops) == ([2, 2, 2], "+*")
    assert "not allowed" in check_answer(hand, "2-2-2").reason
    assert "whole numbers" in check_answer(hand, "2/(2+2)", ops="+/").reason
    assert check_answer(hand, "2/(2+2)", ops="+/", no_fractions=False).value == "1/2"


@pytest.mark.parametrize(
    ("cards", "targets"), [("3-4", "10-100"), ((3, 4), [10, 100]), (range(3, 5), range(10, 101))]
)
def test_tasks_are_those_of_the_program(program, cards, targets):
    flags = "--rules countdown-task --cards 3-4 --max 99 --targets 10-100 --count 20 --seed 1"
    hands = deal(rules="countdown-task", cards=cards, max=99, targets=targets, count=20, seed=1)
    assert list(map(str, hands)) == program("make24", "deal", *flags.split()).stdout.splitlines()


def test_a_deal_says_what_it_cannot_do():
    with pytest.warns(RuntimeWarning, match="max is ignored"):
        deal(rules="countdown", max=99)
    with pytest.raises(ValueError, match="cards must be from 1 to 8"):
        deal(cards=-1)
    with pytest.raises(TypeError, match="a range in steps of 1"):
        deal(targets=range(1, 9, 2))


def test_a_worksheet_is_that_of_the_program(program):
    assert (
        worksheet(seed=5, max=13) == program("make24", "worksheet", "--seed=5", "--max=13").stdout
    )
    printed = program("make24", "worksheet", "--hands=-", "--title=<A>", stdin="3 8\n1 2 = 3\n")
    assert worksheet([[3, 8], "1 2 = 3"], title="<A>") == printed.stdout
    with pytest.raises(ValueError, match="either hands"):
        worksheet(["3 8"], seed=1)


def test_marks_are_those_of_the_program(program, tmp_path):
    hands = ["1 4 6 8", "9 7 7 6", "3 8", "4 6"]
    (tmp_path / "hands").write_text("\n".join(hands))
    arguments = ["mark", "-", "--hands", tmp_path / "hands", "--format=json"]
    printed = program("make24", *arguments, stdin="Name,1,2,3,4\nAnn,8-4=4; 8*6,none,,24\n")
    marks = mark(hands, ["8-4=4; 8*6", "none", float("nan"), 24])
    assert {"input": {"Name": "Ann"}, **marks.to_dict()} == json.loads(printed.stdout)
    assert (marks.total, marks.questions[0].step) == (1, 2)
    assert pickle.loads(pickle.dumps(marks)) == marks
    with pytest.raises(TypeError, match="answers must be a list"):
        mark(hands, "3*8")
    with pytest.raises(ValueError, match="more answers than"):
        mark(hands, iter(str, None))


def test_a_step_is_judged_as_the_program_does(program):
    for step in "8/3", "8+3=12":
        printed = program("make24", "check", 3, 3, 8, 8, "--step", step, "--format=json")
        assert check_step([3, 3, 8, 8], step).to_dict() == json.loads(printed.stdout)
