"""Plays each demo and example to a telling moment, and writes the manual's pictures of them.

`python -m tools.pictures` writes them all, and `python -m tools.pictures walk arena` those named.
"""

import importlib
import runpy
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import PIL.Image

from tussock.testing import Harness
from tussock_meadow import create as create_meadow
from tussock_meadow.autopilot import Autopilot
from tussock_meadow.world.things import Pickup

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "docs" / "images"

Play = str | Callable[[Harness], object]
"""A script for `Harness.keys`, or a function for what keys alone cannot do."""


def _holding(before: str, keys: str, ticks: int) -> Play:
    """Returns a play that ends with the keys still down."""

    def play(h: Harness) -> None:
        h.keys(before)
        h.press(keys)
        h.step(ticks)

    return play


def _clicking(*points: tuple[int, int], then: str) -> Play:
    def play(h: Harness) -> None:
        for point in points:
            h.click(*point)
        h.keys(then)

    return play


def _joining(before: str, after: str) -> Play:
    """Returns a play in which two pads join between the two scripts."""

    def play(h: Harness) -> None:
        h.keys(before)
        h.join()
        h.join()
        h.keys(after)

    return play


EXAMPLES: dict[str, Play] = {
    "bunnymark": "wait*150",
    "collision": "Right*60",
    "collision_tiles": "Space Right*30 Up*60",
    "cutscene": "wait*320 Enter wait*90",
    "easing": "wait*70",
    "ecs_boids": "Space Enter wait*240",
    "effects": "wait*230",
    "fullscreen": lambda h: h.resize(800, 500),
    "game_menu": lambda h: h.activate("Settings"),
    "input_glyphs": "Pad.A wait*5",
    "isometric": _clicking((300, 150), then="Up*20"),
    "jump_topdown": _holding("Right*90", "Right+Space", 14),
    "lights": "Space wait*30",
    "loading_screen": "wait*5",
    "localization": "Right Right Up Tab W Right",
    "music": lambda h: h.activate("Night"),
    "one_file": _clicking((120, 90), (420, 130), (500, 380), (200, 400), then="Right*10"),
    "particles": "wait*62 Space wait*82",
    "pathfinding": _clicking((544, 320), then="wait*60"),
    "physics": "Right*100 Down wait*14",
    "pixel_art": _holding("Right*12", "Right+Space", 26),
    "plasma": "wait*30",
    "platformer": _holding("Right*35 wait*10", "Space", 16),
    "pooling": _holding("wait*60", "Space", 120),
    "radial_menu": _holding("wait", "Space+Right", 20),
    "rebinding": "Enter I Down",
    "rich_text": "wait*260",
    "save_load": "Space Right*30 Space Up*30 Space Left*50 Space F5 Down*12",
    "scripts": "wait",
    "scroll_map": "Right*40",
    "shaders": "wait*40",
    "signals": "Right*45",
    "skill_bar": "1 Right*30 2 Up*30 3 Left*40",
    "slow_motion": _holding("Right*34", "LeftShift+Right+X", 11),
    "slopes": _holding("wait", "Right", 96),
    "sound": "Right*20 B",
    "split_menus": _joining("Enter", "C Pad.X wait*20"),
    "split_screen": _joining("Tab", "Left+S*40"),
    "sprite": "Right*15",
    "timer": "wait*330",
    "walk": _holding("Up*10", "Right", 20),
    "widgets": "Down Right Down Left wait*20",
}


def example(name: str) -> PIL.Image.Image:
    names = runpy.run_path(str(ROOT / "apps" / "examples" / f"{name}.py"))
    play = EXAMPLES[name]
    with Harness(names["create"]() if "create" in names else names["app"]) as h:
        if isinstance(play, str):
            h.keys(play)
        else:
            play(h)
        return h.screenshot()


def demo(name: str, *size: int) -> PIL.Image.Image:
    """Returns the picture at the end of a demo's own `autoplay`."""
    module = importlib.import_module(f"tussock_{name}")
    with Harness(module.create(*size)) as h:
        module.autoplay(h)
        return h.screenshot()


def menus() -> PIL.Image.Image:
    with Harness(create_meadow()) as h:
        pilots = Autopilot(h, players=4)
        finds = [each.position for each in pilots.world.meadow.here(Pickup)]
        pilots.tour([pilots.world.granny.position], [finds[0], finds[1], finds[5]], [], [])
        h.keys("E wait*99 Enter wait*99 Enter wait*99")
        for pad, button in zip(pilots.pads, ("Y", "Start", "Start"), strict=True):
            pad.tap(button)
        h.activate("Change name", pilots.pads[2].player)
        h.activate("name", pilots.pads[2].player)
        return h.screenshot()


def languages() -> PIL.Image.Image:
    sheet = PIL.Image.new("RGB", (1284, 964))
    with Harness(create_meadow(640, 480)) as h:
        h.keys("Enter")
        for n in range(4):
            h.keys("L")
            sheet.paste(h.screenshot(), (644 * (n % 2), 484 * (n // 2)))
    return sheet


PICTURES: dict[str, Callable[[], PIL.Image.Image]] = {
    "arena": partial(demo, "arena", 1120, 630),
    "delve": partial(demo, "delve"),
    "ember": partial(demo, "ember", 960, 540),
    "garden": partial(demo, "garden"),
    "meadow": partial(demo, "meadow"),
    "menus": menus,
    "languages": languages,
    **{name: partial(example, name) for name in EXAMPLES},
}


def path_of(name: str) -> Path:
    return FOLDER / "examples" / f"{name}.webp" if name in EXAMPLES else FOLDER / f"{name}.webp"


def main() -> None:
    names = sys.argv[1:] or list(PICTURES)
    if unknown := [name for name in names if name not in PICTURES]:
        sys.exit(f"No picture is called {', '.join(unknown)}. Known: {', '.join(PICTURES)}.")
    for name in names:
        path, picture = path_of(name), PICTURES[name]().convert("RGB")
        path.parent.mkdir(exist_ok=True)
        # Pixel art and text are smallest with no loss. Glows and crowds are many times larger so.
        picture.save(path, lossless=True)
        if path.stat().st_size > picture.width * picture.height // 8:
            picture.save(path, quality=80, method=6)
        print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
