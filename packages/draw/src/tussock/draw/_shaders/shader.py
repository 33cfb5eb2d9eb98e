"""Shader and Effect, which a game holds, and Shading, which is a shader as a frame holds it."""

from __future__ import annotations

import copy
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

from tussock.values import Transform, UnknownNameError

from .._image import Image
from .source import ShaderSource
from .uniforms import Uniform

MAX_IMAGES = 8
UNLIT_WGSL = "fn shade(pixel: Pixel) -> vec4f { return pixel.color; } // Unlit"


@dataclass(frozen=True, slots=True)
class Shading:
    """A shader as it was at one canvas call. `shading["gain"]` is the value of a uniform."""

    text: str
    """The WGSL."""
    uniforms: tuple[Uniform, ...]
    """The name and type of each uniform."""
    values: tuple[Any, ...]
    """The value of each uniform."""
    margin: float
    """How many texels beyond its edges each image is shaded."""
    transform: Transform
    """The transform from the coordinates of `pixel.point` to the target's pixels."""
    shader: Shader = field(compare=False)
    """The Shader that it was taken from."""
    scale: float = 1.0
    """In an effect, the size of this pass's picture, as a fraction of the area's."""
    unlit: bool = False
    """Whether what it colours ignores light maps."""

    def __getitem__(self, name: str) -> Any:
        return self.values[_index_of(name, self.uniforms)]

    @property
    def source(self) -> ShaderSource:
        """Where the WGSL was written, for errors."""
        return self.shader.source

    @property
    def is_current(self) -> bool:
        """Whether its Shader still has these values and this margin."""
        return self.values == self.shader._values and self.margin == self.shader.margin

    def moved(self, transform: Transform) -> Shading:
        """Returns it under a further transform, and with the WGSL that its source has now."""
        return replace(self, text=self.source.text, transform=transform @ self.transform)

    @property
    def images(self) -> list[Image]:
        """The values that are images."""
        return [value for value in self.values if isinstance(value, Image)]


class Shader:
    """A WGSL function, `fn shade(pixel: Pixel) -> vec4f`, that gives each pixel its colour.

    Each keyword is a uniform, whose type is that of its first value. The WGSL reads it as `u.name`,
    and Python as `shader["name"]`.
    """

    NONE: ClassVar[Shader]
    """Draws with no shader, where a node would otherwise take its parent's."""

    def __init__(self, source: str | ShaderSource, /, **uniforms: Any) -> None:
        if isinstance(source, str) and not source.lower().endswith(".wgsl"):
            caller = sys._getframe(1)
            source = ShaderSource(source, Path(caller.f_code.co_filename), caller.f_lineno)
        if not isinstance(source, ShaderSource):
            raise TypeError(f"Shader takes WGSL, not {source!r}. For a file, use load_shader.")
        self.source = source
        """The WGSL, and where it was written."""
        self.margin = 0.0
        """How many texels beyond its edges each image is shaded, as an outline needs."""
        self.unlit = False
        """Whether what it colours ignores lighting, and so glows in the dark."""
        self._uniforms = tuple([Uniform.of(*each) for each in uniforms.items()])
        self._values = tuple([each.checked(uniforms[each.name]) for each in self._uniforms])
        if sum(each.kind == "image" for each in self._uniforms) > MAX_IMAGES:
            raise ValueError(f"A shader takes at most {MAX_IMAGES} images.")
        source.note_uniforms(self._uniforms)

    @property
    def description(self) -> str:
        """Its class and the place where it was written, for messages."""
        path, line = self.source.path, self.source.line
        return f"{type(self).__name__} in {path.name}" + (f", line {line}" if line else "")

    def __repr__(self) -> str:
        names = ", ".join(each.name for each in self._uniforms)
        return f"<{type(self).__name__} from {self.source.path.name} ({names})>"

    def __contains__(self, name: object) -> bool:
        return any(each.name == name for each in self._uniforms)

    def __getitem__(self, name: str) -> Any:
        return self._values[_index_of(name, self._uniforms)]

    def __setitem__(self, name: str, value: Any) -> None:
        at, values = _index_of(name, self._uniforms), self._values
        self._values = (*values[:at], self._uniforms[at].checked(value), *values[at + 1 :])

    def copy(self, **uniforms: Any) -> Self:
        """Returns a shader with the same source and uniforms of its own, some of them changed."""
        other = copy.copy(self)
        for name, value in uniforms.items():
            other[name] = value
        return other

    def shading(self, transform: Transform, scale: float = 1.0) -> Shading:
        """Returns the shader as it is now, for a Frame."""
        text, uniforms, values = self.source.text, self._uniforms, self._values
        return Shading(text, uniforms, values, self.margin, transform, self, scale, self.unlit)

    def effect_passes(self, transform: Transform) -> tuple[Shading, ...]:
        """Returns the one pass that it runs as an effect. A subclass may give others instead."""
        return (self.shading(transform),)

    def source_uv(self, u: float, v: float) -> tuple[float, float]:
        """Returns the place in the picture that it shows at (u, v), for the mouse to follow."""
        return u, v


