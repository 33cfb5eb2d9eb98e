"""The types of a shader's uniforms, and the checks of their values."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from tussock.values import Color

from .._image import Image

UniformKind: TypeAlias = Literal["bool", "i32", "f32", "vec2f", "vec3f", "vec4f", "color", "image"]

MAX_ARRAY_LENGTH = 4096
MAX_FLOAT = 3.4e38
_VECTORS: dict[int, UniformKind] = {2: "vec2f", 3: "vec3f", 4: "vec4f"}
_WANTED = {
    "bool": "True or False",
    "i32": "a whole number",
    "f32": "a number",
    "color": "a colour",
    "image": "an Image",
    **{kind: f"{size} numbers" for size, kind in _VECTORS.items()},
}


class Uniform(NamedTuple):
    """The name and type of one of a shader's inputs."""

    name: str
    kind: UniformKind
    """Its WGSL type, or its elements'. A colour is a vec4f, and an image is a function."""
    length: int = 0
    """The length of an array, or 0 for a single value."""

    @staticmethod
    def of(name: str, value: Any) -> Uniform:
        """Returns the uniform whose type is that of its first value."""
        if kind := _kind_of(value):
            return Uniform(name, kind)
        if _is_sequence(value) and 0 < len(value) <= MAX_ARRAY_LENGTH:
            kinds = {_kind_of(each) for each in value}
            kind = "f32" if kinds == {"i32", "f32"} else kinds.pop() if len(kinds) == 1 else None
            if kind and kind not in ("bool", "image"):
                return Uniform(name, kind, len(value))
        raise TypeError(
            f"The uniform {name!r} cannot be {value!r:.60}. A uniform is a bool, a number, two to "
            f"four numbers, a colour, an Image, or a list of up to {MAX_ARRAY_LENGTH} numbers, "
            "vectors or colours."
        )

    def blank(self) -> Any:
        """Returns some value of its type."""
        if self.kind == "image":
            return Image.solid(1, 1)
        vectors = {kind: (0,) * size for size, kind in _VECTORS.items()}
        one = {"bool": False, "color": Color.BLACK, **vectors}.get(self.kind, 0)
        return self.checked([one] * self.length if self.length else one)

    def checked(self, value: Any) -> Any:
        """Returns a value in its plain, immutable form. Raises if it is of another type."""
        if not self.length:
            return self._one(value)
        if not _is_sequence(value) or len(value) != self.length:
            raise self._refusal(f"a list of {self.length}", value)
        return tuple([self._one(each) for each in value])

    def _one(self, value: Any) -> Any:
        kind = self.kind
        if kind == "color":
            return Color.of(value)
        found = _kind_of(value)
        if kind == "f32" and found in ("i32", "f32"):
            return self._number(float(value), MAX_FLOAT)
        if found != kind:
            raise self._refusal(_WANTED[kind], value)
        if kind == "i32":
            return self._number(int(value), (1 << 31) - 1)
        if kind.startswith("vec"):
            return tuple([self._number(float(each), MAX_FLOAT) for each in value])
        return bool(value) if kind == "bool" else value

    def _number(self, value: float, limit: float) -> float:
        if not abs(value) <= limit:
            raise ValueError(f"The uniform {self.name!r} cannot hold {value}.")
        return value

    def _refusal(self, wanted: str, value: object) -> TypeError:
        fix = " For fractions, start it as a float, such as 1.0." if self.kind == "i32" else ""
        return TypeError(
            f"The uniform {self.name!r} takes {wanted}, like its first value, "
            f"not {value!r:.60}.{fix}"
        )


def _kind_of(value: Any) -> UniformKind | None:
    if isinstance(value, float):
        return "f32"
    if isinstance(value, bool | np.bool_):
        return "bool"
    if isinstance(value, Real):
        return "i32" if isinstance(value, Integral) else "f32"
    if isinstance(value, Color):
        return "color"
    if isinstance(value, Image):
        return "image"
    if _is_sequence(value) and len(value) in _VECTORS:
        numbers = all(isinstance(each, float | Real) for each in value)
        return _VECTORS[len(value)] if numbers else None
    return None


def _is_sequence(value: Any) -> bool:
    return isinstance(value, tuple | Sequence) or (isinstance(value, np.ndarray) and value.ndim > 0)
