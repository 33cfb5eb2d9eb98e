"""Named scenes, edges, overlays and fades."""

import gc
import weakref
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import Band, Image
from tussock.scenegraph import (
    Actions,
    Edge,
    Fresh,
    Host,
    Node2D,
    Pop,
    Push,
    Quit,
    Replace,
    Reset,
    SceneGraphError,
    SceneStack,
    Sprite,
)
from tussock.values import Color, Key, KeyPressed, KeyReleased, TussockError, UnknownNameError


class Room(Node2D):
    def __init__(self, label=None):
        super().__init__()
        self.label, self.ticks, self.heard = label, 0, []

    def on_control(self, actions):
        if actions.down("fire"):
            self.heard.append("fire")

    def on_update(self, dt):
        self.ticks += 1

    def on_enter(self, value):
        self.heard.append(("enter", value))

    def on_cover(self):
        self.heard.append("cover")

    def on_resume(self, value):
        self.heard.append(("resume", value))

    def on_leave(self):
        self.heard.append(("leave", self.in_tree))


class Swatch(Node2D):
    def __init__(self, red, **node):
        super().__init__(**node)
        self.red = red

    def on_draw(self, canvas, view):
        canvas.rect(0, 0, 1, 1, color=Color(self.red, 0, 0))


class Closable(Host):
    closed = False

    def close(self):
        self.closed = True


@pytest.fixture
def play(start):
    def play(stack):
        root = Node2D()
        root.add_component(stack)
        return start(root, systems=[Closable()])

    return play


def test_named_scenes_of_one_class_each_keep_their_state_when_left(play):
    stack = SceneStack("hall", scenes={"hall": Room, "attic": Room})
    stage = play(stack)
    for name in ("hall", "attic", "hall", "hall"):
        stack.replace(name)
        stage.tick(1)
    assert (stack.scene("hall").ticks, stack.scene("attic").ticks) == (3, 1)
    assert (stack.names, stack.scene("attic").in_tree) == (("hall",), False)


def test_a_scene_is_built_on_first_use_and_a_fresh_one_from_its_value_on_each_entry(play):
    built = []
    scenes = {"hall": lambda: built.append("hall") or Room(), "shop": Fresh(Room)}
    stack = SceneStack(Room(), scenes=scenes)
    stage = play(stack)
    labels = []
    for goods in ("hats", None):
        stack.replace("shop", goods)
        stage.tick(1)
        labels.append((stack.top.label, stack.top.ticks))
    assert (labels, built) == ([("hats", 0), (None, 0)], [])


def test_scenes_are_added_and_removed_while_running_and_take_the_edges_of_their_class(play):
    edges = {Room: {"bag": Push("bag"), "out": Quit()}, "bag": {"out": Pop()}}
    stack = SceneStack(Node2D(), scenes={"bag": Room}, edges=edges)
    stage = play(stack)
    stack.add("floor 2", Room())
    for way in (Replace("floor 2"), "bag", "out"):
        stack.go(way)
        stage.tick(1)
    assert stack.names == ("floor 2",)
    with pytest.raises(ValueError, match="already"):
        stack.add("floor 2", Room)
    stack.remove("floor 2")
    assert "floor 2" not in stack


def test_the_first_scene_is_set_up_once_in_the_tree_before_it_is_entered(play):
    stack = SceneStack("a", scenes={"a": Room}, setup=lambda room: room.heard.append(room.in_tree))
    stage = play(stack)
    stack.replace("a", 7)
    stage.tick(1)
    assert stack.top.heard == [True, ("enter", None), ("leave", True), ("enter", 7)]


def test_values_go_along_edges_into_a_scene_and_back_out_of_it(play):
    edges = {"map": {"ask": Push("menu")}, "menu": {"answer": Pop("unsure")}}
    stack = SceneStack("map", scenes={"map": Room, "menu": Room}, edges=edges)
    stage = play(stack)
    for edge, value in (("ask", "which?"), ("answer", 0), ("ask", None), ("answer", None)):
        stack.go(edge, value)
        stage.tick(1)
    assert stack.top.heard[1:] == ["cover", ("resume", 0), "cover", ("resume", "unsure")]
    assert stack.scene("menu").heard[:2] == [("enter", "which?"), ("leave", True)]


