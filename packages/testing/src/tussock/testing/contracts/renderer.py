"""The tests that every renderer must pass."""

from .renderer_batches import BatchTests
from .renderer_consoles import ConsoleTests
from .renderer_dither import DitherTests
from .renderer_images import ImageTests
from .renderer_lifetime import LifetimeTests
from .renderer_scenes import SceneTests
from .renderer_scopes import ScopeTests
from .renderer_shapes import ShapeTests

__all__ = ["RendererContract"]


class RendererContract(
    ShapeTests,
    ImageTests,
    ScopeTests,
    BatchTests,
    ConsoleTests,
    DitherTests,
    LifetimeTests,
    SceneTests,
):
    """Subclass this in a test file, and supply a new offscreen renderer for each test:

        class TestMine(RendererContract):
            @pytest.fixture
            def renderer(self):
                with contextlib.closing(MyRenderer()) as renderer:
                    yield renderer

    The rules that it holds a renderer to:

    - A hard-edged quad covers a pixel whose centre, moved 1/128 of a pixel right and down, is
      inside it. NEAREST takes the texel under that same point.
    - LINEAR filters premultiplied texels at the true centre, clamped to half a texel inside the
      source rectangle.
    - ROUNDED covers `clamp(0.5 - d)` of a pixel whose centre is `d` pixels outside it, less the
      same for the inside of its outline. A box thinner than a pixel fades in proportion.
    - A console is one NEAREST quad, each texel of which is a glyph's over its cell's background.
    - A pass with a `dither` ends as exactly what `Dither.apply` gives for its pixels.
    - Targets hold 8 bits a channel, premultiplied, and are rounded after each quad.

    The tolerance, in levels out of 255:

    - Opaque, hard-edged, unfiltered and upright drawing is exact.
    - A pixel that is blended, filtered or antialiased is within 2 of its ideal value, and so
      within 4 of `SoftRenderer`'s, with which busy scenes are compared.
    - In those scenes and on turned images, 0.2% of the pixels may be further off: a turned edge
      can fall on the other side of a pixel, and rounding builds up where quads overlap.
    """
