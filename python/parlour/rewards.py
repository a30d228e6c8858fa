"""Rewards for arithmetic tasks, in the forms that TRL and verl call.

>>> trl_reward(["<answer>44+19+35</answer>", "No idea."], nums=[[44, 19, 35]] * 2, target=[98] * 2)
[1.0, 0.0]
>>> compute_score("countdown", "<answer>44+19+35</answer>", {"numbers": [44, 19, 35], "target": 98})
1.0

A reply is read as `parlour.check_reply` reads it, and judged under the `countdown-task` rules. No
reply causes an error. A task that can't be read does, since a reward of zero would hide it.

Each function also takes these keywords, and passes over any others:

- `format_score`: the reward for a wrong answer that stands in whole `<answer>` tags, in a box or
  after `Answer:`. It is 0 by default.
- `rules`, `ops`, `no_fractions`, `allow` and `in_order`, as in `parlour.solve_hand`. They may also
  stand beside a task's numbers.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from numbers import Number
from typing import Any

# verl may load this file by its path, outside the package.
from parlour._native import check_answer
from parlour._results import Hand

__all__ = ["compute_score", "compute_scores", "trl_reward"]

_NUMBERS = ("nums", "numbers", "cards", "hand")
_HOLDERS = ("ground_truth", "reward_model", "metadata", "item", "extra_info")
"""The fields in which data sets nest a task."""
_HAND = re.compile(r"[\d\s,\[\]]+=\s*-?\d+\s*")
_RULES = ("rules", "ops", "no_fractions", "allow", "in_order")
_COLUMNS = (*_NUMBERS, "target", *_HOLDERS)
_Task = tuple[Any, Any, Mapping[str, Any]]
"""The numbers, the target, and the record that holds the numbers."""


def trl_reward(
    completions: Sequence[Any], *, format_score: float = 0.0, **columns: Any
) -> list[float | None]:
    """Score completions for TRL's `GRPOTrainer`, `RLOOTrainer` and the like: 1.0 for a right one.

    Set an option with `functools.partial`, or with a column of its name.

    Args:
        completions: Each is text, or a list of messages of which the assistant's last counts.
        format_score: The reward for a wrong answer in the right format.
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
    if _is_list_of_extras(columns.get("allow"), len(completions)):
        columns["allow"] = ",".join(columns["allow"])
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
        format_score: The reward for a wrong answer in the right format.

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


def _score(task: _Task, reply: Any, format_score: float, options: Mapping[str, Any]) -> float:
    numbers, target, record = task
    given = ((name, source.get(name)) for source in (record, options) for name in _RULES)
    rules = {name: value for name, value in given if value is not None}
    if not isinstance(numbers, Hand) or numbers.rules is None:
        rules.setdefault("rules", "countdown-task")
    preset, ops, no_fractions, allow, in_order = map(rules.get, _RULES)
    check = check_answer(numbers, reply, True, (target, preset, ops, no_fractions, allow, in_order))
    if check.is_right:
        return 1.0
    return float(format_score) if check.has_marked_answer else 0.0


def _is_list_of_extras(allow: Any, rows: int) -> bool:
    """Whether `allow` is one setting, such as `["power", "root"]`, and not a column."""
    if not isinstance(allow, list | tuple | set | frozenset):
        return False
    are_names = all(isinstance(name, str) and name.isalpha() for name in allow)
    is_list = are_names and len(set(allow)) == len(allow)
    if is_list and len(allow) == rows > 1:
        raise ValueError(
            f"allow={allow!r} may be one setting or a column: for one, write {','.join(allow)!r}"
        )
    return is_list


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
        if isinstance(message, str):
            return message
        content = message.get("content")
        if content and message.get("role", "assistant") == "assistant":
            if isinstance(content, str):
                return content
            return "".join(map(_part_text, content))
    return None


def _part_text(part: Any) -> str:
    if isinstance(part, str):
        return part
    return "" if part.get("type") in ("thinking", "reasoning") else part.get("text") or ""


def _task(row: Mapping[str, Any]) -> _Task | None:
    """A row's numbers and target, each from the outermost record that has it."""

    # Looking no further than need be leaves other columns unread, whatever they hold.
    def first(*names: str) -> tuple[Any, Mapping[str, Any]]:
        found = ((record.get(name), record) for record in _records(row) for name in names)
        return next((pair for pair in found if pair[0] is not None), (None, {}))

    (numbers, record), (target, _) = first(*_NUMBERS), first("target")
    if numbers is not None and target is not None:
        return numbers, target, record
    truth, holder = first("ground_truth")
    if numbers is None:
        is_hand = isinstance(truth, Hand) or (isinstance(truth, str) and _HAND.fullmatch(truth))
        return (truth, target, holder) if is_hand else None
    is_target = isinstance(truth, Number) or (
        isinstance(truth, str) and truth.strip().removeprefix("-").isdecimal()
    )
    return numbers, truth if is_target else None, record


def _records(record: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    yield record
    for name in _HOLDERS:
        inner = record.get(name)
        if isinstance(inner, str) and inner.lstrip().startswith("{"):
            inner = json.loads(inner)
        if isinstance(inner, Mapping):
            yield from _records(inner)
