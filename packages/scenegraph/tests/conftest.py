"""Runs trees, and reads their frames as a renderer would, without making pixels."""

from dataclasses import dataclass

import numpy as np
import pytest

from tussock.draw import QUAD, Canvas, Image, Particles, QuadKind
from tussock.scenegraph import Component, Input, Node2D, Players, Stage


@dataclass
class Seen:
    """The quads of a pass from bottom to top, in its target's pixels."""

    quads: np.ndarray
    textures: list
    clips: list

    def __len__(self):
        return len(self.quads)

    @property
    def centres(self):
        centres = self.quads["origin"] + (self.quads["u"] + self.quads["v"]) / 2
        return [(round(each.real, 2), round(each.imag, 2)) for each in centres.tolist()]

    @property
    def boxes(self):
        """The x, y, width and height of upright quads. Mirrored sides are negative."""
        origin, u, v = self.quads["origin"], self.quads["u"], self.quads["v"]
        assert np.allclose([u.imag, v.real], 0, atol=1e-4)
        boxes = np.array([origin.real, origin.imag, u.real, v.imag], float).T.round(2)
        return [tuple(box) for box in boxes.tolist()]

    @property
    def reds(self):
        return self.quads["color"][:, 0].tolist()

    @property
    def alphas(self):
        return self.quads["color"][:, 3].tolist()


def read_pass(source):
    arrays, textures, clips = [np.zeros(0, QUAD)], [], []
    for draw in source.draws:
        batch = draw.batch.to_quads() if isinstance(draw.batch, Particles) else draw.batch
        array = batch.array[draw.start : draw.stop].copy()
        x, y, ux, uy, vx, vy = draw.transform
        with np.errstate(all="ignore"):
            for field in ("origin", "u", "v"):
                point = array[field]
                array[field] = point.real * complex(ux, uy) + point.imag * complex(vx, vy)
            array["origin"] += complex(x, y)
            array = array[np.isfinite(array["origin"] + array["u"] + array["v"])]
        array["color"] = np.rint(array["color"] / 255 * draw.tint)
        array["blend"][array["blend"] == 0] = draw.blend
        arrays.append(array)
        clips += [draw.clip] * len(array)
        textures += [
            batch.textures[number] if kind >= QuadKind.NEAREST else None
            for number, kind in zip(array["texture"].tolist(), array["kind"].tolist(), strict=True)
        ]
    return Seen(np.concatenate(arrays), textures, clips)


def draw_frame(source, interpolation=1.0):
    if isinstance(source, Stage):
        canvas = Canvas(source.viewports.width, source.viewports.height)
        source.draw(canvas, interpolation)
    else:
        canvas = Canvas(200, 100)
        source.draw(canvas)
    return canvas.finish()


@pytest.fixture(scope="session")
def frame_of():
    """Draws a stage, or a node alone."""
    return draw_frame


@pytest.fixture(scope="session")
def read():
    return read_pass


@pytest.fixture(scope="session")
def look():
    """Draws a stage, or a node alone, and reads the screen."""
    return lambda source, interpolation=1.0: read_pass(draw_frame(source, interpolation).passes[-1])


@pytest.fixture(scope="session")
def start():
    """A running 200 by 100 stage."""

    def start(root=None, seats=1, **options):
        root = Node2D() if root is None else root
        stage = Stage(root, 200, 100, players=Players(Input(), seats), **options)
        stage.start()
        return stage

    return start


@pytest.fixture
def stage(start):
    return start()


@pytest.fixture
def image():
    return Image.solid(8, 4)


class Log(list):
    """Makes nodes and components that note each hook as `name.hook`.

    A keyword such as `update=` gives a function to call, with the maker's result, the first time.
    """

    def node(self, name, *children, **effects):
        node = _LoggedNode(name=name)
        node.log, node.effects = self, effects
        for child in children:
            if isinstance(child, Component):
                node.add_component(child, child.name)
            else:
                node.add_node(child)
        return node

    def part(self, name, **effects):
        part = _LoggedPart()
        part.name, part.log, part.effects = name, self, effects
        return part

    def take(self, *hooks):
        """What was noted since the last time, for these hooks or for all."""
        taken = [each for each in self if not hooks or each.split(".")[1] in hooks]
        self.clear()
        return " ".join(taken)


class _Logged:
    def note(self, hook):
        self.log.append(f"{self.name}.{hook}")
        if effect := self.effects.pop(hook, None):
            effect(self)

    def on_control(self, actions):
        self.actions = actions
        self.note("control")

    def on_update(self, dt):
        self.note("update")

    def on_draw(self, canvas, view):
        self.note("draw")


class _LoggedNode(_Logged, Node2D):
    def on_add(self):
        self.note("add")

    def on_remove(self):
        self.note("remove")


class _LoggedPart(_Logged, Component):
    def on_attach(self):
        self.note("attach")

    def on_detach(self):
        self.note("detach")


@pytest.fixture
def log():
    return Log()
