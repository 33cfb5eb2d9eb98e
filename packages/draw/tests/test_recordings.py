import numpy as np
import pytest

from tussock.draw import QUAD, Blend, Canvas, Image, NineSlice, Quads, RenderTarget
from tussock.values import Color

IMAGE = Image.solid(8, 8)


def scene(canvas):
    canvas.rect(1, 2, 3, 4, color=Color(200, 100, 50, 200), z=1)
    with canvas.rotated(30), canvas.blended(Blend.MULTIPLY):
        canvas.image(IMAGE, 5, 5)
    canvas.nine_slice(NineSlice(IMAGE, 2), 0, 0, 20, 20)
    canvas.text("Hi", 4, 6)


def test_a_replay_shows_what_the_calls_would_under_the_same_scopes(canvas, shown):
    with canvas.translated(70, 70), canvas.faded(0.1), canvas.record() as recording:
        scene(canvas)
    assert shown(canvas) == []

    def frame(draw):
        c = Canvas(200, 100, font=canvas.font)
        with c.scaled(2), c.clipped(0, 0, 50, 40), c.faded(0.4), c.blended(Blend.ADD):
            draw(c)
        return c.finish()

    direct, replayed = frame(scene), frame(lambda c: c.recording(recording))
    assert replayed.texts == direct.texts
    assert len(shown(direct.passes[0])) == 13
    for a, b in zip(shown(direct.passes[0]), shown(replayed.passes[0]), strict=True):
        assert b.transform == pytest.approx(a.transform, abs=1e-4)
        assert (b.color, b.texture, b.blend, b.clip) == (a.color, a.texture, a.blend, a.clip)


def test_replays_share_one_retained_batch(canvas):
    with canvas.record() as recording:
        scene(canvas)
    canvas.recording(recording)
    canvas.recording(recording, 50, 0)
    first, second = canvas.finish().passes[0].draws
    assert first.batch is second.batch
    assert first.batch.retained


def test_a_recording_may_replay_another_and_the_offsets_and_tints_add_up(canvas, shown):
    with canvas.record() as inner:
        canvas.point(-1000, 0)
    with canvas.record() as outer:
        canvas.recording(inner, 1000, 2, color=Color.YELLOW)
    canvas.recording(outer, 10, 20, color=Color.CYAN)
    assert [(quad.box, quad.color) for quad in shown(canvas)] == [((10, 22, 1, 1), Color.LIME)]


def test_an_invisible_replay_reports_no_text(canvas):
    with canvas.record() as recording:
        canvas.text("Hi", 0, 0)
    with canvas.faded(0):
        canvas.recording(recording)
    canvas.recording(recording, color=Color.TRANSPARENT)
    assert canvas.finish().texts == ()


def test_recorded_text_is_sharp_at_the_scale_it_was_recorded_under(canvas):
    with canvas.scaled(3), canvas.record() as recording:
        canvas.text("a", 0, 0, size=10)
    (quad,) = recording.draws[0].batch.array
    assert (quad["source"][3], quad["v"]) == (30, pytest.approx(10j))


def test_a_clip_in_a_recording_is_refused_with_the_way_out(canvas):
    with canvas.record(), pytest.raises(RuntimeError, match="Clip where it is drawn"):
        canvas.clipped(0, 0, 1, 1)


def test_a_target_is_drawn_first_in_its_own_pixels_from_a_fresh_state(canvas, shown):
    target = RenderTarget(300, 8)
    with canvas.translated(50, 50), canvas.faded(0.2):
        canvas.image(target, 0, 0, anchor=(0, 0))
        with canvas.target(target):
            canvas.point(1, 2)
        canvas.point(1, 2)
    inside, screen = canvas.finish().passes
    assert (inside.target, inside.clear) == (target.texture, Color.TRANSPARENT)
    assert [(quad.box, quad.color.a, quad.clip) for quad in shown(inside)] == [
        ((1, 2, 1, 1), 255, (0, 0, 300, 8))
    ]
    assert [(quad.box, quad.color.a, quad.texture) for quad in shown(screen)] == [
        ((50, 50, 300, 8), 51, target.texture),
        ((51, 52, 1, 1), 51, None),
    ]


