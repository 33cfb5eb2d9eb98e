"""From a new process to the first frame in a window, and to the end of `tussock --help`.

Each game is a square that the arrow keys move, in an 800x600 window with its engine's defaults. It
reports from the first update after its first draw, by when that frame has been presented.
"""

import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import Timing, summary

_REPORT = """
import os, time

def report():
    spent = os.times()
    print("CPU", time.process_time() + spent.children_user + spent.children_system, flush=True)
    os._exit(0)
"""

_TUSSOCK = """
from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, View
from tussock.values import Color

GREEN = Color.parse("#7ad07a")

class Hero(Node2D):
    def __init__(self) -> None:
        super().__init__(x=400, y=300, width=16, height=16)
        self.vx, self.drawn = 0.0, False

    def on_control(self, actions: Actions) -> None:
        self.vx = actions.axis("move_x") * 200

    def on_update(self, dt: float) -> None:
        if self.drawn:
            report()
        self.x += self.vx * dt

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.rect(0, 0, self.width, self.height, color=GREEN)
        self.drawn = True

root = Node2D()
root.add_node(Hero())
Game(root, width=800, height=600, caption="My Game").run()
"""

_ARCADE = """
import arcade

class MyGame(arcade.Window):
    x, vx, drawn = 400.0, 0.0, False

    def on_key_press(self, key, modifiers):
        self.vx = 200 * ((key == arcade.key.RIGHT) - (key == arcade.key.LEFT))

    def on_key_release(self, key, modifiers):
        self.vx = 0.0

    def on_update(self, dt):
        if self.drawn:
            report()
        self.x += self.vx * dt

    def on_draw(self):
        self.clear()
        arcade.draw_lbwh_rectangle_filled(self.x, 300, 16, 16, (122, 208, 122))
        self.drawn = True

MyGame(800, 600, "My Game")
arcade.run()
"""

_PYGAME = """
import pygame

pygame.display.init()
pygame.display.set_caption("My Game")
screen, clock, x, drawn = pygame.display.set_mode((800, 600)), pygame.Clock(), 400.0, False
while not pygame.event.get(pygame.QUIT):
    dt, keys = clock.tick(60) / 1000, pygame.key.get_pressed()
    if drawn:
        report()
    x += 200 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]) * dt
    screen.fill("black")
    pygame.draw.rect(screen, "#7ad07a", (x, 300, 16, 16))
    pygame.display.flip()
    drawn = True
"""

_GAMES = {"Tussock": _TUSSOCK, "arcade": _ARCADE, "pygame-ce": _PYGAME}
_SETTINGS = ("TUSSOCK_", "ARCADE_", "PYGLET_", "SDL_", "WAYLAND_", "PYTHONDONTWRITEBYTECODE")
HELP = "tussock --help"


def start_times(turns: int) -> dict[str, Timing]:
    """CPU time is that of all threads and children. An uncounted turn fills every cache."""
    with tempfile.TemporaryDirectory() as folder, _display() as display:
        env = {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)}
        env |= display | {"PYTHONPYCACHEPREFIX": folder, "XDG_CACHE_HOME": folder}
        results: dict[str, list[tuple[float, float]]] = {name: [] for name in (*_GAMES, HELP)}
        for _ in range(1 + turns):
            for name, source in _GAMES.items():
                results[name].append(_first_frame(source, Path(folder), env))
            results[HELP].append(_help(env))
    return {name: summary(taken[1:]) for name, taken in results.items()}


def _first_frame(source: str, folder: Path, env: dict[str, str]) -> tuple[float, float]:
    script = folder / "game.py"
    script.write_text(_REPORT + source, "utf-8")
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, script], env=env, stdout=subprocess.PIPE) as game:
        for line in game.stdout or ():
            if line.startswith(b"CPU "):
                return float(line.split()[1]) * 1000, (time.perf_counter() - began) * 1000
    raise RuntimeError(f"This game ended before its first frame:\n{source}")


def _help(env: dict[str, str]) -> tuple[float, float]:
    command = [str(Path(sysconfig.get_path("scripts"), "tussock")), "--help"]
    before, began = os.times(), time.perf_counter()
    subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)
    wall, after = time.perf_counter() - began, os.times()
    cpu = after.children_user + after.children_system
    return (cpu - before.children_user - before.children_system) * 1000, wall * 1000


@contextmanager
def _display() -> Iterator[dict[str, str]]:
    """On Linux, an X server of its own. Elsewhere the windows open on the desktop."""
    if sys.platform != "linux":
        yield {}
        return
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1280x720x24",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            if not (number := next(iter(server.stdout or ()), "").strip()):
                raise RuntimeError("Xvfb did not start.")
            yield {"DISPLAY": f":{number}"}
        finally:
            server.terminate()
