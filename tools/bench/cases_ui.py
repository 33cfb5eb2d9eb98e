"""Widgets: the same kinds, captions and grid for every toolkit. Each imports only its own."""

import importlib
import sys
from collections.abc import Iterator

from scene import DT, HEIGHT, WIDTH, Case

COLUMNS, ROWS = 8, 25
CELL_WIDTH, CELL_HEIGHT = 152, 26
KINDS = ("button", "label", "toggle", "slider", "progress")


def cells() -> Iterator[tuple[str, str, int, int]]:
    """Each widget's kind, caption and place."""
    for n in range(COLUMNS * ROWS):
        x, y = 8 + n % COLUMNS * (CELL_WIDTH + 6), 8 + n // COLUMNS * (CELL_HEIGHT + 2)
        yield KINDS[n % len(KINDS)], f"Item {n}", x, y


def idle(baked: bool = False) -> Case:
    """A UI in which nothing changes. With `baked`, only its picture is drawn, as a kept batch."""
    from cases_tussock import on_gpu, played

    from tussock.draw import Canvas, Quads
    from tussock.scenegraph import Node2D, View
    from tussock.ui import Button, Grid, Label, Menu, ProgressBar, Slider, Toggle, WidgetOptions

    size = WidgetOptions(width=CELL_WIDTH, height=CELL_HEIGHT, padding=(6, 2))
    makers = {
        "button": lambda text: Button(text, **size),
        "label": lambda text: Label(text, **size),
        "toggle": lambda text: Toggle(text, value=True, **size),
        "slider": lambda text: Slider(value=0.5, **size),
        "progress": lambda text: ProgressBar(0.5, **size),
    }
    widgets = [makers[kind](text) for kind, text, _, _ in cells()]  # type: ignore[no-untyped-call]
    menu = Menu(Grid(*widgets, columns=COLUMNS, gap=2))
    harness = on_gpu(menu)
    harness.render()
    frame = harness.render()
    if menu.scale.x != 1 or not all(text.visible for text in frame.texts):
        raise RuntimeError("The widgets do not all fit on the screen.")
    if not baked:
        return played(harness)

    class Picture(Node2D):
        def on_draw(self, canvas: Canvas, view: View) -> None:
            for draw in frame.passes[-1].draws:
                assert isinstance(draw.batch, Quads)
                canvas.batch(draw.batch)

    return played(on_gpu(Picture()))


def arcade_gui(drawn: bool) -> Case:
    """UIManager keeps its picture in a texture, and draws only that while nothing changes."""
    from cases_gl import pyglet  # type: ignore[attr-defined]  # noqa: I001 - It comes first.
    import arcade

    if sys.platform == "linux":
        # Its GUI imports these two, which are left out when it is headless.
        importlib.import_module("pyglet.window.xlib")
        arcade.ControllerManager = importlib.import_module("pyglet.input").ControllerManager
    from arcade import gui

    window = arcade.Window(WIDTH, HEIGHT, antialiasing=False, visible=False)
    manager = gui.UIManager()
    manager.enable()
    on, off = (arcade.make_circle_texture(20, (shade, shade, 90)) for shade in (230, 60))
    for kind, text, x, y in cells():
        place = {"x": x, "y": HEIGHT - y - CELL_HEIGHT, "width": CELL_WIDTH, "height": CELL_HEIGHT}
        if kind == "button":
            manager.add(gui.UIFlatButton(text=text, **place))
        elif kind == "label":
            manager.add(gui.UILabel(text=text, **place))
        elif kind == "toggle":
            manager.add(gui.UITextureToggle(on_texture=on, off_texture=off, value=True, **place))
        elif kind == "slider":
            manager.add(gui.UISlider(value=50, **place))
        else:
            # It has no progress bar. A coloured box is its lightest stand-in.
            manager.add(gui.UISpace(color=(255, 205, 96, 255), **place))

    def frame() -> None:
        manager.on_update(DT)
        window.clear()
        manager.draw()
        window.flip()

    if not drawn:
        frame()
        return Case(lambda: manager.on_update(DT), device="updates only")
    device = f"drawing included, on {pyglet.gl.gl_info.get_renderer()}"
    return Case(frame, pyglet.gl.glFinish, device)


def pygame_gui() -> Case:
    """Each element keeps its surface. Themes are not watched for changes, as in a shipped game."""
    from cases_pygame import open_screen  # noqa: I001 - It chooses the driver, so comes first.
    import pygame
    from pygame_gui import UIManager, elements

    pygame.font.init()
    screen, _ = open_screen()
    manager = UIManager((WIDTH, HEIGHT), enable_live_theme_updates=False)
    for kind, text, x, y in cells():
        rect = pygame.Rect(x, y, CELL_WIDTH, CELL_HEIGHT)
        if kind == "button":
            elements.UIButton(rect, text, manager)
        elif kind == "label":
            elements.UILabel(rect, text, manager)
        elif kind == "toggle":
            box = pygame.Rect(x, y, CELL_HEIGHT, CELL_HEIGHT)
            elements.UICheckBox(box, text, manager, initial_state=True)
        elif kind == "slider":
            elements.UIHorizontalSlider(rect, 50, (0, 100), manager)
        else:
            elements.UIProgressBar(rect, manager).set_current_progress(50)

    def frame() -> None:
        manager.update(DT)
        screen.fill((26, 26, 38))
        manager.draw_ui(screen)
        pygame.display.flip()

    # It builds the pictures of other states a few at a time, in its first frames.
    for _ in range(300):
        frame()
    return Case(frame)


def scrolling(count: int, built: bool = False) -> Case:
    """Twenty rows are in sight, and it moves by one in every frame, turning round at the ends.

    Each list starts in its middle. The long one keeps meeting text that it has never laid out.
    """
    from cases_tussock import on_gpu, played

    from tussock.ui import Label, Menu, Row, ScrollList

    def build(name: str) -> Row:
        return Row(Label(name, grow=1), Label("12:30", role="hint"))

    names = [f"Saved game {n:06}" for n in range(count)]
    rows = ScrollList(names, build=build if built else None, rows=20, width=400)
    rows.index = count // 2
    case, way = played(on_gpu(Menu(rows))), 1

    def frame() -> None:
        nonlocal way
        shown = rows.shown
        way = -1 if shown.stop == count else 1 if shown.start == 0 else way
        rows.index = shown.stop if way > 0 else shown.start - 1
        case.frame()

    return case._replace(frame=frame)