def test_a_nested_target_is_drawn_before_the_one_that_shows_it(canvas):
    outer, inner = RenderTarget(4, 4), RenderTarget(4, 4)
    with canvas.target(outer, clear=None):
        with canvas.target(inner, Color.RED):
            canvas.text("a", 0, 0)
        canvas.image(inner, 0, 0)
    frame = canvas.finish()
    assert [(each.target, each.clear) for each in frame.passes] == [
        (inner.texture, Color.RED),
        (outer.texture, None),
        (None, Color.BLACK),
    ]
    assert [text.text for text in frame.texts] == ["a"]


@pytest.mark.parametrize("way", ["subimage", "recording", "nine-slice"])
def test_a_target_cannot_be_drawn_into_itself_by_any_route(canvas, way):
    target = RenderTarget(4, 4)
    with canvas.record() as recording:
        canvas.image(target, 0, 0)
    draw = {
        "subimage": lambda: canvas.image(target.subimage(0, 0, 1, 1), 0, 0),
        "recording": lambda: canvas.recording(recording),
        "nine-slice": lambda: canvas.nine_slice(NineSlice(target, 1), 0, 0, 4, 4),
    }[way]
    with pytest.raises(ValueError, match="into itself"), canvas.target(target):
        draw()
    assert len(canvas.finish().passes) == 1


def test_only_a_render_target_can_be_drawn_into_and_only_a_colour_clears_it(canvas):
    with pytest.raises(TypeError, match="Only a RenderTarget"), canvas.target(IMAGE):
        pass
    with pytest.raises(TypeError, match="takes a Color"), canvas.target(RenderTarget(1, 1), "red"):
        pass


def test_batches_alone_are_still_ordered_moved_and_clipped():
    first, second = (Quads(np.zeros(1, QUAD)) for _ in range(2))
    for z, order in [(0, [first, second]), (-1, [second, first])]:
        canvas = Canvas(8, 8)
        canvas.batch(first, 3, 4, blend=Blend.ADD)
        canvas.batch(second, z=z)
        with canvas.clipped(20, 20, 4, 4):
            canvas.batch(first)
        draws = canvas.finish().passes[-1].draws
        assert [draw.batch for draw in draws] == order
        moved = draws[order.index(first)]
        assert (moved.transform[:2], moved.blend) == ((3, 4), Blend.ADD)


def test_ready_made_quads_join_the_draw_of_the_calls_around_them():
    array = np.zeros(2, QUAD)
    array["origin"] = 1, 2j
    canvas = Canvas(8, 8)
    canvas.point(0, 0)
    canvas.quads(Quads(array), 3, 4)
    canvas.point(7, 7)
    (draw,) = canvas.finish().passes[-1].draws
    assert draw.batch.array["origin"].tolist() == [0, 4 + 4j, 3 + 6j, 7 + 7j]


@pytest.mark.parametrize("way", ["image", "recording", "nine-slice"])
def test_a_target_that_is_cleared_again_is_copied_for_what_has_shown_it(canvas, way):
    target = RenderTarget(4, 4)
    with canvas.record() as recording:
        canvas.image(target, 0, 0)
    show = {
        "image": lambda: canvas.image(target, 0, 0),
        "recording": lambda: canvas.recording(recording),
        "nine-slice": lambda: canvas.nine_slice(NineSlice(target, 1), 0, 0, 4, 4),
    }[way]
    for _ in range(2):
        with canvas.target(target):
            pass
        show()
    _, copy, _, screen = canvas.finish().passes
    arrays = [(draw.batch, draw.batch.array[draw.start : draw.stop]) for draw in screen.draws]
    sampled = [batch.textures[n] for batch, array in arrays for n in array["texture"]]
    assert copy.draws[0].batch.textures == recording.draws[0].batch.textures == (target.texture,)
    assert (sampled[0], sampled[-1]) == (copy.target, target.texture)


def test_a_target_that_is_shown_and_then_cleared_and_added_to_is_not_copied(canvas):
    canvas.image(target := RenderTarget(4, 4), 0, 0)
    for clear in (Color.BLACK, None, None):
        with canvas.target(target, clear):
            pass
    *passes, screen = canvas.finish().passes
    assert [each.target for each in passes] == [*screen.draws[0].batch.textures] * 3