@pytest.mark.parametrize("move", [Pop(), Quit()])
def test_quitting_or_popping_the_last_scene_closes_the_host_after_the_tick(play, move):
    stage = play(stack := SceneStack(Room()))
    stack.go(move)
    assert not stage.root.system(Host).closed
    stage.tick(1)
    assert stage.root.system(Host).closed


def test_emptying_a_stack_below_the_root_closes_nothing(play):
    scene = Node2D()
    inner = scene.add_component(SceneStack(Room()))
    stage = play(SceneStack(scene))
    inner.pop()
    stage.tick(1)
    assert (inner.top, stage.root.system(Host).closed) == (None, False)


def test_a_faulty_graph_stops_the_start_and_gives_its_faults_as_data_building_nothing(play):
    stack = SceneStack(
        "title",
        scenes=dict.fromkeys(("title", "level", "credits"), pytest.fail),
        edges={"title": {"play": "levle"}, "level": {"win": "credits"}, "titel": {}},
    )
    Node2D().add_component(unstarted := SceneStack("a", scenes={"a": pytest.fail}))
    assert unstarted.faults() == []
    faults = stack.faults()
    assert [(each.kind, each.scene) for each in faults] == [
        ("unknown", "levle"),
        ("unknown", "titel"),
        ("unreachable", "level"),
        ("unreachable", "credits"),
    ]
    assert "Did you mean 'level'?" in faults[0].fix
    assert "SceneStack(" in Path(__file__).read_text().splitlines()[faults[0].line - 1]
    with pytest.raises(SceneGraphError, match=r"test_scene_graph\.py, line .* 'play' of 'title'"):
        play(stack)


def test_a_misspelt_edge_or_scene_is_refused_where_it_is_asked_for_with_the_near_match(play):
    play(stack := SceneStack("hall", scenes={"hall": Room}, edges={"hall": {"leave": Quit()}}))
    with pytest.raises(UnknownNameError, match="Did you mean 'leave'"):
        stack.go("laeve")
    with pytest.raises(UnknownNameError, match="Did you mean 'hall'"):
        stack.replace("hal")
    with pytest.raises(ValueError, match="in a tree already"):
        stack.push("hall")


def test_an_opaque_scene_hides_those_below_whose_nodes_are_not_even_read(play, look):
    class Watched(Swatch):
        def __getattribute__(self, name):
            assert not (name == "x" and hidden)
            return super().__getattribute__(name)

    hidden, level = False, Swatch(1)
    level.add_node(Watched(2))
    stage = play(stack := SceneStack(level))
    look(stage)
    stack.push(Swatch(9), overlay=False)
    stage.tick(1)
    hidden = True
    level.add_node(Swatch(3))
    level.add_node(Swatch(4)).queue_free()
    stage.tick(1, True)
    assert (look(stage).reds, stage.node_count) == ([9], 5)
    hidden = False
    stack.pop()
    stage.tick(1)
    assert (look(stage).reds, stage.node_count) == ([1, 2, 3], 4)


