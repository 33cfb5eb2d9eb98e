"""Random edits to a tree, made from inside every hook, against a recursive reading of the tree."""

from collections import deque
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import Canvas
from tussock.scenegraph import Component, Input, Node2D, Players, Stage

EDITS = ["add", "add", "remove", "move", "free", "pause", "blink", "owner", "give", "take", "pass"]
EDITS += ["restyle", "defer"]
HOOKS = ["control", "update", "draw", "enter", "enter", "exit", "exit", "exit"]
HOOKS += ["children", "children", "restyled", "freed", "deferred"]
pick = st.integers(0, 999)
edit = st.tuples(st.sampled_from(EDITS), pick, pick)
trap = st.tuples(st.just("trap"), pick, st.sampled_from(HOOKS), st.lists(edit, max_size=3))
step = st.one_of(edit, trap, st.tuples(st.sampled_from(["tick", "draw"])))


class HookError(Exception):
    pass


class Watched:
    inside = False

    def on_control(self, actions):
        assert actions is self.world.actions_for(self)
        self.world.ran("control", self)

    def on_update(self, dt):
        self.world.ran("update", self)

    def on_draw(self, canvas, view):
        self.world.ran("draw", self)

    def entered(self):
        assert not self.inside, "it entered twice"
        self.inside = True
        self.world.spring("enter", self)

    def exited(self):
        assert self.inside, "it left without having entered"
        self.inside = False
        self.world.spring("exit", self)


class Node(Watched, Node2D):
    def on_add(self):
        self.entered()

    def on_remove(self):
        self.exited()

    def on_children_changed(self):
        self.world.spring("children", self)

    def on_restyled(self):
        self.world.spring("restyled", self)


class Part(Watched, Component):
    def on_attach(self):
        self.entered()

    def on_detach(self):
        self.exited()


def lineage(node):
    return [] if node is None else [node, *lineage(node.parent)]


def in_order(node, *, paused_too=False):
    """Components, the node, then its children."""
    if node.paused and not paused_too:
        return []
    below = [each for child in node.children for each in in_order(child, paused_too=paused_too)]
    return [*node.components, node, *below]


