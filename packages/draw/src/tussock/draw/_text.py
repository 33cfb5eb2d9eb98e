"""The canvas's text."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, get_args

from tussock.values import (
    AnyColor,
    AnyText,
    Color,
    Direction,
    Language,
    Translatable,
    UnknownNameError,
)
from tussock.values.backend import new_tuple

from ._font import Align, Font, Paint, TextLayout, TextRun, VAlign
from ._image import ImageSource
from ._inlines import draw_inlines
from ._recorder import TEXT, pack_text, rgba_of
from ._shapes import PACK_ERRORS, WHITE, ShapeCanvas
from ._span import Spans
from ._spans import Marked, read_spans

_ALIGNS = frozenset([None, *get_args(Align)])
_VALIGNS = frozenset(get_args(VAlign))
DEFAULT_SIZE = 18
_SHADOW = Color(0, 0, 0, 160)


class TextCanvas(ShapeCanvas):
    """The base of Canvas that draws text."""

    __slots__ = ("_direction", "_language", "_locale", "font", "images")

    font: Font | None
    images: ImageSource | None

    @property
    def language(self) -> Language | None:
        """The language in which text is translated and laid out, or None for the source's."""
        return self._language

    @language.setter
    def language(self, language: Language | None) -> None:
        _check_language(language)
        self._language = language
        self._locale = None if language is None else language.locale
        self._direction: Direction | None = None if language is None else language.direction

    @contextmanager
    def in_language(self, language: Language | None) -> Iterator[None]:
        """Draws the text in a `with` block in another language, with its fonts and direction."""
        outer, self.language = self.language, language
        try:
            yield
        finally:
            self.language = outer

    def text(
        self,
        text: AnyText,
        x: float,
        y: float,
        *,
        size: float | None = None,
        color: AnyColor = WHITE,
        align: Align | None = None,
        valign: VAlign = "top",
        width: float | None = None,
        max_lines: int | None = None,
        line_spacing: float = 1,
        outline: float = 0,
        outline_color: AnyColor = Color.BLACK,
        shadow: tuple[float, float] | None = None,
        shadow_color: AnyColor = _SHADOW,
        spans: Spans | None = None,
        font: Font | None = None,
        z: float = 0.0,
    ) -> None:
        """Draws text at (x, y), in lines that are each `size` pixels high.

        `valign` says which part of the text is at y, and `align` which part of each line is at x.
        By default that is the top-left. With a `width`, lines wrap and are aligned between x and x
        + width, by default to their start. Text beyond `max_lines` is replaced by an ellipsis.
        `shadow` is an offset. With no `size`, a bitmap font has its own, and any other has 18.

        `spans` gives a Span or a colour to tags, as {"key": GOLD} does to "Press <key>A</key>", and
        to ranges of characters. A placeholder's value is never searched for tags.
        """
        # Only the call is recorded here. A frame's labels are placed together when it is finished.
        if size is None:
            size = getattr(font or self.font, "default_size", DEFAULT_SIZE)
        paint = None
        if spans or outline or shadow is not None:
            marked: Marked | None = None
            colors: Any = ()
            if spans and isinstance(text, str | Translatable):
                marked = read_spans(text, spans, self._language, font or self.font, self._asset)
                text, colors = marked[:2]
            paint = _paint(colors, outline, outline_color, shadow, shadow_color)
            if marked and (marked.fonts or marked.inlines or marked.motions):
                faces = marked.faces(size, font or self.font, self._language)
                time = self.time if marked.motions else 0.0
                paint = Paint(*paint[:5], faces, marked.motions, time)
        if type(text) is not str:
            try:
                text = text.in_language(self._language)  # type: ignore[union-attr]
            except AttributeError:
                if isinstance(text, Translatable):
                    raise
                if not isinstance(text, str):
                    raise _not_text(text) from None
        label = (
            text,
            size,
            align,
            valign,
            width,
            max_lines,
            line_spacing,
            self._locale,
            self._direction,
            paint,
        )
        if (
            align not in _ALIGNS
            or valign not in _VALIGNS
            or width is not None
            or max_lines is not None
            or line_spacing != 1
        ):
            _check(align, valign, width, max_lines, line_spacing)
        recorder = self._recorder
        labels, fonts = recorder.labels, recorder.fonts
        try:
            which = fonts[font or self.font]
        except KeyError:
            which = fonts[_usable(font or self.font)] = len(fonts)
        rgba = color.rgba if type(color) is Color else rgba_of(color)
        state = self._state
        try:
            self._write(pack_text(x, y, 1.0, 1.0, len(labels), size, rgba, which, TEXT, state, z))
        except PACK_ERRORS:
            call = x, y, 1.0, 1.0, len(labels), size, rgba, which, TEXT, state, z
            self._write_saturated(pack_text, *call)
        labels.append(label)
        if paint and marked and paint.faces:
            recorder.marked[len(labels) - 1] = marked
            if marked.inlines:
                run = TextRun._make(label)
                draw_inlines(self, marked, run, font or self.font, x, y, rgba[3], z)

    def layout(
        self,
        text: AnyText,
        *,
        size: float | None = None,
        align: Align | None = None,
        valign: VAlign = "top",
        width: float | None = None,
        max_lines: int | None = None,
        line_spacing: float = 1,
        spans: Spans | None = None,
        font: Font | None = None,
    ) -> TextLayout:
        """Measures text as `text` would draw it at (0, 0), and draws nothing."""
        font = _usable(font or self.font)
        if spans and isinstance(text, str | Translatable):
            marked = read_spans(text, spans, self._language, font, self._asset)
            text, spans = marked.text, marked.layout_spans
        return font.layout(
            text,
            size=getattr(font or self.font, "default_size", DEFAULT_SIZE) if size is None else size,
            align=align,
            valign=valign,
            width=width,
            max_lines=max_lines,
            line_spacing=line_spacing,
            spans=spans,
            language=self._language,
        )

    def _asset(self, kind: str, path: object) -> object:
        if (load := getattr(self.images, kind, None)) is None:
            raise RuntimeError(f"This canvas has no assets to find {path!r} in. Load the {kind}.")
        return load(path)


