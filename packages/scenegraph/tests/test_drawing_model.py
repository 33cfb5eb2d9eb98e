"""Random trees, edits, ticks and draws, against a recursive painter that keeps no arrays."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import Band, Image
from tussock.scenegraph import Component, Node2D, Sprite
from tussock.values import Color, Transform

WIDTH, HEIGHT = 200, 100
SHIFTS = (Transform(), Transform(-32, 8))


class Paints:
    def on_draw(self, canvas, view):
        canvas.rect(1, 2, 3, 4, color=self.ink)


class Repeats:
    def on_draw_children(self, canvas, view, draw):
        for shift in SHIFTS:
            with canvas.transformed(shift):
                draw(canvas, view)
        canvas.rect(0, 0, 5, 5, color=self.ink)


class Painter(Paints, Node2D): ...


class PaintedSprite(Paints, Sprite): ...


class Repeater(Repeats, Node2D): ...


class Everything(Paints, Repeats, Sprite): ...


class Badge(Paints, Component): ...


class Script(Component):
    """Makes the edits in the middle of a tick, as a game does."""

    todo = None

    def on_update(self, dt):
        self.todo()


KINDS = [Node2D, Sprite, Sprite, Sprite, Sprite, Painter, PaintedSprite, Repeater, Everything]


def lineage(node):
    return [] if node is None else [node, *lineage(node.parent)]


def is_static(node):
    return any(each.is_static for each in lineage(node))


class Model:
    """What should be on the screen, from the nodes' public properties alone."""

    def __init__(self):
        self.before = {}

    def local(self, node, amount):
        x, y, angle = self.before.get(node, (node.x, node.y, node.angle))
        turn = (node.angle - angle + 180) % 360 - 180
        x, y = x + (node.x - x) * amount, y + (node.y - y) * amount
        return Transform.of(x, y, angle + turn * amount, node.scale)

    def quads(self, root, amount):
        out = []
        self.paint(root, Transform(), Transform(), 1.0, Band.WORLD, amount, out, whole=True)
        return sorted(out, key=lambda quad: quad[0])

    def paint(self, node, space, outer, opacity, band, amount, out, *, whole):
        """`outer` is relative to `space`, that of the nearest node that draws its own children."""
        if not node.visible or not node.opacity:
            return
        here = outer @ self.local(node, amount)
        opacity, band = opacity * node.opacity, band if node.band is None else node.band

        def put(transform, ink, texture=None):
            out.append((band, space @ transform, (*ink[:3], ink[3] * opacity), texture))

        if isinstance(node, Sprite) and node.image:
            w, h = node.width, node.height
            box = Transform(-node.anchor[0] * w, -node.anchor[1] * h, w, 0, 0, h)
            box @= Transform(1, 0, -1, 0, 0, 1) if node.flip_x else Transform()
            lift = node.elevation * abs(complex(here.vx, here.vy))
            put(Transform(0, -lift) @ here @ box, node.color, node.image.texture)
        for each in (*node.components, node):
            if isinstance(each, Paints):
                put(here @ Transform(1, 2, 3, 0, 0, 4), each.ink)
        if isinstance(node, Repeats):
            for shift in SHIFTS:
                self.children(node, space @ here @ shift, Transform(), opacity, band, amount, out)
            put(here @ Transform(0, 0, 5, 0, 0, 5), node.ink)
        elif whole:
            self.children(node, space, here, opacity, band, amount, out)

    def children(self, node, space, here, opacity, band, amount, out):
        members = list(self.members(node, here, opacity, band, 0, amount))
        members.sort(key=lambda each: (each[0], each[1] if node.y_sort else 0))
        for _, _, child, outer, opacity, band, whole in members:
            self.paint(child, space, outer, opacity, band, amount, out, whole=whole)

    def members(self, node, here, opacity, band, z, amount):
        for child in node.children:
            inner = here @ self.local(child, amount)
            merges = node.y_sort and child.y_sort and not isinstance(child, Repeats)
            yield z + child.z, inner.y, child, here, opacity, band, not merges
            if merges and child.visible and child.opacity:
                own = band if child.band is None else child.band
                faded = opacity * child.opacity
                yield from self.members(child, inner, faded, own, z + child.z, amount)


