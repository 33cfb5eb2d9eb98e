"""The buffers that canvas calls are written to, until `compose` turns them into draws.

A call costs one `struct.pack`. Transforms, opacity and order are applied later, to all at once.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from struct import Struct, error
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tussock.values import AnyColor, Color, Transform
from tussock.values.backend import new_tuple

from ._frame import Band, Draw, DrawnText
from ._gradients import Gradient
from ._image import RenderTarget
from ._polylines.line import Polyline
from ._quads import QUAD, Blend, Clip, QuadArray, Quads
from ._shaders.shader import Shader, Shading
from ._spans import Marked
from ._texture import Texture

CALL = np.dtype([("quad", QUAD), ("state", np.int32), ("z", np.float32)])
_RECT = "3f8xf16x4s4xif"
pack_call = Struct("10f4sHBxif").pack
pack_rect = Struct(_RECT).pack
pack_four_rects = Struct(_RECT * 4).pack
pack_text = Struct("3f8x3f8x4sHBxif").pack
pack_point = Struct("2d").pack
_pack_rgba = Struct("4B").pack

FAR = 1 << 30
"""Beyond any screen, yet finite, so that arithmetic on it makes no NaN."""

POLYLINE = 250
"""A call's kind when it stands for `polylines[source[0]]`."""
POLYGON, OUTLINE = 251, 252
"""A call's kind when it stands for `polygons[kind][source[0]]`, which has `source[1]` corners and
an outline of thickness `source[2]`."""
TEXT = 253
"""A call's kind when it stands for `labels[source[0]]`, of size `source[1]`, in the font whose
number is its `texture`."""
BLOCK = 254
"""A call's kind when it stands for `blocks[source[0]]`, placed and tinted by the call's quad."""
BATCH = 255
"""A call's kind when it stands for `batches[source[0]]`, a draw of its own."""

STATE_WIDTH = 11
_STATE = Struct(f"{STATE_WIDTH}d")
STATE_BYTES, pack_state, unpack_state = _STATE.size, _STATE.pack, _STATE.unpack_from
_TRANSFORM = Struct("6d")
TRANSFORM_BYTES, pack_transform = _TRANSFORM.size, _TRANSFORM.pack
unpack_transform = _TRANSFORM.unpack_from
OPACITY, SPACE, BLEND, BAND, LAYER = range(6, 11)
"""A state's columns, after the six of its transform."""

BAND_STRIDE = 1 << 40
"""How many layers a band has room for."""

Replayed: TypeAlias = tuple[Iterable[DrawnText], Transform, Clip]
"""A recording's texts and where it was replayed. They are placed only if someone reads them."""


class Space(NamedTuple):
    """What a renderer applies to a whole draw, so a draw ends where any of it changes."""

    transform: Transform
    clip: Clip
    shader: Shading | None


class Placed(NamedTuple):
    """Quads that are already in their space's coordinates, each in a layer of its own."""

    array: QuadArray
    textures: tuple[Texture, ...]
    spaces: NDArray[Any]
    bands: NDArray[Any]
    layers: NDArray[Any]


