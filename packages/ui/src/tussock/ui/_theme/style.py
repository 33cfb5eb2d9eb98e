"""Themes: a Style for each role, and in it a Look for each state."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import ceil, floor
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from tussock.draw import Canvas, Font, NineSlice
from tussock.values import AnyColor, Color, Rect, UnknownNameError

from .pixel_shapes import pixel_box

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

State: TypeAlias = Literal["idle", "focused", "pressed", "disabled"]
STATES: tuple[State, ...] = ("idle", "focused", "pressed", "disabled")


class Insets(NamedTuple):
    """The space on each side of something, in pixels, such as a padding or a margin."""

    start: float = 0
    """The space on the left, or on the right in a right-to-left language."""
    top: float = 0
    """The space above."""
    end: float = 0
    """The space on the right, or on the left in a right-to-left language."""
    bottom: float = 0
    """The space below."""

    @staticmethod
    def of(sides: Sides) -> Insets:
        """Makes insets from one number, (across, down), or (start, top, end, bottom)."""
        return _insets(*sides) if isinstance(sides, (tuple, list)) else _insets(sides)

    @property
    def across(self) -> float:
        """The sum of `start` and `end`."""
        return self.start + self.end

    @property
    def down(self) -> float:
        """The sum of `top` and `bottom`."""
        return self.top + self.bottom


Sides: TypeAlias = float | tuple[float, float] | tuple[float, float, float, float]


@lru_cache(256, typed=True)
def _insets(*numbers: float) -> Insets:
    if len(numbers) not in (1, 2, 4):
        raise ValueError(f"Give one number, (across, down) or all four sides, not {numbers!r}.")
    return Insets(*(numbers * 4)[:4])


def convert_colors(record: object, *names: str) -> None:
    """Makes a Color of each plain tuple in these fields of a frozen dataclass."""
    for name in names:
        if (value := getattr(record, name)) is not None and type(value) is not Color:
            object.__setattr__(record, name, Color.of(value))


@dataclass(frozen=True, slots=True)
class Shape:
    """A rounded box, as a widget's background. A very large radius makes a pill or a disc."""

    fill: Color | None = None
    """The colour inside, or None."""
    border: Color | None = None
    """The colour of the outline, or None."""
    border_width: float = 1
    """The width of the outline, in pixels."""
    radius: float = 0
    """The radius of the corners, in pixels."""
    shadow: Color | None = None
    """The colour of a shadow just below the box, or None."""
    pixelated: bool = False
    """Whether it is drawn in whole pixels, with stepped corners."""

    def __post_init__(self) -> None:
        convert_colors(self, "fill", "border", "shadow")


@dataclass(frozen=True, slots=True)
class Look:
    """How a role is drawn in one state, such as focused: its background and its colours."""

    back: Shape | NineSlice | None = None
    """The background, or None."""
    color: Color | None = None
    """The colour of text and other content. None takes that of the widget around it."""
    tint: Color = Color.WHITE
    """The colour that a nine-slice or an icon is multiplied by."""
    scale: float = 1
    """The factor that an icon is scaled by."""

    def __post_init__(self) -> None:
        convert_colors(self, "color", "tint")

    def recolored(self, color: AnyColor) -> Look:
        """Returns a copy with this as its shape's fill, or as its nine-slice's tint."""
        if isinstance(self.back, Shape):
            return replace(self, back=replace(self.back, fill=Color.of(color)))
        return replace(self, tint=Color.of(color))

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        """Draws the background over a rectangle."""
        back = self.back
        if back is None or rect.is_empty:
            return
        if isinstance(back, NineSlice):
            canvas.nine_slice(back, *rect, color=self.tint)
            return
        if back.pixelated:
            _draw_pixelated(canvas, back, rect)
            return
        x, y, width, height = rect
        radius = min(back.radius, width / 2, height / 2)
        if back.shadow:
            canvas.rect(x, y + 2, width, height, color=back.shadow, radius=radius)
        if back.fill:
            canvas.rect(x, y, width, height, color=back.fill, radius=radius)
        if back.border and back.border_width:
            outline = back.border_width
            canvas.rect(x, y, width, height, color=back.border, radius=radius, outline=outline)


