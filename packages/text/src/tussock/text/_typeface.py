"""Typefaces, and stacks of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias
from weakref import WeakSet

from tussock.draw import Image

from ._face import Face
from ._fallback import PIXEL_FONTS, Fallbacks, Source
from ._font_file import FontFile
from ._typesetter import Typesetter


@dataclass
class _Loaded:
    face: Face
    users: WeakSet[Typesetter] = field(default_factory=WeakSet)
    """The typeface and the stacks whose caches depend on the face."""


class Typeface(Typesetter):
    """One font: TrueType or OpenType from its bytes, or any kind through `load` or `from_grid`.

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
        self._use(Face(data, Path(name), index, pixels_per_em))

    def _use(self, face: Face) -> Typeface:
        self._source = _Loaded(face, WeakSet([self]))
        self._reset(Fallbacks([self._source], {}))
        return self

    @staticmethod
    def load(
        path: str | PathLike[str],
        *,
        index: int = 0,
        pixels_per_em: int = 0,
        load_image: Callable[[Path], Image] = Image.load,
    ) -> Typeface:
        """Reads a .ttf, .otf or .ttc file, a BMFont, or a grid font's .toml. Raises FontError.

        `load_image` reads a bitmap font's pages.
        """
        file = FontFile(Path(path), load_image=load_image)
        if file.is_bitmap:
            return Typeface.__new__(Typeface)._use(file.face)
        return Typeface(file.read(), str(path), index=index, pixels_per_em=pixels_per_em)

    @staticmethod
    def from_grid(
        image: Image,
        cell: tuple[int, int],
        characters: str | None = None,
        *,
        proportional: bool = False,
        spacing: int | None = None,
        space_width: int | None = None,
        baseline: int | None = None,
        line_height: int | None = None,
    ) -> Typeface:
        """Cuts a bitmap font from an image of equal cells, each `cell` pixels wide and high.

        `characters` are in reading order, by default ASCII from the space, and a newline starts the
        next row. A `proportional` font trims each glyph to its ink. `spacing` is added between
        glyphs. `baseline` is measured from a cell's top, and by default is where capitals end.
        """
        from ._bitmap.grid import grid_face

        face = grid_face(
            image,
            cell=cell,
            characters=characters,
            proportional=proportional,
            spacing=spacing,
            space_width=space_width,
            baseline=baseline,
            line_height=line_height,
        )
        return Typeface.__new__(Typeface)._use(face)


def replace_face(typeface: Typeface, new: Typeface) -> None:
    """Gives a typeface the glyphs of another, in every stack that holds it, as a reload does."""
    typeface._source.face = new._source.face
    for user in typeface._source.users:
        user._reset(user._shaper.fallbacks)


FontSource: TypeAlias = "Typeface | FontStack | str | PathLike[str]"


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
        self._fonts = _flattened(fonts)
        self._from_assets: tuple[dict[Path, Typeface], FontStack] | None = None
        self._locales: dict[str, list[Any]] = {
            locale: _flattened(each if isinstance(each, list | tuple) else [each])
            for locale, each in (locales or {}).items()
        }
        for inner in fonts:
            for locale, each in inner._locales.items() if isinstance(inner, FontStack) else ():
                self._locales.setdefault(locale, []).extend(each)
        by_locale = {locale: list(map(_source, each)) for locale, each in self._locales.items()}
        super().__init__(Fallbacks(list(map(_source, self._fonts)), by_locale))
        for font in chain(self._fonts, *self._locales.values()):
            if isinstance(font, Typeface):
                font._source.users.add(self)

    def within(
        self, folder: str | PathLike[str], find: Callable[[Path], Path | Typeface] = Path.absolute
    ) -> FontStack:
        """Returns the stack with its relative paths taken from `folder`, or itself if it has none.

        `find` returns the file or the typeface for each such path, and may raise to refuse it.
        """

        def moved(fonts: Sequence[Any]) -> list[FontSource]:
            return [find(Path(folder, font)) if _is_relative(font) else font for font in fonts]

        if not any(map(_is_relative, chain(self._fonts, *self._locales.values()))):
            return self
        locales = {locale: moved(each) for locale, each in self._locales.items()}
        return FontStack(*moved(self._fonts), locales=locales)

    def with_assets(self, load: Callable[[str, Any], Any]) -> FontStack:
        """Returns the stack with `load("font", path)` for each relative path, as a Span needs."""
        paths = filter(_is_relative, chain(self._fonts, *self._locales.values()))
        if not (loaded := {Path(path): load("font", path) for path in paths}):
            return self
        if self._from_assets is None or self._from_assets[0] != loaded:
            self._from_assets = loaded, self.within("", loaded.__getitem__)
        return self._from_assets[1]


def pixel_font() -> FontStack:
    """Returns a new stack of the bundled pixel font, whose lines are 12 pixels high.

    It has Latin, Greek and Cyrillic letters, and those of Japanese and Korean.
    """
    files: Any = map(FontFile, PIXEL_FONTS)
    return FontStack(*files)


def _flattened(fonts: Sequence[Any]) -> list[Any]:
    """Returns the fonts, with a stack's own in its place."""
    return [*chain(*(each._fonts if isinstance(each, FontStack) else [each] for each in fonts))]


def _is_relative(font: object) -> bool:
    return isinstance(font, str | PathLike) and not Path(font).is_absolute()


def _source(font: object) -> Source:
    if isinstance(font, Typeface):
        return font._source
    if isinstance(font, FontFile):
        return font
    if not isinstance(font, str | PathLike):
        raise TypeError(f"A FontStack takes Typefaces and paths, not {font!r}.")
    file = FontFile(Path(font).absolute())
    return file if _is_relative(font) else file.check()
