"""Run in an installed environment: plays two games, then writes what it loaded to report.json.

The arguments are the packages whose every module to import first.
"""

import json
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from tussock.game import Game
from tussock.scenegraph import Node2D
from tussock.testing import Harness
from tussock.values import Color


class Walker(Node2D):
    def __init__(self, color):
        super().__init__(x=100, y=50)
        self.color = color
        self.speed = 0.0

    def on_control(self, actions):
        self.speed = actions.axis("move_x") * 60

    def on_update(self, dt):
        self.x += self.speed * dt

    def on_draw(self, canvas, view):
        canvas.rect(-5, -5, 10, 10, color=self.color)
        canvas.text("Walker", 0, 10)


def game_of(walker):
    root = Node2D()
    root.add_node(walker)
    return Game(root, width=200, height=100)


def import_all(name):
    package = import_module(name)
    for module in walk_packages(getattr(package, "__path__", ()), f"{name}."):
        if module.name.endswith(".__main__"):
            continue
        try:
            import_module(module.name)
        except ModuleNotFoundError as error:
            # The plugin and the contract suites need one extra, and the build's hooks another.
            if error.name not in ("pytest", "PyInstaller"):
                raise


def open_sockets():
    targets = []
    for descriptor in Path("/proc/self/fd").iterdir():
        with suppress(FileNotFoundError):
            targets.append(str(descriptor.readlink()))
    return [target for target in targets if target.startswith("socket:")]


def main():
    for name in sys.argv[1:]:
        import_all(name)
    red, blue = Walker(Color.RED), Walker(Color.BLUE)
    with Harness(game_of(red)) as first, Harness(game_of(blue)) as second:
        for _ in range(3):
            first.hold("Right", ticks=10)
            second.hold("Left", ticks=20)
        maps = Path("/proc/self/maps")
        report = {
            "positions": [round(red.x), round(blue.x)],
            "pixels": [
                first.screenshot().getpixel((round(red.x), 50))[:3],
                second.screenshot().getpixel((round(blue.x), 50))[:3],
            ],
            "mapped": sorted(
                {line.split(maxsplit=5)[-1] for line in maps.read_text().splitlines()}
            ),
            "sockets": open_sockets(),
            "modules": sorted(sys.modules),
        }
    Path("report.json").write_text(json.dumps(report))


if __name__ == "__main__":
    main()