def _draw_pixelated(canvas: Canvas, shape: Shape, rect: Rect) -> None:
    x, y, right, bottom = (floor(edge + 0.5) for edge in (rect.x, rect.y, rect.right, rect.bottom))
    width, height = right - x, bottom - y
    half = min(width, height) // 2
    radius = min(round(shape.radius), half)
    if shape.shadow:
        canvas.nine_slice(pixel_box(radius, 0), x, y + 1, width, height, color=shape.shadow)
    if shape.fill:
        canvas.nine_slice(pixel_box(radius, 0), x, y, width, height, color=shape.fill)
    if shape.border and shape.border_width:
        ring = pixel_box(radius, min(ceil(shape.border_width), half))
        canvas.nine_slice(ring, x, y, width, height, color=shape.border)


@dataclass(frozen=True, slots=True)
class Style:
    """How the widgets of one role look and are spaced, with a Look for each state."""

    idle: Look = field(default_factory=Look)
    """The look when nothing else applies."""
    focused: Look | None = None
    """The look with the focus. None takes `idle`."""
    pressed: Look | None = None
    """The look while held down. None takes `focused`."""
    disabled: Look | None = None
    """The look when not enabled. None takes `idle`."""
    padding: Sides = 0
    """The space inside the edges in pixels: one number, (across, down) or all four sides."""
    gap: float = 0
    """The space between children or parts, in pixels."""
    text_size: float = 18
    """The line height of text, in pixels."""
    font: Font | None = None
    """The font of its text. None is the game's."""
    min_width: float = 0
    """The least width of its widgets, in pixels."""
    min_height: float = 0
    """The least height of its widgets, in pixels."""
    pixelated: bool = False
    """Whether its widgets draw their arrows in whole pixels, and never shrink their text."""

    def __post_init__(self) -> None:
        Insets.of(self.padding)
        for state in STATES:
            look = getattr(self, state)
            if not (isinstance(look, Look) or (look is None and state != "idle")):
                raise TypeError(f"A style's {state} is a Look, not {look!r}.")

    def look(self, state: State) -> Look:
        """Returns the look for a state, or the one that stands in for it."""
        own: Look | None = getattr(self, state)
        return own or (state == "pressed" and self.focused) or self.idle

    def but(self, **changes: Any) -> Style:
        """Returns a copy with these fields changed."""
        return replace(self, **changes)


@dataclass(frozen=True, slots=True)
class Sounds:
    """The asset paths of a menu's sounds, which play on the effects bus. None is silent."""

    move: str | None = None
    """The sound of the focus moving."""
    activate: str | None = None
    """The sound of a widget being activated."""
    cancel: str | None = None
    """The sound of cancel being pressed."""
    adjust: str | None = None
    """The sound of a slider or a picker changing."""


class Theme:
    """An immutable set of styles by role, with sounds. `merge` makes a changed copy.

    Give one to a Menu, a Hud or any widget in them, or to the Game among its `systems`.
    """

    def __init__(self, styles: Mapping[str, Style], sounds: Sounds | None = None) -> None:
        if not isinstance(sounds, Sounds | None):
            raise TypeError(f"sounds takes a Sounds, such as Sounds(move=...), not {sounds!r}.")
        self._sounds = sounds or Sounds()
        for role, style in styles.items():
            if not isinstance(style, Style):
                raise TypeError(f"The role {role!r} takes a Style, not {style!r}.")
        self._styles = dict(styles)
        self._variants: dict[tuple[object, object], Any] = {}

    @property
    def roles(self) -> tuple[str, ...]:
        """The names of all its roles."""
        return tuple(self._styles)

    @property
    def sounds(self) -> Sounds:
        """The sounds that its menus play."""
        return self._sounds

    def __getitem__(self, role: str) -> Style:
        try:
            return self._styles[role]
        except KeyError:
            raise UnknownNameError("theme role", role, self._styles) from None

    def merge(self, styles: Mapping[str, Style]) -> Theme:
        """Returns a copy with these roles added. One that exists already is replaced whole."""
        return Theme({**self._styles, **styles}, self._sounds)

    def variant(self, convert: Callable[[Theme, K], T], key: K) -> T:
        """Returns `convert(theme, key)`, which is kept until the theme's file is reloaded.

        A menu is laid out again when its theme is another object, so a derived one must be kept.
        """
        if (convert, key) not in self._variants:
            self._variants[convert, key] = convert(self, key)
        variant: T = self._variants[convert, key]
        return variant

    def with_sounds(self, sounds: Sounds) -> Theme:
        """Returns a copy with these sounds."""
        return Theme(self._styles, sounds)
