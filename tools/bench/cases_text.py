"""Labels: the same strings, font, size and places for every engine. Each imports only its own."""

import random
import tempfile
from collections.abc import Callable, Sequence
from importlib.resources import files
from itertools import count
from pathlib import Path

from scene import HEIGHT, WIDTH, Case

LABELS = 200
PLACES = [(10 + n % 8 * 158, 10 + n // 8 * 28) for n in range(LABELS)]
EM = 15
FONT = str(files("tussock.text").joinpath("fonts", "DejaVuSans.ttf"))


def changing(kind: str) -> Callable[[], list[str]]:
    """Gives each frame's strings. None comes back soon enough for a cache of strings to help."""
    frames, dice = count(), random.Random(1)
    names = ["".join(dice.choices("aeioubcdghklmnprst", k=5)).title() for _ in range(50_021)]

    def strings() -> list[str]:
        first = next(frames) * LABELS
        if kind == "numbers":
            return [f"Score: {n * 7919 % 1_000_003}" for n in range(first, first + LABELS)]
        return [f"Name: {names[n % len(names)]}" for n in range(first, first + LABELS)]

    return strings


def tussock(kind: str) -> Case:
    from cases_tussock import played

    from tussock.draw import Canvas, Quads, Recording
    from tussock.game import Game
    from tussock.i18n import _
    from tussock.scenegraph import Node2D, View
    from tussock.testing import Harness
    from tussock.values import AnyText

    class Baked(Node2D):
        """What a frame costs with no text work at all, but as much for the GPU to do."""

        recording: Recording | None = None

        def on_draw(self, canvas: Canvas, view: View) -> None:
            if self.recording is None:
                with canvas.record() as self.recording:
                    Labels().on_draw(canvas, view)
            batch = self.recording.draws[0].batch
            assert isinstance(batch, Quads)
            canvas.batch(batch)

    class Labels(Node2D):
        def on_draw(self, canvas: Canvas, view: View) -> None:
            for text, (x, y) in zip(texts(), PLACES, strict=False):
                canvas.text(text, x, y, size=size)
            if kind == "busy":
                canvas.rect(next(steps) % WIDTH, 0, 4, 4)

    with tempfile.TemporaryDirectory() as folder:
        catalog = Path(folder, "ru", "LC_MESSAGES", "messages.po")
        catalog.parent.mkdir(parents=True)
        entries = [f'msgid "Item {n}"\nmsgstr "Предмет {n}"\n' for n in range(LABELS)]
        header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
        catalog.write_text("\n".join([header, *entries]), encoding="utf-8")
        root = Baked() if kind == "baked" else Labels()
        game = Game(root, width=WIDTH, height=HEIGHT, catalogs=folder, locale="ru")
        harness = Harness(game, renderer="wgpu")
    still: list[AnyText] = [_(f"Item {n}") for n in range(LABELS)]
    texts: Callable[[], Sequence[AnyText]]
    texts = changing(kind) if kind in ("numbers", "words") else lambda: still
    size, steps = game.font.size_for_em(EM), count()
    return played(harness)


def pygame_ce(kind: str) -> Case:
    from cases_pygame import open_screen  # noqa: I001 - It chooses the driver, so comes first.
    import pygame

    screen, _ = open_screen()
    pygame.font.init()
    font, strings = pygame.font.Font(FONT, EM), changing(kind)

    def frame() -> None:
        screen.fill((26, 26, 38))
        pictures = [font.render(text, True, (255, 255, 255)) for text in strings()]
        screen.fblits(zip(pictures, PLACES, strict=True))
        pygame.display.flip()

    return Case(frame)


def arcade(kind: str) -> Case:
    """Text objects that are kept, in one batch, as arcade's manual advises."""
    from cases_gl import timed  # noqa: I001 - It makes arcade headless, so comes first.
    import arcade
    import pyglet

    window = arcade.Window(WIDTH, HEIGHT, antialiasing=False, visible=False)
    arcade.load_font(FONT)
    batch, strings, points = pyglet.graphics.Batch(), changing(kind), EM * 72 / 96
    labels = [
        arcade.Text("", x, y, font_size=points, font_name="DejaVu Sans", batch=batch)
        for x, y in PLACES
    ]

    def update() -> None:
        for label, text in zip(labels, strings(), strict=True):
            label.text = text

    return timed(window, update, batch.draw)
