"""The file of labels, which a later run can continue."""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

Record: TypeAlias = dict[str, Any]

FORMAT = 1
_CURE = "choose another output file, or delete this one to start again"


@contextmanager
def open_labels(path: Path, options: dict[str, Any]) -> Iterator[tuple[BinaryIO, bool]]:
    """Open `path` to read and append, unless another run has it or began it with other options.

    With the file comes whether release 0.1.0 began it, which took each line of input for a board.
    """
    with path.open("a+b") as file:
        _lock(file, path)
        note = path.with_name(path.name + ".resume")
        if file.seek(0, os.SEEK_END) == 0:
            with note.open("w", encoding="utf-8") as out:
                json.dump({"format": FORMAT, "options": options, "reads": "records"}, out)
                out.flush()
                os.fsync(out.fileno())
        else:
            _require_same_options(path, note, options)
        yield file, "reads" not in json.loads(note.read_bytes())


def skip_labelled(
    file: BinaryIO, items: Iterator[Record], began_by_lines: bool
) -> tuple[Counter[str], Iterator[Record]]:
    """Count the statuses of the labels in `file`, and give the `items` that have none yet.

    Each label is compared with its item. Only once all agree is a half-written last line removed.
    """
    statuses: Counter[str] = Counter()
    end = file.seek(0)
    item = next(items, None)
    for number, line in enumerate(file, 1):
        if not line.endswith(b"\n"):
            break
        try:
            label = json.loads(line)
            statuses[label["status"]] += 1
        except (ValueError, KeyError, TypeError):
            raise ValueError(
                f"line {number} of {file.name} is damaged: delete it and the lines after it"
            ) from None
        end += len(line)
        if (
            began_by_lines
            and "board" not in label
            and item
            and label.get("line", 0) <= item["line"]
        ):
            # What couldn't be read then may now be a header, or a board in a newer form.
            item = next(items, None) if label.get("line") == item["line"] else item
            continue
        if item is None or _identity(item) != _identity(label):
            fault = "has ended" if item is None else "differs"
            raise ValueError(
                f"{file.name} was begun with other boards, as the input {fault} at label "
                f"{number}: {_CURE}"
            )
        item = next(items, None)
    file.truncate(file.seek(end))
    return statuses, chain([item] if item else [], items)


def _identity(record: Record) -> object:
    # An item that can't be read has no board, and its error may be worded anew by a later release.
    if "board" not in record:
        return record.get("line")
    return record["board"], record.get("width"), record.get("goal")


def _lock(file: BinaryIO, path: Path) -> None:
    """The system frees the lock when its holder dies."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BlockingIOError(f"another run is writing {path}: wait for it to end") from None
        except OSError:
            pass  # Some shared file systems have no locks.


def _require_same_options(path: Path, note: Path, options: dict[str, Any]) -> None:
    try:
        stored = json.loads(note.read_bytes())
        version = stored["format"]
        earlier = dict(stored["options"]) if version == FORMAT else {}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        raise ValueError(
            f"{path} exists, but {note.name} is missing or damaged, so it can't be continued: "
            f"{_CURE}"
        ) from None
    if version != FORMAT:
        raise ValueError(
            f"{note} has format {version}, and this release reads format {FORMAT}: {_CURE}"
        )
    for name in sorted(earlier | options):
        if earlier.get(name) != options.get(name):
            given = f"{name}={earlier[name]!r}" if name in earlier else f"the default {name}"
            raise ValueError(f"{path} was begun with {given}: use the same options, or {_CURE}")