class Play:
    """Without `turns` every number is exact in float32, so y-sort's ties are true ties."""

    def __init__(self, random, stage, turns):
        self.random, self.stage, self.turns = random, stage, turns
        self.model, self.teleported, self.inks = Model(), set(), 0
        self.images = [Image.solid(4, 6)]
        self.interpolating = False
        self.script = stage.root.add_component(Script())

    def ink(self):
        self.inks += 1
        return Color(self.inks % 256, self.inks // 256, 0)

    def image(self):
        if self.random.random() < 0.3:
            self.images = [*self.images[-2:], Image.solid(2 * self.random.randint(1, 5), 4)]
        return self.random.choice(self.images)

    def spot(self):
        return self.random.randrange(-10, 30) * 4, self.random.randrange(-2, 6) * 8

    def spawn(self, parent, kind):
        node = kind()
        node.position, node.ink = self.spot(), self.ink()
        if isinstance(node, Sprite):
            node.image, node.color = self.image(), self.ink()
        return parent.add_node(node)

    def restyle(self, node):
        choice = self.random.choice
        options = {
            "z": [-1, 0, 0, 1, 2.5],
            "band": [None, None, *Band],
            "opacity": [1, 1, 0.5, 0.75, 0],
            "visible": [True, True, False],
            "scale": [1, 2, 0.5, (-1, 1), (1, -2)],
        }
        options["draw_bounds"] = [None, (1, 2, 3, 4)]
        if self.turns and not is_static(node):
            options["angle"] = [0, 30, -100, 355, 731]
        if isinstance(node, Sprite):
            options |= {"flip_x": [True, False], "elevation": [0, 6], "width": [2, 12]}
            options |= {"color": [self.ink()], "height": [2, 400]}
            options |= {"anchor": [(0, 0), (0.5, 1)], "image": [None, self.image(), self.image()]}
        name = choice(list(options))
        setattr(node, name, choice(options[name]))

    def edit(self):
        random, root = self.random, self.stage.root
        nodes = list(root.walk())
        few = [node for node in nodes if node.name != "crowd"]
        node, other = random.choice(random.choice([nodes, few])), random.choice(few)
        match random.choice("aaaarrrrmmmmtsyybxpCS"):
            case "a" if sum(isinstance(each, Repeats) for each in lineage(other)) < 2:
                self.restyle(self.spawn(other, random.choice(KINDS)))
            case "r" if node is not root:
                self.restyle(node)
            case "m" if not is_static(node):
                node.position = self.spot()
            case "t" if not is_static(node):
                node.teleport(*self.spot())
                self.teleported.add(node)
            case "s" if not is_static(node):
                node.y = 0
            case "y" if not self.turns:
                other.y_sort = random.random() < 0.8
            case "b" if node is not root:
                if node.components:
                    node.remove_component(node.components[0])
                else:
                    node.add_component(Badge()).ink = self.ink()
            case "x" | "p" as kind if node not in lineage(other):
                self.remove(node)
                if kind == "p":
                    other.add_node(node)
            case "S" if other is not root:
                other.is_static = not other.is_static
                for each in other.walk():
                    self.model.before.pop(each, None)
            case "C":
                crowd = [each for each in nodes if each.name == "crowd"]
                for each in random.sample(crowd, len(crowd) // 3):
                    self.remove(each)

    def remove(self, node):
        for each in node.parent.remove_node(node).walk():
            self.model.before.pop(each, None)

    def crowd(self, count):
        few = [node for node in self.stage.root.walk() if node.name != "crowd"]
        parent = self.random.choice(few)
        static, spread = self.random.random() < 0.5, self.random.choice([1, 1, 6])
        for _ in range(count):
            node = self.spawn(parent, Sprite)
            node.name, node.is_static, node.x = "crowd", static, node.x * spread

    def edits(self, count, crowd):
        self.crowd(crowd)
        for _ in range(count):
            self.edit()

    def tick(self, edits, crowd=0):
        self.interpolating, self.teleported = self.random.random() < 0.7, set()
        self.model.before = {node: (node.x, node.y, node.angle) for node in self.stage.root.walk()}
        self.script.todo = lambda: self.edits(edits, crowd)
        self.stage.tick(1, self.interpolating)
        for node in self.teleported:
            self.model.before.pop(node, None)


def on_screen(corners):
    origin, u, v = corners.T
    points = np.array([origin, origin + u, origin + v, origin + u + v])
    xs, ys = points.real, points.imag
    margin = np.min([xs.max(0), WIDTH - xs.min(0), ys.max(0), HEIGHT - ys.min(0)], axis=0)
    return margin > 0.05


def assert_same(seen, wanted):
    """All that is on the screen is drawn, in order. What is off it may be left out."""
    corners = np.array([quad[1] for quad in wanted], float).reshape(-1, 6).view(complex)
    drawn = np.array([seen.quads[field] for field in ("origin", "u", "v")]).T.tolist()
    colors, at = seen.quads["color"].tolist(), 0
    rows = zip(wanted, corners.tolist(), on_screen(corners), strict=True)
    for (_, _, color, texture), axes, needed in rows:
        if (
            at < len(seen)
            and colors[at][:3] == list(color[:3])
            and all(abs(a - b) < 0.02 for a, b in zip(drawn[at], axes, strict=True))
        ):
            assert abs(colors[at][3] - color[3]) <= 1.5
            assert seen.textures[at] is texture
            at += 1
        else:
            assert not needed, f"quad {at} should be {color} at {axes}"
    assert at == len(seen)


def run(random, start, look, *, turns, crowd, rounds):
    stage = start()
    play = Play(random, stage, turns)
    for _ in range(25):
        play.edit()
    for number in range(rounds):
        if crowd and number % 4 == 0:
            play.tick(0, crowd)
        for _ in range(random.choice([1, 1, 2])):
            play.tick(random.choice([0, 1, 4, 12]))
        for amount in random.sample([0, 0.25, 0.5, 1], random.choice([0, 1, 1, 2])):
            wanted = play.model.quads(stage.root, amount if play.interpolating else 1)
            assert_same(look(stage, amount), wanted)
    play.model.before = {}
    assert_same(look(stage.root), play.model.quads(stage.root, 1))
    for node in random.choices(list(stage.root.walk()), k=10):
        world = Transform()
        for each in lineage(node):
            world = play.model.local(each, 1) @ world
        assert node.world_transform == pytest.approx(world, abs=1e-6)
        assert node.world_position == pytest.approx(world[:2], abs=1e-6)


seeded = st.randoms(use_true_random=True)


@settings(max_examples=120)
@given(random=seeded, turns=st.booleans())
def test_a_changing_tree_is_drawn_as_a_recursive_painter_would(start, look, random, turns):
    run(random, start, look, turns=turns, crowd=0, rounds=15)


@settings(max_examples=25)
@given(random=seeded, turns=st.booleans())
def test_so_is_one_with_crowds_that_are_culled_and_thinned_out(start, look, random, turns):
    run(random, start, look, turns=turns, crowd=150, rounds=12)


@settings(max_examples=15)
@given(random=seeded, turns=st.booleans())
def test_so_is_one_with_crowds_large_enough_to_share_between_views(start, look, random, turns):
    run(random, start, look, turns=turns, crowd=700, rounds=6)
