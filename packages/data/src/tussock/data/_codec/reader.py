"""Builds typed values from plain data, as JSON and TOML give it."""

import enum
import re
from collections.abc import Callable, Iterable, Mapping
from types import GenericAlias
from typing import Any, TypeAlias, TypeVar, overload

from .._errors import DataError, KeyPath, TussockError, UnknownNameError
from .._json_parsing import RepeatedKeys
from .converter import Converter
from .messages import (
    LazyError,
    LimitError,
    MismatchError,
    describe,
    not_built,
    show_data,
    worded,
    wrong_data,
)
from .shapes import TYPE_KEY, Shape

T = TypeVar("T")

OnError: TypeAlias = Callable[[DataError], object]

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,620}")
_LISTS = list, tuple
_NAMES = list[str]
_SKIPPED: Any = object()


@overload
def from_data(
    data: object, kind: type[T], *, on_error: OnError | None = None, ignore_unknown: bool = False
) -> T: ...
@overload
def from_data(
    data: object, kind: Any, *, on_error: OnError | None = None, ignore_unknown: bool = False
) -> Any: ...
def from_data(
    data: object, kind: Any, *, on_error: OnError | None = None, ignore_unknown: bool = False
) -> Any:
    """Builds a `kind`, such as a dataclass, from dicts, lists, text and numbers.

    An absent field takes its default. A value that does not fit raises DataError, and so does an
    unknown key unless `ignore_unknown` is set. With `on_error`, each bad field, item or entry is
    passed to it and left out. Then only an error that leaves nothing to return is raised.
    """
    return Reader(on_error, ignore_unknown).convert(data, kind)


def check_version(data: Mapping[str, object], current: int) -> None:
    """Raises DataError if a table has a `version` other than `current`.

    Call it before reading the rest, whose keys may be those of a newer version.
    """
    if (version := data.get("version", current)) != current:
        is_newer = isinstance(version, int | float) and version > current
        fix = "Update the program to open it." if is_newer else f"Set it to {current}."
        problem = f"This reads version {current}, not {show_data(version)}."
        raise DataError(problem, fix, ("version",))


