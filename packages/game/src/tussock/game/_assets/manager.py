"""Assets: a game's files, found from its media folder and loaded once."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

from tussock.draw import Filter, Image, SpriteSheet, UIAtlas
from tussock.draw.backend import kind_of
from tussock.text import Typeface
from tussock.values import Palette, Sound, SpeakerBackend, Tween

from . import loaders
from .entry import Entry, Key, Loader, Stamp, stamp_of, with_parts
from .paths import AssetError, AssetPath, Folder, composed, home_folder
from .preload import Preload
from .store import Store

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from tussock.scenegraph import Node2D
    from tussock.tiles import TiledMap
    from tussock.ui import Theme

    from .group import AssetGroup

T = TypeVar("T")
Paths: TypeAlias = AssetPath | Iterable[AssetPath]


class Assets:
    """The system that turns asset paths into objects. Every spelling of a path gives one object.

    `root` is a folder, or package data from `importlib.resources.files`. A relative one starts
    from the folder of the calling file. `filter` is that of images that ask for none. What is
    loaded here stays; what is loaded through a `group` can be released. What a node, a canvas or
    the speaker loads from a path is freed some time after its last use.
    """

    def __init__(
        self, root: AssetPath | Traversable = "media", *, filter: Filter = "nearest"
    ) -> None:
        kind_of(filter)
        if isinstance(root, str | os.PathLike):
            root = home_folder() / root
        self._held: dict[Hashable, Entry] = {}
        self._store = Store(Folder(root), filter)
        self._store.holders.add(self)

    @property
    def root(self) -> Path:
        return self._store.folder.root

    @property
    def hot_reload(self) -> bool | None:
        """Whether a running game reloads files that change. If None, `App.run` decides."""
        return self._store.hot_reload

    @hot_reload.setter
    def hot_reload(self, on: bool | None) -> None:
        self._store.hot_reload = on

    @property
    def threaded(self) -> bool | None:
        """Whether preloads use a thread, or load one file a frame. If None, `App.run` sets it."""
        return self._store.threaded

    @threaded.setter
    def threaded(self, on: bool | None) -> None:
        self._store.threaded = on

    @property
    def decoder(self) -> SpeakerBackend:
        """What reads sounds and songs. An App puts its speaker's backend here."""
        return self._store.decoder

    @decoder.setter
    def decoder(self, backend: SpeakerBackend) -> None:
        self._store.decoder = backend

    def image(self, path: AssetPath, *, filter: Filter | None = None) -> Image:
        filter = filter or self._store.filter
        if filter == "nearest":
            return self.load(loaders.nearest_image, path)
        kind_of(filter)
        return self.load(loaders.linear_image, path)

    def sheet(self, path: AssetPath) -> SpriteSheet:
        """From a JSON file: a grid's, or Aseprite's export."""
        return self.load(loaders.sheet, path)

    def atlas(self, path: AssetPath) -> UIAtlas:
        return self.load(loaders.atlas, path)

    def palette(self, path: AssetPath) -> Palette:
        return self.load(loaders.palette, path)

    def theme(self, path: AssetPath) -> Theme:
        return self.load(loaders.theme, path)

    def map(self, path: AssetPath) -> TiledMap:
        return self.load(loaders.tiled_map, path)

    def font(self, path: AssetPath) -> Typeface:
        return self.load(loaders.font, path)

    def sound(self, path: AssetPath) -> Sound:
        """Decoded whole, for effects."""
        return self.load(loaders.sound, path)

    def song(self, path: AssetPath) -> Sound:
        """Read from the disk as it plays."""
        return self.load(loaders.song, path)

    def tweens(self, path: AssetPath) -> dict[str, Tween[Any]]:
        return self.load(loaders.tweens, path)

    def text(self, path: AssetPath) -> str:
        """A UTF-8 file, with "\\n" for every kind of line end."""
        return self.load(loaders.text, path)

    def load(self, loader: Loader[T], path: AssetPath) -> T:
        """What `loader(assets, file)` makes of a file. It is cached by the loader and the path."""
        asked = loader, os.fspath(path)
        entry = self._held.get(asked) or self._held.setdefault(asked, self._fetch(loader, path))
        value: T = entry.value
        return value

    def locate(self, path: AssetPath) -> Path:
        """The file that an asset path names, whether or not it exists."""
        return self._store.folder.locate(path)

    def depend_on(self, path: AssetPath) -> Path:
        """The file, which must be there. A loader that asks is run again when the file changes."""
        return self._store.folder.find(self.locate(path))

    def glob(self, pattern: str) -> list[str]:
        """The asset paths of the files that match, sorted. `**` is any depth of folders."""
        return self._store.folder.glob(pattern)

    @property
    def loaded(self) -> list[str]:
        """The asset paths of all that is cached, for whichever group, sorted."""
        store = self._store
        held = [entry for holder in store.holders for entry in holder._held.values()]
        entries = with_parts([*held, *(use.entry for use in store.recent.uses.values())])
        return sorted({store.folder.name_of(Path(entry.key.path)) for entry in entries})

    def current(self, asset: T) -> T:
        """What a reload has put in an asset's place, or else the asset itself."""
        for entry in self._store.entries() if self._store.hot_reload else ():
            if entry.former.get(id(asset)) is asset:
                return cast(T, entry.value)
        return asset

    def group(self) -> AssetGroup:
        """A new group, which shares this cache."""
        from .group import AssetGroup

        return AssetGroup(self)

    def lent_to(self, node: Node2D | None) -> Assets:
        """These assets, but what they load is freed some time after its last use.

        It is in use while `node` is in the tree. A group, or any other subclass, gives itself.
        """
        return LentAssets(self, node) if type(self) is Assets else self

    def preload(
        self,
        *,
        images: Paths = (),
        sheets: Paths = (),
        atlases: Paths = (),
        palettes: Paths = (),
        themes: Paths = (),
        maps: Paths = (),
        fonts: Paths = (),
        sounds: Paths = (),
        songs: Paths = (),
        texts: Paths = (),
        custom: Mapping[Loader[Any], Paths] | None = None,
    ) -> Preload:
        """Starts loading these files while the game runs. Each takes a path or several."""
        image = loaders.linear_image if self._store.filter == "linear" else loaders.nearest_image
        kinds: list[tuple[Loader[Any], Paths]] = [
            (image, images),
            (loaders.sheet, sheets),
            (loaders.atlas, atlases),
            (loaders.palette, palettes),
            (loaders.theme, themes),
            (loaders.tiled_map, maps),
            (loaders.font, fonts),
            (loaders.sound, sounds),
            (loaders.song, songs),
            (loaders.text, texts),
            *(custom or {}).items(),
        ]
        jobs = [
            Key(loader, os.fspath(path))
            for loader, paths in kinds
            for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
        ]
        return Preload(self, jobs)

    def clear(self) -> None:
        """Drops everything, from every group too, and stops the preloads."""
        self._store.clear()

    def _fetch(self, loader: Loader[Any], path: AssetPath, chain: tuple[Key, ...] = ()) -> Entry:
        """The cached entry or a new one, which nothing holds yet."""
        store = self._store
        key = Key(loader, composed(str(store.folder.locate(path))))
        return store.get(key) or store.add(read(store, key, chain))


