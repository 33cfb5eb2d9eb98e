"""Reads changed files again, and puts the result where the game will see it."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tussock.draw import Image, SpriteSheet
from tussock.draw.backend import trial_shading
from tussock.text.backend import replace_face

from . import loaders
from .entry import Entry, stamp_of
from .manager import read
from .store import Store

_log = logging.getLogger("tussock.assets")


def reload_files(store: Store, changed: set[Path], renderer: object) -> bool:
    """Reloads the assets of these files, then those made of them. Returns whether any was."""
    renewed: set[Entry] = set()
    store.recall_evicted()
    for entry in _parts_first(store.entries(), set()):
        touched = changed & entry.files.keys()
        if not touched and renewed.isdisjoint(entry.parts.values()):
            continue
        try:
            new = read(store, entry.key)
            if entry.key.loader is loaders.shader and hasattr(renderer, "compile_shader"):
                for uniforms in entry.value.uniform_sets:
                    renderer.compile_shader(trial_shading(new.value, uniforms))
        # A game's own loader may raise anything, and no fault in a file should end the game.
        except (Exception, SystemExit) as error:
            entry.files.update({file: stamp_of(file) for file in touched})
            _log.warning("%s stays as it was: %s", Path(entry.key.path).name, error)
        else:
            entry.value = _update_in_place(entry, new.value)
            entry.files, entry.parts = new.files, new.parts
            renewed.add(entry)
            store.font_reloads += entry.key.loader is loaders.font
            _log.info("Reloaded %s.", entry.key.path)
    return bool(renewed)


def _parts_first(entries: Iterable[Entry], seen: set[Entry]) -> Iterator[Entry]:
    for entry in list(entries):
        if entry not in seen:
            seen.add(entry)
            yield from _parts_first(entry.parts.values(), seen)
            yield entry


def _update_in_place(entry: Entry, new: Any) -> Any:
    """Returns an entry's new value. An image, font, sheet, palette or shader changes in place."""
    old = entry.value
    if entry.key.loader is loaders.nearest_image:
        _repaint(old, new)
    elif entry.key.loader is loaders.shader:
        old.text = new.text
    elif entry.key.loader is loaders.linear_image:
        old.texture, old.width, old.height = new.texture, new.width, new.height
    elif entry.key.loader is loaders.font:
        replace_face(old, new)
    elif isinstance(entry.key.loader, loaders.SheetLoader):
        _update_sheet(old, new)
    elif entry.key.loader is loaders.palette:
        vars(old).update(vars(new))
    else:
        with suppress(TypeError):
            entry.former[id(old)] = old
        return new
    return old


def _update_sheet(old: SpriteSheet, new: SpriteSheet) -> None:
    """Gives a sheet new contents. A named frame keeps its Image, which a sprite may be showing."""
    named = {info.name: frame for info, frame in zip(old.frame_info, old.frames, strict=False)}
    frames = []
    for info, frame in zip(new.frame_info, new.frames, strict=True):
        kept = named.pop(info.name, frame) if info.name else frame
        kept.texture, kept.x, kept.y = frame.texture, frame.x, frame.y
        kept.width, kept.height, kept.kind = frame.width, frame.height, frame.kind
        frames.append(kept)
    vars(old).update(vars(new), frames=tuple(frames))


def _repaint(old: Image, new: Image) -> None:
    # Even if the size has changed, subimages that were cut from the old texture get what fits.
    old.texture.write(0, 0, new.pixels[: old.height, : old.width])
    if new.size != old.size:
        old.texture, old.width, old.height = new.texture, new.width, new.height
