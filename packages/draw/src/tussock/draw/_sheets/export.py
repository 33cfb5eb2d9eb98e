"""Tells which program wrote a JSON export, finds its pages, and reads it as that program means."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Annotated, Any

from tussock.data import JsonFile, Length, UnknownNameError
from tussock.data.backend import whole_to_int

from .aseprite import is_aseprite, read_aseprite
from .description import ImageName
from .frames import listed_frames, read_entries
from .loading import MAX_PAGES, MAX_TEXT_BYTES, Loading, SheetError, check_count
from .packer import read_packed
from .regions import Entry
from .sheet import SpriteSheet

_TABLE = dict[str, object]
_IMAGE_NAME: Any = ImageName | None
_PAGES = Annotated[list[_TABLE], Length(1, MAX_PAGES)]
_RELATED = Annotated[list[ImageName], Length(0, MAX_PAGES)]
_ANIMATIONS = dict[str, Annotated[list[object], Length(1)]]
_KNOWN_ROTATION = "texturepacker|free-tex-packer"
_USE_JSON = "Export it as TexturePacker's JSON (Hash) or JSON (Array)."
_OTHER_LAYOUTS = {
    "ATLAS": "an Adobe Animate texture atlas",
    "SubTexture": "a DragonBones atlas",
    "mc": "an Egret movie clip",
    "skeleton": "a Spine skeleton",
}
"""By a key at the top of the file."""


def is_export(data: dict[str, Any]) -> bool:
    """Whether another program wrote the file. If not, it is read as a grid."""
    keys = "frames", "textures", *_OTHER_LAYOUTS
    return not data.keys().isdisjoint(keys)


def read_export(loading: Loading, file: JsonFile) -> SpriteSheet:
    data, meta = file.data, file.read(_TABLE, "meta")
    app = str(meta.get("app", ""))
    entries = _entries(loading, file, app)
    # A file with tags or durations is a timeline like Aseprite's, whichever program wrote it.
    first = listed_frames(data["frames"])[0][1] if "frames" in data else {}
    is_timed = "duration" in first and "animations" not in data
    if is_aseprite(app) or meta.get("frameTags") or (is_timed and "packer" not in app.lower()):
        return read_aseprite(loading, file, entries, meta)
    files = [file]
    for other in _related_files(loading, file, meta):
        with other.at():
            entries += _entries(loading, other, app)
        check_count(len(entries))
        files.append(other)
    names = [each.name for each in entries]
    listed = {title: steps for each in files for title, steps in _animations(each, set(names))}
    # A file that names no program may be written by hand, in an order that is meant.
    return read_packed(loading, entries, listed, keep_order=not app and names != sorted(names))


def _entries(loading: Loading, file: JsonFile, app: str) -> list[Entry]:
    """Reads the frames of a file's one page, or of each of the `textures` that Phaser takes."""
    pages: list[tuple[tuple[str | int, ...], tuple[str | int, ...], dict[str, Any]]]
    if "frames" not in file.data and "textures" in file.data:
        file.read(_PAGES, "textures")
        tables = enumerate(file.data["textures"])
        pages = [(("textures", index), ("textures", index), each) for index, each in tables]
    else:
        pages = [((), ("meta",), file.data)]
    unknown_packer = "" if re.search(_KNOWN_ROTATION, app, re.IGNORECASE) else app
    entries: list[Entry] = []
    for key, meta_key, table in pages:
        with file.at(*key):
            frames = _known_frames(table, app)
        meta: dict[str, Any] = table if key else file.read(_TABLE, "meta")
        loading.check_scale(meta.get("scale"))
        size = meta["size"] if isinstance(meta.get("size"), dict) else {}
        stated = file.read(_IMAGE_NAME, *meta_key, "image") if "image" in meta else None
        with file.at(*meta_key, "image"):
            image = loading.page(stated, [whole_to_int(size.get(each)) for each in "wh"], file.path)
        entries += read_entries(file, key, frames, image, unknown_packer)
        check_count(len(entries))
    return entries


def _related_files(loading: Loading, file: JsonFile, meta: dict[str, Any]) -> Iterator[JsonFile]:
    """Opens the files of the other pages, which TexturePacker's Multipack lists for PixiJS."""
    key = "meta", "related_multi_packs"
    names = file.read(_RELATED, *key) if meta.get(key[1]) else []
    for name in dict.fromkeys(PurePosixPath(each) for each in names):
        if (path := file.path.parent / name) != file.path:
            with file.at(*key):
                # Asking a game's assets for the file has it watched, and shipped in a build.
                if load_text := getattr(loading.source, "text", None):
                    load_text(path.absolute())
                other = JsonFile(path, SheetError, expected="a sheet", max_bytes=MAX_TEXT_BYTES)
            yield other


def _animations(file: JsonFile, known: set[str]) -> Iterator[tuple[str, list[str]]]:
    for title, steps in file.read(_ANIMATIONS, "animations").items():
        names = [str(whole_to_int(each)) for each in steps]
        if absent := [each for each in names if each not in known]:
            error = UnknownNameError("frame", absent[0], sorted(known))
            raise file.error(("animations", title), error)
        yield title, names


def _known_frames(data: dict[str, Any], app: str) -> Any:
    """Returns the frames, or refuses a file whose layout is not read, by name if it can."""
    if "frames" not in data:
        layout = next((name for key, name in _OTHER_LAYOUTS.items() if key in data), "")
        if not layout:
            raise ValueError('It has no "frames".')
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
    return data["frames"]
