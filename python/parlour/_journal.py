"""The file of labels, which a later run can continue."""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

Record: TypeAlias = dict[str, Any]

FORMAT = 1
_CURE = "choose another output file, or delete this one to start again"


@contextmanager
def open_labels(path: Path, options: dict[str, Any]) -> Iterator[BinaryIO]:
    """Open `path` to read and append, unless another run has it or began it with other options."""
    with path.open("a+b") as file:
        _lock(file, path)
        note = path.with_name(path.name + ".resume")
        if file.seek(0, os.SEEK_END) == 0:
            with note.open("w", encoding="utf-8") as out:
                json.dump({"format": FORMAT, "options": options}, out)
                out.flush()
                os.fsync(out.fileno())
        else:
            _require_same_options(path, note, options)
        yield file


def skip_labelled(file: BinaryIO, items: Iterator[Record]) -> Counter[str]:
    """Take from `items` those that `file` has labels for, and count their statuses.

    Each label is compared with its item. Only once all agree is a half-written last line removed.
    """
    statuses: Counter[str] = Counter()
    end = file.seek(0)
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
        item = next(items, None)
        if item is None or _identity(item) != _identity(label):
            fault = "has ended" if item is None else "differs"
            raise ValueError(
                f"{file.name} was begun with other boards, as the input {fault} at label "
                f"{number}: {_CURE}"
            )
        end += len(line)
    file.truncate(file.seek(end))
    return statuses


def _identity(record: Record) -> object:
    # An item that can't be read has no board, and its error may be worded anew by a later release.
    return (record["board"], record.get("width")) if "board" in record else record.get("line")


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
