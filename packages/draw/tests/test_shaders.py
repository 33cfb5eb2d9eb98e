import numpy as np
import pytest

from tussock.draw import (
    Band,
    Canvas,
    Effect,
    Image,
    RenderTarget,
    Shader,
    ShaderError,
    load_shader,
)
from tussock.values import Color, Transform, UnknownNameError, Vec2

WGSL = "fn shade(pixel: Pixel) -> vec4f { return pixel.color; }"


def test_a_uniform_keeps_the_type_of_its_first_value():
    shader = Shader(WGSL, gain=0.5, steps=3, at=Vec2(1, 2), ink=Color.RED, table=[1, 2, 3, 4, 5.0])
    shader["gain"], shader["at"], shader["ink"] = 2, np.array([3, 4]), (0, 0, 255)
    assert (shader["gain"], shader["at"], shader["ink"]) == (2.0, (3.0, 4.0), Color.BLUE)
    for name, value in [("steps", 0.5), ("gain", "1"), ("at", (1, 2, 3)), ("table", [1.0])]:
        with pytest.raises(TypeError, match=name):
            shader[name] = value
    with pytest.raises(ValueError, match="gain"):
        shader["gain"] = float("nan")
    with pytest.raises(UnknownNameError, match="Did you mean 'gain'"):
        shader["gian"] = 1.0


@pytest.mark.parametrize("value", [None, "red", [], [True] * 5, [1.0, (1, 2)], [0.0] * 5000])
def test_a_value_of_no_wgsl_type_is_refused(value):
    with pytest.raises(TypeError, match="The uniform 'it' cannot be"):
        Shader(WGSL, it=value)


def test_a_copy_has_its_own_values_and_the_same_source():
    first = Shader(WGSL, gain=0.5)
    second = first.copy(gain=1)
    assert (first["gain"], second["gain"], second.source) == (0.5, 1.0, first.source)


def test_a_frame_holds_each_shader_as_it_was():
    shader, canvas = Shader(WGSL, gain=0.5), Canvas(8, 8)
    with canvas.shaded(shader), canvas.clipped(0, 0, 4, 4):
        canvas.rect(0, 0, 1, 1)
    canvas.rect(0, 0, 1, 1)
    shader["gain"] = 0.25
    canvas.apply_effects([shader])
    frame = canvas.finish()
    assert [each["gain"] for each in frame.shaders] == [0.5, 0.25]
    assert [bool(draw.shader) for draw in frame.passes[0].draws] == [True, False, False]
    assert {len(draw) for draw in frame.passes[0].draws} == {7}


def test_a_recording_takes_the_shader_in_force_unless_it_has_its_own():
    canvas = Canvas(8, 8)
    with canvas.record() as recording:
        canvas.rect(0, 0, 1, 1)
        with canvas.shaded(Shader(WGSL, number=1)):
            canvas.rect(0, 0, 1, 1)
    with canvas.shaded(Shader(WGSL, number=2)):
        canvas.recording(recording, 3, 0)
    found = [(each["number"], each.transform) for each in canvas.finish().shaders]
    assert found == [(2, Transform()), (1, Transform(3, 0))]


def test_effects_come_after_their_band_so_far_and_before_later_bands():
    canvas = Canvas(8, 8)
    with canvas.in_band(Band.HUD):
        canvas.rect(0, 0, 1, 1)
    canvas.rect(0, 0, 1, 1, z=5)
    canvas.apply_effects([Shader(WGSL)])
    assert [bool(draw.effects) for draw in canvas.finish().passes[0].draws] == [False, True, False]


def test_an_effect_sets_a_uniform_in_every_pass_that_has_it():
    first, second = Shader(WGSL, radius=1.0), Shader(WGSL, radius=1.0, gain=1.0)
    effect = Effect((first, 0.5), second)
    effect["radius"] = 4
    assert (first["radius"], second["radius"], effect["gain"]) == (4, 4, 1)
    with pytest.raises(ValueError, match="full size"):
        Effect((first, 0.5))


def test_a_target_cannot_be_read_by_a_shader_that_draws_into_it():
    canvas, target = Canvas(8, 8), RenderTarget(4, 4)
    shader = Shader(WGSL, picture=Image.solid(1, 1)).copy(picture=target)
    with pytest.raises(ValueError, match="itself"), canvas.target(target), canvas.shaded(shader):
        canvas.rect(0, 0, 1, 1)


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(ShaderError, match=r"none\.wgsl"):
        load_shader(tmp_path / "none.wgsl")
    with pytest.raises(TypeError, match="load_shader"):
        Shader("wave.wgsl")
