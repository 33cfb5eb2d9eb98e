"""One load of a sheet file: its images, its warnings, and the sheet that it ends in."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import MappingProxyType

from tussock.data import FileError
from tussock.data.backend import portable_path
from tussock.values import Vec2

from .._image import Filter, Image, ImageSource
from .._texture import MAX_TEXTURE_SIZE
from .metadata import EMPTY, FrameInfo, UserData
from .sheet import Animation, SpriteSheet

MAX_TEXT_BYTES = 8 << 20
MAX_BINARY_BYTES = 128 << 20
MAX_FRAMES = 16_384
MAX_PAGES = 256
MAX_PIXELS = MAX_TEXTURE_SIZE**2
"""In all of the frames that a load has to paint."""
MAX_STEPS = 1 << 18
"""In all of a sheet's animations, with their repeats written out."""
MAX_WARNINGS = 20
TOO_LONG = f"A sheet's animations have at most {MAX_STEPS:,} frames in all."


class SheetError(FileError):
    """An error in a sheet file. Its message names the file, and the line, key or byte."""


def check_count(frames: int) -> None:
    if not 0 < frames <= MAX_FRAMES:
        raise ValueError(f"It has {frames:,} frames. A sheet has from 1 to {MAX_FRAMES:,}.")


def check_pixels(pixels: int, what: str) -> None:
    if pixels > MAX_PIXELS:
        raise ValueError(
            f"{what} would take {pixels:,} pixels, and the limit is {MAX_PIXELS:,}. "
            "Scale the art down, or split it into several files."
        )


@dataclass
class Loading:
    """What the reader of any format needs, and where it leaves its warnings."""

    path: Path
    source: ImageSource | None
    filter: Filter | None
    warnings: dict[str, str] = field(default_factory=dict)
    _images: dict[Path, Image] = field(default_factory=dict)

    def warn(self, problem: str, kind: str = "") -> None:
        """Names a part of the file that is not drawn. Only the first of each `kind` is kept."""
        if len(self.warnings) < MAX_WARNINGS:
            self.warnings.setdefault(kind or problem, problem)

    def check_scale(self, stated: object) -> None:
        """Warns of an atlas that states a scale other than 1."""
        if stated is not None and not re.fullmatch(r"(1(\.0*)?)?", str(stated).strip()):
            self.warn(f"Its scale of {stated!s:.20} is not applied. Scale its sprites.", "scale")

    def image(self, name: str, beside: Path | None = None) -> Image:
        """Loads an image whose path is relative to this file, or to another."""
        path = ((beside or self.path).parent / portable_path(name)).absolute()
        if (key := path.resolve()) not in self._images:
            self._images[key] = self.source.image(path) if self.source else Image.load(path)
        image = self._images[key]
        return image if self.filter in (None, image.filter) else image.filtered(self.filter)

    def page(
        self, stated: str | None, size: Sequence[object] | None, beside: Path | None = None
    ) -> Image:
        """Loads an export's picture, whose path may be absent, or the artist's, or out of date.

        The PNG that is named like the file stands in for it if it has `size`, or that is None.
        """
        path = beside or self.path
        twin = f"{path.stem.removesuffix('.atlas')}.png"
        if not (stated := portable_path(stated or "")):
            return self.image(twin, path)
        written = PurePosixPath(stated)
        is_absolute = bool(PureWindowsPath(stated).anchor)
        # The longest end of the path that is there wins, and a copy here beats the artist's own.
        parts = written.parts[is_absolute:][-16:]
        names = ["/".join(parts[start:]) for start in range(len(parts))]
        names += [str(written)] * (written.root == "/") + [f"{written.name}.png"]
        if found := next((each for each in names if (path.parent / each).is_file()), None):
            return self.image(found, path)
        if (path.parent / twin).is_file():
            image = self.image(twin, path)
            if size is None or all(
                isinstance(side, int) and actual in (side, 1 << (side - 1).bit_length())
                for side, actual in zip(size, image.size, strict=False)
            ):
                return image
        return self.image(written.name if is_absolute else stated, path)

    def sheet(
        self,
        image: Image,
        frames: Sequence[Image],
        animations: Mapping[str, Animation],
        info: Sequence[FrameInfo],
        *,
        pivots: Mapping[int, Vec2] = EMPTY,
        user_data: UserData | None = None,
        layers: Mapping[str, UserData] = EMPTY,
        tags: Mapping[str, UserData] = EMPTY,
    ) -> SpriteSheet:
        """Makes the sheet, and logs its warnings. Every format ends here."""
        sheet = SpriteSheet.from_frames(image, frames, animations)
        sheet.frame_info, sheet.frame_pivots = tuple(info), MappingProxyType(pivots)
        sheet.user_data = user_data or UserData()
        sheet.layer_data, sheet.tag_data = MappingProxyType(layers), MappingProxyType(tags)
        sheet.warnings = tuple(self.warnings.values())
        for warning in sheet.warnings:
            logging.getLogger("tussock.draw").warning("%s: %s", self.path, warning)
        return sheet