@given(st.lists(st.sampled_from(["overlay", "opaque", "pop"]), max_size=6), st.booleans())
def test_shown_scenes_are_drawn_one_after_another_each_with_its_hud_over_its_world(
    start, look, verbs, wrapped
):
    class Wrapper(Node2D):
        def on_draw_children(self, canvas, view, draw):
            draw(canvas, view)

    def scene(n):
        made = Wrapper() if wrapped and n % 20 else Node2D()
        made.add_node(Sprite(image, color=Color(n + 3, 0, 0), band=Band.OVERLAY))
        made.add_node(Swatch(n + 2, band=Band.HUD))
        made.add_node(Sprite(image, color=Color(n, 0, 0)))
        made.add_node(Swatch(n + 1))
        return made

    image, root, model = Image.solid(2, 2), Swatch(1), [(10, False)]
    root.add_node(Swatch(255, band=Band.DEBUG))
    stack = root.add_node(Wrapper() if wrapped else Node2D()).add_component(SceneStack(scene(10)))
    stage = start(root)
    for n, verb in enumerate(verbs, 2):
        if verb != "pop":
            stack.push(scene(n * 10), overlay=verb == "overlay")
            model.append((n * 10, verb == "overlay"))
        elif len(model) > 1:
            stack.pop()
            model.pop()
        stage.tick(1)
        lowest = max(at for at, (_, overlay) in enumerate(model) if not overlay)
        shown = [first + part for first, _ in model[lowest:] for part in range(4)]
        assert look(stage).reds == [1, *shown, 255]


def test_a_fade_freezes_the_old_scene_switches_in_the_dark_and_runs_the_new_one(play, look):
    old, new = Room(), Room()
    stage = play(stack := SceneStack(old))
    stack.replace(new, fade=4)
    seen = []
    for _ in range(5):
        stage.tick(1)
        seen.append((stack.top is new, look(stage).alphas))
    assert seen == [(False, [0]), (False, [128]), (True, [255]), (True, [128]), (True, [])]
    assert (old.ticks, new.ticks, stack.fading, stage.root.children) == (1, 2, False, (new,))


def test_a_key_that_goes_down_during_a_fade_counts_only_when_pressed_again(play):
    stage = play(stack := SceneStack(Room()))
    new = stack.replace(Room(), fade=4)
    for tick in range(8):
        if tick == 3:
            stage.input.feed(KeyPressed(Key.SPACE))
        stage.tick(1)
    assert "fire" not in new.heard
    for event in (KeyReleased(Key.SPACE), KeyPressed(Key.SPACE)):
        stage.input.feed(event)
        stage.tick(1)
    assert "fire" in new.heard


@given(st.lists(st.tuples(st.sampled_from([Push, Replace, Reset, None]), st.integers(0, 4))))
def test_whatever_interrupts_a_fade_the_last_move_lands_and_the_curtain_goes(start, moves):
    root, last = Node2D(), Room()
    stack = root.add_component(SceneStack(last))
    stage = start(root)
    for kind, fade in moves:
        if kind:
            stack.go(kind(last := Room(), fade=fade))
        stage.tick(1)
    for _ in range(6):
        stage.tick(1)
    assert (stack.top, stack.fading, root.children) == (last, False, stack.scenes)
    assert last.ticks > 0


def test_a_scene_that_is_left_and_has_no_name_goes_without_the_collector(play):
    stage = play(stack := SceneStack("a", scenes={"a": Fresh(Room)}))
    gone = weakref.ref(stack.top)
    gc.disable()
    try:
        stack.replace("a", fade=2)
        for _ in range(3):
            stage.tick(1)
        assert gone() is None
    finally:
        gc.enable()


class Leaving(Node2D):
    way = None

    def on_control(self, actions):
        return self.way


@pytest.mark.parametrize("way", ["play", Edge("play"), Replace("level")])
@pytest.mark.parametrize("who", ["scene", "child"])
@pytest.mark.parametrize("running", [True, False])
def test_a_way_that_on_control_returns_is_taken(start, way, who, running):
    root, title = Node2D(), Leaving()
    stack = root.add_component(SceneStack())
    stack.add("title", title, {"play": "level"})
    stack.add("level", Node2D)
    stack.push("title")
    (title if who == "scene" else title.add_node(Leaving())).way = way
    if running:
        start(root).tick(1)
    else:
        root.control(Actions())
    assert stack.names == ("level",)


def test_a_way_with_no_stack_to_take_it_is_an_error_and_other_results_are_ignored(start):
    stage = start(Leaving())
    stage.root.way = True
    stage.tick(1)
    stage.root.way = "play"
    with pytest.raises(TussockError, match=r"on_control of <Leaving> returned 'play'.*SceneStack"):
        stage.tick(1)
