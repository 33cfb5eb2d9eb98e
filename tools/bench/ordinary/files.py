"""Loading images and sheets, and writing and reading saves."""

import importlib
import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import PIL.Image
import PIL.ImageSequence
from scene import picture

from ordinary.comparison import MANY, Comparison, Frame, Side
from ordinary.inputs import new_folder
from ordinary.peers import open_pygame
from tussock.draw import load_sheet
from tussock.game import Assets, SaveFile
from tussock.values import Vec2


def _image_folder(count: int) -> Path:
    folder = new_folder()
    for i in range(count):
        picture(64, i % 100).save(folder / f"{i}.png")
    return folder


def images(count: int) -> Frame:
    folder = _image_folder(count)

    def frame() -> object:
        assets = Assets(folder)
        return [assets.image(f"{i}.png") for i in range(count)]

    return frame


def pygame_images(count: int) -> Frame:
    pygame, folder = open_pygame()[0], _image_folder(count)
    return lambda: [pygame.image.load(folder / f"{i}.png").convert_alpha() for i in range(count)]


def _sheet_file(count: int) -> Path:
    """Writes a sheet of so many frames, in the layout that TexturePacker calls a hash."""
    folder, frames = new_folder(), {}
    image = PIL.Image.new("RGBA", (512, 16 * (count // 32 + 1)))
    for i in range(count):
        x, y = i % 32 * 16, i // 32 * 16
        image.paste(picture(shade=i % 100), (x, y))
        frames[f"walk{i}.png"] = {
            "frame": {"x": x, "y": y, "w": 16, "h": 16},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 16, "h": 16},
            "sourceSize": {"w": 16, "h": 16},
        }
    image.save(folder / "sheet.png")
    path = folder / "sheet.json"
    path.write_text(json.dumps({"frames": frames, "meta": {"image": "sheet.png"}}, indent=1))
    return path


def sheet(count: int) -> Frame:
    path = _sheet_file(count)
    return lambda: load_sheet(path)


def pygame_sheet(count: int) -> Frame:
    """It checks nothing in the file."""
    pygame, path = open_pygame()[0], _sheet_file(count)

    def frame() -> object:
        data = json.loads(path.read_text())
        image = pygame.image.load(path.with_name(data["meta"]["image"])).convert_alpha()
        boxes = (each["frame"] for each in data["frames"].values())
        return [image.subsurface(box["x"], box["y"], box["w"], box["h"]) for box in boxes]

    return frame


def aseprite(count: int) -> Frame:
    """Frames of 64x64 in four layers: linked, plain, faint and multiplied."""
    sys.path.append(str(Path(__file__).parents[3]))
    ase, path = importlib.import_module("tools.art.aseprite"), new_folder() / "hero.aseprite"
    layers = [ase.layer("a"), ase.layer("b"), ase.layer("c", opacity=128), ase.layer("d", blend=1)]
    frames = [
        [ase.link(0, 0) if i else ase.cel(0, np.asarray(picture(64, 0)))]
        + [ase.cel(n, np.asarray(picture(32, (i + n) % 100)), 8 * n, i % 32) for n in (1, 2, 3)]
        for i in range(count)
    ]
    path.write_bytes(ase.document(64, 64, [layers + frames[0], *frames[1:]]))
    return lambda: load_sheet(path)


def _trimmed(name: str, head: str, row: str, tail: str = "") -> Side:
    """Returns a side that loads a text atlas of 16x16 rectangles, in frames of 20x20."""

    def side(count: int) -> Frame:
        path = _sheet_file(count).with_name(name)
        rows = (row.format(i=i, x=i % 32 * 16, y=i // 32 * 16) for i in range(count))
        path.write_text("\n".join([head, *rows, tail]))
        return lambda: load_sheet(path)

    return side


xml_atlas = _trimmed(
    "sheet.xml",
    '<TextureAtlas imagePath="sheet.png">',
    '<SubTexture name="walk{i}" x="{x}" y="{y}" width="16" height="16" '
    'frameX="-2" frameY="-2" frameWidth="20" frameHeight="20"/>',
    "</TextureAtlas>",
)
libgdx_atlas = _trimmed(
    "sheet.atlas",
    "sheet.png\nfilter:Nearest,Nearest",
    "walk\nindex:{i}\nbounds:{x},{y},16,16\noffsets:2,2,20,20\nrotate:90",
)


def _gif_file(count: int) -> Path:
    path, frames = new_folder() / "fire.gif", [picture(64, i * 7 % 100) for i in range(count)]
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=50, loop=0, disposal=2)
    return path


def gif(count: int) -> Frame:
    path = _gif_file(count)
    return lambda: load_sheet(path)


def pillow_gif(count: int) -> Frame:
    path = _gif_file(count)

    def frame() -> object:
        with PIL.Image.open(path) as file:
            return [np.asarray(each.convert("RGBA")) for each in PIL.ImageSequence.Iterator(file)]

    return frame


@dataclass
class Item:
    name: str
    at: Vec2
    count: int


@dataclass
class Progress:
    items: list[Item]


def _saved(count: int) -> tuple[Progress, SaveFile[Progress], Path]:
    """Returns a value, a save that holds it, and a plain JSON file that holds it."""
    folder = new_folder()
    value = Progress([Item(f"item {i}", Vec2(i, 2.5), i) for i in range(count)])
    save, plain = SaveFile(folder / "a.json", Progress), folder / "b.json"
    save.write(value)
    plain.write_text(json.dumps(asdict(value)))
    return value, save, plain


def save_write(count: int) -> Frame:
    value, save, _ = _saved(count)
    return lambda: save.write(value)


def json_write(count: int) -> Frame:
    value, _, plain = _saved(count)
    return lambda: plain.write_text(json.dumps(asdict(value)))


def json_read(count: int) -> Frame:
    plain = _saved(count)[2]
    return lambda: [
        Item(each["name"], Vec2(*each["at"]), each["count"])
        for each in json.loads(plain.read_text())["items"]
    ]


CORE = [
    Comparison("load_images", (200,), images, {"pygame-ce": pygame_images}, 1.5),
    Comparison("save_write", MANY, save_write, {"json and asdict": json_write}, 1.5),
    Comparison("save_read", MANY, lambda count: _saved(count)[1].read, {"json": json_read}, 1.5),
]
MORE = [
    Comparison("load_sheet", (32, 1000), sheet, {"pygame-ce and json": pygame_sheet}),
    Comparison("load_aseprite", (32, 1000), aseprite, {}),
    Comparison("load_xml_atlas", (32, 1000), xml_atlas, {}),
    Comparison("load_libgdx_atlas", (32, 1000), libgdx_atlas, {}),
    Comparison("load_gif", (32, 1000), gif, {"Pillow": pillow_gif}),
]
