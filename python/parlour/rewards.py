"""Rewards for arithmetic tasks, in the forms that TRL and verl call.

>>> trl_reward(["<answer>44+19+35</answer>", "No idea."], nums=[[44, 19, 35]] * 2, target=[98] * 2)
[1.0, 0.0]
>>> compute_score("countdown", "<answer>44+19+35</answer>", {"numbers": [44, 19, 35], "target": 98})
1.0

A reply is read as `parlour.check_reply` reads it, and judged under the `countdown-task` rules. No
reply causes an error. A task that can't be read does, since a reward of zero would hide it.

Each function also takes these keywords, and passes over any others:

- `format_score`: the reward for a reply that gives an answer, but a wrong one. It is 0 by default.
- `rules`, `ops`, `no_fractions`, `allow` and `in_order`, as in `parlour.solve_hand`.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from numbers import Number
from typing import Any

# verl may load this file by its path, outside the package.
from parlour._numbers import check_reply
from parlour._results import Hand

__all__ = ["compute_score", "compute_scores", "trl_reward"]

_NUMBERS = ("nums", "numbers", "cards", "hand")
_HOLDERS = ("ground_truth", "reward_model", "metadata", "item", "extra_info")
"""The fields in which data sets nest a task."""
_HAND = re.compile(r"[\d\s,\[\]]+=\s*-?\d+\s*")
_RULES = ("rules", "ops", "no_fractions", "allow", "in_order")
_COLUMNS = (*_NUMBERS, "target", *_HOLDERS)


def trl_reward(
    completions: Sequence[Any], *, format_score: float = 0.0, **columns: Any
) -> list[float | None]:
    """Score completions for TRL's `GRPOTrainer`, `RLOOTrainer` and the like: 1.0 for a right one.

    Set an option with `functools.partial`, or with a column of its name.

    Args:
        completions: Each is text, or a list of messages of which the assistant's last counts.
        format_score: The reward for a wrong answer, as against none at all.
        columns: The data set's, each with an entry for every completion. The task is in `nums` or
            `numbers` and `target`, or nested in `ground_truth`, `reward_model`, `metadata`, `item`
            or `extra_info`.

    Returns:
        A reward for each completion. It is `None`, which TRL leaves out, for a row of a mixed data
        set that has no numbers.

    Raises:
        ValueError: If no column can hold a task, or a task can't be read.
    """
    if not any(name in columns for name in _COLUMNS if name != "target"):
        raise ValueError(f"no column holds the numbers: name one 'nums', beside {sorted(columns)}")
    wanted = [name for name in (*_COLUMNS, *_RULES, "prompts") if columns.get(name) is not None]
    spread = {name: _column(name, columns[name], len(completions)) for name in wanted}
    rewards: list[float | None] = []
    for place, completion in enumerate(completions):
        row = {name: column[place] for name, column in spread.items()}
        reply, prompt = _text(completion), row.get("prompts")
        if isinstance(reply, str) and isinstance(prompt, str):
            reply = reply.removeprefix(prompt)
        task = _task(row)
        rewards.append(None if task is None else _score(task, reply, format_score, row))
    return rewards


def compute_score(
    data_source: object,
    solution_str: str | None,
    ground_truth: object,
    extra_info: object = None,
    *,
    format_score: float = 0.0,
    **options: Any,
) -> float:
    """Score one reply for verl: 1.0 if it is right. Set options through verl's `reward_kwargs`.

    Args:
        data_source: Not read.
        solution_str: The reply. A prompt before it, as TinyZero passes, is left out.
        ground_truth: `numbers` or `nums` and `target`, as a dict or as JSON, or else text such as
            `"44 19 35 = 98"`.
        extra_info: Holds the task if `ground_truth` is only the target or a reference answer.
        format_score: The reward for a wrong answer, as against none at all.

    Raises:
        ValueError: If the task can't be found or read.
    """
    task = _task({"ground_truth": ground_truth, "extra_info": extra_info})
    if task is None:
        raise ValueError(
            f"the ground truth {ground_truth!r:.80} holds no task: give it 'numbers' and 'target'"
        )
    return _score(task, solution_str, format_score, options)


def compute_scores(
    data_sources: Sequence[object],
    solution_strs: Sequence[str | None],
    ground_truths: Sequence[object],
    extra_infos: Sequence[object],
    **options: Any,
) -> list[float]:
    """`compute_score` for each reply, as verl's `batch` reward manager calls it."""
    rows = zip(data_sources, solution_strs, ground_truths, extra_infos, strict=True)
    return [compute_score(*row, **options) for row in rows]


def _score(
    task: tuple[Any, Any], reply: Any, format_score: float, options: Mapping[str, Any]
) -> float:
    numbers, target = task
    rules = {name: options[name] for name in _RULES if options.get(name) is not None}
    if not isinstance(numbers, Hand) or numbers.rules is None:
        rules.setdefault("rules", "countdown-task")
    check = check_reply(numbers, reply, target=target, **rules)
    if check.status == "right":
        return 1.0
    return float(format_score) if format_score and check.answer else 0.0


def _column(name: str, column: Any, rows: int) -> Sequence[Any]:
    if isinstance(column, str | Number | Mapping):
        return [column] * rows
    if len(column) != rows:
        raise ValueError(f"there are {rows} completions, but {name!r} has {len(column)} entries")
    return list(column)


def _text(completion: Any) -> Any:
    """What the assistant said last. A tool's messages and parsed thoughts are no part of it."""
    if completion is None or isinstance(completion, str | bytes):
        return completion
    messages = [completion] if isinstance(completion, Mapping) else list(completion)
    for message in reversed(messages):
        content = message.get("content")
        if content and message.get("role", "assistant") == "assistant":
            if isinstance(content, str):
                return content
            return "".join(part.get("text") or "" for part in content)
    return None


def _task(row: Mapping[str, Any]) -> tuple[Any, Any] | None:
    """A row's numbers and target, each from the outermost record that has it."""
    records = list(_records(row))

    def first(*names: str) -> Any:
        values = (record.get(name) for record in records for name in names)
        return next((value for value in values if value is not None), None)

    numbers, target, truth = first(*_NUMBERS), first("target"), first("ground_truth")
    if numbers is None:
        is_hand = isinstance(truth, Hand) or (isinstance(truth, str) and _HAND.fullmatch(truth))
        return (truth, target) if is_hand else None
    is_target = isinstance(truth, Number) or (
        isinstance(truth, str) and truth.strip().removeprefix("-").isdecimal()
    )
    return numbers, truth if target is None and is_target else target


def _records(record: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    yield record
    for name in _HOLDERS:
        inner = record.get(name)
        if isinstance(inner, str) and inner.lstrip().startswith("{"):
            inner = json.loads(inner)
        if isinstance(inner, Mapping):
            yield from _records(inner)
