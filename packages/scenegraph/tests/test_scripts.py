"""Scripts: what they wait for, how they end, and skipping them."""

import asyncio
import gc
import traceback
import weakref

import pytest

from tussock.draw import Animation, Image, SpriteSheet
from tussock.scenegraph import (
    AnimatedSprite,
    BoxCollider,
    CharacterBody,
    CollisionWorld,
    Node2D,
    PathFollow,
    PlatformerBody,
    SceneStack,
    ScriptCancelled,
    Stage,
    StateMachine,
    all_of,
    animate,
    first_of,
    until,
    wait,
    walk_to,
)
from tussock.values import Signal, TussockError, Tween


def tick(stage, count=1):
    for _ in range(count):
        stage.tick(1 / 60)


def ticks_until_done(stage, script):
    for count in range(5000):
        if script.done:
            return count
        tick(stage)
    raise AssertionError("It never ended.")


async def awaiting(thing):
    return await thing


async def guarded(log, thing):
    try:
        await thing
        log.append("after")
    finally:
        log.append("finally")


def knight():
    animations = {"idle": Animation([0, 1], fps=4), "hit": Animation([1, 2, 3], fps=6, loop=False)}
    return AnimatedSprite(SpriteSheet(Image.solid(32, 8), 8, 8, animations), "idle")


@pytest.mark.parametrize("seconds", [0.001, 0.025, 1.0])
def test_waits_in_a_row_do_not_drift(stage, seconds):
    async def count():
        for _ in range(round(5 / seconds)):
            await wait(seconds)

    assert ticks_until_done(stage, stage.root.run_script(count())) == 300


def test_a_script_waits_for_its_node_and_needs_no_tree(stage):
    early, alone = Node2D(), Node2D()
    script, other = early.run_script(wait(1)), alone.run_script(wait(1))
    stage.root.add_node(early)
    assert stage.script_count == 1
    assert ticks_until_done(stage, script) == 60
    assert stage.script_count == 0
    alone.update(0.5)
    assert not other.done
    alone.update(0.5)
    assert other.done


def test_it_pauses_and_scales_with_its_node(stage):
    node, signal = stage.root.add_node(Node2D()), Signal()
    timer, listener = node.run_script(wait(1)), node.run_script(awaiting(signal))
    tick(stage, 30)
    node.paused = True
    signal.emit(7)
    tick(stage, 100)
    assert not listener.done
    node.paused, node.time_scale, stage.clock.time_scale = False, 4, 0.5
    assert ticks_until_done(stage, timer) == 15
    assert listener.result == 7
    assert stage.root.run_script(awaiting(timer)).result == 1


def test_scripts_resume_by_time_and_then_in_the_order_that_they_began_to_wait(stage):
    order = []

    async def note(name, seconds):
        await wait(seconds)
        order.append(name)

    for name, seconds in ("c", 0.012), ("a", 0.01), ("b", 0.01), ("d", 0):
        stage.root.add_node(Node2D()).run_script(note(name, seconds))
    tick(stage)
    assert order == list("abcd")


def test_a_signal_gives_its_payload_and_none_is_missed(stage):
    signal, heard = Signal(), []

    async def listen():
        while True:
            heard.append(await signal)

    script = stage.root.run_script(listen())
    for payload in (), (0,), (1, 2):
        signal.emit(*payload)
    script.cancel()
    assert heard == [None, 0, (1, 2)]
    assert signal.listener_count == 0


def test_only_time_keeps_the_loop_awake(stage):
    node = stage.root.add_node(Node2D())
    gone = stage.root.run_script(until(lambda: not node.in_tree))
    stage.root.run_script(awaiting(Signal()))
    stage.root.run_script(wait(0.5))
    tick(stage, 29)
    assert stage.busy
    tick(stage)
    assert not stage.busy
    node.queue_free()
    tick(stage)
    assert gone.done


@pytest.mark.parametrize("how", ["cancel", "free", "stop"])
def test_cancelling_runs_finally_in_every_branch(stage, how):
    node, log = stage.root.add_node(Node2D()), []
    script = node.run_script(all_of(guarded(log, wait(9)), guarded(log, Signal())))
    {"cancel": script.cancel, "free": node.queue_free, "stop": stage.stop}[how]()
    tick(stage)
    assert (log, script.cancelled, stage.script_count) == (["finally"] * 2, True, 0)