class Reader(Converter):
    is_reading = True

    def __init__(self, on_error: OnError | None = None, ignore_unknown: bool = False) -> None:
        super().__init__()
        self._on_error, self._ignore_unknown = on_error, ignore_unknown
        self._keys: KeyPath = ()
        """The keys of the value that is being read. They are kept only for `on_error`."""

    def choose(self, data: Any, union: Shape) -> tuple[Any, Any]:
        """Returns the first of a union's types that the data fits, and the value."""
        members = self.members(union)
        if isinstance(data, dict) and TYPE_KEY in data:
            shapes = [(self.shape(each), each) for each in members]
            records = {
                s.cls.__name__: each
                for s, each in shapes
                if s.form == "record" and s.cls is not dict
            }
            if records:
                members = [records[_known("type", data[TYPE_KEY], records)]]
        if len(members) == 1:
            return members[0], self.visit(data, members[0])
        on_error, self._on_error = self._on_error, None  # A type fits whole or not at all.
        try:
            return self.first_fit(data, members, union)
        finally:
            self._on_error = on_error

    def mismatch(self, value: Any, shape: Shape) -> DataError:
        return MismatchError(lambda: wrong_data(value, shape))

    def other_plain(self, value: Any) -> Any:
        if isinstance(value, RepeatedKeys):
            return self.visit(value, dict)
        return super().other_plain(value)

    def _visit_required(self, data: Any, kind: Any, key: str | int) -> Any:
        outer, self._keys = self._keys, (*self._keys, key)
        try:
            return self.visit(data, kind, key)
        finally:
            self._keys = outer

    def _visit_or_skip(self, data: Any, kind: Any, key: str | int) -> Any:
        try:
            return self._visit_required(data, kind, key)
        except DataError as error:
            fault = error
        self._report(fault)
        return _SKIPPED

    def _report(self, error: DataError) -> None:
        if self._on_error is None or isinstance(error, LimitError):
            raise error
        error.keys = (*self._keys, *error.keys)
        self._on_error(worded(error))

    def _object(self, data: Any, shape: Shape) -> Any:
        return data

    def _union(self, data: Any, shape: Shape) -> Any:
        if data is None and type(None) in shape.parts:
            return None
        return self.choose(data, shape)[1]

    def _literal(self, data: Any, shape: Shape) -> Any:
        for choice in shape.parts:
            stored = choice.name if isinstance(choice, enum.Enum) else choice
            if data == stored and type(self.whole(data)) is type(stored):
                return choice
        raise self.mismatch(data, shape)

    def _enum(self, data: Any, shape: Shape) -> Any:
        if type(data) is not str:
            raise self.mismatch(data, shape)
        return shape.cls[_known(shape.cls.__name__, data, shape.cls.__members__)]

    def _flag(self, data: Any, shape: Shape) -> Any:
        flags = shape.cls(0)
        for name in self.visit(data, _NAMES):
            flags |= self._enum(name, shape)
        return flags

    def _items(self, data: Any, shape: Shape) -> Any:
        if not isinstance(data, _LISTS):
            raise self.mismatch(data, shape)
        if not self._on_error:
            return _build(shape.cls, self.visit_each(data, shape.parts))
        items = [self._visit_or_skip(each, shape.parts, index) for index, each in enumerate(data)]
        return _build(shape.cls, [each for each in items if each is not _SKIPPED])

    def _row(self, data: Any, shape: Shape) -> Any:
        if not isinstance(data, _LISTS) or (
            len(data) != len(shape.parts) and not _is_short_row(data, shape)
        ):
            raise self.mismatch(data, shape)
        visit = self._visit_required if self._on_error else self.visit
        items = [visit(each, shape.parts[index], index) for index, each in enumerate(data)]
        return tuple(items) if shape.cls is tuple else _build(shape.cls, *items)

    def _mapping(self, data: Any, shape: Shape) -> Any:
        keys, values = shape.parts
        if type(data) is list and not self.is_name(keys):
            return self._items(data, Shape("items", dict, GenericAlias(tuple, shape.parts)))
        if type(data) is not dict:
            self._check_table(data, shape)
        names = list(data)
        if self.shape(keys).form == "int":
            names = [int(key) if _WHOLE_NUMBER.fullmatch(str(key)) else key for key in data]
        if not self._on_error:
            names = self.visit_each(names, keys, data)
            return dict(zip(names, self.visit_each(list(data.values()), values, data), strict=True))
        entries = {
            self._visit_or_skip(name, keys, key): self._visit_or_skip(each, values, key)
            for name, (key, each) in zip(names, data.items(), strict=True)
        }
        return {k: v for k, v in entries.items() if k is not _SKIPPED and v is not _SKIPPED}

    def _record(self, data: Any, shape: Shape) -> Any:
        if type(data) is not dict:
            self._check_table(data, shape)
        if not (self._ignore_unknown or data.keys() <= shape.parts.keys()):
            for key in data:
                if key not in shape.parts and (key, data[key]) != (TYPE_KEY, shape.cls.__name__):
                    self._report(_unknown("key", key, shape.parts, (key,)))
        arguments: dict[str, Any] = {}
        later: dict[str, Any] = {}
        visit = self.visit
        for key, (name, kind, required, in_init) in shape.parts.items():
            if key in data:
                if self._on_error:
                    visit = self._visit_required if required else self._visit_or_skip  # type: ignore[assignment]
                if (value := visit(data[key], kind, key)) is not _SKIPPED:
                    (arguments if in_init else later)[name] = value
            elif required:
                fix = f"Add it, as {describe(self.shape(kind), as_data=True)}."
                raise DataError("This key is missing.", fix, (key,))
        record = _build(shape.cls, **arguments)
        for name, value in later.items():
            object.__setattr__(record, name, value)
        return record

    def _check_table(self, data: Any, shape: Shape) -> None:
        if not isinstance(data, Mapping):
            raise self.mismatch(data, shape)
        for key, each in data.pairs if isinstance(data, RepeatedKeys) else ():
            if each != data[key]:
                raise DataError(f"{key!r} is given twice.", "Remove one of the two.", (key,))

    def _custom(self, data: Any, shape: Shape) -> Any:
        rule = shape.parts
        try:
            stored = self.visit(data, rule.kind)
        except MismatchError as error:
            if rule.expected and not error.keys:
                raise self.mismatch(data, shape) from None
            raise
        try:
            return rule.read(stored)
        except DataError:
            raise
        except (ValueError, TypeError, OverflowError, TussockError) as error:
            if shape.cls and not rule.expected:
                raise DataError(f"These values make no {shape.cls.__name__}: {error}") from error
            cause = error
            raise LazyError(lambda: cause) from error


def _is_short_row(data: Any, shape: Shape) -> bool:
    """Whether a named tuple was stored before its last fields, which have defaults, were added."""
    if hasattr(shape.cls, "__stores_all_fields__") and shape.cls.__stores_all_fields__():
        return False
    return 0 < len(shape.parts) - len(data) <= len(getattr(shape.cls, "_field_defaults", ()))


def _build(cls: Any, /, *arguments: Any, **keywords: Any) -> Any:
    try:
        return cls(*arguments, **keywords)
    except Exception as cause:
        error = not_built(cls, cause)
        raise error from error.__cause__


def _known(what: str, name: Any, names: Iterable[str]) -> str:
    if type(name) is not str or name not in names:
        raise _unknown(what, name if type(name) is str else show_data(name), names)
    return name


def _unknown(what: str, name: Any, names: Iterable[str], keys: KeyPath = ()) -> DataError:
    error = LazyError(lambda: UnknownNameError(what, name, names))
    error.keys = keys
    return error
