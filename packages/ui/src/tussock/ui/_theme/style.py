"""Themes: a Style for each role, and in it a Look for each state."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from tussock.draw import Canvas, Font, NineSlice
from tussock.values import Color, Rect, UnknownNameError

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

State: TypeAlias = Literal["idle", "focused", "pressed", "disabled"]


class Insets(NamedTuple):
    """Room on each side. `start` is the left, or the right in a right-to-left language."""

    start: float = 0
    top: float = 0
    end: float = 0
    bottom: float = 0

    @staticmethod
    def of(sides: Sides) -> Insets:
        """From one number, (across, down), or (start, top, end, bottom)."""
        numbers = tuple(sides) if isinstance(sides, tuple | list) else (sides,)
        if len(numbers) not in (1, 2, 4):
            raise ValueError(f"Give one number, (across, down) or all four sides, not {sides!r}.")
        return Insets(*(numbers * 4)[:4])

    @property
    def across(self) -> float:
        return self.start + self.end

    @property
    def down(self) -> float:
        return self.top + self.bottom


Sides: TypeAlias = float | tuple[float, float] | tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Shape:
    """A rounded box. A radius larger than the box makes a pill or a disc."""

    fill: Color | None = None
    border: Color | None = None
    border_width: float = 1
    radius: float = 0
    shadow: Color | None = None
    """Shows just below the box."""


@dataclass(frozen=True, slots=True)
class Look:
    """One state of a role. With no `color`, content takes that of the widget around it."""

    back: Shape | NineSlice | None = None
    color: Color | None = None
    tint: Color = Color.WHITE
    """Multiplies a nine-slice, or an icon."""
    scale: float = 1
    """Of an icon."""

    def recolored(self, color: Color) -> Look:
        """A copy with this as its shape's fill, or as its nine-slice's tint."""
        if isinstance(self.back, Shape):
            return replace(self, back=replace(self.back, fill=color))
        return replace(self, tint=color)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        """Draws the back."""
        back = self.back
        if back is None or rect.is_empty:
            return
        if isinstance(back, NineSlice):
            canvas.nine_slice(back, *rect, color=self.tint)
            return
        radius = min(back.radius, rect.width / 2, rect.height / 2)
        if back.shadow:
            canvas.rect(*rect.moved(0, 2), color=back.shadow, radius=radius)
        if back.fill:
            canvas.rect(*rect, color=back.fill, radius=radius)
        if back.border and back.border_width:
            canvas.rect(*rect, color=back.border, radius=radius, outline=back.border_width)


@dataclass(frozen=True, slots=True)
class Style:
    """One role. With no look of its own, pressed is as focused, and the others are as idle."""

    idle: Look = field(default_factory=Look)
    focused: Look | None = None
    pressed: Look | None = None
    disabled: Look | None = None
    padding: Sides = 0
    gap: float = 0
    text_size: float = 18
    font: Font | None = None
    """None is the game's."""
    min_width: float = 0
    min_height: float = 0

    def __post_init__(self) -> None:
        Insets.of(self.padding)
        for state in ("idle", "focused", "pressed", "disabled"):
            look = getattr(self, state)
            if not (isinstance(look, Look) or (look is None and state != "idle")):
                raise TypeError(f"A style's {state} is a Look, not {look!r}.")

    def look(self, state: State) -> Look:
        own: Look | None = getattr(self, state)
        return own or (state == "pressed" and self.focused) or self.idle

    def but(self, **changes: Any) -> Style:
        """A copy with these fields changed."""
        return replace(self, **changes)


@dataclass(frozen=True, slots=True)
class Sounds:
    """Asset paths that menus play on the effects bus, for what a player does. None is silent."""

    move: str | None = None
    activate: str | None = None
    cancel: str | None = None
    adjust: str | None = None
    """A slider or a picker changed."""


class Theme:
    """Styles by role, and sounds. It never changes: `merge` makes another.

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
        return tuple(self._styles)

    @property
    def sounds(self) -> Sounds:
        return self._sounds

    def __getitem__(self, role: str) -> Style:
        try:
            return self._styles[role]
        except KeyError:
            raise UnknownNameError("theme role", role, self._styles) from None

    def merge(self, styles: Mapping[str, Style]) -> Theme:
        """A copy with these roles added. One that exists already is replaced whole."""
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
        return Theme(self._styles, sounds)
