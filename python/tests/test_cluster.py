"""Labelling on real worker processes, which listen on 127.0.0.1 alone."""

import json
import os
import signal

import psutil
import pytest
from distributed import Client, LocalCluster

from parlour import scramble, solve_boards
from parlour.cluster import label_boards

BOARDS = scramble(size="3x3", count=60, seed=1)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        LocalCluster(
            host="127.0.0.1",
            n_workers=2,
            threads_per_worker=1,
            dashboard_address=None,
            worker_dashboard_address=None,
            local_directory=tmp_path_factory.mktemp("dask"),
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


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
    client.wait_for_workers(2)
    assert set(client.run(os.getpid).values()) != set(workers.values())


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


def test_a_file_of_boards_gives_the_program_s_records(client, output, tmp_path, program):
    file = tmp_path / "boards.txt"
    file.write_text("\ufeff# A list\r\n1 2/0 3\r\n\r\n1 2/2 0\r\n7 1 2 3 4 5 6 7 0 8 # one\r\n")
    for _ in range(2):
        assert label_boards(file, output, client) == {"solved": 2, "invalid": 1}
    printed = map(json.loads, program("puzzle", "batch", file).stdout.splitlines())
    steady = {"seconds": 0, "nodes": 0, "input": 0}
    assert [record | steady for record in records(output)] == [each | steady for each in printed]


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