Shader.NONE = Shader("fn shade(pixel: Pixel) -> vec4f { return pixel.color; }")


class Unlit(Shader):
    """A shader that only makes things ignore lighting. It needs no GPU, and is in no Frame."""

    def __init__(self) -> None:
        super().__init__(UNLIT_WGSL)
        self.unlit = True

    def shading(self, transform: Transform, scale: float = 1.0) -> Shading:
        """Returns the same value under any transform, so that neighbours share a draw."""
        return super().shading(Transform(), scale)


class Effect:
    """Shaders that run over an area of the picture one after another, each on the last's result.

    A pass is a Shader, or a Shader and the fraction of the area's size at which it runs. Setting
    `effect["name"]` sets that uniform in every pass that has it.
    """

    def __init__(self, *passes: Shader | tuple[Shader, float]) -> None:
        self.passes = tuple([each if isinstance(each, tuple) else (each, 1.0) for each in passes])
        """Each pass's shader and scale."""
        for shader, scale in self.passes:
            if not isinstance(shader, Shader):
                raise TypeError(f"An effect is made of Shaders, not {shader!r}.")
            if not 0 < scale <= 1:
                raise ValueError(f"A pass's scale is above 0 and at most 1, not {scale}.")
        if not passes or self.passes[-1][1] != 1:
            raise ValueError("An effect needs a last pass of the full size.")

    def __contains__(self, name: object) -> bool:
        return any(name in shader for shader, _ in self.passes)

    def __getitem__(self, name: str) -> Any:
        return self._shaders_with(name)[0][name]

    def __setitem__(self, name: str, value: Any) -> None:
        for shader in self._shaders_with(name):
            shader[name] = value

    def effect_passes(self, transform: Transform) -> tuple[Shading, ...]:
        """Returns the passes as they are now. A subclass may choose them by `transform`'s scale."""
        return tuple([shader.shading(transform, scale) for shader, scale in self.passes])

    def source_uv(self, u: float, v: float) -> tuple[float, float]:
        """Returns the place in the picture that it shows at (u, v), for the mouse to follow."""
        for shader, _ in reversed(self.passes):
            u, v = shader.source_uv(u, v)
        return u, v

    def _shaders_with(self, name: str) -> list[Shader]:
        if found := [shader for shader, _ in self.passes if name in shader]:
            return found
        names = {each.name: None for shader, _ in self.passes for each in shader._uniforms}
        raise UnknownNameError("uniform", name, names)


def load_shader(path: str | PathLike[str], /, **uniforms: Any) -> Shader:
    """Makes a shader from a file of WGSL, with the first values of its uniforms."""
    return Shader(ShaderSource.load(path), **uniforms)


def trial_shading(source: ShaderSource, uniforms: tuple[Uniform, ...]) -> Shading:
    """Returns a shader with uniforms of these types and blank values, for a renderer to compile."""
    shader = Shader(replace(source, uniform_sets=set()))
    shader._uniforms, shader._values = uniforms, tuple([each.blank() for each in uniforms])
    return shader.shading(Transform())


def passes_of(effect: Shader | Effect, transform: Transform) -> tuple[Shading, ...]:
    """Returns an effect's passes as they are now. A shader is an effect of one pass."""
    if not isinstance(effect, Shader | Effect):
        raise TypeError(f"An effect is a Shader or an Effect, not {effect!r}.")
    return effect.effect_passes(transform)


def effects_of(owner: object) -> Sequence[Shader | Effect]:
    """Returns an object's `effects`, or none if the game keeps something else under that name."""
    found = vars(owner).get("effects", getattr(type(owner), "effects", None))
    if type(found) is cached_property:
        return ()
    if not isinstance(found, (list, tuple)):
        return [found] if isinstance(found, (Shader, Effect)) else ()
    # A class in place of an instance counts, so that applying it raises.
    kinds = {each if isinstance(each, type) else type(each) for each in found}
    return found if any(issubclass(kind, Shader | Effect) for kind in kinds) else ()


def _index_of(name: str, uniforms: tuple[Uniform, ...]) -> int:
    for at, each in enumerate(uniforms):
        if each.name == name:
            return at
    raise UnknownNameError("uniform", name, [each.name for each in uniforms])
