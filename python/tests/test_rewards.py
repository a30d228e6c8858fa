"""The calls here have the shapes that TRL 1.20 and verl 0.9 make."""

import functools
import importlib.util
import json
import pickle

import numpy as np
import pytest

import parlour
from parlour.rewards import compute_score, compute_scores, trl_reward

NUMS, TARGET = [44, 19, 35], 98
TASK = {"numbers": NUMS, "target": TARGET}
RIGHT, WRONG = "<answer>44 + 19 + 35</answer>", "<answer>44 + 19 - 35</answer>"
# Its example happens to be right.
PROMPT = f"User: Make 98, and put the sum in <answer> </answer> tags, for example {RIGHT}."


def as_trl(function, completions, prompt=PROMPT, **row):
    columns = {name: [value] * len(completions) for name, value in row.items()}
    trainer = {"trainer_state": object(), "log_extra": print, "log_metric": print}
    prompts, ids = [prompt] * len(completions), [[1]] * len(completions)
    return function(
        prompts=prompts, completions=completions, completion_ids=ids, **columns, **trainer
    )


def said(content, role="assistant", **fields):
    return {"role": role, "content": content, **fields}


@pytest.mark.parametrize(
    "row",
    [
        {"nums": NUMS, "target": TARGET, "answer": 7},
        {"numbers": np.array(NUMS), "target": np.int64(TARGET)},
        {"cards": "44 19 35", "target": "98"},
        {"nums": NUMS, "ground_truth": 98.0},
        {"ground_truth": json.dumps(TASK)},
        {"ground_truth": "44 19 35 = 98"},
        {"reward_model": {"style": "rule", "ground_truth": TASK}},
        {"item": {"answer": "35 + 19 + 44", "metadata": TASK}},
        {"metadata": json.dumps(TASK)},
        {**TASK, "metadata": "{'source': 'not JSON'}"},
    ],
)
def test_the_usual_columns_are_read(row):
    assert as_trl(trl_reward, [RIGHT, WRONG, ""], **row) == [1, 0, 0]


@pytest.mark.parametrize(
    ("completion", "score"),
    [
        ([said(RIGHT)], 1),
        ([{"content": RIGHT}], 1),
        ([said([{"type": "image"}, {"type": "text", "text": RIGHT}])], 1),
        ([said(WRONG), said("60", "tool"), said(RIGHT)], 1),
        ([said(RIGHT), said("98", "tool"), said(WRONG)], 0),
        ([said(None, tool_calls=[]), said(RIGHT, "tool")], 0),
        ([said(RIGHT, "user"), said("No idea.")], 0),
        ([said("", reasoning_content=RIGHT)], 0),
        ([said([{"type": "thinking", "text": RIGHT}])], 0),
        ([said([RIGHT])], 1),
        ([RIGHT], 1),
        ([], 0),
    ],
)
def test_only_the_assistants_last_words_count(completion, score):
    assert as_trl(trl_reward, [completion], [said(PROMPT, "user")], **TASK) == [score]


def test_a_prompts_example_is_no_answer():
    start = f"{PROMPT}\nAssistant: Let me solve this step by step.\n<think>"
    score = functools.partial(compute_score, "countdown", ground_truth=TASK, format_score=0.1)
    assert [score(start + end) for end in ("", "</think>", f"</think>{RIGHT}")] == [0, 0, 1]
    assert score(PROMPT) == 0
    prompt = f"A sum looks so: {RIGHT}\n"
    assert as_trl(trl_reward, [prompt + "No idea."], prompt, **TASK) == [0]


def test_the_format_earns_credit_only_on_request():
    shaped = pickle.loads(pickle.dumps(functools.partial(trl_reward, format_score=0.1)))
    replies = [RIGHT, WRONG, "<answer></answer>", f"<think>{RIGHT}</think>", "No idea."]
    assert as_trl(shaped, replies, **TASK) == [1, 0.1, 0, 0, 0]
    marked = [r"\boxed{44+19}", "So:\nAnswer: 44+19", "<answer>98</answer>"]
    assert as_trl(shaped, marked, **TASK) == [0.1] * 3
    unmarked = ["44+19", "<answer>44+19", "The answer is 44+19", f"<think>{WRONG}</think>1+1"]
    assert as_trl(shaped, unmarked, **TASK) == [0] * 4