@dataclass(eq=False)
class Recorder:
    """The calls for one target. `baking` is true for a recording, which has no pixels yet."""

    baking: bool = False
    pixel_scale: float = 1.0
    calls: bytearray = field(default_factory=bytearray)
    states: bytearray = field(default_factory=bytearray)
    spaces: list[Space] = field(default_factory=list)
    blocks: list[Quads] = field(default_factory=list)
    polygons: dict[int, list[bytes]] = field(default_factory=lambda: {POLYGON: [], OUTLINE: []})
    """The packed corners of each polygon, by its call's kind."""
    polylines: list[Polyline] = field(default_factory=list)
    batches: list[Draw] = field(default_factory=list)
    batch_ranks: set[tuple[float, float]] = field(default_factory=set)
    """Each band and z that a batch was drawn at."""
    placed: list[Placed] = field(default_factory=list)
    labels: list[tuple[Any, ...]] = field(default_factory=list)
    marked: dict[int, Marked | None] = field(default_factory=dict)
    """By a label's number: the spans that alter its layout, or None if it is part of a picture."""
    fonts: dict[Any, int] = field(default_factory=dict)
    replayed: dict[int, list[Replayed]] = field(default_factory=dict)
    """The texts of recordings and consoles, by how many labels came before them."""
    textures: dict[Texture, int] = field(default_factory=dict)
    light_maps: dict[object, RenderTarget] = field(default_factory=dict)
    """Each light map that was applied, by the batch that draws it."""
    layer_count: int = 1
    lifts: dict[int, int] = field(default_factory=dict)
    """From a call's number to the layer that it, and all after it, are in at the least."""
    _space_ids: dict[Space, int] = field(default_factory=dict)
    _overlay_states: dict[int, tuple[int, bool]] = field(default_factory=dict)

    @property
    def has_polygons(self) -> bool:
        return any(self.polygons.values()) or bool(self.polylines)

    def space_id(self, transform: Transform, clip: Clip, shader: Shading | None) -> int:
        """Returns a space's number. Equal spaces share one, so neighbours merge into a draw."""
        space = new_tuple(Space, (transform, clip, shader))
        number = self._space_ids.setdefault(space, len(self.spaces))
        if number == len(self.spaces):
            self.spaces.append(space)
        return number

    def shading(self, shader: Shader | None, transform: Transform) -> Shading | None:
        """Returns a shader as it is now. A recording keeps NONE, to hold against an outer one."""
        shader = shader or Shader.NONE
        return None if shader is Shader.NONE and not self.baking else shader.shading(transform)

    def swap_shaders(self, swapped: Callable[[Shading], Shading]) -> None:
        """Changes the shaders of the calls so far. Later calls get spaces of their own."""
        for at, space in enumerate(self.spaces):
            if space.shader and (shader := swapped(space.shader)) != space.shader:
                self.spaces[at] = space._replace(shader=shader)
                self._space_ids.pop(space, None)

    def lift(self) -> None:
        """Puts every later call over all the layers so far."""
        self.lifts[len(self.calls) // CALL.itemsize] = self.layer_count
        self.layer_count += 1

    def flatten(self, band: int, first_byte: int, first_placed: int, first_layer: int) -> None:
        """Moves the latest states and placed quads into one band, each old band to its own layers.

        A state's layer may only rise from call to call, so its step goes in its band's fraction.
        """
        span = self.layer_count - first_layer
        states = np.frombuffer(self.states[first_byte:]).reshape(-1, STATE_WIDTH)
        whole, part = np.divmod(states[:, BAND], 1)
        moved = band + part + whole * span / BAND_STRIDE
        states[:, BAND] = np.where(whole < Band.DEBUG, moved, states[:, BAND])
        self.states[first_byte:] = states.data.cast("B")
        for at, each in enumerate(self.placed[first_placed:], first_placed):
            moves = each.bands < Band.DEBUG
            layers = each.layers + each.bands.astype(np.int64) * moves * span
            self.placed[at] = each._replace(bands=np.where(moves, band, each.bands), layers=layers)
        self.layer_count = first_layer + span * Band.DEBUG
        self.batch_ranks.add((-1, 0))
        self.lift()

    def overlay_state(self, number: int) -> tuple[int, bool]:
        """Returns the state in which an image follows its silhouette, and whether it multiplies."""
        if (found := self._overlay_states.get(number)) is None:
            values = self.state(number)
            multiplies = values[BLEND] == Blend.MULTIPLY
            values[BLEND] = Blend.MULTIPLY if multiplies else Blend.ADD
            found = self._overlay_states[number] = len(self.states) // STATE_BYTES, multiplies
            self.states += pack_state(*values)
        return found

    def texture_id(self, texture: Texture) -> int:
        return self.textures.setdefault(texture, len(self.textures))

    def texture_ids(self, textures: Iterable[Texture]) -> list[int]:
        known = self.textures
        return [known.setdefault(texture, len(known)) for texture in textures]

    def state(self, number: int) -> list[Any]:
        return list(unpack_state(self.states, number * STATE_BYTES))


def rgba_of(color: AnyColor) -> bytes:
    """Returns `Color.of(color).rgba`, without making a Color of a tuple that is valid."""
    try:
        return _pack_rgba(*color, 255) if len(color) == 3 else _pack_rgba(*color)
    except (TypeError, error):
        if isinstance(color, Gradient):
            raise TypeError("Only a rect, a circle or a polyline takes a Gradient.") from None
        return Color.of(color).rgba


def saturated(*values: Any) -> list[Any]:
    """Returns the values, with each float that is too large for 32 bits made infinite.

    Older Pythons do this as they pack one, and newer ones raise OverflowError.
    """
    return [array("f", [each])[0] if isinstance(each, float) else each for each in values]
