"""Typefaces, and stacks of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from ._face import Face, FontFile
from ._fallback import Fallbacks, Source
from ._typesetter import Typesetter


class _Loaded(NamedTuple):
    face: Face


class Typeface(Typesetter):
    """One TrueType or OpenType font, made from its bytes.

    Used alone, it falls back on the bundled fonts. `index` picks a font out of a .ttc collection. A
    pixel font is recognised by its outlines; `pixels_per_em`, the size that its maker gives, is for
    one that is not.
    """

    def __init__(
        self, data: bytes, name: str = "The font", *, index: int = 0, pixels_per_em: int = 0
    ) -> None:
        if not isinstance(data, bytes):
            raise TypeError("Typeface takes a font's bytes. For a file, use Typeface.load(path).")
        if not (isinstance(pixels_per_em, int) and pixels_per_em >= 0):
            raise ValueError(f"pixels_per_em is a whole number, such as 8, not {pixels_per_em!r}.")
        self._source = _Loaded(Face(data, Path(name), index, pixels_per_em))
        super().__init__(Fallbacks([self._source], {}))

    @staticmethod
    def load(path: str | PathLike[str], *, index: int = 0, pixels_per_em: int = 0) -> Typeface:
        """Reads a typeface from a .ttf, .otf or .ttc file. Raises FontError if that fails."""
        data = FontFile(Path(path)).read()
        return Typeface(data, str(path), index=index, pixels_per_em=pixels_per_em)


FontSource: TypeAlias = Typeface | str | PathLike[str]


class FontStack(Typesetter):
    """A list of fonts, tried in turn for each cluster of characters, with the bundled ones last.

    Those under a key of `locales` come first in the languages that it is a prefix of: "zh" serves
    zh-Hant, after any under "zh-Hant". All share the em and baseline of the first of `fonts`.

    A file is read only when some text needs it, but is checked as soon as its place is known. A
    game takes a relative path from its media folder; elsewhere it is from the working directory.
    """

    def __init__(
        self,
        *fonts: FontSource,
        locales: Mapping[str, FontSource | Sequence[FontSource]] | None = None,
    ) -> None:
        self._fonts = fonts
        self._locales = {
            locale: list(each) if isinstance(each, list | tuple) else [each]
            for locale, each in (locales or {}).items()
        }
        by_locale = {locale: list(map(_source, each)) for locale, each in self._locales.items()}
        super().__init__(Fallbacks(list(map(_source, fonts)), by_locale))

    def within(
        self, folder: str | PathLike[str], find: Callable[[Path], Path] = Path.absolute
    ) -> FontStack:
        """Returns the stack with its relative paths taken from `folder`, or itself if it has none.

        `find` returns the file for each such path, and may raise to refuse it.
        """

        def moved(fonts: Sequence[Any]) -> list[FontSource]:
            return [find(Path(folder, font)) if _is_relative(font) else font for font in fonts]

        if not any(map(_is_relative, chain(self._fonts, *self._locales.values()))):
            return self
        locales = {locale: moved(each) for locale, each in self._locales.items()}
        return FontStack(*moved(self._fonts), locales=locales)


def _is_relative(font: object) -> bool:
    return isinstance(font, str | PathLike) and not Path(font).is_absolute()


def _source(font: object) -> Source:
    if isinstance(font, Typeface):
        return font._source
    if not isinstance(font, str | PathLike):
        raise TypeError(f"A FontStack takes Typefaces and paths, not {font!r}.")
    file = FontFile(Path(font).absolute())
    return file if _is_relative(font) else file.check()
