"""Loads every file under the media folder, as the game would."""

from __future__ import annotations

import json
import tomllib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from tussock.data.backend import explain_json, folded, not_text, wrong_kind
from tussock.draw import MAX_TEXTURE_SIZE, ShaderSource
from tussock.draw.backend import sheet_format
from tussock.game import AssetError, Assets
from tussock.text import Typeface
from tussock.text.backend import FontFile
from tussock.tiles import load_map
from tussock.values import FileError, Palette, TomlFile

from .._shared import is_tiled_world
from .report import Finding, Report, counted, line_with, shown

KINDS = {
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga", ".qoi"), "image"),
    **dict.fromkeys((".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3", ".aiff"), "sound"),
    **dict.fromkeys((".ttf", ".otf", ".ttc", ".fnt"), "font"),
    **dict.fromkeys((".tmx", ".tmj"), "map"),
    **dict.fromkeys((".ase", ".aseprite", ".atlas", ".xml"), "sheet"),
    **dict.fromkeys((".json", ".toml"), "data file"),
    ".txt": "text",
    ".wgsl": "shader",
}
MAY_BE_SHEETS = (".ase", ".xml", ".txt", ".pack", ".gif", ".png", ".apng", ".webp")
MAX_DECODED_SECONDS = 60
"""A longer sound is taken for a song, of which only the headers and the start are read."""


class Media:
    """Checks the files of one media folder."""

    def __init__(self, assets: Assets, report: Report) -> None:
        self.fonts: list[Typeface] = []
        self._assets, self._report = assets, report
        self._named: set[Path] = set()
        """Files that a map has read."""
        self._oversized: set[Path] = set()
        """A map cuts these up, so they may be larger than a texture."""

    def check(self) -> None:
        names, loaded, others = self._assets.glob("**"), Counter[str](), []
        self._check_case_clashes(names)
        # Images go last, when it is known which of them are a map's.
        for name in sorted(names, key=lambda name: _suffix_kind(name) == "image"):
            kind = _kind(path := self._assets.locate(name))
            if kind is None:
                others.append(path)
                continue
            # Each file is let go of at once, so a large game is never in memory whole.
            group = self._assets.group()
            try:
                kind = _data_kind(path) if kind == "data file" else kind
                self._load(group, kind, group.depend_on(name))
            except FileError as error:
                self._report.add_file_error(error, error=kind != "text")
            except Exception as error:
                problem = f"It cannot be loaded: {type(error).__name__}: {error}"
                self._report.add(Finding(path, None, problem, "Correct or replace the file."))
            finally:
                group.release()
            loaded[kind] += 1
        unread = [path for path in others if path not in self._named]
        parts = [counted(n, kind).replace("atlass", "atlases") for kind, n in loaded.items()]
        parts += [f"{len(others) - len(unread)} named by maps"] * (len(others) > len(unread))
        if unread:
            suffixes = sorted({path.suffix or path.name for path in unread})
            parts.append(f"{len(unread)} with no loader ({' '.join(suffixes)})")
        where = f"{counted(len(names), 'file')} in {shown(self._assets.root)}"
        self._report.checked["Media"] = ": ".join(filter(None, (where, ", ".join(parts))))

    def _load(self, assets: Assets, kind: str, path: Path) -> None:
        match kind:
            case "image" if path not in self._oversized:
                assets.image(path)
            case "sound" if assets.song(path).duration <= MAX_DECODED_SECONDS:
                assets.sound(path)
            case "font":
                self.fonts.append(assets.font(path))
            case "map":
                self._load_map(assets, path)
            case "world":
                for room in assets.world(path).rooms:
                    if not room.path.is_relative_to(assets.root):
                        self._load_map(assets, room.path)
            case "palette":
                for fault in Palette.faults(path):
                    self._report.add_file_error(fault)
            case "theme":
                self._load_theme(assets, path)
            case "sheet":
                self._load_sheet(assets, path)
            case "atlas":
                assets.atlas(path)
            case "emitter":
                assets.emitter(path)
            case "tween file":
                assets.tweens(path)
            case "shader":
                ShaderSource.load(path)
            case "text":
                assets.text(path)

    def _load_sheet(self, assets: Assets, path: Path) -> None:
        try:
            for warning in assets.sheet(path).warnings:
                self._report.add(Finding(path, None, warning, "", error=False))
        except FileError as error:
            if _suffix_kind(path.name) != "image":
                raise
            # A game may show only the first frame of a GIF that cannot be played.
            self._load(assets, "image", path)
            self._report.add_file_error(error, error=False)

    def _load_map(self, assets: Assets, path: Path) -> None:
        level = load_map(path)
        for source, text, written, found in level.references:
            self._named.add(found)
            try:
                assets.depend_on(written)
            except AssetError as error:
                there = found.is_file()
                fix = f"The file is {shown(found)}." if there else error.fix or "Add the file."
                problem = f"It names {text!r}. {error.problem}"
                finding = Finding(source, line_with(source, text), problem, fix, error=there)
                if not found.is_dir():
                    self._report.add(finding, (source, None, problem))
        pictures = [each.image for each in level.tilesets]
        pictures += [getattr(each, "image", None) for each in level.walk_layers()]
        self._oversized |= {
            each.path
            for each in pictures
            if each and max(each.width, each.height) > MAX_TEXTURE_SIZE
        }
        for image in level.image_files:
            if not (image.is_relative_to(assets.root) or image in self._oversized):
                assets.image(image)

    def _load_theme(self, assets: Assets, path: Path) -> None:
        file = TomlFile(path)
        sounds = file.data.get("sounds")
        for cue, name in sounds.items() if isinstance(sounds, dict) else ():
            try:
                if name and isinstance(name, str):
                    assets.depend_on(name)
            except AssetError as error:
                problem, line = f"It names {name!r}. {error.problem}", file.line_of("sounds", cue)
                self._report.add(Finding(path, line, problem, error.fix or "Add the file."))
                self._report.absent.add(error.path)
        assets.theme(path)

    def _check_case_clashes(self, names: list[str]) -> None:
        first: dict[str, str] = {}
        for name in names:
            if (other := first.setdefault(folded(name), name)) != name:
                problem = f"Only letter case tells it from {other!r}, so some systems lose one."
                self._report.add(Finding(self._assets.locate(name), None, problem, "Rename one."))


