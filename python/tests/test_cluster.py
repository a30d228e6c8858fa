"""Labelling on real worker processes, which listen on 127.0.0.1 alone."""

import json
import os
import shutil
import signal
import sys
import threading
import time
import warnings
from pathlib import Path

import dask
import pandas as pd
import psutil
import pytest
from clusters import local_client, wait_until

from parlour import scramble, solve_boards
from parlour.cluster import label_boards

BOARDS = scramble(size="3x3", count=60, seed=1)
RELEASED = Path(__file__).with_name("released")


@pytest.fixture
def output(tmp_path):
    return tmp_path / "labels.jsonl"


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def assert_labels(path, boards, **options):
    expected = [(each.board, each.length) for each in solve_boards(boards, **options)]
    assert [(record["board"], record["length"]) for record in records(path)] == expected


def test_the_cluster_listens_on_loopback_alone(client):
    processes = [psutil.Process(), *map(psutil.Process, client.run(os.getpid).values())]
    sockets = [socket for process in processes for socket in process.net_connections()]
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


def test_killing_a_worker_loses_and_doubles_nothing(client, output):
    boards = scramble(size="3x3", count=3000, seed=2)
    workers = client.run(os.getpid)

    def with_a_killing():
        for place, board in enumerate(boards):
            if place == 2000:
                # The input is read only so far ahead, so earlier labels must be in the file by now.
                assert 0 < len(records(output)) < 2000
                held = client.has_what()
                os.kill(workers[max(held, key=lambda worker: len(held[worker]))], signal.SIGKILL)
            yield board

    assert label_boards(with_a_killing(), output, client, chunk_size=10) == {"solved": 3000}
    assert_labels(output, boards)
    client.wait_for_workers(2, timeout=120)
    assert set(client.run(os.getpid).values()) != set(workers.values())


def test_losing_every_worker_warns_and_a_new_one_finishes_the_run(tmp_path, output):
    with local_client(tmp_path, workers=1) as client, warnings.catch_warnings():
        shown = []

        def add_a_worker(message, category, filename, *_):
            if "no workers" in str(message):
                shown.append((category, filename))
                client.cluster.scale(1)

        def with_the_worker_lost():
            yield from BOARDS[:30]
            client.cluster.scale(0)
            wait_until(lambda: not client.nthreads())
            yield from BOARDS[30:]

        warnings.simplefilter("always")
        warnings.showwarning = add_a_worker
        rescue = threading.Timer(60, client.cluster.scale, [1])
        rescue.start()
        label_boards(with_the_worker_lost(), output, client, chunk_size=10)
        rescue.cancel()
    assert shown == [(RuntimeWarning, __file__)]
    assert_labels(output, BOARDS)


@pytest.mark.filterwarnings("ignore:the cluster has no workers")
def test_an_adaptive_cluster_replaces_workers_whose_time_is_up(tmp_path, output):
    """As in the manual's Slurm example."""
    with (
        dask.config.set({"distributed.deploy.lost-worker-timeout": "100ms"}),
        local_client(tmp_path, workers=0, lifetime="3s") as client,
    ):
        client.cluster.adapt(minimum=1, maximum=1, interval="100ms")

        def outliving_a_worker():
            yield from BOARDS[:30]
            wait_until(client.nthreads)
            first = client.nthreads().keys()
            wait_until(lambda: client.nthreads().keys() - first)
            yield from BOARDS[30:]

        label_boards(outliving_a_worker(), output, client, chunk_size=10)
    assert_labels(output, BOARDS)


@pytest.mark.usefixtures("ctrl_c_is_heard")
def test_ctrl_c_stops_the_chunks_in_the_workers(client, output):
    def running():
        return sum(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())

    def interrupt():
        wait_until(lambda: running() == 2)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    # No search proves one of these in its time.
    endless = scramble(size="7x7", count=6, seed=3)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt) as kept_as_in_a_notebook:
        label_boards(endless, output, client, chunk_size=1, optimal=True, time_limit=60)
    wait_until(lambda: running() == 0)
    assert kept_as_in_a_notebook.traceback

    def cpu_seconds():
        return sum(client.run(time.process_time).values())

    before = cpu_seconds()
    time.sleep(1)
    assert cpu_seconds() - before < 0.4
    assert label_boards(BOARDS, output, client) == {"solved": 60}


def test_a_run_that_release_0_1_0_began_is_continued(client, output):
    """Commit 2bc5331 wrote these files, and was interrupted. Never make them again."""
    for name in ["labels.jsonl", "labels.jsonl.resume"]:
        shutil.copy(RELEASED / name, output.with_name(name))
    boards = (RELEASED / "boards.txt").read_text().splitlines()
    goal = "1 2 3/8 0 4/7 6 5"
    options = {"metric": "multi", "goal": goal, "optimal": True, "memory_limit": "64M"}
    with pytest.raises(ValueError, match="begun with time_limit=30"):
        label_boards(boards, output, client, **options)
    statuses = label_boards(boards, output, client, time_limit=30, **options)
    assert statuses == {"solved": 10, "invalid": 2, "unsolvable": 1}
    assert output.read_bytes().startswith((RELEASED / "labels.jsonl").read_bytes())
    afresh = solve_boards(boards, keep_invalid=True, **options)
    assert [record.get("length") for record in records(output)] == [
        vars(each).get("length") for each in afresh
    ]


