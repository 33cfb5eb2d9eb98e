"""Assets: a game's files, found from its media folder and loaded once."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast, overload

from tussock.data.backend import nfc
from tussock.draw import Filter, Image, Shader, SpriteSheet, UIAtlas
from tussock.draw.backend import kind_of
from tussock.scenegraph import Node2D
from tussock.text import Typeface
from tussock.values import Palette, Sound, SpeakerBackend

from .._addons import load_loader
from . import loaders
from .entry import Entry, Key, Stamp, stamp_of, with_parts
from .paths import AssetError, AssetPath, Folder, home_folder
from .preload import Preload
from .store import Store

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from tussock.tiles import TiledMap, TiledWorld
    from tussock.ui import Theme

    from .group import AssetGroup

T = TypeVar("T")
Loader: TypeAlias = Callable[["Assets", Path], T]
"""A function that makes an asset from a file. What it loads through `Assets` are its parts."""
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
        """The media folder, as an absolute path."""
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
        """The backend that reads sounds and songs. An App puts its speaker's here."""
        return self._store.decoder

    @decoder.setter
    def decoder(self, backend: SpeakerBackend) -> None:
        self._store.decoder = backend

    def image(self, path: AssetPath, *, filter: Filter | None = None) -> Image:
        """Loads an image. With no `filter`, it has that of these assets."""
        filter = filter or self._store.filter
        if filter == "nearest":
            return self.load(loaders.nearest_image, path)
        kind_of(filter)
        return self.load(loaders.linear_image, path)

    def sheet(self, path: AssetPath, *, layers: str | Iterable[str] | None = None) -> SpriteSheet:
        """Loads a sprite sheet. `layers` chooses among those of an Aseprite file."""
        if layers is None:
            return self.load(loaders.sheet, path)
        names = (layers,) if isinstance(layers, str) else tuple(sorted(layers))
        return self.load(loaders.SheetLoader(names), path)

    def atlas(self, path: AssetPath) -> UIAtlas:
        """Loads a UI atlas from a JSON file."""
        return self.load(loaders.atlas, path)

    def palette(self, path: AssetPath) -> Palette:
        """Loads a palette from a TOML file."""
        return self.load(loaders.palette, path)

    def theme(self, path: AssetPath) -> Theme:
        """Loads a UI theme from a TOML file. It needs tussock-ui."""
        return cast("Theme", self.load(load_loader("theme"), path))

    def map(self, path: AssetPath) -> TiledMap:
        """Loads a Tiled map with its images. It needs tussock-tiles."""
        return cast("TiledMap", self.load(load_loader("map"), path))

    def world(self, path: AssetPath) -> TiledWorld:
        """Loads the layout of a Tiled world, without its maps. It needs tussock-tiles."""
        return cast("TiledWorld", self.load(load_loader("world"), path))

    def emitter(self, path: AssetPath) -> Mapping[str, Any]:
        """Loads an Emitter's settings from a TOML file. It needs tussock-fx."""
        return cast("Mapping[str, Any]", self.load(load_loader("emitter"), path))

    def font(self, path: AssetPath) -> Typeface:
        """Loads an outline font, a BMFont with its pages, or a grid font's TOML file."""
        return self.load(loaders.font, path)

    def sound(self, path: AssetPath) -> Sound:
        """Loads a sound and decodes it whole, as suits an effect."""
        return self.load(loaders.sound, path)

    def song(self, path: AssetPath) -> Sound:
        """Opens a sound that is read from the disk as it plays."""
        return self.load(loaders.song, path)

    def shader(self, path: AssetPath, /, **uniforms: Any) -> Shader:
        """Makes a new Shader, with these uniforms, from a file of WGSL that is loaded once."""
        return Shader(self.load(loaders.shader, path), **uniforms)

    def tweens(self, path: AssetPath) -> dict[str, Any]:
        """Loads the tweens of a TOML file, by name."""
        return self.load(loaders.tweens, path)

    def text(self, path: AssetPath) -> str:
        """Loads a UTF-8 file as text, with a line feed for every kind of line end."""
        return self.load(loaders.text, path)

    @overload
    def load(self, loader: Loader[T], path: AssetPath) -> T: ...
    @overload
    def load(self, loader: str, path: AssetPath) -> Any: ...
    def load(self, loader: Loader[Any] | str, path: AssetPath) -> Any:
        """Loads a file with `loader(assets, file)`, once for each loader and path.

        `loader` can also be the name of one that an add-on registers in the entry points
        `tussock.loaders`.
        """
        asked = loader, os.fspath(path)
        entry = self._held.get(asked) or self._held.setdefault(asked, self._fetch(loader, path))
        return entry.value

    def locate(self, path: AssetPath) -> Path:
        """Returns the file that an asset path names, whether or not it exists."""
        return self._store.folder.locate(path)

    def depend_on(self, path: AssetPath) -> Path:
        """Returns an asset path's file, which must exist. A loader that asks reruns on a change."""
        return self._store.folder.find(path)

    def glob(self, pattern: str) -> list[str]:
        """Returns the asset paths that match a pattern, sorted. `**` is any depth of folders."""
        return self._store.folder.glob(pattern)

    @property
    def loaded(self) -> list[str]:
        """The asset paths of all that is cached, for whichever group, sorted."""
        store = self._store
        held = [entry for holder in store.holders for entry in holder._held.values()]
        entries = with_parts([*held, *(use.entry for use in store.recent.uses.values())])
        return sorted({store.folder.name_of(Path(entry.key.path)) for entry in entries})

    def current(self, asset: T) -> T:
        """Returns what a reload has put in an asset's place, or else the asset itself."""
        for entry in self._store.entries() if self._store.hot_reload else ():
            if entry.former.get(id(asset)) is asset:
                return cast(T, entry.value)
        return asset

    def group(self) -> AssetGroup:
        """Returns a new group, which shares this cache."""
        from .group import AssetGroup

        return AssetGroup(self)

    def lent_to(self, node: Node2D | None) -> Assets:
        """Returns a view of these assets whose loads are freed some time after their last use.

        They are in use while `node` is in the tree. A group, or any other subclass, returns itself.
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
        shaders: Paths = (),
        texts: Paths = (),
        custom: Mapping[Any, Paths] | None = None,
    ) -> Preload:
        """Starts loading these files while the game runs. Each argument takes a path or several.

        The keys of `custom` are loaders, as `load` takes them.
        """
        image = loaders.linear_image if self._store.filter == "linear" else loaders.nearest_image
        kinds: list[tuple[Loader[Any] | str, Paths]] = [
            (image, images),
            (loaders.sheet, sheets),
            (loaders.atlas, atlases),
            (loaders.palette, palettes),
            ("theme", themes),
            ("map", maps),
            (loaders.font, fonts),
            (loaders.sound, sounds),
            (loaders.song, songs),
            (loaders.shader, shaders),
            (loaders.text, texts),
            *(custom or {}).items(),
        ]
        jobs = [
            Key(_function_of(loader), os.fspath(path))
            for loader, paths in kinds
            for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
        ]
        return Preload(self, jobs, self._store.preloads)

    def clear(self) -> None:
        """Drops everything, from every group too, and stops the preloads."""
        self._store.clear()

    def _fetch(self, loader: Any, path: AssetPath, chain: tuple[Key, ...] = ()) -> Entry:
        """Returns the cached entry or a new one, which nothing holds yet."""
        store = self._store
        key = Key(_function_of(loader), nfc(store.folder.locate_text(path)))
        return store.get(key) or store.add(read(store, key, chain))


class LentAssets(Assets):
    """Loads for a node, for the speaker or, with `drawing`, for the canvas."""

    def __init__(self, assets: Assets, node: Node2D | None, *, drawing: bool = False) -> None:
        self._store, self._held = assets._store, assets._held
        self._node, self._drawing = node, drawing

    def load(self, loader: Loader[Any] | str, path: AssetPath) -> Any:
        recent, asked = self._store.recent, (loader, os.fspath(path))
        use = recent.uses.get(asked) or recent.add(asked, self._fetch(loader, path))
        use.at = recent.now
        if self._drawing:
            recent.drawn.add(use)
        elif self._node is not None:
            recent.lend(use, self._node)
        return use.entry.value


class _LoaderAssets(Assets):
    """The Assets that a loader is given, which note all that it asks for."""

    def __init__(self, store: Store, chain: tuple[Key, ...]) -> None:
        self._store, self._held, self._chain = store, {}, chain
        self.files: dict[Path, Stamp] = {}
        self.filter = store.filter

    def depend_on(self, path: AssetPath) -> Path:
        file = super().depend_on(path)
        self.files.setdefault(file, stamp_of(file))
        return file

    def _fetch(self, loader: Any, path: AssetPath, chain: tuple[Key, ...] = ()) -> Entry:
        return super()._fetch(loader, path, self._chain)


def _function_of(loader: Loader[Any] | str) -> Loader[Any]:
    function: Loader[Any] = load_loader(loader) if isinstance(loader, str) else loader
    return function


def read(store: Store, key: Key, chain: tuple[Key, ...] = ()) -> Entry:
    """Runs a loader. `chain` has the assets that are waiting for this one as a part."""
    if key in chain:
        names = " -> ".join(Path(each.path).name for each in (*chain, key))
        raise AssetError(Path(key.path), f"These files load one another in a cycle: {names}.")
    parts = _LoaderAssets(store, (*chain, key))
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
