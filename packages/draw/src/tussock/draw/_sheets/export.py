"""Tells which program wrote an export, finds its picture, and reads it as that program means."""

from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

from tussock.data import JsonFile
from tussock.data.backend import whole_to_int

from .._image import Image, ImageSource
from .aseprite import is_aseprite, read_aseprite
from .description import ImageName, image_beside
from .frames import listed_frames, read_entries
from .packer import read_packed
from .sheet import SpriteSheet

_TABLE = dict[str, object]
_IMAGE_NAME: Any = ImageName | None
_USE_JSON = "Export it as TexturePacker's JSON (Hash) or JSON (Array)."
_OTHER_LAYOUTS = {
    "textures": "a Phaser 3 multi-atlas",
    "ATLAS": "an Adobe Animate texture atlas",
    "SubTexture": "a DragonBones atlas",
    "mc": "an Egret movie clip",
    "skeleton": "a Spine skeleton",
}
"""By a key at the top of the file."""


def is_export(data: dict[str, Any]) -> bool:
    """Whether another program wrote the file. If not, it is read as a grid."""
    return "frame_width" not in data and not data.keys().isdisjoint(("frames", *_OTHER_LAYOUTS))


def read_export(file: JsonFile, source: ImageSource | None) -> SpriteSheet:
    data, meta = file.data, file.read(_TABLE, "meta")
    app = str(meta.get("app", ""))
    frames = _known_frames(data, app)
    with file.at("meta", "image"):
        image = _find_image(file, meta, source)
    entries = read_entries(file, image)
    # Packers disagree on which way a frame is turned, and on whether its size is turned with it.
    turned = next((each for each in entries if each.region.rotated), None)
    if turned and "texturepacker" not in app.lower():
        with file.at("frames", turned.key):
            raise ValueError(
                f"The frame is rotated, by {app or 'an unnamed program'!r:.80}, and only "
                "TexturePacker's rotation is known. Export the sheet without rotation."
            )
    # A file with tags or durations is a timeline like Aseprite's, whichever program wrote it.
    is_timed = "duration" in frames[0] and "animations" not in data
    if is_aseprite(app) or meta.get("frameTags") or (is_timed and "packer" not in app.lower()):
        return read_aseprite(file, entries, meta, image)
    return read_packed(file, entries, meta, image)


def _known_frames(data: dict[str, Any], app: str) -> list[Any]:
    """Returns the frames, or refuses a file whose layout is not read, by name if it can."""
    if "frames" not in data:
        layout = next(name for key, name in _OTHER_LAYOUTS.items() if key in data)
        raise ValueError(f"This is {layout}, which is not read. {_USE_JSON}")
    if "images" in data:
        raise ValueError(f"This is an EaselJS sprite sheet, which is not read. {_USE_JSON}")
    frames = [value for _, value in listed_frames(data["frames"])]
    if frames and not any(isinstance(each, dict) and "frame" in each for each in frames):
        by = f", which {app!r:.80} wrote," if app else ""
        raise ValueError(
            f"This JSON{by} is neither Aseprite's nor TexturePacker's: its frames have no "
            f'"frame" rectangle. {_USE_JSON}'
        )
    return frames


def _find_image(file: JsonFile, meta: dict[str, Any], source: ImageSource | None) -> Image:
    """Loads the picture, whose stated path may be absent, or the artist's, or from elsewhere."""
    path = file.path
    twin = f"{path.stem}.png"
    if not (stated := file.read(_IMAGE_NAME, "meta", "image") if "image" in meta else None):
        return image_beside(file, twin, source)
    written = PurePosixPath(stated)
    is_absolute = bool(PureWindowsPath(stated).anchor)
    # The longest end of the path that is there wins, and a copy here beats the artist's own.
    parts = written.parts[is_absolute:][-16:]
    ends = ["/".join(parts[start:]) for start in range(len(parts))]
    local = [str(written)] if written.root == "/" else []
    if found := next((each for each in ends + local if (path.parent / each).is_file()), None):
        return image_beside(file, found, source)
    if (path.parent / twin).is_file():
        image = image_beside(file, twin, source)
        if _is_size(image, meta.get("size")):
            return image
    return image_beside(file, written.name if is_absolute else stated, source)


def _is_size(image: Image, size: object) -> bool:
    """Whether an image has the size that the file states, or that padded to powers of two."""
    stated = (size.get("w"), size.get("h")) if isinstance(size, dict) else (None, None)
    return all(
        isinstance(side, int) and actual in (side, 1 << (side - 1).bit_length())
        for side, actual in zip(map(whole_to_int, stated), image.size, strict=True)
    )