@pytest.mark.parametrize("lost_bytes", [0, 1, 30, 2000])
def test_a_second_run_continues_the_first(client, output, lost_bytes):
    label_boards(BOARDS[:40], output, client, chunk_size=7, metric="multi")
    os.truncate(output, output.stat().st_size - lost_bytes)
    kept = output.read_bytes().rpartition(b"\n")[0]
    statuses = label_boards(BOARDS, output, client, metric="multi", goal="blank-last")
    assert statuses == {"solved": 60}
    # A label that was worked out again would show another time.
    assert output.read_bytes().startswith(kept)
    assert_labels(output, BOARDS, metric="multi")


@pytest.mark.parametrize(
    ("boards", "options", "words"),
    [
        ([*BOARDS[:5], *BOARDS[6:]], {}, "differs at label 6"),
        (BOARDS[:5], {}, "has ended at label 6"),
        (BOARDS, {"metric": "multi"}, "the default metric"),
        (BOARDS, {"goal": [[1, 2, 3], [4, 5, 6], [0, 7, 8]]}, "the default goal"),
    ],
)
def test_another_job_is_refused(client, output, boards, options, words):
    label_boards(BOARDS[:10], output, client)
    output.write_bytes(before := output.read_bytes()[:-9])
    with pytest.raises(ValueError, match=words):
        label_boards(boards, output, client, **options)
    assert output.read_bytes() == before


def test_a_file_that_can_t_be_continued_is_left_alone(client, output):
    note = output.with_name("labels.jsonl.resume")
    output.write_text("precious\n")
    for stored, words in [
        (None, "missing or damaged"),
        ('{"format": 2}', "format 2"),
        ('{"format": 1, "options": {}}', "line 1 .* is damaged"),
    ]:
        if stored:
            note.write_text(stored)
        with pytest.raises(ValueError, match=words):
            label_boards(BOARDS, output, client)
    assert output.read_text() == "precious\n"


def test_two_runs_can_t_write_one_file(client, output):
    def with_a_rival():
        with pytest.raises(BlockingIOError, match="another run"):
            label_boards(BOARDS, output, client)
        yield from BOARDS

    assert label_boards(with_a_rival(), output, client) == {"solved": 60}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# A list\r\n1 2/0 3\r\n\r\n1 2/2 0\r\n7 1 2 3 4 5 6 7 0 8 # one\r\n",
        "id;board;goal\n1;1 2 3/8 4 0/7 6 5;snail\n2;1 2/2 0;\n3;1 2 0 3;\n",
        '[{"board": "R 0/G R", "goal": "0 R/G R", "id": [1]}, "1 2/2 0", [1, 2, 0, 3]]',
    ],
)
def test_a_file_of_boards_gives_the_program_s_records(client, output, tmp_path, program, text):
    file = tmp_path / "boards.txt"
    file.write_text(text)
    for _ in range(2):
        assert label_boards(file, output, client) == {"solved": 2, "invalid": 1}
    printed = map(json.loads, program("puzzle", "batch", file).stdout.splitlines())
    steady = {"seconds": 0, "nodes": 0}
    assert [record | steady for record in records(output)] == [each | steady for each in printed]


def test_a_table_keeps_its_other_columns_and_its_goals(client, output):
    table = pd.DataFrame({"start": ["1 2/0 3"] * 2, "goal": ["snail", None], "mark": [1.5, None]})
    label_boards(table, output, client, column="start")
    assert [(each["length"], each["input"]) for each in records(output)] == [
        (0, {"mark": 1.5}),
        (1, {"mark": None}),
    ]
    with pytest.raises(ValueError, match="differs at label 1"):
        label_boards(table.assign(goal="blank-first"), output, client, column="start")


def test_a_run_that_took_a_header_for_a_board_is_continued(client, output, tmp_path):
    """Release 0.1.0 read each line as a board, and knew no letters for tiles."""
    file = tmp_path / "boards.txt"
    file.write_text("board\n1 2/0 3\n123456789ABCDE0F\n0 2/1 3\n")
    output.with_name("labels.jsonl.resume").write_text('{"format": 1, "options": {}}')
    output.write_text(
        '{"status":"invalid","line":1}\n{"board":[1,2,0,3],"width":2,"status":"solved"}\n'
        '{"status":"invalid","line":3}\n'
    )
    for _ in range(2):
        assert label_boards(file, output, client) == {"solved": 2, "invalid": 2}
    assert records(output)[-1]["moves"] == "UL"


def test_boards_that_don_t_fit_are_invalid_records(client, output):
    boards = ["1 2/0 3", None, BOARDS[0]]
    for _ in range(2):
        label_boards(boards, output, client, chunk_size=2, goal="1 2/3 0")
        assert [record.get("line") for record in records(output)] == [None, 2, 3]


def test_bad_arguments_write_nothing(client, output):
    for boards, options, error in [
        (BOARDS, {"chunk_size": 0}, ValueError),
        (BOARDS, {"metric": "double"}, ValueError),
        (BOARDS, {"threads": 2}, TypeError),
        (output.with_name("missing.txt"), {}, FileNotFoundError),
    ]:
        with pytest.raises(error):
            label_boards(boards, output, client, **options)
    assert not output.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_the_memory_limit_covers_all_of_a_worker_s_threads(tmp_path, output):
    def megabytes(field):
        status = Path("/proc/self/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) / 1024

    with local_client(tmp_path, workers=1, threads=16) as client:
        # What Python and Dask need for their threads is no part of the limit.
        label_boards(BOARDS, tmp_path / "first.jsonl", client, chunk_size=1)
        [before] = client.run(megabytes, "VmRSS").values()
        boards = scramble(size="6x6", count=16, seed=4)
        options = {"chunk_size": 1, "memory_limit": "20M", "time_limit": 3}
        assert label_boards(boards, output, client, **options) == {"solved": 16}
        [peak] = client.run(megabytes, "VmHWM").values()
    assert peak - before <= 20 + 16