class LentAssets(Assets):
    """Loads for a node, for the speaker or, with `drawing`, for the canvas."""

    def __init__(self, assets: Assets, node: Node2D | None, *, drawing: bool = False) -> None:
        self._store, self._held = assets._store, assets._held
        self._node, self._drawing = node, drawing

    def load(self, loader: Loader[T], path: AssetPath) -> T:
        recent, asked = self._store.recent, (loader, os.fspath(path))
        use = recent.uses.get(asked) or recent.add(asked, self._fetch(loader, path))
        use.at = recent.now
        if self._drawing:
            recent.drawn.add(use)
        elif self._node is not None:
            recent.lend(use, self._node)
        value: T = use.entry.value
        return value


class _Parts(Assets):
    """What a loader is given. It notes all that the loader asks for."""

    def __init__(self, store: Store, chain: tuple[Key, ...]) -> None:
        self._store, self._held, self._chain = store, {}, chain
        self.files: dict[Path, Stamp] = {}

    def depend_on(self, path: AssetPath) -> Path:
        file = super().depend_on(path)
        self.files.setdefault(file, stamp_of(file))
        return file

    def _fetch(self, loader: Loader[Any], path: AssetPath, chain: tuple[Key, ...] = ()) -> Entry:
        return super()._fetch(loader, path, self._chain)


def read(store: Store, key: Key, chain: tuple[Key, ...] = ()) -> Entry:
    """Runs a loader. `chain` has the assets that are waiting for this one as a part."""
    if key in chain:
        names = " -> ".join(Path(each.path).name for each in (*chain, key))
        raise AssetError(Path(key.path), f"These files load one another in a cycle: {names}.")
    parts = _Parts(store, (*chain, key))
    try:
        value = key.loader(parts, parts.depend_on(key.path))
        return Entry(key, value, parts.files, dict(parts._held))
    except OSError as error:
        raise AssetError(Path(key.path), f"It cannot be read: {error}.") from error
    except Exception as error:
        if Path(key.path).name not in str(error):
            error.add_note(f"Loading {key.path}.")
        raise
    finally:
        # A traceback that someone keeps must not keep the parts cached.
        parts._held.clear()
        parts._chain = ()
