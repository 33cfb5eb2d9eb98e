import pytest

from tussock.draw import Canvas
from tussock.i18n import Catalogs
from tussock.scenegraph import Host, Input, Node2D, Players, Stage
from tussock.text import FontStack
from tussock.values import (
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseMoved,
    MousePressed,
    MouseReleased,
    PadButton,
    PadConnected,
    PadPressed,
    PadReleased,
    Vec2,
    parse_button,
)

FONT = FontStack()


class Rig:
    """A stage with no game around it, and hands to work it with."""

    def __init__(self, *nodes, width=640, height=480, locale=None, seats=1, input_map=None):
        self.root, self.host, self.input = Node2D(), Host(), Input()
        self.host.font = FONT
        self.translator = Catalogs().translator(locale)
        self.players = Players(
            self.input, seats, input_map=input_map, language_for=self.translator.for_locale
        )
        for node in nodes:
            self.root.add_node(node)
        systems = [self.host, self.translator]
        self.stage = Stage(self.root, width, height, players=self.players, seed=0, systems=systems)
        self.stage.start()
        self.pointer = Vec2()

    def send(self, *events):
        for event in events:
            self.input.feed(event)

    def step(self, ticks=1):
        for _ in range(ticks):
            self.stage.tick(1 / 60)

    def press(self, name, slot=0, down=True):
        button = parse_button(name)
        if isinstance(button, Key):
            self.send((KeyPressed if down else KeyReleased)(button))
        elif isinstance(button, PadButton):
            self.send(
                PadConnected(slot, "Pad"), (PadPressed if down else PadReleased)(slot, button)
            )
        else:
            self.send((MousePressed if down else MouseReleased)(button, *self.pointer))

    def release(self, name, slot=0):
        self.press(name, slot, down=False)

    def keys(self, script, slot=0):
        """Each stroke, such as `Shift+Tab` or `Down*30`, is down for its ticks and up for one."""
        for stroke in script.split():
            chord, _, ticks = stroke.partition("*")
            for down, wait in ((True, int(ticks or 1)), (False, 1)):
                for name in chord.split("+"):
                    self.press(name, slot, down)
                self.step(wait)

    def point(self, where):
        """At a point of the screen, or at the middle of a widget."""
        self.pointer = where if isinstance(where, tuple) else where.ui.to_screen(where).center
        self.send(MouseMoved(*self.pointer))
        self.step()

    def click(self, where):
        self.point(where)
        for down in (True, False):
            self.press(MouseButton.LEFT, down=down)
            self.step()

    def frame(self):
        screen = self.stage.viewports.screen
        canvas = Canvas(screen.width, screen.height, font=FONT, language=self.translator)
        self.stage.draw(canvas)
        return canvas.finish()

    def texts(self):
        return [text.text for text in self.frame().texts if text.visible]


@pytest.fixture(scope="session")
def play():
    """play(menu, ...) starts a Rig with these nodes under its root."""
    return Rig