def test_a_script_may_remove_its_own_node(stage):
    node, log = stage.root.add_node(Node2D()), []

    async def leave():
        await wait()
        stage.root.remove_node(node)
        await guarded(log, wait(1))

    script = node.run_script(leave())
    tick(stage)
    assert (log, script.cancelled, stage.script_count) == (["finally"], True, 0)


def test_all_and_the_first_of_several(stage):
    log, signal = [], Signal()
    both = stage.root.run_script(all_of(wait(0.5), signal, until(lambda: "now")))
    race = stage.root.run_script(first_of(guarded(log, wait(9)), signal))
    signal.emit("x")
    assert (race.result, log) == ((1, "x"), ["finally"])
    assert ticks_until_done(stage, both) == 30
    assert both.result == [0.5, "x", "now"]


def test_a_long_chain_of_scripts_needs_no_deep_stack(stage):
    script = stage.root.run_script(wait(0.01))
    for _ in range(2000):
        script = stage.root.run_script(awaiting(script))
    tick(stage)
    assert script.result == 0.01


@pytest.mark.parametrize("how", ["finish", "replace", "free"])
def test_a_tween_says_whether_it_reached_its_end(stage, how):
    node = stage.root.add_node(Node2D())
    script = stage.root.run_script(awaiting(animate(node, "x", Tween(0, 9, 1))))
    if how == "replace":
        animate(node, "x", Tween(0, 1, 9))
    elif how == "free":
        node.queue_free()
    assert ticks_until_done(stage, script) == {"finish": 60, "replace": 1, "free": 2}[how]
    assert script.result is (how == "finish")


def test_an_animation_is_awaited_to_its_end_or_until_it_is_cut_short(stage):
    sprite = stage.root.add_node(knight())
    for name in "hit", "hit", "idle":
        script = stage.root.run_script(awaiting(sprite.play(name)))
        assert (ticks_until_done(stage, script), script.result) == (30, True)
    script = stage.root.run_script(awaiting(sprite.play("hit")))
    sprite.play("idle")
    assert (ticks_until_done(stage, script), script.result) == (1, False)


def test_a_wait_for_a_signal_outlasts_a_node_that_held_the_signal(stage):
    guard, alarm = stage.root.add_node(Node2D()), Signal()
    guard.alarm, guard.died = alarm, Signal()
    siren = stage.root.run_script(awaiting(alarm))
    watch = stage.root.run_script(first_of(guard.died, guard.freed))
    guard.queue_free()
    tick(stage)
    alarm.emit("run")
    assert (siren.result, watch.result) == ("run", (1, guard))


@pytest.mark.parametrize(
    "cut", [AnimatedSprite.stop, Node2D.queue_free, lambda sprite: sprite.play("idle")]
)
def test_a_wait_for_an_animation_ends_in_the_tick_that_cuts_it_short(stage, cut):
    sprite = stage.root.add_node(knight())
    script = stage.root.run_script(awaiting(sprite.play("hit")))
    tick(stage, 2)
    sprite.paused = True
    cut(sprite)
    assert not script.done
    tick(stage)
    assert script.result is False


def test_a_skip_hurries_a_fade_between_scenes(start):
    root, second = Node2D(), Node2D()
    scenes = root.add_component(SceneStack(Node2D()))
    stage = start(root)

    async def travel():
        scenes.replace(second, fade=2)
        return await scenes

    script = root.run_script(travel())
    script.skip()
    assert ticks_until_done(stage, script) <= 4
    assert script.result is second
    assert not scenes.fading


def test_a_call_that_a_tick_drops_is_an_error_at_its_line(stage):
    async def forgetful():
        await wait()
        wait(1)

    stage.root.run_script(forgetful())
    with pytest.raises(TussockError, match=r"test_scripts.py, line \d+: wait\(\) was called but"):
        tick(stage)