def _suffix_kind(name: str) -> str | None:
    return KINDS.get(Path(name).suffix.lower())


def _kind(path: Path) -> str | None:
    """Returns a file's kind by its suffix, unless its first bytes show that it is a sheet."""
    suffix = path.suffix.lower()
    if is_tiled_world(path):
        return "world"
    if suffix in MAY_BE_SHEETS:
        with suppress(OSError):
            if sheet_format(path):
                return "sheet"
    if suffix in (".xml", ".txt"):
        with suppress(FileError):
            if FontFile(path).is_bitmap:
                return "font"
    return None if suffix in (".ase", ".xml") else KINDS.get(suffix)


def _data_kind(path: Path) -> str:
    """Returns which loader a JSON or TOML file is for, going by its keys."""
    is_json = path.suffix.lower() == ".json"
    content = path.read_bytes()
    try:
        data = json.loads(content) if is_json else tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        # The engine's words for it, which are those of a game that fails to load it.
        if not is_json:
            TomlFile(path)
        raise _json_error(path, content, error) from None
    keys = set(data) if isinstance(data, dict) else set()
    if is_json:
        if {"layers", "tilewidth"} <= keys:
            return "map"
        is_export = "meta" in keys and keys & {"frames", "textures"}
        if is_export or keys & {"frame_width", "frame_height"}:
            return "sheet"
        if "nine_slices" in keys or {"image", "images"} <= keys:
            return "atlas"
    elif keys & {"colors", "patterns"} and (
        "palette" in path.stem.lower() or _has_roles(data.get("colors"))
    ):
        return "palette"
    elif "version" in keys and (
        keys & {"scheme", "atlas"} or {"roles"} <= keys <= {"version", "roles", "sounds"}
    ):
        return "theme"
    elif {"image", "cell"} <= keys and keys & {"version", "characters"}:
        return "font"
    elif keys == {"version", "emitter"}:
        return "emitter"
    elif keys - {"version"} and all(_has_tweens(data[key]) for key in keys - {"version"}):
        return "tween file"
    return "data file"


def _json_error(path: Path, content: bytes, error: Exception) -> FileError:
    if not content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") and (
        other := wrong_kind(content, "JSON")
    ):
        return FileError(path, *other)
    if isinstance(error, json.JSONDecodeError):
        problem, fix, line = explain_json(error)
        return FileError(path, problem, fix, line=line)
    if isinstance(error, UnicodeDecodeError):
        return FileError(path, *not_text(content, "JSON"))
    return FileError(path, f"This is not valid JSON: {error}.")


def _has_tweens(value: Any) -> bool:
    if isinstance(value, dict):
        return {"to", "duration"} <= value.keys() or any(map(_has_tweens, value.values()))
    return isinstance(value, list) and any(map(_has_tweens, value))


def _has_roles(colors: Any) -> bool:
    return isinstance(colors, dict) and len(colors.keys() & Palette.ROLES) > 1
