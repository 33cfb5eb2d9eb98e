"""The order in which fonts are tried."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from ._face import Face, FontFile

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
    @property
    def face(self) -> Face: ...


class Fallbacks:
    """A game's fonts and the bundled ones. Each is read when the search first reaches it."""

    def __init__(self, fonts: Sequence[Source], locales: Mapping[str, Sequence[Source]]) -> None:
        folder = Path(__file__).with_name("fonts")
        self._fonts = fonts
        self._locales = {_subtags(locale): each for locale, each in locales.items()}
        self._scripts = {
            tag: FontFile(folder / f"NotoSans{name}-Regular.ttf")
            for tag, name in _SCRIPT_FONTS.items()
        }
        self._general = FontFile(folder / "DejaVuSans.ttf")
        self._last = FontFile(folder / "unifont.otf", pixels_per_em=16)

    @property
    def first(self) -> Face:
        """The face that sets the em and the baseline, in every language."""
        return (self._fonts[0] if self._fonts else self._general).face

    def faces(self, locale: str | None, script: str) -> Iterator[Face]:
        subtags = _subtags(locale or "")
        for length in range(len(subtags), 0, -1):
            for source in self._locales.get(subtags[:length], ()):
                yield source.face
        for source in self._fonts:
            yield source.face
        if script in self._scripts:
            yield self._scripts[script].face
        yield self._general.face
        # A menu of languages shows each in its own font, whichever is in force.
        for sources in self._locales.values():
            for source in sources:
                yield source.face
        yield self._last.face


def _subtags(locale: str) -> tuple[str, ...]:
    return tuple(locale.lower().replace("_", "-").split("-"))
