"""Signals, threads and forks. Each test has a process of its own."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")

# Each of these would run for hours.
ENDLESS = [
    "solve_board(parlour.scramble(size='7x7', seed=1), optimal=True, threads=3)",
    "solve_board(parlour.scramble(size='7x7', seed=1), algorithm='idastar', threads=1)",
    "solve_boards(parlour.scramble(size='7x7', count=9), optimal=True).__next__()",
    "solve_hand(range(90, 106), target='1/1000003', ops='+-*', time_limit=1e5)",
    "scramble(distance=80, time_limit=1e5)",
    "scramble(10**6, count=10**6)",
]


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_the_work(script, call):
    # The timer is a Python thread, so it fires only if the call has released the GIL.
    printed = script(f"""
        import os, signal, threading, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            parlour.{call}
        except KeyboardInterrupt:
            while os.path.isdir("/proc/self/task") and len(os.listdir("/proc/self/task")) > 1:
                time.sleep(0.01)
            print("stopped", parlour.solve_board("1 2/0 3").moves)
    """)
    assert printed == "stopped L"


def test_ctrl_c_stops_a_single_long_walk(script):
    # In processor time, and beside a whole walk, so that a busy machine changes nothing.
    printed = script("""
        import os, signal, threading, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        started = time.process_time()
        parlour.scramble(5 * 10**7)
        half = time.process_time() - started
        threading.Timer(0.02, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            parlour.scramble(10**8)
        except KeyboardInterrupt:
            print(time.process_time() - started - half < half)
    """)
    assert printed == "True"


def test_a_process_can_end_with_work_under_way(script):
    printed = script("""
        import threading
        hard = parlour.scramble(size="7x7", seed=1)
        solutions = parlour.solve_boards(["1 2/0 3", hard, hard], optimal=True)
        search = lambda: parlour.solve_board(hard, optimal=True)
        threading.Thread(target=search, daemon=True).start()
        print(next(solutions).moves)
    """)
    assert printed == "L"


def test_tables_stay_loaded_between_calls_and_across_a_fork(script):
    printed = script("""
        import multiprocessing, os, shutil
        parlour.build_tables("4x3")
        shutil.rmtree(os.environ["PARLOUR_CACHE"])
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply(parlour.build_tables, ["4x3"]), parlour.build_tables("4x3"))
        print(os.path.exists(os.environ["PARLOUR_CACHE"]))
    """)
    assert printed.split() == ["True", "True", "False"]


def test_a_fork_while_tables_are_being_built(script):
    printed = script("""
        import functools, glob, multiprocessing, os, threading
        build = functools.partial(parlour.build_tables, "4x4", memory_limit="16M")
        builder = threading.Thread(target=build)
        builder.start()
        while not glob.glob(os.environ["PARLOUR_CACHE"] + "/*lock"):
            pass
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.apply(build))
    """)
    assert printed == "True"


def test_a_forked_child_refuses_its_parent_s_batch(script):
    printed = script("""
        import itertools, os
        solutions = parlour.solve_boards(itertools.repeat("1 2/0 3"))
        next(solutions)
        if os.fork() == 0:
            try:
                next(solutions)
            except RuntimeError:
                del solutions
                print(next(parlour.solve_boards(["1 0/3 2"])).moves, flush=True)
            os._exit(0)
        os.wait()
        print(next(solutions).moves)
    """)
    assert printed.split() == ["U", "L"]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_pools_solve_boards_and_draw_their_own_seeds(script, method):
    printed = script(f"""
        import multiprocessing
        boards = [parlour.scramble(size="3x3", distance=length) for length in (3, 4)]
        with multiprocessing.get_context("{method}").Pool(2, maxtasksperchild=1) as pool:
            print([solution.length for solution in pool.map(parlour.solve_board, boards)])
            print(len(set(map(str, pool.map(parlour.scramble, [None] * 4, 1)))))
    """)
    assert printed.splitlines() == ["[3, 4]", "4"]


def test_numpy_and_dask_are_optional(script):
    printed = script("""
        import sys, parlour.cluster
        parlour.solve_board([[1, 2], [0, 3]])
        print(sys.modules.keys() & {"numpy", "dask", "distributed"})
    """)
    assert printed == "set()"


def test_a_cache_that_can_t_be_written_is_a_warning(script):
    printed = script("""
        import os, warnings
        open(os.environ["PARLOUR_CACHE"], "w").close()
        with warnings.catch_warnings(record=True) as caught:
            parlour.build_tables("4x3")
        print(caught[-1].message)
    """)
    assert "PARLOUR_CACHE" in printed
