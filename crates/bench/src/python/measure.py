"""The Python side of the benchmark. Usage: measure.py (answers|boards|proof) FILE"""

import json
import sys
import time
from pathlib import Path

import parlour


def check_answers(lines: list[str]) -> None:
    """Prints the calls a second, and then each verdict."""
    cases = [(case["numbers"], case["answer"], case["target"]) for case in map(json.loads, lines)]
    started = time.perf_counter()
    verdicts = [
        parlour.check_answer(numbers, answer, target=target).status
        for numbers, answer, target in cases
    ]
    print(len(cases) / (time.perf_counter() - started), *verdicts, sep="\n")


def solve_boards(lines: list[str]) -> None:
    """Prints the seconds, the loading of tables included, and then each record."""
    started = time.perf_counter()
    found = [(each.moves, each.optimal) for each in parlour.solve_boards(lines)]
    print(time.perf_counter() - started)
    for moves, optimal in found:
        print(json.dumps({"moves": moves, "length": len(moves), "optimal": optimal}))


def share_proof(lines: list[str]) -> None:
    """Takes a board and a count of workers. Prints the seconds, and then the record."""
    from distributed import Client

    from parlour.cluster import prove

    with Client(
        n_workers=int(lines[1]),
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as client:
        started = time.perf_counter()
        result = prove(lines[0], client)
        print(time.perf_counter() - started, json.dumps(result.to_dict()), sep="\n")


if __name__ == "__main__":
    work = {"answers": check_answers, "boards": solve_boards, "proof": share_proof}[sys.argv[1]]
    work(Path(sys.argv[2]).read_text(encoding="utf-8").splitlines())
