"""`tussock shot` against Tiled's own renders: of the corpus, and of maps made up here."""

import json
import os
import shutil
import subprocess
from itertools import product
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from click.testing import CliRunner

from tussock.cli import main

TOLERANCE, LEAST_AGREEMENT = 4, 0.99
CORPUS = Path(os.environ.get("TUSSOCK_CORPUS", "")) / "tiled"
ENTRIES = (
    json.loads((CORPUS / "manifest.json").read_text(encoding="utf-8"))
    if os.environ.get("TUSSOCK_CORPUS")
    else [pytest.param({"map": "corpus"}, marks=pytest.mark.skip("TUSSOCK_CORPUS is not set"))]
)


@pytest.fixture(params=["soft", "wgpu"])
def shoot(request, tmp_path):
    def shoot(path, *options):
        out = tmp_path / "ours.png"
        arguments = ["shot", str(path), str(out), "--renderer", request.param, *options]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        if request.param == "wgpu" and "adapter" in result.output and result.exit_code:
            pytest.skip(f"needs system package: mesa-vulkan-drivers ({result.output})")
        assert result.exit_code == 0, result.output
        return out

    shoot.renderer = request.param
    return shoot


def agreement(ours, theirs):
    """The share of the pixels that either picture covers in which every channel is close."""
    a, b = (np.asarray(PIL.Image.open(each).convert("RGBA"), np.int16) for each in (ours, theirs))
    # Tiled rounds a picture's size down, and cuts off the last half of a pixel.
    assert {a.shape[0] - b.shape[0], a.shape[1] - b.shape[1]} <= {0, 1}
    a = a[: b.shape[0], : b.shape[1]]
    covered = (a[..., 3] > 0) | (b[..., 3] > 0)
    assert covered.any()
    return (abs(a - b).max(axis=2) <= TOLERANCE)[covered].mean()


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry["map"])
def test_a_corpus_map_is_drawn_as_tiled_drew_it(entry, shoot, capsys):
    region = ",".join(map(str, entry["origin"] + entry["size"]))
    ours = shoot(CORPUS / entry["map"], f"--region={region}", "--hide-objects")
    score = agreement(ours, CORPUS / entry["reference"])
    with capsys.disabled():
        print(f"\n{score:8.3%}  {shoot.renderer:4}  {entry['map']} ", end="")
    assert score >= LEAST_AGREEMENT


