"""Turns arguments into what the native module takes, and its replies and errors into Python's."""

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from . import _native
from .options import Input

T = TypeVar("T")


class Error(ValueError):
    """Bad input. `line` and `column` are the place in the record, from 1, where there is one."""

    def __init__(
        self, message: str, kind: str = "", line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(message)
        self.kind, self.line, self.column = kind, line, column


class Shown(dict[str, Any]):
    """A result, or one fight of it, which can draw itself in a notebook."""

    def __init__(self, fields: dict[str, Any], reply: _native.Reply, fight: int | None) -> None:
        super().__init__(fields)
        self.reply, self.fight = reply, fight

    def _repr_svg_(self) -> str | None:
        return self.reply.svg(self.fight)

    def __reduce__(self) -> tuple[Any, ...]:
        # The native reply cannot be pickled, and another process needs only the fields.
        return dict, (dict(self),)


def run(search: Callable[[str, Any], T], options: Mapping[str, Any], place: str = "") -> T:
    """Calls `search` with the options as JSON, and with their `on_progress`."""
    given = {name: value for name, value in options.items() if value is not None}
    on_progress = given.pop("on_progress", None)
    try:
        return search(json.dumps(given, default=list), on_progress)
    except _native.Failure as failure:
        kind, message, line, column = json.loads(failure.args[0])
        raise Error(place + message, kind, line, column) from None


def run_on(search: Callable[[bytes, str, Any], T], source: Input, options: Mapping[str, Any]) -> T:
    """The same with the input as bytes."""
    implied: dict[str, Any] = {}
    if isinstance(source, os.PathLike):
        name = os.fsencode(source).decode(errors="replace")
        data, implied = Path(source).read_bytes(), {"file": name}
    elif isinstance(source, str):
        # Text is decoded already, whatever its CA says.
        data, implied = source.encode(errors="replace"), {"encoding": "utf-8"}
    elif isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    else:
        data, implied = "/".join(source).encode(errors="replace"), {"rows": True}
    place = f"{implied['file']}: " if "file" in implied else ""
    return run(lambda *rest: search(data, *rest), {**options, **implied}, place)


def call(function: str, source: Input, options: Mapping[str, Any]) -> Any:
    reply = run_on(lambda *rest: _native.call(function, *rest), source, options)
    fields = json.loads(reply.json())
    if not isinstance(fields, dict):
        return fields
    if "fights" in fields:
        fields["fights"] = [Shown(fight, reply, at) for at, fight in enumerate(fields["fights"])]
    return Shown(fields, reply, None)
