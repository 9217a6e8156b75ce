"""Results are frozen dataclasses, and cross to and from the compiled part as JSON with names in camel case."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from types import UnionType
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform, get_args, get_origin

from ._errors import KosoadoError

Converter = Callable[[Any], Any]


@dataclass(frozen=True, slots=True, repr=False)
class Record:
    #: For each public field: its name, its name in JSON, and what converts its value, if anything must.
    _schema: ClassVar[list[tuple[str, str, Converter | None]]]

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain dicts and lists, for JSON or pandas."""
        return {name: _plain(getattr(self, name)) for name, _, _ in self._schema}

    def __repr__(self) -> str:
        """It leaves out what is absent, and the long lists of answers that lost."""
        values = {one.name: getattr(self, one.name) for one in fields(self) if one.repr}
        shown = (f"{name}={value!r}" for name, value in values.items() if value is not None)
        return f"{type(self).__name__}({', '.join(shown)})"

    @classmethod
    def _from_json(cls, given: dict[str, Any]) -> Self:
        values = []
        for _, name, convert in cls._schema:
            value = given.get(name)
            values.append(convert(value) if convert and value is not None else value)
        return cls(*values)


RecordType = TypeVar("RecordType", bound=Record)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(declared: type[RecordType]) -> type[RecordType]:
    kind = dataclass(frozen=True, slots=True, repr=False)(declared)
    public = [one for one in fields(kind) if not one.name.startswith("_")]
    kind._schema = [(one.name, camel_case(one.name), _converter(one.type)) for one in public]
    return kind


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def _converter(kind: Any) -> Converter | None:
    """What makes a value of this type from its JSON, or None if the JSON is that value already."""
    container = get_origin(kind)
    if container is UnionType:
        # `X | None`, where the record that has the field takes care of None.
        return _converter(get_args(kind)[0])
    if container in (list, tuple):
        item = _converter(get_args(kind)[0])
        return (lambda items: container(map(item, items))) if item else container
    return kind._from_json if isinstance(kind, type) and issubclass(kind, Record) else None


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, Record) else value


def decode(kind: type[RecordType], data: bytes) -> RecordType:
    """A result of the compiled part."""
    return kind._from_json(json.loads(data))


def decode_list(kind: type[RecordType], data: bytes) -> list[RecordType]:
    return [kind._from_json(item) for item in json.loads(data)]


def encode(value: object, name: str, code: str = "invalid_argument") -> bytes:
    """The JSON of the argument called `name`. A refusal has `code`."""
    try:
        return json.dumps(value, ensure_ascii=False, default=_as_json).encode()
    except UnicodeEncodeError:
        raise KosoadoError(code, f"{name}: it has a surrogate code point") from None
    except (TypeError, ValueError, RecursionError) as error:
        raise KosoadoError(code, f"{name}: {error}") from None


def encode_options(options: Mapping[str, object]) -> bytes:
    """An option that is None has its default."""
    return encode({camel_case(name): value for name, value in options.items() if value is not None}, "options")


def _as_json(value: object) -> object:
    """What stands for a value of a type that JSON does not have."""
    if isinstance(value, Record):
        return {json_name: getattr(value, name) for name, json_name, _ in value._schema}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    # The arrays and numbers of NumPy and pandas.
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"it holds a value of the type {type(value).__name__}; use dicts, lists, strings and numbers")
