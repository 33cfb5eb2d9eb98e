"""PaletteSwap, which replaces some colours with others."""

from collections.abc import Iterable
from typing import Any

from tussock.draw import Image, Shader
from tussock.values import AnyColor, Color

MAX_COLORS = 256

_WGSL = """
fn swapped(color: vec4f) -> vec4f {
    var found = color;
    // The fainter a texel is, the less exactly the GPU keeps its colour.
    var nearest = 1.0 / (255.0 * max(color.a, 0.05));
    for (var at = 0; at < COUNT; at++) {
        let apart = distance(color.rgb, u.colors[at].rgb);
        if apart < nearest {
            nearest = apart;
            found = u.replacements[at] * vec4f(1.0, 1.0, 1.0, color.a);
        }
    }
    return vec4f(found.rgb * found.a, found.a);
}

fn shade(pixel: Pixel) -> vec4f {
    let own = vec4f(untinted(pixel.uv).rgb, pixel.color.a);
    let part = fract(pixel.texel - 0.5);
    let centre = pixel.uv + (0.5 - fract(pixel.texel)) / pixel.size;
    var color = swapped(own);
    if distance(untinted(centre), own) > 0.002 && untinted(centre).a + own.a > 0.0 {
        // A smoothed image mixes four texels, so each is swapped before they are mixed.
        let first = pixel.uv - part / pixel.size;
        let low = max(first, 0.5 / pixel.size);
        let high = min(first + 1.0 / pixel.size, 1.0 - 0.5 / pixel.size);
        let top = mix(swapped(untinted(low)), swapped(untinted(vec2f(high.x, low.y))), part.x);
        let bottom = mix(swapped(untinted(vec2f(low.x, high.y))), swapped(untinted(high)), part.x);
        color = mix(top, bottom, part.y);
    }
    return vec4f(color.rgb / max(color.a, 1e-6) * pixel.tint, color.a);
}
"""


class PaletteSwap(Shader):
    """A shader that draws each of `colors` as the one at the same place in `replacements`.

    Each is a list of up to 256 colours, or an image whose pixels are those colours.
    """

    def __init__(
        self, colors: Iterable[AnyColor] | Image, replacements: Iterable[AnyColor] | Image
    ) -> None:
        colors, replacements = _colors_in(colors), _colors_in(replacements)
        if len(colors) != len(replacements):
            raise ValueError(
                f"There are {len(colors)} colours, but {len(replacements)} replacements."
            )
        source = _WGSL.replace("COUNT", str(len(colors)))
        super().__init__(source, colors=colors, replacements=replacements)

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name, _colors_in(value))


def _colors_in(palette: Iterable[AnyColor] | Image) -> list[Color]:
    colors: Any = palette.pixels.reshape(-1, 4) if isinstance(palette, Image) else list(palette)
    if not 0 < len(colors) <= MAX_COLORS:
        raise ValueError(
            f"A palette has 1 to {MAX_COLORS} colours, not {len(colors)}. "
            "An image of one has a single pixel for each colour."
        )
    return [Color.of(each) for each in colors]
