"""Other people's maps open, and mean the same in either syntax."""

import dataclasses
import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pytest

from tussock.tiles import TiledMap, TileLayer, Tileset, load_map

CORPUS = Path(os.environ.get("TUSSOCK_CORPUS", "")) / "tiled"
PRESENT = bool(os.environ.get("TUSSOCK_CORPUS"))
MANIFEST = json.loads((CORPUS / "manifest.json").read_text("utf-8")) if PRESENT else []
MAPS = [entry["map"] for entry in MANIFEST]

pytestmark = pytest.mark.skipif(not PRESENT, reason="TUSSOCK_CORPUS is not set")


def plain(value):
    """Comparable data, less what depends on where a map was saved."""
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if dataclasses.is_dataclass(value):
        names = {field.name for field in dataclasses.fields(value)}
        if isinstance(value, TiledMap | Tileset):
            names -= {"path", "warnings", "references"}
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, tuple):
        return [plain(each) for each in value]
    if isinstance(value, float):
        return float(f"{value:.6g}")  # All that Tiled writes to TMX.
    if isinstance(value, Path):
        return value.name
    return value.tolist() if isinstance(value, np.ndarray) else value


def test_the_corpus_is_whole():
    assert len(MAPS) == 28


@pytest.mark.parametrize("name", MAPS)
def test_a_map_opens_with_a_picture_for_every_cell(name):
    level = load_map(CORPUS / name)
    layers = [layer for layer in level.walk_layers() if isinstance(layer, TileLayer)]
    gids = {gid for layer in layers for gid in np.unique(layer.gids).tolist()} - {0}
    assert gids
    assert all(level.tile(gid).image.path.is_file() for gid in gids)
    assert level.warnings == ()


@pytest.mark.parametrize("name", ["orthogonal-outside", "test_hexagonal_tile_60x60x30"])
def test_tmx_and_json_twins_are_equal(name):
    tmx, tmj = CORPUS / f"tiled/examples/{name}.tmx", CORPUS / f"tiled-exported/{name}.tmj"
    assert plain(load_map(tmx)) == plain(load_map(tmj))


@pytest.mark.parametrize("name", MAPS)
def test_a_map_is_equal_to_tileds_export_of_it_in_the_other_syntax(name, tmp_path):
    if not shutil.which("tiled"):
        pytest.skip("needs system package: tiled")
    syntax = "json" if name.endswith(".tmx") else "tmx"
    twin = tmp_path / f"twin.{syntax}"
    folders = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"], str(tmp_path))
    export = subprocess.run(
        ["tiled", "--export-map", syntax, (CORPUS / name).resolve(), twin],
        env=os.environ | folders | {"QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        timeout=60,
    )
    if b"Unsupported type Tiled::ObjectRef" in export.stderr:
        pytest.skip("this version of Tiled fails to export the map's object references as JSON")
    assert export.returncode == 0, export.stderr
    assert plain(load_map(twin)) == plain(load_map(CORPUS / name))
