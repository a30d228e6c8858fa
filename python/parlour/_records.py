"""The items of a batch, from a file, a table or any iterable."""

from collections.abc import Iterable, Iterator, Mapping
from math import isfinite
from os import PathLike
from pathlib import Path
from typing import Any

from ._native import BoardRequest, FileRow, HandRequest


def items_of(batch: Any, request: BoardRequest | HandRequest) -> Iterable[object]:
    """Tables are known by their methods, so that none of their libraries is imported."""
    if isinstance(batch, PathLike):
        path = Path(batch)
        path.stat()  # A mistyped name should fail now, and not at the first result.
        return _rows(path, request)
    if isinstance(batch, Mapping) and request.is_named_by(batch):
        raise TypeError(
            "a batch holds many records: put one record in a list, or columns in a DataFrame"
        )
    if hasattr(batch, "itertuples"):  # pandas
        names, rows = list(batch.columns), batch.itertuples(index=False, name=None)
        return (dict(zip(names, row, strict=True)) for row in rows)
    if hasattr(batch, "sink_parquet"):  # A lazy Polars frame
        batch = batch.collect()
    if hasattr(batch, "iter_rows"):  # Polars
        return (row for row in batch.iter_rows(named=True))
    if hasattr(batch, "to_batches"):  # Arrow
        return (row for part in batch.to_batches(1024) for row in part.to_pylist())
    items: Iterable[object] = batch
    return items


def _rows(path: Path, request: BoardRequest | HandRequest) -> Iterator[FileRow]:
    with path.open("rb", buffering=0) as file:
        yield from request.rows(file)


def numbers_as_strings(value: Any) -> Any:
    """A hand's record with each card, target and value as text."""
    if isinstance(value, dict):
        return {
            name: each if name in ("line", "step", "made", "input") else numbers_as_strings(each)
            for name, each in value.items()
        }
    if isinstance(value, list):
        return [numbers_as_strings(each) for each in value]
    return str(value) if type(value) is int else value


def as_json(value: Any) -> Any:
    """A field that passes through, in types that JSON has. What is missing becomes null."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {str(name): as_json(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(each) for each in value]
    if isinstance(value, float):
        return value if isfinite(value) else None
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return None
    return value if isinstance(value, str | int) else str(value)
