"""Whole files, read within a limit and written without overwriting."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import InputError, InputTypeError
from ..text import say

MAX_BYTES = 100_000_000


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes = field(repr=False)


def read_file(source: Any) -> File:
    if isinstance(source, File):
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputTypeError(say("file.not_a_path", kind=type(source).__name__))
    path = _expanded(source)
    try:
        if not path.is_file():
            raise InputError(say("file.missing", path=source, folder=Path.cwd()))
        if path.stat().st_size > MAX_BYTES:
            raise InputError(say("file.too_large", name=path.name, most=MAX_BYTES // 10**6))
        return File(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(say("file.unreadable", name=path.name, reason=error.strerror)) from error


def _expanded(path: str | os.PathLike) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for a name like ~x)


def write_new(path: str | os.PathLike, content: bytes) -> Path:
    """Write to `path` or, if that is taken, to the first free name like `path-2`."""
    wanted = target = _expanded(path)
    copy = 1
    while True:
        try:
            with target.open("xb") as file:
                file.write(content)
            return target
        except FileExistsError:
            copy += 1
            target = wanted.with_stem(f"{wanted.stem}-{copy}")
        except OSError as error:
            raise InputError(say("file.unwritable", path=target, reason=error.strerror)) from error