def test_a_script_that_is_cancelled_before_it_starts_is_no_mistake(stage):
    node = stage.root.add_node(Node2D())
    node.paused = True
    script = node.run_script(all_of(wait(1), wait(2)))
    node.queue_free()
    tick(stage, 2)
    assert script.cancelled


def test_collecting_a_node_whose_script_never_ran_does_not_stop_the_game(stage):
    async def discard():
        await wait()
        Node2D().run_script(wait(1))
        gc.collect()

    script = stage.root.run_script(discard())
    with pytest.warns(RuntimeWarning, match="never awaited"):
        tick(stage, 2)
    assert script.done


def test_a_fade_between_scenes_is_awaited(start):
    root, second = Node2D(), Node2D()
    scenes = root.add_component(SceneStack(Node2D()))
    stage = start(root)
    scenes.replace(second, fade=1)
    script = root.run_script(awaiting(scenes))
    assert 60 <= ticks_until_done(stage, script) <= 63
    assert script.result is second


def walker(stage, kind):
    if not stage.root.find_component(CollisionWorld):
        stage.root.add_component(CollisionWorld())
        for x, y, width, height in (0, 10, 900, 10), (200, 0, 10, 90):
            stage.root.add_node(Node2D(x=x, y=y)).add_component(
                BoxCollider(width, height, layer="wall")
            )
    node = stage.root.add_node(Node2D())
    node.add_component(BoxCollider(8, 8))
    options = {"acceleration": 300} if kind is PlatformerBody else {}
    node.add_component(kind(speed=90, blocked_by="wall", **options))
    return node


@pytest.mark.parametrize("skips", [False, True])
@pytest.mark.parametrize("kind", [CharacterBody, PlatformerBody, PathFollow])
def test_a_walk_arrives_and_stays_or_gives_up_at_a_wall(stage, kind, skips):
    node = walker(stage, kind)
    for x, arrives in (100.3, True), (300, False):
        script = stage.root.run_script(walk_to(node, x))
        if skips:
            script.skip()
        assert bool(ticks_until_done(stage, script)) is not skips
        tick(stage, 20)
        assert script.result is arrives
        assert node.x == pytest.approx(x if arrives else 191, abs=0.02 if arrives else 2)


def test_a_walk_ends_when_it_is_replaced_or_its_node_is_freed(stage):
    node = walker(stage, CharacterBody)
    first, second = (stage.root.run_script(walk_to(node, x)) for x in (100, -100))
    tick(stage, 10)
    assert (first.result, node.x) == (False, pytest.approx(-15))
    node.queue_free()
    tick(stage, 2)
    assert second.result is False


@pytest.mark.parametrize("skip_at", [None, 0, 20, 70, 130])
def test_a_skipped_cutscene_ends_as_a_watched_one_does(stage, skip_at):
    hero, sprite, log = walker(stage, CharacterBody), stage.root.add_node(knight()), []
    sprite.at_frame("hit", 2).connect(lambda: log.append("swish"))

    async def cutscene():
        animate(sprite, "y", Tween(0, 40, 1.5))
        log.append(await first_of(wait(5), animate(sprite, "x", Tween(0, 9, 0.5))))
        await all_of(walk_to(hero, 60, -30), sprite.play("hit"))
        await until(lambda: sprite.y == 40)
        await animate(sprite, "angle", Tween(0, 90, 1)).finished
        await wait(2)

    script = stage.root.run_script(cutscene())
    if skip_at is not None:
        tick(stage, skip_at)
        script.skip()
    assert bool(ticks_until_done(stage, script)) is (skip_at is None)
    assert log == [(1, True), "swish"]
    assert (*hero.position, *sprite.position, sprite.angle) == pytest.approx((60, -30, 9, 40, 90))


def test_a_skip_waits_for_the_rest_of_the_game_and_ends_in_an_endless_script(stage):
    signal = Signal()

    async def ask():
        await wait(5)
        await signal
        await wait(5)

    async def forever():
        while True:
            await wait(1)

    asking, endless = stage.root.run_script(ask()), stage.root.run_script(forever())
    asking.skip()
    endless.skip()
    tick(stage, 3)
    assert (asking.skipping, endless.skipping, endless.done) == (True, False, False)
    signal.emit()
    assert ticks_until_done(stage, asking) == 1


