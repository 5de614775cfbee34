"""From the library's JSON to dataclasses."""
from __future__ import annotations

import dataclasses
import functools
import json
import typing
from typing import Any, Callable, Type, TypeVar, Union

T = TypeVar("T")
Converter = Callable[[Any], Any]


def _unchanged(value: Any) -> Any:
    return value


@functools.lru_cache(maxsize=None)
def _converter(kind: Any) -> Converter:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin is Union and parts[1:] == (type(None),):
        inner = _converter(parts[0])
        return lambda value: None if value is None else inner(value)
    if origin in (list, dict):
        item = _converter(parts[-1])
        if item is _unchanged:
            return _unchanged
        if origin is list:
            return lambda values: [item(value) for value in values]
        return lambda values: {name: item(value) for name, value in values.items()}
    if origin is tuple:
        return tuple
    if not dataclasses.is_dataclass(kind):
        return _unchanged

    # A field such as `from_` holds the JSON's "from".
    hints = typing.get_type_hints(kind)
    fields = [(name, name.rstrip("_"), _converter(hint)) for name, hint in hints.items() if name != "json"]

    def convert(source: Any) -> Any:
        given = {name: read(source[key]) for name, key, read in fields if key in source}
        return kind(**given, json=source) if "json" in hints else kind(**given)

    return convert


def convert(kind: Type[T], value: object) -> T:
    hashable: Any = kind
    return typing.cast(T, _converter(hashable)(value))


def parse(kind: Type[T], text: str) -> T:
    return convert(kind, json.loads(text))
