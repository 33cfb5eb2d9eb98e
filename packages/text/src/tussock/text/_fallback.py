"""The order in which fonts are tried."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Protocol

from ._face import Face
from ._font_file import FontFile

BUNDLED = Path(__file__).with_name("fonts")
PIXEL_FONTS = BUNDLED / "pixel.fnt", BUNDLED / "pixel-cjk.fnt"
_PIXEL_GRIDS = range(6, 20)
"""The ems of the bitmap fonts that the bundled pixel font is near enough in size to complete."""
_SCRIPT_FONTS = {
    "Arab": "Arabic",
    "Beng": "Bengali",
    "Deva": "Devanagari",
    "Ethi": "Ethiopic",
    "Gujr": "Gujarati",
    "Guru": "Gurmukhi",
    "Khmr": "Khmer",
    "Knda": "Kannada",
    "Mlym": "Malayalam",
    "Mymr": "Myanmar",
    "Orya": "Oriya",
    "Sinh": "Sinhala",
    "Taml": "Tamil",
    "Telu": "Telugu",
    "Thai": "Thai",
}


class Source(Protocol):
    """Anything that supplies a face, whether loaded or not."""

    @property
    def face(self) -> Face: ...


class Fallbacks:
    """A game's fonts and the bundled ones. Each is read when the search first reaches it."""

    def __init__(self, fonts: Sequence[Source], locales: Mapping[str, Sequence[Source]]) -> None:
        self._fonts = fonts
        self._locales = {_subtags(locale): each for locale, each in locales.items()}
        self._scripts = {
            tag: FontFile(BUNDLED / f"NotoSans{name}-Regular.ttf")
            for tag, name in _SCRIPT_FONTS.items()
        }
        has_pixel = any(isinstance(each, FontFile) and each.path in PIXEL_FONTS for each in fonts)
        self._pixel = [] if has_pixel else [FontFile(path) for path in PIXEL_FONTS]
        self._general = FontFile(BUNDLED / "DejaVuSans.ttf")
        self._last = FontFile(BUNDLED / "unifont.otf", pixels_per_em=16)

    @property
    def first(self) -> Face:
        """The face that sets the em and the baseline, in every language."""
        return (self._fonts[0] if self._fonts else self._general).face

    @property
    def last(self) -> Face:
        """The face of last resort, Unifont."""
        return self._last.face

    def own(self) -> Iterator[Face]:
        """Yields the game's faces, except those that are for some languages only."""
        return (source.face for source in self._fonts)

    def preferred(self, locale: str | None) -> Iterator[Face]:
        """Yields the faces that a span with these fonts tries before those of its text."""
        for source in chain(self._for_locale(locale), self._fonts or [self._general]):
            yield source.face

    def given(self) -> Iterator[Face]:
        """Yields all of the game's faces, for any language."""
        return (source.face for source in chain(self._fonts, *self._locales.values()))

    def faces(self, locale: str | None, script: str) -> Iterator[Face]:
        """Yields every face to try for a script, in order."""
        yield from self.before_last(locale, script)
        yield self._last.face

    def before_last(self, locale: str | None, script: str) -> Iterator[Face]:
        """Yields the faces to try for a script, in order, except Unifont."""
        for source in chain(self._for_locale(locale), self._fonts):
            face = source.face
            yield face.beside(self.first) if face.is_bitmap else face
        if self._fonts and self.first.is_bitmap and self.first.grid in _PIXEL_GRIDS:
            yield from (source.face.beside(self.first) for source in self._pixel)
        if script in self._scripts:
            yield self._scripts[script].face
        yield self._general.face
        # A menu of languages shows each in its own font, whichever is in force.
        for source in chain(*self._locales.values()):
            yield source.face.beside(self.first)

    def supplies(self, locale: str | None, script: str) -> bool:
        """Whether the game has a font of its own for that locale, or with letters of the script."""
        own = chain(self._fonts, *self._locales.values())
        return any(self._for_locale(locale)) or any(script in source.face.scripts for source in own)

    def _for_locale(self, locale: str | None) -> Iterator[Source]:
        subtags = _subtags(locale or "")
        for length in range(len(subtags), 0, -1):
            yield from self._locales.get(subtags[:length], ())


def _subtags(locale: str) -> tuple[str, ...]:
    return tuple(locale.lower().replace("_", "-").split("-"))