def test_an_async_state_is_cancelled_on_leaving_and_returns_the_next(stage):
    log = []

    async def rest():
        await guarded(log, wait(0.5))
        return "hunt"

    async def hunt():
        await wait(0.5)
        states.go("hurt")
        return "rest"

    node = stage.root.add_node(Node2D())
    states = node.add_component(StateMachine(rest=rest, hunt=hunt, hurt=None))
    tick(stage, 40)
    assert (states.state, log) == ("hunt", ["after", "finally"])
    tick(stage, 40)
    assert states.state == "hurt"
    states.go("rest")
    stage.root.add_node(stage.root.remove_node(node))
    tick(stage)
    states.go("hurt")
    assert (log[2:], stage.script_count) == (["finally"] * 2, 0)


def test_an_exception_shows_its_line_reaches_who_awaits_it_and_stops_no_other(stage):
    async def broken():
        await wait(0.01)
        raise KeyError("door")

    async def careful():
        try:
            await all_of(broken(), wait(9))
        except KeyError:
            return "caught"

    stage.root.run_script(broken())
    other = stage.root.run_script(careful())
    with pytest.raises(KeyError) as caught:
        tick(stage)
    assert traceback.extract_tb(caught.tb)[-1].line == 'raise KeyError("door")'
    assert other.result == "caught"


@pytest.mark.parametrize("seconds", [0, 1])
def test_awaiting_asyncio_is_an_error_at_that_line(stage, seconds):
    async def sleepy():
        await asyncio.sleep(seconds)

    with pytest.raises(TussockError, match="cannot use asyncio") as caught:
        stage.root.run_script(sleepy())
    assert "await asyncio.sleep(seconds)" in [each.line for each in traceback.extract_tb(caught.tb)]


def test_mistakes_in_starting_a_script_are_errors(stage):
    async def intro(): ...

    async def forgetful():
        wait(1)

    async def spinning():
        while True:
            await until(lambda: True)

    with pytest.raises(TypeError, match=r"run_script\(intro\(\)\)"):
        stage.root.run_script(intro)
    with pytest.raises(TypeError, match="a signal cannot run"):
        Signal().connect(intro)
    with pytest.raises(ValueError, match="from 0 up"):
        wait(float("nan"))
    with pytest.raises(TussockError, match="only awaits what is over"):
        stage.root.run_script(spinning())
    for mistake, name in (intro, "intro"), (lambda: stage.root.run_script(forgetful()), "wait"):
        stage.root.call_deferred(mistake)
        with pytest.raises(TussockError, match=rf"test_scripts.py, line .*{name}\(\) was called"):
            tick(stage)


def test_a_freed_node_and_its_scripts_go_without_the_collector(stage):
    signal = Signal()

    class Bat(Node2D):
        async def fly(self):
            await first_of(wait(99), signal, animate(self, "x", Tween(0, 1, 99)))

    gc.disable()
    try:
        link = weakref.ref(stage.root.add_node(Bat()))
        script = weakref.ref(link().run_script(link().fly()))
        link().queue_free()
        tick(stage)
        assert (link(), script(), signal.listener_count) == (None, None, 0)
    finally:
        gc.enable()


def test_a_script_may_go_on_after_one_that_it_awaits_is_cancelled(stage):
    other = stage.root.run_script(wait(1))

    async def notice():
        try:
            await other
        except ScriptCancelled:
            return await wait(0.5)

    script = stage.root.run_script(notice())
    other.cancel()
    assert (ticks_until_done(stage, script), script.result) == (30, 0.5)


def test_a_game_that_is_dropped_during_a_race_goes_quietly(monkeypatch):
    async def race():
        await first_of(wait(9), Signal())

    ignored = []
    monkeypatch.setattr("sys.unraisablehook", lambda report: ignored.append(report.exc_value))
    stage = Stage(Node2D())
    stage.start()
    stage.root.run_script(race())
    stage.tick(0.1)
    del stage
    gc.collect()
    assert ignored == []
