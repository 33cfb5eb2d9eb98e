"""Small backends for the loop. The real ones, and the Harness, are not this package's to import."""

import sys
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

from tussock.draw import RenderStats
from tussock.game import Loop
from tussock.values import Presentation, WindowResized, control_name


class FakePlatform:
    """Its clock moves only in `sleep`. It and its renderer write to `log`."""

    content_scale = 1.0
    refresh_rate = 60.0

    def __init__(self):
        self.log, self.events, self.time = [], [], 100.0
        self.size, self.clipboard = (0, 0), ""

    def open(self, settings, presentation):
        self.log.append(f"open for {presentation.value}")
        self.settings = settings
        self.size = tuple(round(n * self.content_scale) for n in (settings.width, settings.height))

    def resize(self, width, height):
        self.size = width, height
        self.events.append(WindowResized(width, height))

    def show(self):
        self.log.append("show")

    def close(self):
        self.log.append("close window")

    def poll(self):
        events, self.events = self.events, []
        return events

    def now(self):
        return self.time

    def sleep(self, seconds):
        assert seconds >= 0
        self.time += seconds

    def wait(self, timeout):
        self.time += 0 if self.events else timeout

    def set_caption(self, caption):
        self.caption = caption

    def set_fullscreen(self, fullscreen):
        self.fullscreen = fullscreen

    def set_cursor_visible(self, visible):
        self.cursor_visible = visible

    def get_clipboard(self):
        return self.clipboard

    def set_clipboard(self, text):
        self.clipboard = text

    def key_label(self, key):
        return {"W": "Z"}.get(control_name(key), control_name(key))

    def preferred_locales(self):
        return ("de-AT", "en")


class FakeRenderer:
    presentation = Presentation.PIXELS
    description = "a fake"
    stats = RenderStats(draw_calls=3, quads=1234)

    def __init__(self, platform):
        self.log, self.frames = platform.log, []

    def render(self, frame):
        self.log.append("render")
        self.frames.append(frame)

    def present(self):
        self.log.append("present")

    def read_pixels(self):
        frame = self.frames[-1]
        return np.full((frame.height, frame.width, 4), frame.passes[-1].clear, np.uint8)

    def close(self):
        self.log.append("close renderer")


class Rig:
    """An app in a Loop on the fakes."""

    def __init__(self, app, **display):
        self.platform = FakePlatform()
        vars(self.platform).update(display)
        self.log = self.platform.log = getattr(app, "log", [])
        self.platform.open(app.window_settings, Presentation.PIXELS)
        self.renderer = FakeRenderer(self.platform)
        self.loop = Loop(app, self.platform, self.renderer)

    def frame(self, *events, after=1 / 60):
        """Runs a frame, and returns what it logged."""
        self.log.clear()
        self.platform.events += events
        self.platform.time += after
        self.loop.frame()
        return list(self.log)

    def texts(self):
        return [text.text for text in self.renderer.frames[-1].texts]


@pytest.fixture
def start():
    with ExitStack() as started:

        def start(app, **display):
            rig = Rig(app, **display)
            started.enter_context(rig.loop)
            return rig

        yield start


@pytest.fixture
def backends(tmp_path, monkeypatch):
    """Hides the installed backends, and gives a stranger's module with a way to register more.

    Its platforms and renderers are found through a real distribution's entry points.
    """
    hidden = [each for each in sys.path if any(Path(each).glob("tussock*.dist-info"))]
    monkeypatch.setattr(sys, "path", [str(tmp_path), *(p for p in sys.path if p not in hidden)])
    monkeypatch.setattr(sys, "argv", ["game.py"])
    monkeypatch.delenv("TUSSOCK_PLATFORM", raising=False)
    monkeypatch.delenv("TUSSOCK_RENDERER", raising=False)
    module = ModuleType("stranger")
    monkeypatch.setitem(sys.modules, "stranger", module)
    info = tmp_path / "stranger-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: stranger\nVersion: 1.0\n")
    lines = {"platform": [], "renderer": [], "speaker": []}

    def register(kind, name, target=None, **members):
        base = {"platform": FakePlatform, "renderer": FakeRenderer, "speaker": object}[kind]
        setattr(module, name, type(name, (base,), members))
        lines[kind].append(f"{name} = {target or f'stranger:{name}'}\n")
        groups = (f"[tussock.{each}s]\n{''.join(found)}" for each, found in lines.items())
        (info / "entry_points.txt").write_text("".join(groups))

    module.register = register
    return module