def test_every_number_must_be_used_unless_the_rules_say_otherwise():
    task, replies = {"nums": [3, 2, 4, 9], "target": 6}, ["Answer: 3*2", "Answer: 3/2*4"]
    assert as_trl(trl_reward, replies, **task) == [0, 0]
    assert as_trl(functools.partial(trl_reward, rules="countdown"), replies, **task) == [1, 0]
    assert as_trl(trl_reward, replies, **task, rules="countdown") == [1, 0]
    hand = parlour.deal(rules="countdown", seed=1)
    assert compute_score("", "Answer: 10*100+3-10", hand) == 1


@pytest.mark.parametrize("count", [1, 3])
def test_a_list_of_extras_is_one_setting(count):
    task, replies = {"nums": [4, 3], "target": 8}, ["Answer: sqrt(4)^3"] * count
    with_both = functools.partial(trl_reward, allow=["power", "root"])
    assert as_trl(with_both, replies, **task) == [1] * count
    assert as_trl(trl_reward, replies, **task, allow=["power", "root"]) == [1] * count
    assert as_trl(trl_reward, replies, **task, allow="power") == [0] * count


def test_a_column_may_allow_each_row_its_own_extras():
    columns = {"nums": [[2, 3]] * 4, "target": [8] * 4, "allow": ["power"] * 2 + ["root"] * 2}
    assert trl_reward(["Answer: 2^3"] * 4, **columns) == [1, 1, 0, 0]
    with pytest.raises(ValueError, match="one setting or a column"):
        trl_reward(["Answer: 2^3"] * 2, nums=[[2, 3]] * 2, target=8, allow=["power", "root"])


def test_a_task_may_bring_its_rules():
    task = {"nums": [2, 3, 9], "target": 8, "rules": "countdown", "allow": "power"}
    assert compute_score("", "Answer: 2^3", task) == 1
    assert compute_score("", "Answer: 2^3", task, rules="countdown-task") == 0
    assert as_trl(trl_reward, ["Answer: 2^3"], ground_truth=json.dumps(task)) == [1]


def test_a_minus_sign_may_stand_alone():
    assert compute_score("", "<answer>-19 + 44 + 35</answer>", {"nums": NUMS, "target": 60}) == 1


def test_rows_of_other_tasks_are_left_out():
    assert trl_reward([RIGHT, RIGHT], nums=[None, NUMS], target=[None, TARGET]) == [None, 1]


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"question": ["Make 98"], "target": [98]}, "no column holds the numbers"),
        ({"solution": ["98"], "metadata": [{"level": 1}], "nums": [[]]}, "no numbers"),
        ({"nums": [NUMS]}, "need a target"),
        ({"nums": NUMS, "target": [98]}, "'nums' has 3 entries"),
    ],
)
def test_a_task_that_cannot_be_read_raises(columns, words):
    with pytest.raises(ValueError, match=words):
        trl_reward([RIGHT], **columns)


@pytest.mark.parametrize(
    ("truth", "extra"),
    [
        ({"target": 98, "numbers": np.array(NUMS)}, {"index": 0, "num_turns": None}),
        (json.dumps({"nums": NUMS, "target": 98}), None),
        ("98", {"nums": NUMS}),
        ("35 + 19 + 44 = 98", {"metadata": TASK}),
    ],
)
def test_verl_finds_the_task(truth, extra):
    call = {"data_source": "countdown", "ground_truth": truth, "extra_info": extra}
    assert compute_score(solution_str=RIGHT, **call, reward_router_address=None) == 1
    assert compute_score("countdown", WRONG, truth, extra) == 0
    batch = {f"{name}s": np.array([value] * 2, dtype=object) for name, value in call.items()}
    assert compute_scores(solution_strs=[WRONG, RIGHT], **batch, format_score=0.1) == [0.1, 1]


def test_verl_may_load_the_file_by_its_path():
    spec = importlib.util.spec_from_file_location("custom_module", parlour.rewards.__file__)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    assert module.compute_score("countdown", RIGHT, TASK) == 1
    with pytest.raises(ValueError, match="'98' holds no task"):
        module.compute_score("countdown", RIGHT, "98")
