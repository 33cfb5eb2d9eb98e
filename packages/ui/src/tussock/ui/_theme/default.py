"""The theme that needs no assets."""

from dataclasses import dataclass
from functools import lru_cache

from tussock.draw import Font
from tussock.text import FontStack, Typeface, pixel_font
from tussock.values import Color

from .pixel import pixel_styles
from .style import Look, Shape, Style, Theme, convert_colors

_SHADE = Color(0, 0, 0, 70)
_ROUND = 1000


@dataclass(frozen=True, slots=True)
class Scheme:
    """The colours and sizes that the default theme is worked out from."""

    text: Color = Color(236, 239, 246)  # noqa: RUF009
    """The colour of ordinary text."""
    panel: Color = Color(31, 35, 52, 245)  # noqa: RUF009
    """The colour that fills panels and dialogs."""
    control: Color = Color(54, 61, 87)  # noqa: RUF009
    """The colour that fills buttons and keys."""
    accent: Color = Color(255, 205, 96)  # noqa: RUF009
    """The colour of the focus, of headings and of what is switched on."""
    danger: Color = Color(240, 104, 104)  # noqa: RUF009
    """The colour of errors and invalid text."""
    meter: Color = Color(44, 135, 98)  # noqa: RUF009
    """The colour that fills a progress bar, under its text."""
    radius: float = 7
    """The radius of a button's corners, in pixels."""
    text_size: float = 18
    """The line height of ordinary text, in pixels. The pixel theme has its font's instead."""
    pixel: bool = False
    """Whether it is the pixel theme, which is crisp and compact enough for 320 by 180."""
    font: Font | None = None
    """The font of all its text. None is the game's, or in the pixel theme the bundled one."""

    def __post_init__(self) -> None:
        convert_colors(self, "text", "panel", "control", "accent", "danger", "meter")


@lru_cache(maxsize=8)
def default_theme(scheme: Scheme | None = None) -> Theme:
    """Returns a theme with every role that the stock widgets use, in this scheme's colours."""
    scheme = scheme or Scheme()
    styles, font = _styles(scheme), scheme.font
    if scheme.pixel:
        font = _pixel_font(font)
        styles = pixel_styles(styles, font.pixel_size or scheme.text_size)
    return Theme({role: in_font(style, font) for role, style in styles.items()})


def in_font(style: Style, font: Font | None) -> Style:
    """Returns the style with a font, and for a bitmap one, a nearby size at which it is crisp."""
    if font is None:
        return style
    size = style.text_size
    size = font.crisp_size(size) if isinstance(font, FontStack | Typeface) else size
    return style.but(font=font, text_size=size)


def _pixel_font(font: Font | None) -> FontStack | Typeface:
    """Returns the font if it is a pixel font, or else the bundled one, which falls back on it."""
    if not isinstance(font, FontStack | Typeface):
        return pixel_font()
    return font if font.pixel_size else FontStack(pixel_font(), font)