def make_text_run(
    text: AnyText,
    size: float,
    align: Align | None,
    valign: VAlign,
    width: float | None,
    max_lines: int | None,
    line_spacing: float,
    spans: Spans | None,
    language: Language | None,
    font: Font | None = None,
) -> TextRun:
    """Checks and translates the arguments of `Font.layout`, as `Canvas.text` does its own."""
    _check(align, valign, width, max_lines, line_spacing)
    _check_language(language)
    if not isinstance(text, str | Translatable):
        raise _not_text(text)
    paint = None
    if spans:
        marked = read_spans(text, spans, language, font)
        text, paint = marked.text, layout_paint(marked.faces(size, font, language))
    elif not isinstance(text, str):
        text = text.in_language(language)
    locale, direction = (None, None) if language is None else (language.locale, language.direction)
    return TextRun(
        text, size, align, valign, width, max_lines, line_spacing, locale, direction, paint
    )


def layout_paint(faces: tuple[tuple[range, Any], ...]) -> Paint | None:
    """Returns the Paint that has only what alters a layout, so that equal layouts are shared."""
    return Paint((), 0, _SHADOW, None, _SHADOW, faces) if faces else None


def _check_language(language: object) -> None:
    if isinstance(language, str):
        raise TypeError(
            f"language takes a Translator, not the locale's name {language!r}. Give "
            f"game.translator, or Catalogs().translator({language!r})."
        )


def _check(
    align: str | None, valign: str, width: float | None, max_lines: int | None, line_spacing: float
) -> None:
    if align not in _ALIGNS:
        raise UnknownNameError("alignment", align, get_args(Align))
    if valign not in _VALIGNS:
        raise UnknownNameError("vertical alignment", valign, get_args(VAlign))
    if width is not None and not math.isfinite(width):
        raise ValueError(f"width is a finite number, or None for no wrapping, not {width}.")
    if max_lines is not None and operator.index(max_lines) < 1:
        raise ValueError(f"max_lines is at least 1, or None for no limit, not {max_lines}.")
    if not 0 <= line_spacing < math.inf:
        raise ValueError(
            f"line_spacing is a multiple of the size, such as 1.2, not {line_spacing}."
        )


def _paint(
    spans: tuple[tuple[range, Color], ...],
    outline: float,
    outline_color: AnyColor,
    shadow: tuple[float, float] | None,
    shadow_color: AnyColor,
) -> Paint:
    if not 0 <= outline < math.inf:
        raise ValueError(f"outline is a thickness of 0 or more, not {outline}.")
    if shadow is not None:
        try:
            across, down = shadow
            shadow = (across, down) if math.isfinite(across + down) else None
        except (TypeError, ValueError):
            raise TypeError(f"shadow is an offset, such as (1, 1), not {shadow!r}.") from None
    edge, shade = Color.of(outline_color), Color.of(shadow_color)
    return new_tuple(Paint, (spans, outline, edge, shadow, shade, (), (), 0.0))


def _usable(font: Font | None) -> Font:
    if font is None:
        raise RuntimeError("This canvas has no font. Pass font= to the Canvas or to the call.")
    if not hasattr(font, "glyphs"):
        raise TypeError(f"font takes a FontStack or a Typeface, not {font!r}. Load it once, first.")
    return font


def _not_text(text: object) -> TypeError:
    return TypeError(f"text takes a string, not {text!r}. Write str(value) or an f-string.")
