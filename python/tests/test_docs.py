import doctest
from pathlib import Path

import pytest

import parlour

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["python.md", "learning-a-star.md", "training.md", "cluster.md"])
def test_the_examples_in_the_docs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(
    "module",
    [
        parlour,
        parlour._arrays,
        parlour._learning,
        parlour._tiles,
        parlour._numbers,
        parlour._decks,
        parlour.rewards,
    ],
)
def test_the_examples_in_the_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)
