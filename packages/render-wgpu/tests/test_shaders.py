import gc
import inspect
from pathlib import Path

import pytest

from tussock.draw import Canvas, Effect, Image, Shader, ShaderError, load_shader
from tussock.values import Color, Transform

HEAD = "fn shade(pixel: Pixel) -> vec4f {\n"
PLAIN = HEAD + "return pixel.color; }"


def fault(renderer, shader):
    with pytest.raises(ShaderError) as caught:
        renderer.compile_shader(shader.shading(Transform()))
    return caught.value


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("let a = 1.0;\nreturn nope; }", 3, "`nope`"),
        ("let a = 1.0;\nreturn pixel.color * u.count; }", 3, "vec4f and i32"),
        ("\n\nreturn pixel.color.rgb; }", 4, "return type"),
        ("let a = 1.0; }", 1, "without returning"),
        ("return pixel.color * u.cuont; }", 2, "`cuont`"),
        ("if true {\nreturn pixel.color; }", 1, "has no `}`"),
        ("return pixel.color; }\n/* /* */", 3, "has no `*/`"),
        ("return pixel.color; }\nfn sample() {}", 3, "redefinition"),
        ("return pixel.color; }\0", 2, "NUL"),
        (f"return {'(' * 5000}pixel.color{')' * 5000}; }}", 2, "nested"),
        (f"let a = pixel.color;\nreturn a{' + a' * 20000}; }}", 3, "nested"),
    ],
    ids=range(11),
)
def test_a_fault_names_its_line_of_the_file(renderer, tmp_path, caplog, body, line, words):
    path = tmp_path / "häl.wgsl"
    path.write_text(HEAD + body, encoding="utf-8-sig", newline="\r\n")
    error = fault(renderer, load_shader(path, count=1))
    assert (error.path, error.line) == (path, line)
    assert words in str(error)
    assert caplog.messages == []


def test_a_fault_in_a_string_names_its_line_of_python(renderer):
    line = inspect.currentframe().f_lineno + 3
    source = """
        fn shade(pixel: Pixel) -> vec4f {
            return undefined;
        }"""
    error = fault(renderer, Shader(source))
    assert (error.path, error.line) == (Path(__file__), line)


@pytest.mark.parametrize("source", ["", "fn shade() -> vec4f { return vec4f(1.0); }"])
def test_a_shader_without_the_function_is_told_its_form(renderer, source):
    assert "fn shade(pixel: Pixel) -> vec4f" in str(fault(renderer, Shader(source)))


def test_a_shader_may_use_the_engines_own_names(picture):
    source = "fn word() -> f32 { return 1.0; } const draw = 0.0; // (\n"
    canvas = Canvas(1, 1)
    canvas.apply_effects([Shader(source + HEAD + "return vec4f(word(), draw, draw, 1.0); }")])
    assert tuple(picture(canvas)[0, 0]) == Color.RED


def test_shaders_with_equal_values_share_a_draw_call(renderer):
    canvas, image = Canvas(8, 8), Image.solid(2, 2)
    for x in range(100):
        with canvas.shaded(Shader(PLAIN, gain=0.5)):
            canvas.image(image, x, 0)
    renderer.render(canvas.finish())
    assert renderer.stats.draw_calls == 1


def test_effects_reuse_their_textures_and_give_them_up(renderer):
    def resources(effects, areas=1):
        for _ in range(3):
            canvas = Canvas(16, 16)
            for _ in range(areas):
                canvas.apply_effects(effects)
            renderer.render(canvas.finish())
            gc.collect()
        return renderer.stats.resources

    plain, effect = resources([]), Effect((Shader(PLAIN), 0.5), Shader(PLAIN))
    assert plain < resources([effect] * 20, areas=10) <= plain + 5
    assert resources([]) == plain