def _styles(s: Scheme) -> dict[str, Style]:
    size, radius, solid = s.text_size, s.radius, s.panel.with_alpha(255)
    dim, faint = s.text.lerp(solid, 0.35), s.text.lerp(solid, 0.62)
    edge, well = s.control.lerp(s.text, 0.14), solid.lerp(Color.BLACK, 0.35)
    lit = s.control.lerp(s.text, 0.07)
    plain = Style(text_size=size, disabled=Look(color=faint))
    button = Style(
        Look(Shape(s.control, edge, 1, radius, _SHADE), s.text),
        focused=Look(Shape(lit, s.accent, 2, radius, _SHADE), s.text),
        pressed=Look(Shape(s.accent, radius=radius), solid),
        disabled=Look(Shape(s.control.lerp(solid, 0.6), radius=radius), faint),
        padding=(14, 6),
        gap=8,
        text_size=size,
    )
    row = Style(
        Look(color=s.text),
        focused=Look(Shape(lit, s.accent, 2, radius), s.text),
        disabled=Look(color=faint),
        padding=(10, 6),
        gap=12,
        text_size=size,
    )
    panel = Style(
        Look(Shape(s.panel, edge, 1, radius * 1.6, _SHADE), s.text),
        padding=16,
        gap=8,
        text_size=size,
    )
    switch = Style(Look(Shape(well, edge, 1, _ROUND)), padding=3, min_width=44, min_height=24)
    filled = Style(Look(Shape(s.accent, radius=_ROUND)), disabled=Look(Shape(edge, radius=_ROUND)))
    knob = Style(
        Look(Shape(s.text, radius=_ROUND, shadow=_SHADE)),
        focused=Look(Shape(s.text, s.accent, 3, _ROUND, _SHADE)),
        disabled=Look(Shape(faint, radius=_ROUND)),
        min_width=18,
        min_height=18,
    )
    field = Style(
        Look(Shape(well, edge, 1, radius), s.text),
        focused=Look(Shape(well, s.accent, 2, radius), s.text),
        disabled=Look(Shape(well, radius=radius), faint),
        padding=(10, 6),
        text_size=size,
    )
    key = Style(
        Look(Shape(s.control, radius=radius * 0.6), s.text),
        focused=Look(Shape(lit, s.accent, 2, radius * 0.6), s.text),
        pressed=Look(Shape(s.accent, radius=radius * 0.6), solid),
        text_size=size,
    )
    small = round(size * 0.75)
    cap = Style(
        Look(Shape(s.text, radius=radius * 0.6, shadow=faint), solid),
        padding=(6, 3),
        text_size=small,
    )
    faces = {"a": "#7ad07a", "b": "#f27a72", "x": "#6cb8f0", "y": "#f2c84b"}
    return {
        "plain": plain,
        "group": plain.but(gap=8),
        "hud": Style(Look(color=s.text), padding=8, text_size=size),
        "menu": Style(Look(color=s.text), padding=8, text_size=size),
        "shaded": Style(Look(Shape(Color(0, 0, 0, 140)), s.text), padding=8, text_size=size),
        "panel": panel,
        "well": Style(Look(Shape(well, radius=radius), s.text), padding=4, text_size=size),
        "label": plain,
        "title": plain.but(idle=Look(color=s.accent), text_size=round(size * 1.6)),
        "heading": plain.but(idle=Look(color=s.accent), text_size=round(size * 1.15)),
        "hint": plain.but(idle=Look(color=dim), text_size=round(size * 0.85)),
        "error": plain.but(idle=Look(color=s.danger), text_size=round(size * 0.85)),
        "button": button,
        "prompt": plain.but(gap=6, text_size=round(size * 0.85)),
        "keycap": cap,
        "pad_button": cap.but(idle=Look(Shape(s.text, radius=_ROUND), solid)),
        "pad_stick": cap.but(idle=Look(Shape(s.control, s.text, 2, _ROUND), s.text), padding=4),
        "pad_cross": Style(Look(Shape(faint, radius=2), s.text)),
        **{
            f"pad_{name}": cap.but(
                idle=Look(Shape(Color.parse(face), radius=_ROUND), Color(20, 22, 34)), padding=4
            )
            for name, face in faces.items()
        },
        "radial": Style(Look(Shape(s.panel, edge, 1, _ROUND, _SHADE), s.text), gap=4),
        "radial_center": Style(
            Look(Shape(well, edge, 1, _ROUND), s.text),
            focused=Look(Shape(well, s.accent, 2, _ROUND), s.text),
            padding=5,
            text_size=round(size * 0.85),
            min_width=76,
        ),
        "radial_pointer": Style(Look(Shape(s.accent, solid, 2, _ROUND)), min_width=14),
        "radial_item": Style(
            Look(Shape(s.control, edge, 1, _ROUND, _SHADE), s.text),
            focused=Look(Shape(lit, s.accent, 2, _ROUND, _SHADE), s.text),
            pressed=Look(Shape(s.accent, radius=_ROUND), solid),
            disabled=Look(Shape(s.control.lerp(solid, 0.6), radius=_ROUND), faint),
            padding=6,
            min_width=46,
            min_height=46,
        ),
        "dialogue": panel.but(padding=(12, 10)),
        "dialogue_text": plain.but(gap=2),
        "dialogue_speaker": plain.but(idle=Look(color=s.accent)),
        "dialogue_more": Style(Look(color=s.accent), min_width=12, min_height=8),
        "dialogue_choices": panel.but(padding=5, gap=0),
        "dialogue_choice": row.but(padding=(10, 4)),
        "portrait": Style(Look(Shape(well, radius=radius)), padding=4, min_width=60, min_height=60),
        "row": row.but(min_height=size * 2),
        "scroll": plain.but(focused=Look(Shape(None, s.accent, 2, radius)), padding=(7, 5), gap=8),
        "scroll_track": Style(Look(Shape(s.text.with_alpha(24), radius=3)), gap=5, min_width=6),
        "scroll_thumb": Style(
            Look(Shape(faint, radius=3)),
            focused=Look(Shape(dim, radius=3)),
            pressed=Look(Shape(s.accent, radius=3)),
            disabled=Look(Shape(s.control, radius=3)),
            min_height=20,
        ),
        "list": plain.but(idle=Look(Shape(well, radius=radius), s.text), padding=4),
        "list_row": row.but(padding=(10, 4)),
        "list_current": row.but(
            idle=Look(Shape(s.control, radius=radius), s.text),
            pressed=Look(Shape(s.control.lerp(s.accent, 0.35), s.accent, 2, radius), s.text),
            padding=(10, 4),
        ),
        "tabs": plain.but(gap=10),
        "tab_bar": plain.but(idle=Look(Shape(well, radius=radius + 2), s.text), padding=3, gap=2),
        "tab": plain.but(idle=Look(color=dim), padding=(12, 4)),
        "tab_current": row.but(
            idle=Look(Shape(s.control, radius=radius), s.accent),
            focused=Look(Shape(lit, s.accent, 2, radius), s.accent),
            padding=(12, 4),
        ),
        "dialog": panel.but(
            idle=Look(Shape(solid, edge, 1, radius * 1.6, _SHADE), s.text),
            padding=(22, 16),
            gap=14,
            min_width=240,
        ),
        "icon_button": button.but(padding=8, gap=2, text_size=round(size * 0.75)),
        "icon": Style(
            Look(tint=Color(228, 228, 228)),
            focused=Look(scale=1.125),
            pressed=Look(scale=0.875),
            disabled=Look(tint=Color(150, 150, 150, 120)),
        ),
        "cooldown": Style(Look(Shape(Color(0, 0, 0, 150), radius=radius * 0.7)), padding=2),
        "toggle_off": switch,
        "toggle_on": switch.but(idle=filled.idle, disabled=filled.disabled),
        "toggle_knob": knob.but(idle=Look(Shape(s.text, solid, 1, _ROUND)), focused=None),
        "picker": Style(
            Look(Shape(well, radius=radius * 0.85)),
            gap=8,
            text_size=round(size * 0.9),
            min_width=size * 9,
            min_height=24,
        ),
        "chevron": Style(
            Look(color=dim),
            focused=Look(color=s.accent),
            disabled=Look(color=faint),
            min_width=8,
            min_height=12,
        ),
        "slider_track": Style(switch.idle, min_width=size * 9, min_height=8),
        "slider_fill": filled,
        "slider_knob": knob,
        "slider_value": plain.but(text_size=round(size * 0.85), gap=4, min_width=size * 2.4 // 1),
        "progress": Style(
            Look(Shape(well, edge, 1, radius), s.text),
            disabled=Look(Shape(well, radius=radius), faint),
            padding=2,
            gap=8,
            text_size=round(size * 0.75),
            min_width=120,
            min_height=14,
        ),
        "progress_fill": Style(
            Look(Shape(s.meter, radius=radius * 0.7)),
            disabled=Look(Shape(s.control, radius=radius * 0.7)),
        ),
        "entry": plain,
        "entry_field": field,
        "entry_invalid": field.but(
            idle=Look(Shape(well, s.danger, 1, radius), s.text),
            focused=Look(Shape(well.lerp(s.danger, 0.15), s.danger, 2, radius), s.text),
        ),
        "entry_placeholder": Style(Look(color=faint)),
        "entry_selection": Style(Look(Shape(s.accent.lerp(well, 0.62)))),
        "entry_caret": Style(Look(Shape(s.accent))),
        "keyboard": Style(Look(Shape(Color(0, 0, 0, 140)), s.text), padding=3),
        "keyboard_panel": panel.but(
            idle=Look(Shape(solid, edge, 1, radius * 1.6, _SHADE), s.text), padding=6, gap=4
        ),
        "key_group": plain.but(gap=3),
        "key": key,
        "key_command": key.but(
            idle=Look(Shape(edge, radius=radius * 0.6), s.text), padding=(0, 6, 0, 0)
        ),
        "key_hint": Style(
            Look(color=s.accent), pressed=Look(color=solid), text_size=round(size * 0.5)
        ),
        "badge": Style(
            Look(Shape(s.text, radius=_ROUND), solid),
            padding=(6, 1),
            text_size=round(size * 0.75),
        ),
    }
