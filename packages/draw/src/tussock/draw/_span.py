"""Span: what a tag or a range does to part of a text."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from os import PathLike
from typing import Any, NamedTuple, Protocol, TypeAlias

from tussock.values import AnyColor, AnyText, Color, Language, Rect, Translatable

from ._image import Image


class Inline(Protocol):
    """The protocol of a picture that takes the place of one character in a line of text."""

    def measure(self, size: float, font: Any, language: Language | None) -> float:
        """Returns its width in a line that is `size` high."""

    def draw(self, canvas: Any, rect: Rect, font: Any) -> None:
        """Draws it in the room that the line has left for it."""


class InlineSource(ABC):
    """The base of a span's `image` that changes, as an input prompt does."""

    __slots__ = ()

    @abstractmethod
    def current(self, widget: Any, language: Language | None) -> tuple[Inline, str]:
        """Returns its picture and its words as they are now, in a widget or in None."""


class InlineImage(NamedTuple):
    """An image that is scaled to the height of its line."""

    image: Image
    color: Color

    def measure(self, size: float, font: Any, language: Language | None) -> float:
        return self.image.width * self._scale(size)

    def draw(self, canvas: Any, rect: Rect, font: Any) -> None:
        scale = self._scale(rect.height)
        y = rect.y + max(rect.height - self.image.height * scale, 0) // 2
        canvas.image(self.image, rect.x, y, scale=scale, anchor=(0, 0), color=self.color)

    def _scale(self, size: float) -> float:
        scale = size / self.image.height
        # Pixel art looks better a little smaller than with uneven pixels.
        is_near = self.image.filter == "nearest" and scale // 1 * 1.5 >= scale
        return scale // 1 if is_near else scale


@dataclass(frozen=True, slots=True)
class Span:
    """The style of part of a text, as a value of `spans`. Nested spans add to one another.

    Its tag is read only in the wording of a message such as `_("...")`, and never in a `str` or in
    a placeholder's value.
    """

    color: AnyColor | None = None
    """The colour of the letters, or the tint of this span's own image."""
    _: KW_ONLY
    font: Any = None
    """A Typeface, a FontStack or an asset path, which is tried before the text's own font."""
    image: Image | str | PathLike[str] | InlineSource | None = None
    """An Image or an asset path, which is shown at the height of the line where the tag is."""
    text: AnyText = ""
    """The words that stand for `image` in a console, in a terminal and in `Frame.texts`."""
    wave: float = 0
    """How far the letters rise and fall, in pixels."""
    shake: float = 0
    """How far the letters jump about, in pixels."""
    pause: float = 0
    """The seconds for which dialogue waits when it reaches the span."""
    speed: float = 1
    """A factor on the speed at which dialogue types the span."""

    def __post_init__(self) -> None:
        if self.color is not None:
            object.__setattr__(self, "color", Color.of(self.color))
        if not (isinstance(self.font, str | PathLike | None) or hasattr(self.font, "glyphs")):
            raise TypeError(f"font takes a Typeface, a FontStack or a path, not {self.font!r}.")
        if not isinstance(self.image, Image | str | PathLike | InlineSource | None):
            raise TypeError(f"image takes an Image or an asset path, not {self.image!r}.")
        if not isinstance(self.text, str | Translatable):
            raise TypeError(f"text takes a string or a message, not {self.text!r}.")
        for name in ("wave", "shake", "pause"):
            if not 0 <= getattr(self, name) < math.inf:
                raise ValueError(f"{name} is a number from 0 up, not {getattr(self, name)}.")
        if not self.speed > 0:
            raise ValueError(f"speed is a factor above 0, such as 0.5, not {self.speed}.")


Spans: TypeAlias = (
    Mapping[str, AnyColor | Span]
    | Mapping[range, AnyColor | Span]
    | Mapping[str | range, AnyColor | Span]
)
"""A Span or a colour for parts of a text, by the name of a tag or by a range of characters."""
