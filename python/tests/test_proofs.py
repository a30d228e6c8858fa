"""One proof on real worker processes, which listen on 127.0.0.1 alone."""

import os
import signal
import threading
import time

import pytest
from clusters import wait_until
from distributed import wait

from parlour import _proof, check_moves, estimate_proof, scramble, solve_board
from parlour.cluster import prove

# Each has rounds of millions of nodes, with tables that take a moment to build.
FOUR_BY_FOUR = scramble(size="4x4", count=1, seed=5)[0]
TWO_ENDED = scramble(size="6x3", count=1, seed=5)[0]
ENDLESS = scramble(size="7x7", count=1, seed=3)[0]
LIMIT = {"memory_limit": "64M"}


@pytest.fixture(autouse=True)
def short_rounds_are_shared(monkeypatch):
    monkeypatch.setattr(_proof, "_LEAST_NODES", 1000)
    monkeypatch.setattr(_proof, "_PART_SECONDS", (0.002, 0.02))


@pytest.fixture(scope="module")
def length():
    return solve_board(TWO_ENDED, optimal=True, **LIMIT).length


def on_submitting(monkeypatch, action):
    """Calls `action` with the name of each task and the arguments after its job."""
    submit = _proof._Run._submit

    def watched(run, task, *arguments):
        action(task.__name__, arguments[1:])
        return submit(run, task, *arguments)

    monkeypatch.setattr(_proof._Run, "_submit", watched)


def assert_shortest(result, board, length, **rules):
    assert (result.optimal, result.length, result.lower_bound) == (True, length, length)
    assert check_moves(board, result.moves, time_limit=0, **rules).status == "right"


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        (FOUR_BY_FOUR, {}),
        (FOUR_BY_FOUR, {"only": "fringe"}),
        ("8 6 7/2 5 4/3 0 1", {"metric": "multi"}),
        ("R G B/G B R/B 0 R", {"goal": "R R R/G G B/B B 0"}),
        ("1 2/3 0", {}),
    ],
)
def test_any_goal_and_metric_get_the_length_that_one_process_finds(client, board, rules):
    expected = solve_board(board, optimal=True, **rules, **LIMIT).length
    assert_shortest(prove(board, client, **rules, **LIMIT), board, expected, **rules)


def test_what_needs_no_search_needs_no_cluster():
    assert prove("2 1/3 0", None).status == "unsolvable"
    with pytest.raises(ValueError, match="metric"):
        prove("1 2/0 3", None, metric="double")


def test_killing_a_worker_that_shares_a_filter_loses_nothing(client, monkeypatch, length):
    workers, with_filter = client.run(os.getpid), []

    def kill_midway(name, arguments):
        if name == "_lead":
            # A hunt's solution would hide the loss of a part.
            arguments[0]["orders"]["hunted"] = 1 << 30
        if name == "_search" and arguments[1] is not None:
            with_filter.append(name)
            if len(with_filter) == 10:
                filled = arguments[1]
                wait([filled], timeout=120)
                holder = client.who_has([filled])[filled.key][0]
                os.kill(workers[holder], signal.SIGKILL)

    on_submitting(monkeypatch, kill_midway)
    assert_shortest(prove(TWO_ENDED, client, **LIMIT), TWO_ENDED, length)
    assert len(with_filter) > 10
    client.wait_for_workers(2, timeout=120)


def test_a_checkpoint_passes_between_a_cluster_and_one_process(
    client, monkeypatch, tmp_path, length
):
    file, tasks = tmp_path / "proof", []

    def interrupt(name, arguments):
        tasks.extend([name] if name == "_search" and arguments[1] is not None else [])
        if len(tasks) == 10:
            tasks.append("interrupted")
            raise KeyboardInterrupt

    on_submitting(monkeypatch, interrupt)
    assert solve_board(TWO_ENDED, optimal=True, checkpoint=file, time_limit=0).status == "limit"
    with pytest.raises(KeyboardInterrupt):
        prove(TWO_ENDED, client, checkpoint=file, **LIMIT)
    (copy := tmp_path / "copy").write_bytes(file.read_bytes())
    assert_shortest(solve_board(TWO_ENDED, checkpoint=copy, **LIMIT), TWO_ENDED, length)
    result = prove(TWO_ENDED, client, checkpoint=file, **LIMIT)
    assert_shortest(result, TWO_ENDED, length)
    assert prove(TWO_ENDED, None, checkpoint=file).moves == result.moves
    with pytest.raises(OSError, match="another board"):
        prove(FOUR_BY_FOUR, client, checkpoint=file)


@pytest.mark.usefixtures("ctrl_c_is_heard")
def test_a_time_limit_and_ctrl_c_stop_the_workers(client, monkeypatch):
    def running():
        return sum(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())

    result = prove(ENDLESS, client, time_limit=0.5)
    assert (result.status, result.optimal, result.moves) == ("limit", None, None)
    wait_until(lambda: running() == 0)

    def interrupt():
        wait_until(running)
        time.sleep(0.2)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    # Left to itself, the first task would never end.
    monkeypatch.setattr(_proof, "_LEAST_NODES", 1e30)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt) as kept_as_in_a_notebook:
        prove(ENDLESS, client)
    wait_until(lambda: running() == 0)
    assert kept_as_in_a_notebook.traceback


def test_an_estimate_brackets_the_length(length):
    found = estimate_proof(TWO_ENDED, **LIMIT)
    assert found.status == "estimated"
    assert found.lower_bound <= length <= found.upper_bound
    assert found.nodes > 1e5
    assert 0 < found.bytes <= 64 << 20
    assert estimate_proof("2 1/3 0").to_dict().keys() == {
        "board",
        "width",
        "height",
        "status",
        "note",
    }


def test_an_estimate_needs_no_room_for_tables():
    board = scramble(size="5x5", count=1, seed=5)[0]
    assert estimate_proof(board, memory_limit="8M").status == "estimated"
