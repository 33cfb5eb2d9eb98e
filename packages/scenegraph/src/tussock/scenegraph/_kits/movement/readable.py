"""`readable`, a property that gives way to a subclass's own attribute of the same name."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


class readable(Generic[_Value]):  # noqa: N801
    """A property with no setter, so that assigning to it makes an ordinary attribute."""

    def __init__(self, read: Callable[[Any], _Value]) -> None:
        self._read, self.__doc__ = read, read.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> _Value:
        return self if instance is None else self._read(instance)  # type: ignore[return-value]
