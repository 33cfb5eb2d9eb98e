"""Values with captions, as a picker and a dialog take them."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias, TypeVar

from tussock.values import AnyText, Translatable

from .text import check_text

T = TypeVar("T")
Choices: TypeAlias = Mapping[T, AnyText] | Iterable[T]
"""Captions by value, or just values, each of which is its own caption."""


def captioned(choices: Choices[T]) -> tuple[tuple[T, AnyText], ...]:
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise TypeError(f"Give a list of choices, or a dict of their captions, not {choices!r}.")
    if isinstance(choices, Mapping):
        for caption in choices.values():
            check_text(caption)
        return tuple(choices.items())
    return tuple((each, each if isinstance(each, Translatable) else str(each)) for each in choices)
