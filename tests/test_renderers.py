"""Both renderers pass the contract and draw real text alike, and the manual states its rules."""

import re
from contextlib import closing
from dataclasses import replace
from importlib.metadata import entry_points
from pathlib import Path

import numpy as np
import pytest

from tussock.draw import MAX_TEXTURE_SIZE, QUAD, Canvas, Console, Quads, TextRun
from tussock.render_soft import SoftRenderer
from tussock.testing.contracts.renderer import (
    BasicRendererContract,
    RendererContract,
    ShaderContract,
)
from tussock.testing.contracts.renderer_support import LEVELS, SHARE, expect, grey, shot
from tussock.text import FontStack
from tussock.values import BackendUnavailableError, Color


@pytest.fixture(params=["soft", "wgpu"])
def renderer(request):
    try:
        made = entry_points(group="tussock.renderers")[request.param].load()()
    except BackendUnavailableError as error:
        pytest.skip(f"needs system package: mesa-vulkan-drivers ({error})")
    with closing(made):
        yield made


class TestContract(RendererContract):
    pass


@pytest.mark.parametrize("renderer", ["wgpu"], indirect=True)
class TestShaders(ShaderContract):
    pass


class QuadsOnly(SoftRenderer):
    """Takes the manual's fallback for consoles and particles."""

    def render(self, frame):
        passes = [each._replace(draws=tuple(map(self.plain, each.draws))) for each in frame.passes]
        super().render(replace(frame, passes=tuple(passes)))

    def plain(self, draw):
        if isinstance(draw.batch, Quads):
            return draw
        quads = draw.batch.to_quads()
        return draw._replace(batch=quads, stop=draw.stop + len(quads) - len(draw.batch))


class TestTheFallbackToQuads(RendererContract):
    @pytest.fixture
    def renderer(self):
        with closing(QuadsOnly()) as renderer:
            yield renderer

    def test_a_console_wider_than_any_texture_is_whole(self, renderer):
        console = Console(MAX_TEXTURE_SIZE // 16 + 9, 2, (16, 16))
        console.print(console.size[0] // 16 - 14, 1, "Over the seam", Color.YELLOW, Color.NAVY)
        pictures = []
        with closing(SoftRenderer()) as reference:
            for each in renderer, reference:
                canvas = Canvas(*console.size, font=FontStack())
                canvas.console(console)
                pictures.append(shot(each, canvas))
        assert pictures[1][:, MAX_TEXTURE_SIZE:, 0].any()
        expect(*pictures, LEVELS)


@pytest.mark.parametrize(
    ("tier", "contract"), [("basic", BasicRendererContract), ("exact", RendererContract)]
)
def test_the_manual_states_each_rule_of_a_tier(tier, contract):
    page = (Path(__file__).parents[1] / "docs/how-to/render-backend.md").read_text(encoding="utf-8")
    section = page.partition(f"### The {tier} tier")[2].partition("\n#")[0]
    _, *stated = re.findall(r"^\| ([\w ]+) \|", section, re.MULTILINE)
    checked = [rule.__name__ for rule in contract.__bases__ if rule is not BasicRendererContract]
    assert [name.title().replace(" ", "") for name in stated] == checked
    assert not [name for name in vars(contract) if name.startswith("test")], "It has no rule."


def test_upright_text_shows_the_atlas_texel_for_texel_as_it_grows(renderer):
    font = FontStack()
    for text in ("Tussock", "Wave 12 · Привет"):
        canvas = Canvas(200, 32, font=font)
        canvas.text(text, 5.3, 3.8, size=20)
        (records,), pages = font.glyphs([TextRun(text, 20)], [1])
        uncovered = np.ones((32, 200))
        for glyph in np.frombuffer(records, QUAD):
            x, y, width, height = glyph["source"].astype(int)
            alpha = pages[glyph["texture"]].pixels[y : y + height, x : x + width, 3]
            left, top = int(glyph["origin"].real) + 5, int(glyph["origin"].imag) + 4
            uncovered[top : top + height, left : left + width] *= 1 - alpha / 255
        assert (uncovered < 0.5).sum() > 100
        expect(shot(renderer, canvas), grey(1 - uncovered), 1)


def test_turned_scaled_and_tinted_text_is_drawn_alike(renderer):
    canvas = Canvas(320, 200, font=FontStack())
    for i, size in enumerate((9, 13, 18, 31, 70)):
        with canvas.rotated(i * 7), canvas.scaled(1 + i / 9, 1):
            color = Color(255, 60 * i, 90, 255 - 30 * i)
            canvas.text("Sphinx of black quartz", 20.4, 14 * i, size=size, color=color)
    canvas.text("g", 200, -150, size=300, color=Color(0, 90, 255, 140))
    frame = canvas.finish(Color.WHITE)
    with closing(SoftRenderer()) as reference:
        reference.render(frame)
        expected = reference.read_pixels()
    renderer.render(frame)
    assert (expected[..., 2] < 200).mean() > 0.03
    expect(renderer.read_pixels(), expected, 2 * LEVELS, SHARE)