class World:
    failing = False

    def __init__(self, parents):
        self.nodes, self.parts, self.traps = [], [], {}
        self.calls, self.disturbed, self.due = [], set(), {}
        self.root = self.new(Node, self.nodes)
        for parent in parents:
            self.edit("add", parent, parent // 7)
        self.stage = Stage(self.root, players=Players(Input(), 3))

    def new(self, kind, among):
        among.append(kind())
        among[-1].world = self
        if kind is Node:
            among[-1].freed.connect(lambda node: self.spring("freed", node))
        return among[-1]

    def actions_for(self, thing):
        owners = [each.input_owner for each in lineage(getattr(thing, "node", thing))]
        return next(filter(None, owners), self.stage.players.primary).actions

    def ran(self, hook, thing):
        if hook != "draw":
            assert thing in in_order(self.root), "it ran while paused or out of the tree"
        if hook not in self.due:
            self.due[hook] = in_order(self.root, paused_too=hook == "draw")
        self.calls.append((hook, thing))
        self.spring(hook, thing)

    def spring(self, hook, thing):
        waiting = self.traps.get((hook, id(thing)))
        for each in waiting.popleft() if waiting else ():
            self.edit(*each)
        if (
            self.failing
            and hook in ("exit", "children", "freed", "deferred")
            and waiting is not None
        ):
            raise HookError

    def edit(self, kind, a, b):
        node, other = self.nodes[a % len(self.nodes)], self.nodes[b % len(self.nodes)]
        if kind in ("remove", "move", "pause", "blink", "owner"):
            self.disturbed.update(in_order(node, paused_too=True))
        if kind in ("remove", "move") and node.parent:
            node.parent.remove_node(node)
        match kind:
            case "add":
                child = self.new(Node, self.nodes)
                for _ in range(b % 3):
                    child.add_component(self.new(Part, self.parts), str(len(self.parts)))
                node.add_node(child)
            case "move" if not (node.parent or node.in_tree or node in lineage(other)):
                if node is not self.root:
                    other.add_node(node)
            case "free":
                node.queue_free()
            case "pause" if node is not self.root:
                node.paused = not node.paused
            case "blink":
                node.paused = True
                node.paused = False
            case "owner":
                node.input_owner = [None, *self.stage.players][b % 4]
            case "restyle":
                node.z = node.z
            case "defer":
                node.call_deferred(lambda: self.spring("deferred", other))
            case "give":
                node.add_component(self.new(Part, self.parts), str(len(self.parts)))
            case "take" | "pass" if node.components:
                part = node.components[b % len(node.components)]
                self.disturbed.add(part)
                node.remove_component(part)
                if kind == "pass":
                    other.add_component(part, f"part {self.parts.index(part)}")

    def run(self, what):
        """Hooks ran once and in order, and only what was itself edited meanwhile may miss out."""
        self.calls, self.disturbed, self.due = [], set(), {}
        if what == "tick":
            self.due["control"] = in_order(self.root)
            self.stage.tick(1)
        else:
            self.due["draw"] = in_order(self.root, paused_too=True)
            self.stage.draw(Canvas(10, 10))
        phases = [hook for hook, _ in self.calls]
        assert phases == sorted(phases)
        for hook, due in self.due.items():
            ran = [thing for phase, thing in self.calls if phase == hook]
            assert ran == [each for each in due if each in ran or each not in self.disturbed]

    def check(self):
        inside = in_order(self.root, paused_too=True) if self.root.in_tree else []
        assert {each for each in self.nodes + self.parts if each.inside} == set(inside)
        assert {each for each in self.nodes if each.in_tree} == set(inside) - set(self.parts)
        assert self.stage.node_count == len(set(inside) - set(self.parts))
        assert all(part.node is node for node in self.nodes for part in node.components)


def play(parents, steps):
    world = World(parents)
    world.stage.start()
    for kind, *arguments in steps:
        if kind == "trap":
            at, hook, edits = arguments
            things = world.nodes + world.parts
            world.traps.setdefault((hook, id(things[at % len(things)])), deque()).append(edits)
        elif arguments:
            world.edit(kind, *arguments)
        else:
            world.run(kind)
        world.check()
    world.traps.clear()
    world.run("tick")
    world.run("tick")
    assert [thing for hook, thing in world.calls if hook == "update"] == in_order(world.root)
    world.run("draw")
    world.stage.stop()
    world.check()


@settings(max_examples=100)
@given(st.lists(pick, min_size=2, max_size=8), st.lists(step, min_size=10, max_size=40))
def test_hooks_follow_the_tree_whatever_they_do_to_it(parents, steps):
    play(parents, steps)


@settings(max_examples=400)
@given(st.randoms(use_true_random=True))
def test_hooks_follow_a_small_tree_in_which_most_hooks_edit_it(random):
    def some_edit():
        return random.choice(EDITS), random.randrange(1000), random.randrange(1000)

    steps = []
    for _ in range(4):
        for _ in range(25):
            edits = [some_edit() for _ in range(random.randint(1, 2))]
            steps.append(("trap", random.randrange(1000), random.choice(HOOKS), edits))
        steps += [some_edit(), ("tick",), some_edit(), ("draw",)]
    play([random.randrange(1000) for _ in range(5)], steps)


@settings(max_examples=300)
@given(st.randoms(use_true_random=True))
def test_the_tree_stays_whole_when_hooks_that_edit_it_raise(random):
    def some_edit():
        return random.choice(EDITS), random.randrange(1000), random.randrange(1000)

    world = World([random.randrange(1000) for _ in range(6)])
    world.stage.start()
    world.failing = True
    for _ in range(30):
        hook = random.choice(["exit", "children", "freed", "deferred"])
        thing = random.choice(world.nodes + world.parts)
        world.traps.setdefault((hook, id(thing)), deque()).append([some_edit()])
        with suppress(HookError):
            world.edit(*some_edit())
        with suppress(HookError):
            world.stage.tick(1)
        world.check()
    world.traps.clear()
    world.run("tick")
    world.run("tick")
    assert [thing for hook, thing in world.calls if hook == "update"] == in_order(world.root)