def sheet(folder, name, width, height, extra="", inner="", first=1, image="", soft=False):
    """Four tiles of coloured blotches with holes, so that any flip, shift or overlap shows."""
    rng = np.random.default_rng([width, height])
    blotches = rng.integers(0, 256, (height // 4 + 1, width + 1, 4), np.uint8)
    blotches[..., 3] = np.where(blotches[..., 3] < 60, 0, blotches[..., 3] if soft else 255)
    blotches[::2, ::3] = 255, 0, 255, 255
    pixels = blotches.repeat(4, 0).repeat(4, 1)[:height, : 4 * width]
    PIL.Image.fromarray(pixels).save(folder / f"{name}.png")
    return (
        f'<tileset firstgid="{first}" name="{name}" tilewidth="{width}" tileheight="{height}" '
        f'tilecount="4" columns="4" {extra}>{inner}'
        f'<image source="{name}.png" width="{4 * width}" height="{height}" {image}/></tileset>'
    )


def translucent(folder):
    PIL.Image.new("RGB", (9, 7), "grey").save(folder / "grey.png")
    return sheet(folder, "s", 20, 20, soft=True)


def collection(folder):
    """Three pictures of different sizes. The first tile is animated, and starts as the second."""
    tiles = ""
    for n, (width, height) in enumerate([(8, 12), (4, 24), (5, 17)]):
        sheet(folder, str(n), width, height)
        frames = "" if n else '<animation><frame tileid="1" duration="100"/></animation>'
        tiles += f'<tile id="{n}"><image source="{n}.png"/>{frames}</tile>'
    return f'<tileset firstgid="1" tilewidth="32" tileheight="24" columns="0">{tiles}</tileset>'


def cells(width, height, flags=0, most=4, seed=0):
    rng = np.random.default_rng(seed)
    gids = rng.integers(0, most + 1, width * height)
    return ",".join(map(str, (gids | rng.integers(0, 16, len(gids)) << 28 & flags) * (gids > 0)))


def layer(extra="", **options):
    data = f'<data encoding="csv">{cells(7, 6, **options)}</data>'
    return f'<layer name="tiles" width="7" height="6" {extra}>{data}</layer>'


def chunks(**options):
    held = "".join(
        f'<chunk x="{x}" y="{y}" width="16" height="16">{cells(16, 16, **options)}</chunk>'
        for x, y in [(-16, -16), (0, -16), (0, 0)]
    )
    return f'<layer name="tiles" width="7" height="6"><data encoding="csv">{held}</data></layer>'


def objects(order="topdown", turn=90, extra="", diagonal=0x2000_0000):
    flips = [0, 0x8000_0000, 0x4000_0000, 0xC000_0000]
    listed = "".join(
        f'<object id="{n + 1}" gid="{n % 4 + 1 | flips[n // 3 % 4] | n % 5 // 3 * diagonal}" '
        f'x="{96 - n * 8}" '
        f'y="{16 + n * 7 % 12 * 6}" width="{12 * (1 + n % 2)}" height="{20 * (1 + n % 3 // 2)}" '
        f'rotation="{n // 2 * turn}" visible="{int(n != 5)}"/>'
        for n in range(12)
    )
    return f'<objectgroup name="things" draworder="{order}" {extra}>{listed}</objectgroup>'


FLIPS, HEX_TURNS = 0xE000_0000, 0xF000_0000
OFFSET = '<tileoffset x="-3" y="5"/>'
ALIGNMENTS = "unspecified topleft top topright left center right bottomleft bottom bottomright"
GRIDS = {
    "orthogonal": 'orientation="orthogonal"',
    "isometric": 'orientation="isometric"',
    **{
        f"{kind}-{axis}-{index}": f'orientation="{kind}" staggeraxis="{axis}" '
        f'staggerindex="{index}" hexsidelength="6"'
        for kind, axis, index in product(("staggered", "hexagonal"), "xy", ("odd", "even"))
    },
}


def made_up_maps():
    """Each is a name, the map's attributes, its cell size, and what makes its contents."""
    square = GRIDS["orthogonal"]

    def tall(folder):
        return sheet(folder, "tall", 22, 30, inner=OFFSET)

    for order in ("right-down", "right-up", "left-down", "left-up"):
        yield order, f'{square} renderorder="{order}"', (16, 16), lambda f: tall(f) + layer()
    for name, grid in GRIDS.items():
        flags = 0xC000_0000 if "hexagonal" in name else FLIPS
        for size in [(24, 16), (21, 13), (22, 15)]:
            # On a half pixel, Tiled rounds a tile that is upside down the other way.
            if name == "isometric" and size[1] % 2:
                flags = 0xA000_0000
            yield (
                f"{name}-{size[0]}x{size[1]}",
                f'{grid} renderorder="left-up"',
                size,
                lambda f, flags=flags: tall(f) + layer(flags=flags),
            )
        yield f"{name}-infinite", f'{grid} infinite="1"', (24, 16), lambda f: tall(f) + chunks()
        if "hexagonal" in name:
            yield f"{name}-turns", grid, (24, 16), lambda f: tall(f) + layer(flags=HEX_TURNS)
    for width, height, above in product((32, 33), (16, 17), (0, 19)):
        yield (
            f"isometric-plain-{width}x{height}+{above}",
            GRIDS["isometric"],
            (width, height),
            lambda f, w=width, h=height + above: sheet(f, "s", w, h) + layer(),
        )
    # With stagger axis x, Tiled 1.8 draws such a map's columns away from its own grid.
    odd_side = GRIDS["hexagonal-y-odd"].replace('"6"', '"7"')
    yield "odd-side", odd_side, (24, 16), lambda f: tall(f) + layer()
    yield "odd-flips", square, (16, 16), lambda f: sheet(f, "s", 13, 20) + layer(flags=FLIPS)
    for name, alignment in product(["orthogonal", "isometric"], ALIGNMENTS.split()):
        yield (
            f"{name}-objects-{alignment}",
            GRIDS[name],
            (32, 16),
            # Tiled's editor sorts an isometric map's objects by screen y. Its exporter does not.
            lambda f, a=alignment, order="index" if name == "isometric" else "topdown": (
                sheet(f, "s", 12, 20, f'objectalignment="{a}"', OFFSET) + objects(order)
            ),
        )
    for name in ("staggered-x-odd", "hexagonal-y-even"):
        # On hexagons that bit is a turn, which loading warns that it leaves out.
        things = objects(diagonal=0) if name.startswith("hex") else objects()
        yield (
            f"{name}-objects",
            GRIDS[name],
            (32, 32),
            lambda f, t=things: sheet(f, "s", 12, 20) + t,
        )
    yield "turned-objects", square, (16, 16), lambda f: sheet(f, "s", 12, 20) + objects(turn=25)
    for x, y in [(3.25, -7.75), (-2.5, 4.5), (0.6, 0.4)]:
        moved = f'offsetx="{x}" offsety="{y}"'
        yield f"offset-{x}", square, (16, 16), lambda f, m=moved: tall(f) + layer() + layer(m)
    yield (
        "groups-and-tints",
        square,
        (16, 16),
        lambda f: (
            sheet(f, "s", 12, 20)
            + '<imagelayer name="sky" repeatx="1" repeaty="1"><image source="s.png"/></imagelayer>'
            + '<group name="g" offsetx="5" offsety="-9" opacity="0.8" tintcolor="#ffc080">'
            + layer('tintcolor="#80ff40" opacity="0.7" offsetx="2"')
            + layer('visible="0"', seed=1)
            + objects(extra='offsety="3" tintcolor="#4080ff"')
            + '<imagelayer name="i" offsetx="30" offsety="40"><image source="s.png"/></imagelayer>'
            + "</group>"
        ),
    )
    # A faint pixel over nothing has too few bits of colour to compare, so those have a backdrop.
    backdrop = '<imagelayer repeatx="1" repeaty="1"><image source="grey.png"/></imagelayer>'
    for name, layers in [
        ("plain", layer()),
        ("faded", layer('opacity="0.49"')),
        ("tinted", layer('tintcolor="#40c0ff"')),
        ("faint", backdrop + layer('opacity="0.2"')),
        ("tinted-alpha", backdrop + layer('tintcolor="#8040c0ff"')),
    ]:
        yield f"translucent-{name}", square, (16, 16), lambda f, more=layers: translucent(f) + more
    yield "collection", square, (16, 16), lambda f: collection(f) + layer(most=3, flags=HEX_TURNS)
    picture = '<imagelayer repeatx="1" offsetx="7" offsety="9"><image source="s.png"/></imagelayer>'
    for name in ("isometric", "hexagonal-y-odd"):
        yield f"{name}-image", GRIDS[name], (24, 16), lambda f: sheet(f, "s", 12, 20) + picture
    yield (
        "colour-key",
        square,
        (16, 16),
        lambda f: sheet(f, "s", 16, 16, image='trans="ff00ff"') + layer(),
    )
    yield (
        "two-tilesets",
        square,
        (16, 16),
        lambda f: tall(f) + sheet(f, "small", 10, 8, first=5) + layer(most=8, flags=FLIPS),
    )


@pytest.mark.parametrize(
    ("attributes", "size", "contents"), [pytest.param(*m[1:], id=m[0]) for m in made_up_maps()]
)
def test_a_made_up_map_is_drawn_as_tiled_draws_it(attributes, size, contents, shoot, tmp_path):
    if not shutil.which("tmxrasterizer"):
        pytest.skip("needs system package: tiled")
    path, theirs = tmp_path / "map.tmx", tmp_path / "theirs.png"
    path.write_text(
        f'<map version="1.8" {attributes} width="7" height="6" tilewidth="{size[0]}" '
        f'tileheight="{size[1]}">{contents(tmp_path)}</map>'
    )
    subprocess.run(
        ["tmxrasterizer", "--no-smoothing", path, theirs],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        check=True,
        capture_output=True,
        timeout=60,
    )
    # Tiled's exporter frames an infinite isometric map as if its top corner were at x = 0.
    region = ["--region=-384,-256,768,512"] if 'isometric" infinite' in attributes else []
    assert agreement(shoot(path, *region), theirs) >= LEAST_AGREEMENT
